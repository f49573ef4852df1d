// The waveforms of sounds, which are fetched when they are first shown and again when sounds change.

import { type Signal, signal } from "@preact/signals";
import { ask } from "../api";
import { soundsVersion } from "./project";

export interface Wave {
  seconds: number;
  /** In thousandths of full scale. */
  peaks: number[];
  hertz: number;
  channels: number;
  loop: [number, number] | null;
  markers: [number, string][];
  bpm: number | null;
}

const MOST_KEPT = 2000;
const known = new Map<string, { version: number; wave: Signal<Wave | undefined> }>();
/** Two are fetched at a time, which leaves the browser's other connections to what is playing. */
const lanes = [Promise.resolve(), Promise.resolve()];

export function waveOf(id: string): Wave | undefined {
  if (known.size > MOST_KEPT) known.delete(known.keys().next().value!);
  const entry = known.get(id) ?? known.set(id, { version: -1, wave: signal(undefined) }).get(id)!;
  if (id && entry.version !== soundsVersion.value) {
    entry.version = soundsVersion.value;
    const fetchIt = async () => void (entry.wave.value = await ask<Wave>("waveform", { name: id }).catch(() => undefined));
    lanes.push(lanes.shift()!.then(fetchIt));
  }
  return entry.wave.value;
}
