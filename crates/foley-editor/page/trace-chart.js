// Voices, refusals and bus levels against time.

import { hue, make, pen, ruler } from "./dom.js";

/**
 * @typedef {{ start: number, end?: number, name?: string, why?: string, sounds: string[], virtual: number[], rig?: string,
 *   event?: string, profile?: string, entry?: number, by?: string, bus?: string, surface?: string, state?: string[] }} Voice
 */
/** @typedef {{ at: number, type: string, reason: string, event?: string, name?: string, rig?: string, surface?: string }} Refusal */
/** @typedef {{ seconds: number, voices: Voice[], refusals: Refusal[], buses: { name: string, levels: [number, number][] }[], notes: string[] }} Trace */

const [LABELS, RULER, LANE, BUS, MOST_LANES] = [150, 18, 18, 30, 40];

export class Chart {
  #canvas = make("canvas", { role: "img", ariaLabel: "Voices, refusals and bus levels over time" });
  element = make("div", "card chart", this.#canvas);
  /** @type {Voice | Refusal | undefined} */
  chosen;
  cursor = 0;

  /** @param {Trace} trace @param {() => void} onpick */
  constructor(trace, onpick) {
    this.trace = trace;
    this.view = [0, Math.max(trace.seconds, 0.01)];
    /** A lane for each id or name; the last takes any more. @type {Map<string, Voice[]>} */
    const lanes = new Map();
    for (const voice of trace.voices) {
      const name = voice.event ?? voice.name ?? "unnamed";
      const key = lanes.has(name) || lanes.size < MOST_LANES ? name : "others";
      (lanes.get(key) ?? lanes.set(key, []).get(key))?.push(voice);
    }
    this.lanes = [...lanes];
    this.#canvas.onclick = ({ offsetX, offsetY }) => {
      const [time, slack] = [this.#time(offsetX), this.#time(5) - this.#time(0)];
      const lane = Math.floor((offsetY - RULER) / LANE);
      const near = trace.refusals.filter(({ at }) => lane === 0 && Math.abs(at - time) <= slack);
      this.chosen = near.sort((a, b) => Math.abs(a.at - time) - Math.abs(b.at - time))[0]
        ?? this.lanes[lane - 1]?.[1].findLast(({ start, end }) => start - slack <= time && time <= (end ?? Infinity) + slack);
      this.cursor = Math.max(0, time);
      onpick();
    };
    this.#canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.shiftKey && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      event.preventDefault();
      if (event.ctrlKey) this.zoom(Math.exp(event.deltaY / 300), this.#time(event.offsetX));
      else this.#show(this.#time(LABELS + (event.deltaX || event.deltaY)), this.view[1] - this.view[0]);
    };
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** @param {number} x */
  #time(x) {
    return this.view[0] + ((x - LABELS) / (this.#canvas.clientWidth - LABELS)) * (this.view[1] - this.view[0]);
  }

  /** @param {number} factor */
  zoom(factor, about = this.cursor) {
    this.#show(about - (about - this.view[0]) * factor, (this.view[1] - this.view[0]) * factor);
  }

  /** @param {number} from @param {number} wanted */
  #show(from, wanted) {
    const length = Math.max(0.01, Math.min(this.trace.seconds, wanted));
    const start = Math.max(0, Math.min(this.trace.seconds - length, from));
    this.view = [start, start + length];
    this.draw();
  }

  draw(playhead = this.cursor) {
    const [{ seconds, refusals, buses }, [from, to]] = [this.trace, this.view];
    const busTop = RULER + LANE * (this.lanes.length + 1) + 8;
    const height = busTop + BUS * buses.length;
    const { context, width } = pen(this.#canvas, height);
    /** @param {number} time */
    const x = (time) => LABELS + ((time - from) / (to - from)) * (width - LABELS);
    /** @param {number} start @param {number} end @param {number} lane @param {string} colour */
    const bar = (start, end, lane, colour) => {
      context.fillStyle = colour;
      if (end >= from && start <= to) context.fillRect(x(start), RULER + lane * LANE + 3, Math.max(2, x(end) - x(start) - 1), LANE - 6);
    };
    ruler(context, from, to, x, height);
    refusals.forEach((refusal) => bar(refusal.at, refusal.at, 0, refusal === this.chosen ? "#fff" : "#ff7a7a"));
    this.lanes.forEach(([, voices], index) => voices.forEach((voice) => {
      const end = voice.end ?? seconds;
      context.globalAlpha = voice === this.chosen ? 1 : 0.6;
      bar(voice.start, end, index + 1, voice === this.chosen ? "#fff" : hue(index));
      voice.virtual.forEach((at, turn) => turn % 2 === 0 && bar(at, voice.virtual[turn + 1] ?? end, index + 1, "#1c1f25"));
    }));
    Object.assign(context, { globalAlpha: 1, fillStyle: "#6fa8dc" });
    buses.forEach(({ levels }, index) => {
      const floor = busTop + BUS * (index + 1) - 2;
      context.beginPath();
      context.moveTo(x(levels[0][0]), floor);
      levels.forEach(([time, peak]) => context.lineTo(x(time), floor - Math.max(0, Math.min(1, 1 + Math.log10(peak) / 3)) * (BUS - 4)));
      context.lineTo(x(seconds), floor);
      context.fill();
    });
    context.fillStyle = "#fff";
    context.fillRect(x(playhead), 0, 1, height);
    context.clearRect(0, 0, LABELS, height);
    /** @param {string} text @param {number} y @param {string} colour */
    const label = (text, y, colour) => Object.assign(context, { fillStyle: colour }).fillText(text.slice(-28), 0, y, LABELS - 8);
    label("refused", RULER + LANE / 2, "#ff7a7a");
    this.lanes.forEach(([name], index) => label(name, RULER + LANE * (index + 1.5), hue(index)));
    buses.forEach(({ name }, index) => label(`${name} bus`, busTop + BUS * (index + 0.6), "#6fa8dc"));
  }
}
