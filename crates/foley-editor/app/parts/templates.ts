// What a new file starts as.

import type { Kind } from "../state/words";

export interface Template {
  title: string;
  kind: Kind;
  /** Its path, with `*` for its name. */
  path: string;
  text: string;
}

const json = (...lines: string[]) => `{\n${lines.map((line) => `  ${line}`).join(",\n")}\n}\n`;
const event = (title: string, bus: string, ...lines: string[]): Template => ({ title, kind: "event", path: "events/*.json", text: json('"format": 1', `"bus": "${bus}"`, ...lines) });

/** An event starts with a tone or a noise, so that it can be heard and saved before its sounds are chosen. */
export const TEMPLATES: Template[] = [
  event("One-shot event", "effects", '"clip": { "tone": 440, "length": 0.2, "gain": 0.2 }'),
  event("3D event", "effects", '"is3D": true', '"distanceMin": 2', '"distanceMax": 40', '"clip": { "tone": 440, "length": 0.2, "gain": 0.2 }'),
  event("Ambience", "ambient", '"clip": {\n    "layers": [\n      { "noise": "pink", "gain": 0.3, "fadeIn": 1, "fadeOut": 1 },\n      { "repeat": { "tone": 1800, "length": 0.08, "gain": 0.05 }, "wait": [1, 4] }\n    ]\n  }'),
  event("Music", "music", '"clip": {\n    "music": "",\n    "pieces": [\n      { "bpm": 120, "segments": [{ "tone": 220, "length": 0.3, "gain": 0.2, "bars": 1 }] }\n    ]\n  }'),
  { title: "Pack", kind: "pack", path: "packs/*.json", text: json('"format": 2', '"layers": [\n    { "variations": [] }\n  ]') },
  { title: "Profile", kind: "profile", path: "profiles/*.json", text: json('"format": 1', '"entries": []') },
  { title: "Surface", kind: "surface", path: "surfaces/*.json", text: json('"format": 1', '"step": "player.footstep"') },
  { title: "Table of lines", kind: "lines", path: "lines/*.csv", text: "id,speaker,en\n" },
  { title: "Playlist", kind: "playlist", path: "sounds/*.playlist.json", text: json('"format": 1', '"sounds": []') },
  { title: "Pool", kind: "pool", path: "sounds/*.pool.json", text: json('"format": 1', '"like": ""') },
  { title: "Emitter", kind: "emitter", path: "emitters/*.emitter.json", text: json('"format": 1', '"event": ""') },
  { title: "Trigger", kind: "trigger", path: "triggers/*.trigger.json", text: json('"format": 1', '"rules": []') },
  { title: "Script", kind: "script", path: "scripts/*.json", text: json('"format": 1', '"seconds": 10', '"timeline": []') },
];
