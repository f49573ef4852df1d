// A line on two axes.

import type { ComponentChildren } from "preact";
import { clamp } from "../state/tree";
import { shareOf } from "./drag";

export interface Axis {
  min: number;
  max: number;
  isLogarithmic?: boolean;
  unit?: string;
}

export function axisOver(values: number[]): Axis {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return { min, max: max > min ? max : min + 1 };
}

export const toShare = ({ min, max, isLogarithmic }: Axis, value: number): number => (isLogarithmic ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min));
export const fromShare = ({ min, max, isLogarithmic }: Axis, share: number): number => (isLogarithmic ? min * (max / min) ** share : min + (max - min) * share);

/** Round values along an axis, at most `most` and one more. */
export function ticksOf({ min, max, isLogarithmic }: Axis, most: number): number[] {
  if (isLogarithmic) return [10, 100, 1000, 10000].filter((it) => it >= min && it <= max);
  const decade = 10 ** Math.floor(Math.log10((max - min) / most));
  const step = [1, 2, 5, 10].map((it) => it * decade).find((it) => (max - min) / it <= most) ?? decade;
  const first = Math.ceil(min / step - 1e-9);
  return Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(8)));
}

interface Props {
  x: Axis;
  y: Axis;
  line: [number, number][];
  label: string;
  onAdd?: (across: number, up: number) => void;
  children?: ComponentChildren;
}

export function Plot({ x, y, line, label, onAdd, children }: Props) {
  const points = line.map(([across, up]) => `${toShare(x, across) * 100},${clamp(1 - toShare(y, up), 0, 1) * 100}`).join(" ");
  const tick = (axis: Axis, edge: "left" | "bottom") => (value: number, index: number, all: number[]) => (
    <span key={value} class={`tick ${edge}`} style={{ [edge]: `${toShare(axis, value) * 100}%` }}>
      <i>{value >= 1000 ? `${value / 1000}k` : value}{index === all.length - 1 && axis.unit ? ` ${axis.unit}` : ""}</i>
    </span>
  );
  const add = (event: MouseEvent) => onAdd?.(shareOf(event)[0], 1 - shareOf(event)[1]);
  return (
    <div class="plot" role="group" aria-label={label} title={label}>
      <div onDblClick={add}>
        {ticksOf(x, 5).map(tick(x, "left"))}
        {ticksOf(y, 4).map(tick(y, "bottom"))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points={`0,100 ${points} 100,100`} /><polyline points={points} /></svg>
        {children}
      </div>
    </div>
  );
}
