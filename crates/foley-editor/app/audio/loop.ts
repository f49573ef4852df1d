// Loops a stretch of a recording as it sounds before and after the edits. Both run together, so a switch has no gap.

import { effect, signal } from "@preact/signals";
import { askSamples } from "../api";
import { complain } from "../state/notices";
import { version } from "../state/project";
import { EASING, contextFor } from "./output";

export type Side = "before" | "after";

export interface Stretch {
  file: string;
  from: number;
  seconds: number;
}

/** Each end of the loop is faded over this many frames, since the two do not match. */
const SEAM = 128;

export const side = signal<Side>("after");
export const looping = signal<Loop | undefined>(undefined);
export const isRendering = signal(false);

class Loop {
  #context?: AudioContext;
  /** The audio clock's time at which it first began. */
  #origin = 0;
  readonly #sources = new Map<Side, [AudioBufferSourceNode, GainNode]>();
  #rendered = -1;
  #isBusy = false;

  constructor(readonly stretch: Stretch) {}

  /** The time in the recording that is heard now. */
  get time(): number {
    return this.stretch.from + (Math.max(0, (this.#context?.currentTime ?? 0) - this.#origin) % this.stretch.seconds);
  }

  /** Renders until it is level with the project. Edits that come meanwhile are taken together. */
  async follow(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = isRendering.value = true;
    try {
      while (looping.value === this && this.#rendered !== version.value) {
        this.#rendered = version.value;
        for (const which of side.value === "after" ? (["after", "before"] as const) : (["before", "after"] as const)) {
          const [, buffer] = await askSamples("remix", { ...this.stretch, side: which });
          if (buffer && looping.value === this) this.#take(which, buffer);
          // While a fader is being dragged, only what is heard is kept up with it.
          if (this.#rendered !== version.value && this.#sources.size === 2) break;
        }
      }
    } finally {
      this.#isBusy = isRendering.value = false;
    }
  }

  #take(which: Side, buffer: AudioBuffer): void {
    for (const samples of [0, 1].map((channel) => buffer.getChannelData(channel))) {
      for (let frame = 0; frame < Math.min(SEAM, samples.length); frame++) {
        samples[frame] *= frame / SEAM;
        samples[samples.length - 1 - frame] *= frame / SEAM;
      }
    }
    const [context, hertz] = [(this.#context = contextFor(buffer.sampleRate)), buffer.sampleRate];
    const when = Math.ceil((context.currentTime + 0.03) * hertz) / hertz;
    const isFirst = this.#sources.size === 0;
    if (isFirst) this.#origin = when;
    const [source, gain] = [new AudioBufferSourceNode(context, { buffer, loop: true }), new GainNode(context, { gain: 0 })];
    source.connect(gain).connect(context.destination);
    source.start(when, (Math.round((when - this.#origin) * hertz) % buffer.length) / hertz);
    this.#drop(which, when);
    this.#sources.set(which, [source, gain]);
    this.choose(when);
  }

  #drop(which: Side, when: number): void {
    const [source, gain] = this.#sources.get(which) ?? [];
    gain?.gain.setTargetAtTime(0, when, EASING);
    source?.stop(when + 0.1);
  }

  /** One falls exactly as the other rises, so what they share does not change. */
  choose(when = (this.#context?.currentTime ?? 0) + 0.03): void {
    const wanted = this.#sources.has(side.value) ? side.value : [...this.#sources.keys()][0];
    this.#sources.forEach(([, gain], which) => gain.gain.setTargetAtTime(Number(which === wanted), when, EASING));
  }

  end(): void {
    this.#sources.forEach((_, which) => this.#drop(which, this.#context?.currentTime ?? 0));
  }
}

export function stopLoop(): void {
  looping.value?.end();
  looping.value = undefined;
}

export function startLoop(stretch: Stretch): void {
  stopLoop();
  looping.value = new Loop(stretch);
}

export function chooseSide(which: Side): void {
  side.value = which;
  looping.value?.choose();
}

effect(() => {
  const loop = version.value > 0 && looping.value;
  if (loop) queueMicrotask(() => void loop.follow().catch(complain));
});
