// What passes between the page and the worklet.

export interface WorkletOptions {
  module: WebAssembly.Module;
  effects: number[];
  channels: number;
}

export type ToWorklet =
  | { type: "packet"; bytes: Uint8Array }
  /** The context is not running, so this many frames are to be rendered to nowhere. */
  | { type: "run"; frames: number }
  | { type: "suspend"; isSuspended: boolean }
  | { type: "close" };

export type FromWorklet =
  /** It had mixed up to `frame`, and then took so many commands. What it gave next is at `time` in the context. */
  | { type: "progress"; frame: number; commands: number; time: number | null }
  /** Shares of the time that it made: all of it of late, and the slowest quantum's milliseconds. */
  | { type: "load"; load: number; slowest: number }
  /** It has faded out, and renders no more. */
  | { type: "faded" }
  | { type: "failed"; cause: string };

/** `Page`, in `src/page.rs`. */
export interface Page {
  flush(): void;
  follow(frame: number, commands: number): void;
  runAlone(frames: number): void;
  setHeard(wait: number, latency: number): void;
  setSilent(reason: string | undefined): void;
  setMissing(id: string): void;
  free(): void;
}

/** The functions of `src/worklet.rs`. */
export interface WorkletExports {
  memory: WebAssembly.Memory;
  foley_worklet_add_effect(make: number): void;
  foley_worklet_open(hertz: number, channels: number): number;
  foley_worklet_reserve(length: number): number;
  foley_worklet_take(): number;
  foley_worklet_now(): number;
  foley_worklet_render(): void;
}
