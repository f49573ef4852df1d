// A sketch of a modulator over time, or over the level that it follows.

import type { Json, Tree } from "../api";
import { Plot, axisOver } from "../parts/plot";
import { listOf, numberOf, treeOf } from "../state/tree";
import { valueAxis } from "./curve";
import type { NumberShape } from "./shapes";

type Pair = [number, number];

const WAVES: Record<string, (phase: number) => number> = {
  sine: (phase) => 0.5 + 0.5 * Math.sin(2 * Math.PI * phase),
  triangle: (phase) => 1 - 2 * Math.abs(((phase + 0.25) % 1) - 0.5),
  square: (phase) => Number(phase < 0.5),
  saw: (phase) => phase,
};
/** Each play has a walk of its own. This one only shows the pace. */
const WALK = [0.4, 0.9, 0.2, 0.6, 0.05, 0.7, 1, 0.3, 0.5];

const first = (value: Json | undefined, otherwise: number) => numberOf(Array.isArray(value) ? value[0] : (treeOf(value).min ?? value), otherwise);
const sampled = (end: number, height: (share: number) => number): Pair[] => Array.from({ length: 161 }, (_, step) => [(end * step) / 160, height(step / 160)]);

/** Heights from 0 to 1, and the unit of what they are along. */
function outline(value: Tree): [Pair[], string] {
  if ("lfo" in value) {
    const wave = Object.hasOwn(WAVES, `${value.shape}`) ? WAVES[`${value.shape}`] : WAVES.sine;
    return [sampled(2 / (first(value.lfo, 1) || 1), (share) => wave((2 * share + first(value.phase, 0)) % 1)), "s"];
  }
  if ("wander" in value) {
    const height = (share: number) => {
      const [index, part] = [Math.min(7, Math.floor(share * 8)), share === 1 ? 1 : (share * 8) % 1];
      return WALK[index] + (WALK[index + 1] - WALK[index]) * part * part * (3 - 2 * part);
    };
    return [sampled(8 / (first(value.wander, 1) || 1), height), "s"];
  }
  if ("envelope" in value) {
    const [attack, decay, release] = ["attack", "decay", "release"].map((key) => numberOf(treeOf(value.envelope)[key], 0));
    const [sustain, stop] = [numberOf(treeOf(value.envelope).sustain, 1), attack + decay + Math.max(0.2, (attack + decay + release) / 2)];
    return [[[0, 0], [attack, 1], [attack + decay, sustain], [stop, sustain], [stop + release, 0]], "s"];
  }
  const [quiet, loud] = [numberOf(value.quietDb, -60), numberOf(value.loudDb, 0)];
  return [[[quiet - 6, 0], [quiet, 0], [loud, 1], [loud + 6, 1]], "dB"];
}

export function ModulatorGraph({ value, numbers }: { value: Tree; numbers?: NumberShape }) {
  const [low, high] = [0, 1].map((index) => numberOf(listOf(value.range)[index], index));
  const [[points, unit], y] = [outline(value), valueAxis([low, high], numbers)];
  const line = points.map(([along, height]): Pair => [along, y.isLogarithmic ? low * (high / low) ** height : low + (high - low) * height]);
  return <Plot x={{ ...axisOver(points.map(([along]) => along)), unit }} y={y} line={line} label="The modulator's shape" />;
}
