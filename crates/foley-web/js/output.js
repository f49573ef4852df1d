// The page's audio context: starting it at the first gesture, and passing messages to the worklet and back.

/** @import { FromWorklet, Page, ToWorklet, WorkletOptions } from "./messages.js" */

const QUANTUM = 128;
/** Each of these counts as the player's consent to sound, in some browser. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];
const TICK_MILLISECONDS = 20;
/** A context that is allowed to run takes a moment to. After this long it counts as held back. */
const GRACE_SECONDS = 0.5;
/** After the machine has slept, hours are not rendered to catch up. */
const LONGEST_RUN_SECONDS = 4;
/** Lets the device play the end of a fade. */
const DRAIN_MILLISECONDS = 200;

/** Firefox on Linux can hang the page for good if it is asked for the latency, or a timestamp, during a callback. */
const LATENCY_CAN_HANG = /Linux.*Firefox/.test(globalThis.navigator?.userAgent ?? "");

/** @type {Set<Output>} */
const outputs = new Set();

export function seconds() {
  return performance.now() / 1000;
}

/** Has each engine post its packets once the game's current task is over, so that they take hold together. */
export function flushSoon() {
  queueMicrotask(() => outputs.forEach((output) => output.flush()));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} url */
export async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {string} url
 * @param {string} file
 */
export function urlBeside(url, file) {
  return new URL(encodeURIComponent(file), new URL(url, document.baseURI)).href;
}

export class Output {
  /** @type {Page | undefined} */
  #page;
  /** @type {AudioWorkletNode | undefined} */
  #node;
  /** @type {string | undefined} Why there is no worklet, if there never will be. */
  #failure;
  /** @type {string | null | undefined} What the engine was last told of being silent; null before the first time. */
  #told = null;
  /** The time up to which it has been heard, or rendered to nowhere. */
  #until = seconds();
  #isRunningSilently = false;
  #isSuspended = false;
  #load = { load: 0, slowest: 0 };
  #listeners = new AbortController();
  #context;
  #destination;
  /** The context again, if it is not the game's. */
  #own;

