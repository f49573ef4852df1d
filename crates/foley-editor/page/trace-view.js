// What happened in a recording, and why.

import { button, fill, make } from "./dom.js";
import { Playing } from "./player.js";
import { Chart } from "./trace-chart.js";

/** @import { Refusal, Trace, Voice } from "./trace-chart.js" */

const MOST_LISTED = 200;
/** Listening starts a little before what was picked. */
const RUN_UP = 0.25;

/** @param {Refusal} refusal */
const refused = ({ at, type, event, name, rig, surface, reason }) =>
  `${at.toFixed(3)} s · ${[type, event ?? name, surface && `on ${surface}`, rig && `by ${rig}`].filter(Boolean).join(" ")} was refused: ${reason}`;

/** @param {Voice} voice */
function played({ start, end, name, why, event, rig, profile, entry, by, surface, state, sounds, virtual }) {
  return [
    `${start.toFixed(3)} s · ${name ?? "An event"} played${end === undefined ? " to the end" : ` until ${end.toFixed(3)} s (${why})`}.`,
    event && `${rig} posted ${[event, ...(state ?? []), surface].filter(Boolean).join(", ")}, and ${profile} #${entry} won.`,
    by && `Started by: ${by}.`,
    sounds.length > 0 && `Sounds: ${[...new Set(sounds)].join(", ")}.`,
    virtual.length > 0 && `Virtual from ${virtual[0].toFixed(3)} s: too far, too quiet or past the voice limit.`,
  ].filter(Boolean).join(" ");
}

export class TraceView {
  #detail = make("div", { className: "dim", role: "status" }, "Click a voice or a refusal for its story. Ctrl+wheel zooms, and Shift+wheel scrolls.");
  /** @type {Playing | undefined} */
  #playing;

  /** @param {string} name @param {Trace} trace */
  constructor(name, trace) {
    const chart = (this.chart = new Chart(trace, () => this.#pick()));
    const [list, filter] = [make("div", "refusals"), make("input", { type: "search", placeholder: "Why was it silent? Type a name", ariaLabel: "Filter refusals", size: 32 })];
    filter.oninput = () => {
      const found = trace.refusals.filter((refusal) => refused(refusal).toLowerCase().includes(filter.value.toLowerCase()));
      const item = (/** @type {Refusal} */ refusal) => button(refused(refusal), () => {
        chart.chosen = refusal;
        this.#pick();
      }, "item");
      fill(list, ...found.slice(0, MOST_LISTED).map(item), found.length > MOST_LISTED && make("div", "dim", `and ${found.length - MOST_LISTED} more`));
    };
    filter.dispatchEvent(new Event("input"));
    this.element = make("div", {},
      make("div", "head",
        make("div", "row", make("h1", "grow", name), button("Listen from here", () => this.#listen(), "primary"), button("Stop", () => this.#playing?.end()),
          button("Zoom in", () => chart.zoom(0.5)), button("Zoom out", () => chart.zoom(2))),
        this.#detail),
      ...trace.notes.map((note) => make("div", "warning", note)),
      chart.element,
      make("div", "card", make("div", "row", make("b", "grow", `${trace.refusals.length} refused, ${trace.voices.length} played`), filter), list));
  }

  #pick() {
    const { chart } = this;
    const { chosen } = chart;
    if (chosen) chart.cursor = Math.max(0, ("at" in chosen ? chosen.at : chosen.start) - RUN_UP);
    const text = !chosen ? `${chart.cursor.toFixed(3)} s` : "at" in chosen ? refused(chosen) : played(chosen);
    Object.assign(this.#detail, { textContent: text, className: chosen && "at" in chosen ? "bad" : "" });
    chart.draw();
  }

  async #listen() {
    const playing = (this.#playing = new Playing("listen", () => ({}), Math.round(this.chart.cursor * 100) / 100));
    playing.lastsUntil = this.chart.trace.seconds;
    await playing.refresh();
    const sweep = () => {
      this.chart.draw(playing.isOver ? undefined : playing.time);
      if (!playing.isOver) requestAnimationFrame(sweep);
    };
    sweep();
  }

  /** @param {string} key @param {boolean} isTyping @returns {(() => unknown) | undefined} */
  command(key, isTyping) {
    return key === "escape" ? () => this.#playing?.end() : key === " " && !isTyping ? () => this.#listen() : undefined;
  }
}
