// The buttons, sliders and map that play something as a game would.

import type { Signal } from "@preact/signals";
import { ChevronsRight, Dices, Flag, Lock, Play, Repeat, Square } from "lucide-preact";
import { type Timed, heard, keepsSeed, muted, parameters, play, playing, position, reroll, seed, send, setParameter, setPosition, soloed, start, stop } from "../audio/player";
import { type Parameter, names } from "../state/project";
import { clamp, idOf, tidy } from "../state/tree";
import { drag, shareOf } from "./drag";
import { percent } from "./waveform";
import { Button, Icon, Meter } from "./widgets";

const BURST = Array.from({ length: 8 }, (_, shot): Timed => [shot / 10, "fire"]);

function MasterMeter() {
  const [, peak = 0, rms = 0] = heard.value?.picture.buses[0] ?? [];
  return <Meter label="Output" peak={peak} rms={rms} />;
}

export function Transport({ file }: { file: string }) {
  const isPlaying = playing.value?.file === file;
  return (
    <div class="row transport" role="toolbar" aria-label="Playing">
      <span data-key=" "><Button primary icon={Play} title="Space" onClick={() => play(file, [0, "fire"])}>Fire</Button></span>
      <span data-key="r"><Button icon={ChevronsRight} title="Fires eight times (R)" onClick={() => play(file, ...BURST)}>Rapid</Button></span>
      <span data-key="h"><Button icon={Repeat} title="Starts it over whenever it would end (H)" onClick={() => play(file, [0, "hold"])}>Hold</Button></span>
      <span data-key="f"><Button icon={Flag} title="Lets it come to its own end (F)" disabled={!isPlaying} onClick={() => send("finish")}>Finish</Button></span>
      <Button icon={Square} title="Esc" disabled={!playing.value} onClick={stop}>Stop</Button>
      <MasterMeter />
      <span class="hint seed" title="The seed decides every random choice">Seed {seed.value}</span>
      <Icon icon={Dices} label="Reroll the seed" onClick={() => (reroll(), start(file, [[0, "fire"]]))} />
      <Icon icon={Lock} label="Keep the seed" pressed={keepsSeed.value} onClick={() => (keepsSeed.value = !keepsSeed.value)} />
    </div>
  );
}

export function MuteAndSolo({ value }: { value: unknown }) {
  const toggle = (letter: string, label: string, set: Signal<Set<number>>) => {
    const [id, others] = [idOf(value), [...set.value].filter((it) => it !== idOf(value))];
    return <Icon letter={letter} label={label} pressed={set.value.has(id)} onClick={() => (set.value = new Set(set.value.has(id) ? others : [...others, id]))} />;
  };
  return <>{toggle("M", "Mute", muted)}{toggle("S", "Solo", soloed)}</>;
}

function Slider({ name, min, max, labels, default: first }: Parameter) {
  const value = parameters.value.get(name) ?? labels[first ?? 0] ?? first ?? clamp(0, min, max);
  return (
    <div class="slider">
      <span class="label" title={name}>{name}</span>
      {labels.length > 0
        ? <span class="segments" role="group" aria-label={name}>{labels.map((label) => <Button key={label} pressed={label === value} onClick={() => setParameter(name, label)}>{label}</Button>)}</span>
        : <>
            <input type="range" aria-label={name} min={min} max={max} step={(max - min) / 200} value={value} onInput={(event) => setParameter(name, event.currentTarget.valueAsNumber)} />
            <output>{tidy(Number(value), max - min > 100 ? 0 : 2)}</output>
          </>}
    </div>
  );
}

/** With no `wanted`, there is one for every parameter. */
export function Sliders({ wanted }: { wanted?: Set<unknown> }) {
  const shown = names.value.parameters.filter(({ name }) => wanted?.has(name) ?? true);
  return <div class="stack">{shown.map((it) => <Slider key={it.name} {...it} />)}{shown.length === 0 && <p class="hint">It follows no parameter.</p>}</div>;
}

/** The listener is in the middle and faces up. Distance goes by its square root, so that there is room near the listener. */
export function PositionMap({ near, far }: { near: number; far: number }) {
  const [reach, [x, , z]] = [far * 1.2, position.value];
  const [distance, radius] = [Math.hypot(x, z), (metres: number) => Math.min(1, Math.sqrt(metres / reach)) / 2];
  const scale = distance === 0 ? 0 : radius(distance) / distance;
  const place = (left: number, top: number) => {
    const outwards = 4 * Math.hypot(left - 0.5, top - 0.5) * reach;
    setPosition([tidy((left - 0.5) * outwards, 2), 0, tidy((top - 0.5) * outwards, 2)]);
  };
  const press = (event: KeyboardEvent) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    place(0.5 + x * scale + way[0] * 0.04, 0.5 + z * scale + way[1] * 0.04);
  };
  const ring = (metres: number) => <i class="ring" style={{ width: percent(2 * radius(metres)), height: percent(2 * radius(metres)) }} />;
  return (
    <div class="pad" role="group" tabIndex={0} aria-label="Position" onKeyDown={press}
      onPointerDown={(event) => (place(...shareOf(event)), drag(event, place, undefined, event.currentTarget))}>
      {ring(far)}{ring(near)}<i class="listener" />
      <i class="point" style={{ left: percent(0.5 + x * scale), bottom: percent(0.5 - z * scale) }} />
      <output>{distance.toFixed(1)} m</output>
    </div>
  );
}
