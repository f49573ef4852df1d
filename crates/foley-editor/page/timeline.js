// A pack's layers against time.

import { hue, make, pen, ruler } from "./dom.js";
import { played, waveOf } from "./waveform.js";

/** @import { Draft } from "./draft.js" */
/** @import { Wave } from "./waveform.js" */

const [LABELS, RULER, LANE] = [90, 18, 28];

export class Timeline {
  #canvas = make("canvas", { role: "img", ariaLabel: "The layers on a timeline" });
  /** @type {Map<string, Wave>} */
  #waves = new Map();
  element = make("div", "card timeline", this.#canvas);

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  async refresh() {
    const ids = this.draft.pack.layers.flatMap((layer) => layer.variations.map(({ id }) => id));
    await Promise.allSettled(ids.map(async (id) => this.#waves.set(id, await waveOf(id))));
    this.draw();
  }

  /** Every variation is drawn, faintly, so that a layer's spread shows. @param {number} [playhead] */
  draw(playhead) {
    const { layers, masterVolume = 1 } = this.draft.pack;
    const lanes = layers.map((layer) => {
      const takes = layer.variations.flatMap((variation) => {
        const wave = this.#waves.get(variation.id);
        return wave ? [{ wave, span: played(variation.cut, wave), gain: (variation.gain ?? 1) * (layer.gain ?? 1) * masterVolume }] : [];
      });
      const wait = layer.every ? Math.max(0.05, (layer.every.min + layer.every.max) / 2) : 0;
      const length = Math.max(0.01, ...takes.map(({ span }) => span[1] - span[0]));
      return { layer, takes, start: wait + (layer.delaySec ?? 0), length, period: layer.loop ? length : wait };
    });
    const end = Math.max(0.2, ...lanes.map(({ start, length, period }) => start + length + period)) * 1.03;
    const height = RULER + LANE * layers.length;
    const { context, width } = pen(this.#canvas, height);
    /** @param {number} time */
    const x = (time) => LABELS + (time / end) * (width - LABELS);
    ruler(context, 0, end, x, height);
    lanes.forEach(({ layer, takes, start, period }, index) => {
      const middle = RULER + LANE * (index + 0.5);
      context.fillStyle = this.draft.isHeard(layer) ? hue(index) : "#4a505c";
      context.globalAlpha = 1;
      context.fillText(`${layer.name ?? `Layer ${index + 1}`}`.slice(0, 16), 0, middle, LABELS - 8);
      context.globalAlpha = 0.35 + 0.55 / takes.length;
      for (const { wave, span, gain } of takes.slice(0, 8)) {
        const length = span[1] - span[0];
        for (let left = Math.ceil(x(start)); left < width; left++) {
          const since = ((left - LABELS) / (width - LABELS)) * end - start;
          const time = period ? since % (layer.loop ? length : period) : since;
          if (time > length) continue;
          const faded = Math.min(1, (layer.loop ? since : time) / (layer.fadeIn?.time || 1e-9));
          const fade = layer.fadeIn?.curve === "linear" ? faded : 1000 ** (faded - 1);
          const peak = wave.peaks[Math.floor(((span[0] + time) / wave.seconds) * wave.peaks.length)] ?? 0;
          const tall = Math.max(1, Math.min(1, Math.sqrt((peak / 1000) * gain * fade)) * (LANE - 2));
          context.fillRect(left, middle - tall / 2, 1, tall);
        }
      }
    });
    Object.assign(context, { globalAlpha: 1, fillStyle: "#fff" });
    if (playhead !== undefined) context.fillRect(x(playhead), 0, 1.5, height);
  }
}