  /**
   * Zero stands for no wish.
   * @param {AudioNode | undefined} destination
   * @param {number} rate
   * @param {number} channels
   * @param {number} frames
   */
  constructor(destination, rate, channels, frames) {
    if (!destination) {
      const latencyHint = frames ? frames / (rate || 48000) : "interactive";
      this.#own = new AudioContext({ latencyHint, ...(rate ? { sampleRate: rate } : {}) });
      destination = this.#own.destination;
      channels = Math.min(channels, Math.max(2, this.#own.destination.maxChannelCount));
      if (channels > 2) destination.channelCount = channels;
    }
    this.#destination = destination;
    this.#context = destination.context;
    this.rate = this.#context.sampleRate;
    this.channels = channels;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {string} source The worklet's.
   * @param {Uint32Array} effects
   * @param {Page} page
   */
  start(module, source, effects, page) {
    this.#page = page;
    outputs.add(this);
    const { signal } = this.#listeners;
    if (this.#context instanceof AudioContext) {
      GESTURES.forEach((type) => addEventListener(type, () => this.#resume(), { capture: true, signal }));
      const timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
      signal.addEventListener("abort", () => clearInterval(timer));
    }
    this.#connect(source, { module, effects: [...effects], channels: this.channels }).catch((error) =>
      this.#fail(`the audio worklet did not start: ${messageOf(error)}`),
    );
  }

  /**
   * @param {string} source
   * @param {WorkletOptions} processorOptions
   */
  async #connect(source, processorOptions) {
    if (!this.#context.audioWorklet) throw new Error("the page has to come over HTTPS, or from localhost");
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    await this.#context.audioWorklet.addModule(url).finally(() => URL.revokeObjectURL(url));
    if (!this.#page) return;
    const shape = { numberOfInputs: 0, outputChannelCount: [this.channels] };
    this.#node = new AudioWorkletNode(this.#context, "foley", { ...shape, processorOptions });
    this.#node.port.onmessage = ({ data }) => this.#receive(data);
    this.#node.onprocessorerror = () => this.#fail("the audio worklet has failed");
    this.#node.connect(this.#destination);
    this.#send({ type: "suspend", isSuspended: this.#isSuspended });
    this.flush();
    if (!(this.#context instanceof AudioContext)) this.#tell(undefined);
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#failure ??= cause;
    this.#node?.disconnect();
    this.#node = undefined;
    this.#tell(this.#failure);
  }

  /** @param {string | undefined} reason */
  #tell(reason) {
    if (this.#told !== reason) this.#page?.setSilent(reason);
    this.#told = reason;
  }

  /** @param {ToWorklet} message */
  #send(message) {
    this.#node?.port.postMessage(message, message.type === "packet" ? [message.bytes.buffer] : []);
  }

  #resume() {
    const context = this.#context;
    // A refusal leaves it as it is, and the next gesture tries again.
    if (context instanceof AudioContext && context.state !== "running" && !this.#isSuspended) {
      context.resume().catch(() => {});
    }
  }

  /** While the browser holds the context back, time passes as it does with no sound device. */
  #tick() {
    const [now, isHeard] = [seconds(), this.#context.state === "running" && !this.#failure];
    if (isHeard || this.#isSuspended) {
      this.#until = now;
      this.#isRunningSilently = false;
      if (isHeard && this.#node) this.#tell(undefined);
    } else if ((this.#node || this.#failure) && (this.#isRunningSilently || now - this.#until > GRACE_SECONDS)) {
      this.#isRunningSilently = true;
      this.#tell(this.#failure ?? "the browser waits for the player's click or key");
      this.#until = Math.max(this.#until, now - LONGEST_RUN_SECONDS);
      const frames = QUANTUM * Math.floor(((now - this.#until) * this.rate) / QUANTUM);
      this.#until += frames / this.rate;
      if (this.#failure) this.#page?.runAlone(frames);
      else this.#send({ type: "run", frames });
    }
  }

  /** @param {FromWorklet} message */
  #receive(message) {
    switch (message.type) {
      case "progress":
        this.#page?.follow(message.frame, message.commands);
        if (message.time !== null) this.#setHeard(message.time);
        break;
      case "load":
        this.#load = message;
        break;
      case "faded":
        // An idle context would keep the device, and drain a phone's battery.
        setTimeout(() => this.#isSuspended && this.#page && this.#own?.suspend(), DRAIN_MILLISECONDS);
        break;
      case "failed":
        this.#fail(`the audio worklet has failed: ${message.cause}`);
        break;
    }
  }

  /** @param {number} time Where the worklet has got to, in the context. */
  #setHeard(time) {
    const context = this.#context;
    if (!(context instanceof AudioContext)) return;
    if (LATENCY_CAN_HANG) return this.#page?.setHeard(time - context.currentTime, context.baseLatency);
    const { contextTime, performanceTime } = context.getOutputTimestamp();
    if (!contextTime || !performanceTime) return;
    const wait = time - contextTime + performanceTime / 1000 - seconds();
    this.#page?.setHeard(wait, context.baseLatency + (context.outputLatency || 0));
  }

  flush() {
    if (this.#node) this.#page?.flush();
  }

  /** @param {Uint8Array} bytes */
  post(bytes) {
    this.#send({ type: "packet", bytes });
  }

  /** @param {string} id Empty for the default. */
  setDevice(id) {
    const context = /** @type {{ setSinkId?(id: string): Promise<void> } | undefined} */ (this.#own);
    const moved = context?.setSinkId?.(id) ?? (id ? Promise.reject() : Promise.resolve());
    moved.catch(() => this.#page?.setMissing(id));
  }

  /** @param {boolean} isSuspended */
  setSuspended(isSuspended) {
    this.#isSuspended = isSuspended;
    this.#send({ type: "suspend", isSuspended });
    if (!isSuspended) this.#own?.resume().catch(() => {});
  }

  /** The buffer's frames, the mean and the peak load, and the underruns, which not every browser counts. */
  stats() {
    const context = /** @type {AudioContext & { playbackStats?: { underrunEvents: number } }} */ (this.#context);
    const underruns = context.playbackStats?.underrunEvents ?? 0;
    if (context.state !== "running" || !this.#node) return Float64Array.of(0, 0, 0, underruns);
    const frames = Math.max(QUANTUM, Math.round((context.baseLatency ?? 0) * this.rate));
    const { load, slowest } = this.#load;
    return Float64Array.of(frames, load, Math.max(load, ((slowest / 1000) * this.rate) / frames), underruns);
  }

  close() {
    const page = this.#page;
    this.#page = undefined;
    queueMicrotask(() => page?.free());
    outputs.delete(this);
    this.#listeners.abort();
    this.#send({ type: "close" });
    setTimeout(() => {
      this.#node?.disconnect();
      this.#own?.close();
    }, DRAIN_MILLISECONDS);
  }
}
