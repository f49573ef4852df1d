// Files, keys and places, as a designer would say them.

import type { Path } from "../api";

const SPECIAL = new Map([["is3D", "3D"], ["delaySec", "Delay"], ["lfo", "LFO"], ["bpm", "Tempo"], ["budgetMiB", "Budget in MiB"]]);
const ITEMS = new Map([["children", "Child"], ["random", "Choice"], ["sequence", "Step"], ["entries", "Entry"], ["buses", "Bus"], ["ducking", "Duck"], ["timeline", "Step"], ["import", "Import rule"]]);

export function labelOf(key: string): string {
  const words = key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/ db$/, " in dB");
  return SPECIAL.get(key) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** What one item of the list under `key` is called. */
export const itemOf = (key: string): string => ITEMS.get(key) ?? labelOf(key).replace(/s$/, "");

/** A path as the engine's messages spell it. */
export const placeOf = (path: Path): string =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");

/** A place in a text or a table, such as "row 4", is no path. */
export function pathOf(place: string): Path {
  if (/^(line|row) \d/.test(place)) return [];
  return [...place.matchAll(/\[(\d+)\]|\["(.*?)"\]|([^.[]+)/g)].map(([, index, quoted, key]) => (index ? Number(index) : (quoted ?? key)));
}

export function describePath(path: Path): string {
  const part = (step: string | number, index: number) => {
    const [before, after] = [path[index - 1], path[index + 1]];
    if (typeof step === "string") return typeof after === "number" ? [] : labelOf(step);
    return `${typeof before === "string" ? itemOf(before) : "Item"} ${step + 1}`;
  };
  return path.flatMap(part).join(" › ");
}

export const describePlace = (place: string): string => describePath(pathOf(place)) || labelOf(place);

/** Quoted names are the user's own, and stay as they are. */
export const describeMessage = (message: string): string =>
  message.replace(/"[^"]*"|\b[a-zA-Z.]+\[\d+\](\.\w+|\[\d+\])*/g, (found) => (found.startsWith('"') ? found : describePlace(found)));

export type Kind = "settings" | "event" | "pack" | "profile" | "surface" | "sound" | "playlist" | "pool" | "lines" | "translation" | "head" | "emitter" | "trigger" | "script" | "recording";

const FOLDERS = new Map<string, Kind>([["events", "event"], ["packs", "pack"], ["profiles", "profile"], ["surfaces", "surface"], ["lines", "lines"], ["languages", "translation"], ["heads", "head"], ["recordings", "recording"]]);

export function kindOf(file: string): Kind {
  const folder = file.slice(0, Math.max(0, file.indexOf("/")));
  const ending = /\.(playlist|pool|emitter|trigger)\.json$/i.exec(file)?.[1].toLowerCase() as Kind | undefined;
  return file === "foley.json" ? "settings" : (FOLDERS.get(folder) ?? ending ?? (folder === "sounds" ? "sound" : "script"));
}

/** What others call a file: its path, less its first folder and its ending. */
export const nameOf = (file: string): string => file.slice(file.indexOf("/") + 1).replace(/(\.playlist|\.pool)?\.[^./]*$/i, "");

/** The path that `file` would have under another name. */
export function withName(file: string, name: string): string {
  const start = file.indexOf("/") + 1;
  return file.slice(0, start) + name + file.slice(start + nameOf(file).length);
}

export const count = (number: number, noun: string): string => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const decibels = (gain: number): number => 20 * Math.log10(Math.max(gain, 1e-6));
export const clock = (seconds: number): string => `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;

/** Those of `all` that hold every word of `query`. */
export function matching<T>(all: T[], query: string, text: (item: T) => string = String): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (folded: string) => words.every((word) => folded.includes(word));
  return words.length === 0 ? all : all.filter((item) => fits(text(item).toLowerCase()));
}
