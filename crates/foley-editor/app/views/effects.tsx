// A bus's effects, each with the curve that the engine measures for it.

import type { Json, Path } from "../api";
import { Arranging, append } from "../forms/control";
import { Form } from "../forms/form";
import { Choice } from "../forms/inputs";
import { forms, named } from "../forms/shapes";
import { type Axis, Plot } from "../parts/plot";
import { Card } from "../parts/widgets";
import { useAnswer } from "../state/asking";
import type { Doc } from "../state/documents";
import { soundsVersion } from "../state/project";
import { idOf, listOf, textOf, treeOf } from "../state/tree";
import { labelOf } from "../state/words";

const AXES: Record<string, [string, Axis, Axis]> = {
  spectrum: ["Level at each frequency", { min: 20, max: 20000, isLogarithmic: true, unit: "Hz" }, { min: -30, max: 20, unit: "dB" }],
  levels: ["Level out for each level in", { min: -60, max: 0, unit: "dB" }, { min: -60, max: 0, unit: "dB" }],
  tail: ["Level after a click", { min: 0, max: 4, unit: "s" }, { min: -80, max: 0, unit: "dB" }],
};

/** Any other type is shown by its spectrum. */
const MEASURES = new Map([...["compressor", "limiter", "distortion", "bitCrush"].map((it) => [it, "levels"] as const), ...["delay", "reverb", "convolution"].map((it) => [it, "tail"] as const)]);

function Response({ effect }: { effect: Json }) {
  const measure = MEASURES.get(textOf(treeOf(effect).type) as never) ?? "spectrum";
  const [line] = useAnswer<[number, number][]>("response", { effects: [{ ...treeOf(effect), sidechain: undefined }], measure }, soundsVersion.value);
  const [label, x, y] = AXES[measure];
  return <Plot x={x} y={y} line={line?.filter(([along]) => along >= x.min * 0.999 && along <= x.max * 1.001) ?? []} label={label} />;
}

/** `path` is that of the list. */
export function Effects({ doc, path }: { doc: Doc; path: Path }) {
  const card = (effect: Json, index: number) => (
    <Card key={idOf(effect)} title={labelOf(textOf(treeOf(effect).type))} class="column" tools={<Arranging doc={doc} path={[...path, index]} noun="effect" />}>
      <Response effect={effect} />
      <Form doc={doc} path={[...path, index]} shape={named("effect")} shows={({ name }) => name !== "impulse" || treeOf(effect).type === "convolution"} />
    </Card>
  );
  const options = [["", "Add an effect…"], ...forms.effects.map(({ name, sentence }) => [name, labelOf(name), sentence])];
  return <>{listOf(doc.get(path)).map(card)}<Choice class="adding" label="Add an effect" value="" options={options} onChange={(type) => append(doc, path, named("effect"), { type })} /></>;
}
