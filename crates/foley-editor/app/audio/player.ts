// Plays what an engine on the server renders, a little ahead of the speakers.

import { signal } from "@preact/signals";
import { type Path, type Picture, type Point, askSamples, sleep } from "../api";
import { docOf, flushAll } from "../state/documents";
import { complain, tell } from "../state/notices";
import { at, idOf, listOf, objectsIn } from "../state/tree";
import { kindOf } from "../state/words";
import { stopLoop } from "./loop";
import { EASING, contextFor } from "./output";

export type Action =
  | "fire" | "hold" | "finish" | "stop"
  | { parameter: [string, number | string] }
  | { position: Point }
  | { stinger: string }
  | { post: { event: string; state: string[]; surface: string | null } }
  | { snapshot: [string, boolean] }
  | { solo: [string, boolean] };

/** An action, after so many seconds. */
export type Timed = [number, Action];

export interface Heard {
  hertz: number;
  isOver: boolean;
  picture: Picture;
  music: { piece: string | null; isBridge: boolean; time: { bar: number; beat: number; bpm: number } | null } | null;
  loudness: Record<string, { momentary: number | null; shortTerm: number | null; integrated: number | null; truePeak: number | null }>;
  notes: string[];
}

interface Options {
  hasLoudness?: boolean;
  skipsToChange?: boolean;
}

const LEAST_FRAMES = 2048;
/** How many seconds are kept ready. It grows if that turns out too little. */
let lead = 0.08;

export const playing = signal<Playing | undefined>(undefined);
/** What the engine was doing as it rendered what is heard now. */
export const heard = signal<Heard | undefined>(undefined);
export const seed = signal(1);
export const keepsSeed = signal(false);
export const parameters = signal(new Map<string, number | string>());
export const position = signal<Point>([0, 0, 0]);
/** The clips and layers that are muted and soloed, by their ids. Neither is saved. */
export const muted = signal(new Set<number>());
export const soloed = signal(new Set<number>());

export function isSilenced(value: unknown, siblings: unknown[]): boolean {
  return muted.value.has(idOf(value)) || (!soloed.value.has(idOf(value)) && siblings.some((it) => soloed.value.has(idOf(it))));
}

function silencedPaths(file: string): Path[] {
  if (muted.value.size + soloed.value.size === 0 || !["event", "pack"].includes(kindOf(file))) return [];
  const root = docOf(file).tree.value;
  return [...objectsIn(root)].filter(([value, path]) => isSilenced(value, listOf(at(root, path.slice(0, -1))))).map(([, path]) => path);
}

class Playing {
  readonly #session = crypto.randomUUID();
  #actions: Timed[];
  #output?: GainNode;
  /** The frame of the audio clock at which the next buffer starts. */
  #next = 0;
  isStopping = false;
  /** Whether the engine has more to give. What it has given may still be playing. */
  isOpen = true;

  constructor(readonly file: string, actions: Timed[], options: Options) {
    const settings = [...parameters.value].map((parameter): Timed => [0, { parameter }]);
    // Only an event's view has a map. A pack that is given a position would be placed.
    if (kindOf(file) === "event") settings.push([0, { position: position.value }]);
    this.#actions = [...(["script", "recording"].includes(kindOf(file)) ? [] : settings), ...actions];
    this.#run({ file, seed: seed.value, hasLoudness: false, skipsToChange: false, ...options }).catch((error) => {
      if (playing.value === this) complain(error);
      this.end();
    });
  }

  send(actions: Timed[]): void {
    this.#actions.push(...actions);
  }

  get #ahead(): number {
    const context = this.#output?.context;
    return context ? this.#next / context.sampleRate - context.currentTime : 0;
  }

  async #run(start: object | undefined): Promise<void> {
    await flushAll();
    while (this.isOpen) {
      const frames = Math.max(LEAST_FRAMES, Math.ceil((1.5 * lead - Math.max(0, this.#ahead)) * 48000));
      const request = { session: this.#session, start, actions: this.#actions.splice(0), muted: silencedPaths(this.file), frames };
      const [head, buffer] = await askSamples<Heard>("hear", request);
      if (playing.value !== this) return;
      [start, this.isOpen] = [undefined, !head.isOver || this.#actions.length > 0];
      head.notes.forEach((note) => tell(`It was refused: ${note}`));
      if (buffer) this.#queue(buffer, head);
      while (this.isOpen && this.#ahead > lead) await sleep(Math.min(0.1, this.#ahead - lead));
    }
    await sleep(this.#ahead + 0.05);
    this.end();
  }

  #queue(buffer: AudioBuffer, head: Heard): void {
    const context = contextFor(head.hertz);
    if (this.#ahead < 0.005) {
      if (this.#output) lead = Math.min(0.6, lead * 1.5);
      this.#next = Math.ceil((context.currentTime + 0.02) * head.hertz);
    }
    this.#output ??= new GainNode(context);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#output).connect(context.destination);
    source.start(this.#next / head.hertz);
    setTimeout(() => playing.value === this && (heard.value = head), this.#ahead * 1000);
    this.#next += buffer.length;
  }

  end(): void {
    this.isOpen = false;
    const output = this.#output;
    output?.gain.setTargetAtTime(0, output.context.currentTime, EASING);
    setTimeout(() => output?.disconnect(), 200);
    if (playing.value === this) playing.value = heard.value = undefined;
  }
}

export function reroll(): void {
  seed.value = 1 + Math.floor(Math.random() * 99_999);
}

/** Starts a new engine for a file, in place of whatever is playing. */
export function start(file: string, actions: Timed[], options: Options = {}): void {
  playing.value?.end();
  stopLoop();
  playing.value = new Playing(file, actions, options);
}

/** Adds to what is playing, as a game would. With a kept seed it starts afresh, so that the same takes are picked. */
export function play(file: string, ...actions: Timed[]): void {
  const now = playing.value;
  if (now?.file === file && now.isOpen && !now.isStopping && !keepsSeed.value) return now.send(actions);
  if (!keepsSeed.value) reroll();
  start(file, actions);
}

export const send = (action: Action): void => playing.value?.send([[0, action]]);

/** The first stop lets sounds fade out as they would in the game, and a second cuts them. */
export function stop(): void {
  const now = playing.value;
  stopLoop();
  if (!now || now.isStopping || ["script", "recording"].includes(kindOf(now.file))) return now?.end();
  now.isStopping = true;
  send("stop");
}

export function setParameter(name: string, value: number | string): void {
  parameters.value = new Map(parameters.value).set(name, value);
  send({ parameter: [name, value] });
}

export function setPosition(point: Point): void {
  position.value = point;
  send({ position: point });
}
