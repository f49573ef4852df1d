// A recording's voices, refusals and bus levels against time. It is a canvas, since there can be 100,000 of each.

import { useEffect, useMemo, useRef } from "preact/hooks";
import { looping } from "../audio/loop";
import { drag, shareOf } from "../parts/drag";
import { Ruler, percent } from "../parts/waveform";
import { Id } from "../parts/widgets";
import { clamp, tidy } from "../state/tree";
import { decibels } from "../state/words";

export interface Played {
  start: number;
  end?: number;
  name?: string;
  why?: string;
  sounds: string[];
  /** The times at which it went virtual and came back, in turn. */
  virtual: number[];
  rig?: string;
  event?: string;
  profile?: string;
  entry?: number;
  surface?: string;
  state?: string[];
}

export interface Refusal {
  at: number;
  type: string;
  reason: string;
  event?: string;
  name?: string;
  rig?: string;
  surface?: string;
}

export interface Survey {
  seconds: number;
  voices: Played[];
  refusals: Refusal[];
  buses: { name: string; levels: [number, number][] }[];
  notes: string[];
}

export type Span = [number, number];

const [LANE, MOST_LANES, WIDTH] = [22, 40, 1600];

interface Props {
  survey: Survey;
  /** The times at its two edges, and those of the stretch that is looped. */
  view: Span;
  stretch: Span;
  onStretch: (stretch: Span) => void;
  onPick: (picked: Played | Refusal) => void;
}

function Playhead({ view: [from, to] }: { view: Span }) {
  const [line, loop] = [useRef<HTMLElement>(null), looping.value];
  useEffect(() => {
    let frame = requestAnimationFrame(function sweep() {
      if (loop && line.current) line.current.style.left = percent((loop.time - from) / (to - from));
      frame = requestAnimationFrame(sweep);
    });
    return () => cancelAnimationFrame(frame);
  }, [loop, from, to]);
  return loop ? <i ref={line} class="cursor" /> : null;
}

export function Chart({ survey, view, stretch, onStretch, onPick }: Props) {
  const [canvas, [from, to]] = [useRef<HTMLCanvasElement>(null), view];
  /** One for each id or name. The last takes any more. */
  const lanes = useMemo(() => {
    const all = new Map<string, Played[]>();
    for (const voice of survey.voices) {
      const name = voice.event ?? voice.name ?? "unnamed";
      const key = all.has(name) || all.size < MOST_LANES ? name : "others";
      (all.get(key) ?? all.set(key, []).get(key)!).push(voice);
    }
    return [...all];
  }, [survey]);
  const buses = survey.buses.filter(({ levels }) => levels.some(([, peak]) => peak > 0));
  const labels = ["Refused", ...lanes.map(([name]) => name), ...buses.map(({ name }) => `≋ ${name}`)];
  const share = (time: number) => (time - from) / (to - from);

  useEffect(() => {
    const pen = canvas.current!.getContext("2d")!;
    const bar = (lane: number, start: number, end: number, colour: string, inset = 5) => {
      pen.fillStyle = colour;
      if (end >= from && start <= to) pen.fillRect(share(start) * WIDTH, lane * LANE + inset, Math.max(3, (share(end) - share(start)) * WIDTH - 1), LANE - 2 * inset);
    };
    pen.clearRect(0, 0, WIDTH, labels.length * LANE);
    labels.forEach((_, lane) => lane % 2 === 0 && bar(lane, from, to, "#ffffff06", 0));
    survey.refusals.forEach(({ at }) => bar(0, at, at, "#f2776d", 3));
    lanes.forEach(([, voices], index) => voices.forEach(({ start, end = survey.seconds, virtual }) =>
      [start, ...virtual].forEach((time, turn, times) => bar(index + 1, time, times[turn + 1] ?? end, `hsl(${(168 + index * 47) % 360} 50% 60% / ${turn % 2 ? 0.22 : 0.8})`))));
    pen.fillStyle = "#7f8ca3";
    buses.forEach(({ levels }, index) => {
      const floor = (lanes.length + index + 2) * LANE - 1;
      pen.beginPath();
      pen.moveTo(share(0) * WIDTH, floor);
      levels.forEach(([time, peak]) => pen.lineTo(share(time) * WIDTH, floor - clamp(1 + decibels(peak) / 60, 0, 1) * (LANE - 2)));
      pen.lineTo(share(survey.seconds) * WIDTH, floor);
      pen.fill();
    });
  }, [survey, from, to]);

  const press = (event: PointerEvent) => {
    const [[left, top], timeAt] = [shareOf(event), (across: number) => tidy(from + across * (to - from), 2)];
    const [time, lane, slack] = [timeAt(left), Math.floor(top * labels.length), (to - from) / 150];
    const near = lane === 0
      ? survey.refusals.filter(({ at }) => Math.abs(at - time) < slack).sort((a, b) => Math.abs(a.at - time) - Math.abs(b.at - time))[0]
      : lanes[lane - 1]?.[1].findLast(({ start, end = Infinity }) => start - slack <= time && time <= end + slack);
    if (near) onPick(near);
    drag(event, (across) => Math.abs(across - left) > 0.005 && onStretch([Math.min(time, timeAt(across)), Math.max(time, timeAt(across))]), undefined, canvas.current!);
  };
  return (
    <div class="chart">
      <span /><Ruler from={from} to={to} />
      <div class="labels">{labels.map((it, index) => <Id key={index} text={it} />)}</div>
      <div class="lanes">
        <canvas ref={canvas} width={WIDTH} height={labels.length * LANE} style={{ height: `${labels.length * LANE}px` }} role="img" aria-label="Voices, refusals and bus levels over time" onPointerDown={press} />
        <i class="looped" style={{ left: percent(share(stretch[0])), width: percent(share(stretch[1]) - share(stretch[0])) }} />
        <Playhead view={view} />
      </div>
    </div>
  );
}
