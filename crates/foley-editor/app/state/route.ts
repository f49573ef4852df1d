// Which view and file are open. They are in the address, so they survive a reload.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Path, sleep } from "../api";
import { names } from "./project";
import { type Kind, kindOf, nameOf, pathOf, placeOf } from "./words";

export const VIEWS = ["project", "events", "music", "packs", "mixer", "profiles", "surfaces", "lines", "live", "remix"] as const;
export type View = (typeof VIEWS)[number];

const HOMES: Partial<Record<Kind, View>> = { settings: "mixer", event: "events", pack: "packs", profile: "profiles", surface: "surfaces", lines: "lines", script: "remix", recording: "remix" };

function read(): { view: View; file: string } {
  const parts = new URLSearchParams(location.hash.slice(1));
  return { view: VIEWS.find((it) => it === parts.get("view")) ?? "project", file: parts.get("file") ?? "" };
}

export const route = signal(read());
addEventListener("popstate", () => (route.value = read()));

const lastFiles = new Map<View, string>();

export function go(view: View, file = lastFiles.get(view) ?? ""): void {
  lastFiles.set(route.value.view, route.value.file);
  history.pushState(null, "", `#${new URLSearchParams({ view, file })}`);
  route.value = { view, file };
}

/** The place that the user is being led to. */
const wanted = signal<{ file: string; place: string } | undefined>(undefined);

/** Opens a file in its own view, and puts the cursor in the field at `place`, or in the nearest that holds it. */
export async function reveal(file: string, place = ""): Promise<void> {
  const path = pathOf(place);
  const isMusic = kindOf(file) === "event" && names.value.music.includes(nameOf(file)) && (path.length === 0 || path[0] === "clip");
  go(isMusic ? "music" : (HOMES[kindOf(file)] ?? "project"), file);
  if (!place) return;
  wanted.value = { file, place };
  const places = [place, ...path.map((_, index) => placeOf(path.slice(0, path.length - index)))];
  for (let turn = 0; turn < 20; turn++) {
    await sleep(0.05);
    const fields = [...document.querySelectorAll<HTMLElement>("[data-place]")].filter((it) => it.dataset.file === file);
    // The field itself may be yet to appear, so one that only holds it is taken later.
    const field = places.slice(0, turn < 6 ? 1 : undefined).map((it) => fields.findLast(({ dataset }) => dataset.place === it)).find(Boolean);
    if (!field) continue;
    field.scrollIntoView({ block: "center", inline: "nearest" });
    (field.querySelector<HTMLElement>("input, select:not(.mode)") ?? field.querySelector("button") ?? field).focus();
    field.animate([{ background: "#f0b45a55" }, { background: "transparent" }], 1500);
    break;
  }
  wanted.value = undefined;
}

/** Has a view show the part of its file that the user is being led to. */
export function useReveal(file: string, show: (path: Path, place: string) => void): void {
  const now = wanted.value;
  useEffect(() => void (now?.file === file && show(pathOf(now.place), now.place)), [now, file]);
}
