// Files and sounds that are dropped on the page.

import { ask } from "../api";
import { flushAll, manage } from "./documents";
import { complain, question, tell } from "./notices";
import { refresh } from "./project";
import { reveal } from "./route";
import { nameOf } from "./words";

export const SOUND_TYPE = "text/x-foley-sound";

/** Imports each, and tells what became of each. Returns the ids of the sounds. */
export async function importFiles(files: File[]): Promise<string[]> {
  const [sounds, others]: string[][] = [[], []];
  await flushAll();
  for (const file of files) {
    const isSound = !/\.(json|csv|tsv|txt)$/i.test(file.name);
    try {
      const path = await ask<string>(isSound ? "dropped-sound" : "dropped-file", new Blob([`${file.name}\n`, file]));
      if (isSound) sounds.push(nameOf(`sounds/${path}`));
      else others.push(path);
      tell(`${file.name} is now ${isSound ? "sounds/" : ""}${path}`);
    } catch (error) {
      complain(error);
    }
  }
  await refresh();
  if (others.length > 0) await reveal(others[0]);
  return sounds;
}

/** Offers to make an event that plays one of these takes at random. */
export function offerEvent(ids: string[]): void {
  const clips = ids.map((id) => `      { "sound": ${JSON.stringify(id)} }`).join(",\n");
  const text = `{\n  "format": 1,\n  "bus": "effects",\n  "clip": {\n    "random": [\n${clips}\n    ],\n    "avoidLast": 1\n  }\n}\n`;
  const stem = ids[0].split("/").pop() ?? "";
  question.value = {
    title: `New event from ${ids.length === 1 ? "this take" : `${ids.length} takes`}`,
    name: stem.replace(/[\s_.-]*\d+$/, "") || stem,
    verb: "Create",
    async act(name) {
      await manage({ create: [`events/${name}.json`, text] });
      await reveal(`events/${name}.json`);
    },
  };
}

/** The handlers of an element that takes sounds, whether from the library or as files. */
export function takesSounds(take: (ids: string[], event: DragEvent) => void) {
  const carriesSounds = (event: DragEvent) => event.dataTransfer?.types.some((it) => it === SOUND_TYPE || it === "Files");
  const mark = (event: DragEvent, isOver: boolean) => (event.currentTarget as Element).toggleAttribute("data-over", isOver);
  return {
    onDragOver(event: DragEvent): void {
      if (!carriesSounds(event)) return;
      event.preventDefault();
      event.stopPropagation();
      mark(event, true);
    },
    onDragLeave: (event: DragEvent): void => void mark(event, false),
    async onDrop(event: DragEvent): Promise<void> {
      if (!carriesSounds(event)) return;
      event.preventDefault();
      event.stopPropagation();
      mark(event, false);
      const id = event.dataTransfer?.getData(SOUND_TYPE);
      const ids = id ? [id] : await importFiles([...(event.dataTransfer?.files ?? [])]);
      if (ids.length > 0) take(ids, event);
    },
  };
}
