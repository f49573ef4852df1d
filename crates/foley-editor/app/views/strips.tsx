// The mixer's strips: a fader, a meter and the loudness of each bus.

import { signal } from "@preact/signals";
import type { Json, Path } from "../api";
import { heard, send } from "../audio/player";
import { NumberInput } from "../forms/inputs";
import { Icon, Id, Meter } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { names } from "../state/project";
import { type Edit, isTree, listOf, numberOf, textOf, tidy, treeOf } from "../state/tree";
import { decibels, labelOf } from "../state/words";

const [LOWEST, HIGHEST] = [-60, 12];
/** It is never saved. */
export const soloedBuses = signal<string[]>([]);

export const busIndex = (doc: Doc, name: string): number => listOf(doc.get(["buses"])).findIndex((it) => treeOf(it).name === name);

/** The edits that give the file every bus that it only implies, since declaring one takes the usual ones away. */
export function declaring(doc: Doc, name: string): [Edit[], Path] {
  const end = listOf(doc.get(["buses"])).length;
  const missing = names.value.buses.filter((it) => busIndex(doc, it) < 0 && (it === "master") === (name === "master"));
  if (!missing.includes(name)) return [[], ["buses", busIndex(doc, name)]];
  return [missing.map((it, index) => ({ insert: [["buses", end + index], { name: it }] })), ["buses", end + missing.indexOf(name)]];
}

function setOnBus(doc: Doc, name: string, key: string, value: Json | undefined): void {
  const [edits, path] = declaring(doc, name);
  doc.edit(...edits, value === undefined ? { remove: [...path, key] } : { set: [[...path, key], value] });
}

/** With a `snapshot`, it sets what that pulls the bus towards. */
export function Fader({ doc, name, snapshot = -1 }: { doc: Doc; name: string; snapshot?: number }) {
  const pulled = ["snapshots", snapshot, "buses", name, "volume"];
  const volume = (snapshot < 0 ? undefined : doc.get(pulled)) ?? doc.get(["buses", busIndex(doc, name), "volume"]);
  const level = Math.max(LOWEST, decibels(numberOf(volume, 1)));
  const set = (to: Json | undefined) => {
    const gain = typeof to === "number" ? (to <= LOWEST ? 0 : Number((10 ** (to / 20)).toPrecision(3))) : to;
    return snapshot < 0 ? setOnBus(doc, name, "volume", gain) : doc.set(pulled, gain);
  };
  return (
    <>
      <input data-edits type="range" class="fader" aria-label={`${name} fader`} min={LOWEST} max={HIGHEST} step={0.5} value={level} disabled={isTree(volume)}
        data-pulled={(snapshot >= 0 && doc.get(pulled) !== undefined) || undefined} onInput={(event) => set(event.currentTarget.valueAsNumber)} onDblClick={() => set(undefined)} />
      {isTree(volume)
        ? <span class="tag level">moving</span>
        : <NumberInput label={`${name} level`} value={typeof volume === "number" ? tidy(level, 1) : volume} placeholder="0" onChange={set} shape={{ type: "number", min: LOWEST, max: HIGHEST, isWhole: false, unit: "decibels" }} />}
    </>
  );
}

function Readings({ name }: { name: string }) {
  const [, peak = 0, rms = 0] = heard.value?.picture.buses.find(([it]) => it === name) ?? [];
  const loudness = new Map(Object.entries(heard.value?.loudness ?? {})).get(name);
  const figure = (value?: number | null) => (typeof value === "number" && value > -99 ? value.toFixed(1) : "–");
  return (
    <>
      <Meter label={`${name} meter`} peak={peak} rms={rms} isUpright />
      <output aria-label={`${name} loudness`} title={`Over the last 0.4 s. In all: ${figure(loudness?.integrated)} LUFS, with a true peak of ${figure(loudness?.truePeak)} dB`}>{figure(loudness?.momentary)} <small>LUFS</small></output>
    </>
  );
}

export function Strip({ doc, name, snapshot, isChosen, onChoose }: { doc: Doc; name: string; snapshot: number; isChosen: boolean; onChoose: () => void }) {
  const [bus, isSoloed] = [treeOf(doc.get(["buses", busIndex(doc, name)])), soloedBuses.value.includes(name)];
  const solo = () => {
    soloedBuses.value = isSoloed ? soloedBuses.value.filter((it) => it !== name) : [...soloedBuses.value, name];
    send({ solo: [name, !isSoloed] });
  };
  const isDucked = listOf(doc.get(["ducking"])).some((it) => treeOf(it).duck === name);
  return (
    <div class="strip" role="group" aria-label={`${name} strip`} data-chosen={isChosen || undefined} onPointerDownCapture={onChoose} onFocusIn={onChoose}>
      <header><Id text={name} /><small>{name === "master" ? "output" : `→ ${textOf(bus.parent) || "master"}`}</small></header>
      <div class="slots">
        {listOf(bus.effects).map((it, index) => <span key={index} class="tag effect">{labelOf(textOf(treeOf(it).type))}</span>)}
        {listOf(bus.sends).map((it, index) => <span key={index} class="tag">↗ {textOf(treeOf(it).to)}</span>)}
        {isDucked && <span class="tag">ducked</span>}
      </div>
      <Fader doc={doc} name={name} snapshot={snapshot} />
      <Readings name={name} />
      <div class="row tight switches">
        <Icon letter="M" label="Start muted" pressed={bus.mute === true} onClick={() => setOnBus(doc, name, "mute", bus.mute ? undefined : true)} />
        <Icon letter="S" label="Solo" pressed={isSoloed} onClick={solo} />
      </div>
    </div>
  );
}
