// A curve as a graph, whose points can be dragged.

import type { Path } from "../api";
import { heard, parameters, position } from "../audio/player";
import { Plot, type Axis, axisOver, fromShare, toShare } from "../parts/plot";
import { drag } from "../parts/drag";
import type { Doc } from "../state/documents";
import { clamp, listOf, numberOf, textOf, tidy, treeOf } from "../state/tree";
import { useRef } from "preact/hooks";
import { unitOf } from "./inputs";
import { type NumberShape, rangeOf } from "./shapes";

type Pair = [number, number];

const STEPS = 24;
const bent = (share: number, bend: number) => (bend === 0 ? share : Math.expm1(bend * share) / Math.expm1(bend));

/** An axis that holds these values of a field, with room to drag them. */
export function valueAxis(values: number[], numbers?: NumberShape): Axis {
  const usual = new Map<string | undefined, Pair>([["hertz", [20, 20000]], ["decibels", [-24, 0]], ["semitones", [-12, 12]], ["pitch", [0.5, 2]], ["pan", [-1, 1]]]);
  const isLogarithmic = numbers?.unit === "hertz" && values.every((it) => it > 0);
  return { ...axisOver([...values, ...(usual.get(numbers?.unit) ?? [0, 1])]), isLogarithmic, unit: unitOf(numbers) };
}

function valueNow(name: string): number | undefined {
  const set = parameters.value.get(name);
  const own = name === "distance" ? Math.hypot(...position.value) : undefined;
  return heard.value?.picture.parameters.find(([it]) => it === name)?.[1] ?? (typeof set === "number" ? set : own);
}

export function CurveGraph({ doc, path, numbers, label }: { doc: Doc; path: Path; numbers?: NumberShape; label: string }) {
  const curve = treeOf(doc.get(path));
  const points = listOf(curve.points).map((pair) => [0, 1].map((index) => numberOf(listOf(pair)[index], 0)) as Pair);
  // The axes stand still during a drag, or the point would run away from the pointer.
  const held = useRef<[Axis, Axis] | undefined>(undefined);
  const [x, y] = held.current ?? [axisOver([...rangeOf(curve.parameter), ...points.map(([input]) => input)]), valueAxis(points.map(([, output]) => output), numbers)];
  const stretch = (to: Pair, index: number): Pair[] => {
    const [from, bend] = [points[index], numberOf(Array.isArray(curve.bend) ? curve.bend[index] : curve.bend, 0)];
    const [low, high] = [toShare(y, from[1]), toShare(y, to[1])];
    return Array.from({ length: STEPS + 1 }, (_, step) => [from[0] + ((to[0] - from[0]) * step) / STEPS, fromShare(y, low + (high - low) * bent(step / STEPS, bend))]);
  };
  const line: Pair[] = points.length === 0 ? [] : [[x.min, points[0][1]], points[0], ...points.slice(1).flatMap(stretch), [x.max, points.at(-1)![1]]];
  const pairAt = (across: number, up: number): Pair => {
    const output = clamp(fromShare(y, up), numbers?.min ?? -Infinity, numbers?.max ?? Infinity);
    return [tidy(fromShare(x, across), x.max - x.min > 100 ? 0 : 2), tidy(output, y.isLogarithmic ? 0 : 2)];
  };
  const move = (index: number, across: number, up: number) => {
    const [input, output] = pairAt(across, up);
    const isInOrder = input > (points[index - 1]?.[0] ?? -Infinity) && input < (points[index + 1]?.[0] ?? Infinity);
    doc.edit({ set: [[...path, "points", index, 0], isInOrder ? input : points[index][0]] }, { set: [[...path, "points", index, 1], output] });
  };
  /** A list of bends has one for each stretch. */
  const bendAt = (index: number) => (Array.isArray(curve.bend) ? [[...path, "bend", clamp(index, 0, curve.bend.length - 1)]] : []);
  const add = (across: number, up: number) => {
    const pair = pairAt(across, up);
    const index = points.filter(([input]) => input < pair[0]).length;
    doc.edit({ insert: [[...path, "points", index], pair] }, ...bendAt(index).map((at) => ({ insert: [at, 0] as [Path, number] })));
  };
  const remove = (index: number) => points.length > 1 && doc.edit({ remove: [...path, "points", index] }, ...bendAt(index).map((at) => ({ remove: at })));
  const handle = ([input, output]: Pair, index: number) => {
    const [across, up] = [toShare(x, input), toShare(y, output)];
    const press = (event: KeyboardEvent) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (way) move(index, across + way[0] * 0.02, up + way[1] * 0.02);
      else if (event.key === "Delete") remove(index);
      else return;
      event.preventDefault();
    };
    const grab = (event: PointerEvent) => {
      held.current = [x, y];
      drag(event, (left, top) => move(index, left, 1 - top), () => (held.current = undefined));
    };
    return <button key={index} class="point" aria-label={`${label} point ${index + 1}`} title={`${input} → ${output}`} style={{ left: `${across * 100}%`, bottom: `${up * 100}%` }}
      onPointerDown={grab} onKeyDown={press} onDblClick={(event) => (event.stopPropagation(), remove(index))} />;
  };
  const now = valueNow(textOf(curve.parameter));
  return (
    <Plot x={x} y={y} line={line} label={`${label} along ${textOf(curve.parameter)}. Double-click to add or remove a point.`} onAdd={add}>
      {now !== undefined && <i class="cursor" style={{ left: `${clamp(toShare(x, now), 0, 1) * 100}%` }} />}
      {points.map(handle)}
    </Plot>
  );
}
