// Plays what the engine renders, a stretch at a time. The page itself mixes nothing.

import { post } from "./api.js";

/** @import { Pack } from "./api.js" */

const STRETCH = 4;
/** A new stretch takes over from the last across this many seconds. Where they are equal, that changes nothing. */
const JOIN = 0.005;
const RATE = 48000;

/** @type {AudioContext | undefined} */
let context;
/** @type {Playing | undefined} */
let current;

export const silence = () => current?.end();

export class Playing {
  /** The audio clock's time at the render's time 0. @type {number | undefined} */
  #origin;
  /** Each stretch that has yet to finish, with the time at which it gives way. @type {{ source: AudioBufferSourceNode, out: GainNode, until: number }[]} */
  #parts = [];
  #turn = 0;
  #timer = 0;
  /** How far ahead to ask, so that the answer comes in time. */
  #lead = 0.08;
  isOver = false;

  /** It silences whatever else is playing. @param {string} route @param {() => object} request @param {number} start */
  constructor(route, request, start = 0) {
    current?.end();
    current = this;
    this.audio = context ??= new AudioContext({ sampleRate: RATE });
    void this.audio.resume();
    this.route = route;
    this.request = request;
    this.start = start;
    /** It goes on at least to here, even through silence. */
    this.lastsUntil = 0;
  }

  get time() {
    return this.#origin === undefined ? this.start : this.audio.currentTime - this.#origin;
  }

  /** The earliest time at which a change can be heard. */
  get soon() {
    return this.#origin === undefined ? this.start : Math.round((this.time + this.#lead) * 100) / 100;
  }

  /** Renders anew from `from`, which takes over on the exact sample. */
  async refresh(from = this.soon) {
    const [turn, asked] = [++this.#turn, performance.now()];
    clearTimeout(this.#timer);
    const response = await post(this.route, { ...this.request(), from, seconds: STRETCH + 0.02 }).catch((error) => {
      this.end();
      throw error;
    });
    const floats = new Float32Array(await response.arrayBuffer());
    if (turn !== this.#turn || this.isOver) return;
    this.#lead = Math.min(1, 0.04 + (1.5 * (performance.now() - asked)) / 1000);
    const [rate, instances, frames] = [floats[0], floats[1], floats.length / 2 - 1];
    if (frames < 1) return this.end();
    const buffer = new AudioBuffer({ numberOfChannels: 2, length: frames, sampleRate: rate });
    let lastSound = 0;
    for (const channel of [0, 1]) {
      const samples = buffer.getChannelData(channel);
      for (let frame = 0; frame < frames; frame++) {
        samples[frame] = floats[2 + 2 * frame + channel];
        if (Math.abs(samples[frame]) > 1e-4) lastSound = Math.max(lastSound, frame / rate);
      }
    }
    this.#splice(buffer, from);
    const goesOn = buffer.duration > STRETCH && (instances > 0 || lastSound > STRETCH || from + STRETCH < this.lastsUntil);
    const next = goesOn ? () => void this.refresh(from + STRETCH) : () => this.end();
    const due = goesOn ? from + STRETCH - 1.5 : Math.max(from + lastSound, Math.min(this.lastsUntil, from + buffer.duration)) + 0.1;
    this.#timer = setTimeout(next, (due - this.time) * 1000);
  }

  /** @param {AudioBuffer} buffer @param {number} from */
  #splice(buffer, from) {
    const earliest = Math.ceil((this.audio.currentTime + 0.01) * RATE) / RATE;
    this.#origin ??= earliest - from;
    const when = Math.max(this.#origin + from, earliest);
    const [source, rise, out] = [new AudioBufferSourceNode(this.audio, { buffer }), new GainNode(this.audio), new GainNode(this.audio)];
    if (this.#parts.length > 0) rise.gain.setValueAtTime(0, when).linearRampToValueAtTime(1, when + JOIN);
    this.#fadeOut(when);
    source.connect(rise).connect(out).connect(this.audio.destination);
    source.start(when, Math.max(0, when - this.#origin - from));
    this.#parts.push({ source, out, until: Infinity });
  }

  /** @param {number} when */
  #fadeOut(when) {
    this.#parts = this.#parts.filter(({ until }) => until > when);
    for (const part of this.#parts) {
      part.out.gain.cancelScheduledValues(when).setValueAtTime(1, when).linearRampToValueAtTime(0, when + JOIN);
      part.source.stop(when + JOIN);
      part.until = when;
    }
  }

  end() {
    this.isOver = true;
    clearTimeout(this.#timer);
    this.#fadeOut(this.audio.currentTime + 0.01);
  }
}

/** The presses of one pack's buttons, which the engine plays as a game's calls. */
export class Audition {
  /** @type {[number, string][]} */
  presses = [];
  /** @type {Playing | undefined} */
  playing;

  /** @param {() => Pack} pack */
  constructor(pack) {
    this.pack = pack;
  }

  get isPlaying() {
    return this.playing?.isOver === false;
  }

  /** @param {"fire" | "hold" | "stop"} press @param {number} count @param {number} gap */
  async press(press, count = 1, gap = 0) {
    if (!this.playing || !this.isPlaying) {
      if (press === "stop") return silence();
      const seed = Math.floor(Math.random() * 2 ** 32);
      this.presses = [];
      this.playing = new Playing("audition", () => ({ pack: this.pack(), seed, presses: this.presses }));
    }
    const { soon } = this.playing;
    this.presses = this.presses.filter(([at]) => press !== "stop" || at <= soon);
    for (let number = 0; number < count; number++) this.presses.push([soon + 0.01 * Math.sign(soon) + number * gap, press]);
    await this.playing.refresh(soon);
  }

  /** Lets an edit be heard in what is still playing. */
  async follow() {
    if (this.isPlaying) await this.playing?.refresh();
  }
}

/** @param {import("./api.js").Variation} variation */
export const hear = (variation) => new Audition(() => ({ format: 2, layers: [{ variations: [variation] }] })).press("fire");
