// A variation's waveform, with handles for its cut.

import { ask } from "./api.js";
import { fill, make, pen } from "./dom.js";

/** @import { Cut, Variation } from "./api.js" */
/** @typedef {{ seconds: number, peaks: number[] }} Wave */

/** The engine ignores a cut of 0.01 s or less. */
const IGNORED_CUT = 0.01;
const SHORTEST_CUT = 0.011;

/** @type {Map<string, Promise<Wave>>} */
const waves = new Map();

export const forgetWaves = () => waves.clear();

/** @param {string} id */
export function waveOf(id) {
  const wave = waves.get(id) ?? ask("waveform", { name: id });
  waves.set(id, wave);
  return wave;
}

/** The seconds that play. @param {Cut | undefined} cut @param {Wave} wave */
export function played(cut, { seconds }) {
  const [start, end] = [cut?.start ?? 0, cut?.end ?? Infinity];
  return end - start <= IGNORED_CUT + 1e-9 ? [0, seconds] : [Math.min(start, seconds), Math.min(end, seconds)];
}

/**
 * @param {Variation} variation @param {string} colour
 * @param {(cut: Cut | undefined) => void} oncut Told once a drag has ended.
 */
export function waveform(variation, colour, oncut) {
  const [canvas, box] = [make("canvas"), make("div", "wave")];
  /** @type {Wave | undefined} */
  let wave;
  /** Where the handles are, which during a drag is ahead of the pack. */
  let span = [0, 0];

  const draw = () => {
    if (!wave) return;
    const [{ seconds, peaks }, { context, width }] = [wave, pen(canvas, 38)];
    const tallest = Math.max(1, ...peaks);
    peaks.forEach((peak, index) => {
      const [time, height] = [((index + 0.5) / peaks.length) * seconds, Math.max(1, (36 * peak) / tallest)];
      context.fillStyle = time >= span[0] && time <= span[1] ? colour : "#3d434f";
      context.fillRect((index / peaks.length) * width, 19 - height / 2, width / peaks.length + 0.5, height);
    });
    handles.forEach((handle, side) => {
      handle.style.left = `${(100 * span[side]) / (seconds || 1)}%`;
      Object.assign(handle, { ariaValueNow: `${span[side]}`, ariaValueMax: `${seconds}`, title: `${span[side].toFixed(3)} s` });
    });
  };
  /** @param {number} side @param {number} time */
  const move = (side, time) => {
    const [least, most] = side ? [span[0] + SHORTEST_CUT, wave?.seconds ?? 0] : [0, span[1] - SHORTEST_CUT];
    span[side] = Math.max(0, Math.min(most, Math.max(least, time)));
    draw();
  };
  const commit = () => {
    const [start, end] = span.map((time) => Number(time.toFixed(3)));
    oncut(start === 0 && span[1] === wave?.seconds ? undefined : { start, end });
  };
  const handles = ["Cut start", "Cut end"].map((ariaLabel, side) => {
    const handle = make("div", { className: "handle", role: "slider", tabIndex: 0, ariaLabel, ariaValueMin: "0" });
    handle.onpointerdown = (down) => {
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (event) => {
        move(side, ((event.clientX - box.getBoundingClientRect().left) / box.clientWidth) * (wave?.seconds ?? 0));
        handle.onlostpointercapture = commit;
      };
    };
    handle.onpointerup = handle.onpointercancel = () => (handle.onpointermove = null);
    handle.onkeydown = (event) => {
      const step = { ArrowLeft: -0.005, ArrowRight: 0.005, Home: -1e9, End: 1e9 }[event.key];
      if (!step) return;
      event.preventDefault();
      move(side, span[side] + step * (event.shiftKey ? 10 : 1));
      commit();
    };
    return handle;
  });
  const sync = () => {
    if (wave) span = played(variation.cut, wave);
    draw();
  };
  waveOf(variation.id).then(
    (found) => {
      wave = found;
      fill(box, canvas, ...handles);
      sync();
      new ResizeObserver(draw).observe(box);
    },
    (error) => fill(box, make("div", { className: "bad id", title: error.message }, error.message)),
  );
  return { box, sync };
}
