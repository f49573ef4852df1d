// A sound's waveform, with handles for its cut, its loop and its markers.

import type { ComponentChildren } from "preact";
import type { Json, Path } from "../api";
import type { Doc } from "../state/documents";
import { clamp, listOf, numberOf, textOf, tidy, treeOf } from "../state/tree";
import { type Wave, waveOf } from "../state/waves";
import { drag, shareOf } from "./drag";
import { ticksOf } from "./plot";

const outlines = new WeakMap<Wave, string>();

/** Heights go by the square root, so that a quiet tail still shows. */
function outlineOf(wave: Wave): string {
  const edge = (sign: number) => wave.peaks.map((peak, column) => `${column},${(sign * Math.max(0.015, Math.sqrt(peak / 1000))).toFixed(3)}`);
  return outlines.get(wave) ?? outlines.set(wave, [...edge(1), ...edge(-1).reverse()].join(" ")).get(wave)!;
}

export const percent = (share: number): string => `${share * 100}%`;

/** The part of a wave from `from` to `to`, in seconds. */
export function Peaks({ wave, from = 0, to = wave.seconds, style }: { wave: Wave; from?: number; to?: number; style?: Record<string, string> }) {
  const columns = (wave.peaks.length - 1) / (wave.seconds || 1);
  return <svg class="peaks" style={style} viewBox={`${from * columns} -1 ${Math.max(0.001, to - from) * columns} 2`} preserveAspectRatio="none"><polygon points={outlineOf(wave)} /></svg>;
}

/** A time in a sound, which a file can give in seconds or in frames. */
export const timeIn = (wave: Wave, value: Json | undefined, otherwise: number): number => numberOf(value, numberOf(treeOf(value).frames, otherwise * wave.hertz) / wave.hertz);

export function cutOf(wave: Wave, cut: Json | undefined): [number, number] {
  return [timeIn(wave, treeOf(cut).start, 0), Math.min(wave.seconds, timeIn(wave, treeOf(cut).end, wave.seconds))];
}

interface HandleProps {
  label: string;
  class: string;
  time: number;
  /** The time at the right of the element that holds it. */
  length: number;
  step?: number;
  text?: string;
  onChange: (time: number) => void;
  onRemove?: () => void;
}

export function Handle({ label, time, length, step = 0.005, text, onChange, onRemove, class: style }: HandleProps) {
  const press = (event: KeyboardEvent) => {
    const sign = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (sign) onChange(clamp(tidy(time + sign * step * (event.shiftKey ? 10 : 1)), 0, length));
    else if (event.key === "Delete" && onRemove) onRemove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <span class={`handle ${style}`} role="slider" tabIndex={0} aria-label={label} title={`${label}: ${time.toFixed(3)} s`} aria-valuenow={time} aria-valuemin={0} aria-valuemax={length}
      style={{ left: percent(clamp(time / length, 0, 1)) }} onKeyDown={press} onPointerDown={(event) => drag(event, (left) => onChange(tidy(left * length)))}><i>{text}</i></span>
  );
}

export function Ruler({ from = 0, to, most = 8 }: { from?: number; to: number; most?: number }) {
  const tick = (time: number) => <span key={time} style={{ left: percent((time - from) / (to - from)) }}>{time} s</span>;
  return <div class="ruler">{to > from && ticksOf({ min: from, max: to }, most).filter((time) => time < to - (to - from) * 0.04).map(tick)}</div>;
}

/** The object at `path` has the sound's `cut`. A clip can also have a loop and markers. */
export function Waveform({ doc, path, id, isClip }: { doc: Doc; path: Path; id: string; isClip?: boolean }) {
  const [wave, value] = [waveOf(id), treeOf(doc.get(path))];
  if (!wave) return <div class="wave missing" />;
  const [length, [start, end]] = [wave.seconds || 1, cutOf(wave, value.cut)];
  const handle = (label: string, style: string, time: number, keys: Path, [least, most] = [0, length], more = {}): ComponentChildren => (
    <Handle key={keys.join()} label={label} class={style} time={time} length={length} onChange={(to) => doc.set([...path, ...keys], tidy(clamp(to, least, most)))} {...more} />
  );
  const own = value.cut === undefined && wave.loop ? wave.loop : [start, end];
  const [from, to] = [timeIn(wave, value.loopStart, own[0]), timeIn(wave, value.loopEnd, own[1])];
  const markers = listOf(value.markers).map(treeOf);
  const addMarker = (event: MouseEvent) =>
    isClip && doc.edit({ insert: [[...path, "markers", markers.length], { name: `marker ${markers.length + 1}`, at: tidy(shareOf(event)[0] * length) }] });
  return (
    <div class="wave" onDblClick={addMarker}>
      <Peaks wave={wave} />
      <i class="shade" style={{ left: "0", width: percent(start / length) }} />
      <i class="shade" style={{ right: "0", width: percent(1 - end / length) }} />
      {wave.markers.map(([time, name]) => <span key={time} class="handle marker fixed" style={{ left: percent(time / length) }}><i>{name}</i></span>)}
      {handle("Cut start", "cut start", start, ["cut", "start"], [0, end - 0.02])}
      {handle("Cut end", "cut end", end, ["cut", "end"], [start + 0.02, length])}
      {isClip && value.loop === true && [
        <i key="loop" class="looped" style={{ left: percent(from / length), width: percent((to - from) / length) }} />,
        handle("Loop start", "loop start", from, ["loopStart"], [0, to - 0.01]),
        handle("Loop end", "loop end", to, ["loopEnd"], [from + 0.01, length]),
      ]}
      {markers.map((marker, index) =>
        handle(`Marker ${textOf(marker.name)}`, "marker", timeIn(wave, marker.at, 0), ["markers", index, "at"], undefined, { text: textOf(marker.name), onRemove: () => doc.edit({ remove: [...path, "markers", index] }) }))}
    </div>
  );
}
