// What the page knows of the whole project, kept level with the server.

import { batch, computed, signal } from "@preact/signals";
import { type Problem, ask, sleep } from "../api";
import { type Kind, kindOf } from "./words";

export interface Parameter {
  name: string;
  min: number;
  max: number;
  labels: string[];
  default: number | null;
}

export interface Names {
  buses: string[];
  parameters: Parameter[];
  snapshots: string[];
  groups: string[];
  surfaces: string[];
  language: string;
  /** The events that have a music clip. */
  music: string[];
  profiles: { name: string; events: string[]; surfaces: string[] }[];
  dimensions: { name: string; tags: string[] }[];
}

interface Status {
  name: string;
  version: number;
  listed: number;
  checked: number;
  changed: string[];
  drafts: [string, boolean][];
  hasGame: boolean;
}

const PERIOD = 0.25;

export const projectName = signal("");
export const files = signal<string[]>([]);
export const problems = signal<Problem[]>([]);
export const names = signal<Names>({ buses: [], parameters: [], snapshots: [], groups: [], surfaces: [], language: "en", music: [], profiles: [], dimensions: [] });
/** Each file with edits that are not saved, and whether it has changed on disk since. */
export const drafts = signal(new Map<string, boolean>());
export const hasGame = signal(false);
export const isOffline = signal(false);
/** Rises with every change to the project, and with every change to a sound. */
export const version = signal(0);
export const soundsVersion = signal(0);
/** Each is told of the files that have changed, after every look at the server. */
export const watchers = new Set<(changed: string[]) => void>();

export const filesByKind = computed(() => {
  const all = new Map<Kind, string[]>();
  for (const file of files.value) {
    const kind = kindOf(file);
    (all.get(kind) ?? all.set(kind, []).get(kind)!).push(file);
  }
  return all;
});

export const filesOf = (...kinds: Kind[]): string[] => kinds.flatMap((kind) => filesByKind.value.get(kind) ?? []);

/** Each file that has a problem, and whether one of those is an error. */
export const troubled = computed(() => new Map(problems.value.toReversed().map((it) => [it.file, it.isError])));

let last: Status | undefined;
let looking = Promise.resolve();

async function look(): Promise<void> {
  const status = await ask<Status>("status", last?.version ?? 0);
  const again = <T>(route: string, key: keyof Status) => (status[key] === last?.[key] ? undefined : ask<T>(route));
  const answers = await Promise.all([again<string[]>("files", "listed"), again<Problem[]>("problems", "checked"), again<Names>("names", "version")]);
  batch(() => {
    files.value = answers[0] ?? files.value;
    problems.value = answers[1] ?? problems.value;
    if (answers[2] && JSON.stringify(answers[2]) !== JSON.stringify(names.value)) names.value = answers[2];
    if (status.version !== last?.version) drafts.value = new Map(status.drafts);
    if (status.changed.some((file) => file.startsWith("sounds/"))) soundsVersion.value++;
    [projectName.value, version.value, hasGame.value, isOffline.value] = [status.name, status.version, status.hasGame, false];
  });
  last = status;
  watchers.forEach((watcher) => watcher(status.changed));
}

/** Looks now, after any look that is under way. */
export const refresh = (): Promise<void> => (looking = looking.then(look).catch(() => void (isOffline.value = true)));

export async function keepLevel(): Promise<never> {
  for (;;) {
    await sleep(isOffline.value ? 1 : PERIOD);
    await refresh();
  }
}
