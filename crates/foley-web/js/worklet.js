// The audio thread: it gives a replica the page's packets, and plays its samples.

/** @import { FromWorklet, ToWorklet, WorkletExports, WorkletOptions } from "./messages.js" */

const QUANTUM = 128;
/** Sounds are copied in at about this many bytes a quantum, so that a large one causes no gap. */
const MOST_BYTES = 1 << 18;
/** The page hears from it at least once in so many quanta. */
const REPORT_QUANTA = 4;
const FADE_SECONDS = 0.02;
const LOAD_SECONDS = 0.25;

/**
 * A second instance of the page's module. Its imports are the page's bindings, which nothing here needs.
 * @param {WebAssembly.Module} module
 * @returns {WorkletExports}
 */
function instantiate(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`${name} cannot be called on the audio thread`);
    };
  }
  return /** @type {WorkletExports & WebAssembly.Exports} */ (new WebAssembly.Instance(module, imports).exports);
}

class FoleyProcessor extends AudioWorkletProcessor {
  /** @type {Uint8Array[]} */
  packets = [];
  /** How many of those have been taken. */
  taken = 0;
  quanta = 0;
  gain = 1;
  isSuspended = false;
  isClosed = false;
  samples = new Float32Array();
  load = { quanta: 0, spent: 0, slowest: 0 };

  /** @param {{ processorOptions: WorkletOptions }} options */
  constructor({ processorOptions: { module, effects, channels } }) {
    super();
    this.engine = instantiate(module);
    this.channels = channels;
    effects.forEach((make) => this.engine.foley_worklet_add_effect(make));
    this.address = this.engine.foley_worklet_open(sampleRate, channels) >>> 0;
    this.port.onmessage = ({ data }) => this.guard(() => this.receive(data));
  }

  /** @param {FromWorklet} message */
  tell(message) {
    this.port.postMessage(message);
  }

  /** @param {() => void} work */
  guard(work) {
    try {
      work();
    } catch (error) {
      [this.isClosed, this.gain, this.port.onmessage] = [true, 0, null];
      this.tell({ type: "failed", cause: String(error) });
    }
  }

  /** @param {ToWorklet} message */
  receive(message) {
    switch (message.type) {
      case "packet":
        this.packets.push(message.bytes);
        // Nothing is playing yet, so starting the engine can take as long as it likes.
        if (this.engine.foley_worklet_now() < 0) this.takePackets(Infinity);
        break;
      case "run":
        this.gain = 0;
        for (let left = message.frames; left > 0; left -= QUANTUM) this.render(Infinity, null);
        break;
      case "suspend":
        this.isSuspended = message.isSuspended;
        if (this.isSuspended && this.gain === 0) this.tell({ type: "faded" });
        break;
      case "close":
        this.isClosed = true;
        break;
    }
  }

  /** @param {number} room The bytes after which it takes no more. */
  takePackets(room) {
    const { engine } = this;
    let commands = 0;
    for (; room > 0 && this.taken < this.packets.length; this.taken++) {
      const packet = this.packets[this.taken];
      const address = engine.foley_worklet_reserve(packet.length) >>> 0;
      new Uint8Array(engine.memory.buffer).set(packet, address);
      const outcome = engine.foley_worklet_take();
      if (outcome < 0) {
        const message = new Uint8Array(engine.memory.buffer, engine.foley_worklet_reserve(-outcome) >>> 0, -outcome);
        // A worklet has no TextDecoder.
        throw new Error(String.fromCharCode(...message));
      }
      commands += outcome;
      room -= packet.length;
    }
    if (this.taken === this.packets.length) this.packets.length = this.taken = 0;
    if (commands > 0) this.tell({ type: "progress", frame: engine.foley_worklet_now(), commands, time: null });
  }

  /**
   * Renders one quantum, and returns whether there is an engine to do so.
   * @param {number} room
   * @param {number | null} endTime When that quantum ends in the context, if it is heard.
   */
  render(room, endTime) {
    const { engine } = this;
    this.takePackets(room);
    if (engine.foley_worklet_now() < 0) return false;
    engine.foley_worklet_render();
    if (++this.quanta % REPORT_QUANTA === 0) {
      this.tell({ type: "progress", frame: engine.foley_worklet_now(), commands: 0, time: endTime });
    }
    return true;
  }

  /** @param {Float32Array[]} planes */
  play(planes) {
    const [started, isFading] = [Date.now(), this.isSuspended || this.isClosed];
    if (!this.render(MOST_BYTES, currentTime + QUANTUM / sampleRate)) return;
    // A view is empty once the memory has grown.
    if (this.samples.length === 0) {
      this.samples = new Float32Array(this.engine.memory.buffer, this.address, QUANTUM * this.channels);
    }
    const { samples, channels } = this;
    const step = (isFading ? -1 : 1) / (FADE_SECONDS * sampleRate);
    let { gain } = this;
    for (let frame = 0; frame < QUANTUM; frame++) {
      gain = Math.min(1, Math.max(0, gain + step));
      for (let channel = 0; channel < channels; channel++) {
        planes[channel][frame] = samples[frame * channels + channel] * gain;
      }
    }
    this.gain = gain;
    if (gain === 0) this.tell({ type: "faded" });
    this.count(Date.now() - started);
  }

  /** @param {number} milliseconds A worklet has no finer clock, but the errors of many quanta cancel out. */
  count(milliseconds) {
    const { load } = this;
    load.spent += milliseconds;
    load.slowest = Math.max(load.slowest, milliseconds);
    const made = (++load.quanta * QUANTUM) / sampleRate;
    if (made >= LOAD_SECONDS) {
      this.tell({ type: "load", load: load.spent / 1000 / made, slowest: load.slowest });
      load.quanta = load.spent = load.slowest = 0;
    }
  }

  /**
   * @param {Float32Array[][]} _
   * @param {Float32Array[][]} outputs
   */
  process(_, [planes]) {
    const hasFaded = this.gain === 0 && (this.isSuspended || this.isClosed);
    if (!hasFaded) this.guard(() => this.play(planes));
    return !(hasFaded && this.isClosed);
  }
}

// A context that has had one engine has the name already.
try {
  registerProcessor("foley", FoleyProcessor);
} catch (error) {
  if (!(error instanceof Error) || error.name !== "NotSupportedError") throw error;
}
