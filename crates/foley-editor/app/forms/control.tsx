// The control for a value of any shape. No key of any format is named here, so a new one needs no code.

import { ArrowDown, ArrowUp, Pencil, Plus, X } from "lucide-preact";
import type { Json, Path } from "../api";
import { askToRename } from "../parts/file-actions";
import { Button, Icon } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { names } from "../state/project";
import { idOf, listOf, numberOf, textOf, treeOf } from "../state/tree";
import { itemOf, labelOf } from "../state/words";
import { CurveGraph } from "./curve";
import { Field, Form, placed } from "./form";
import { Choice, NumberInput, TextInput } from "./inputs";
import { ModulatorGraph } from "./modulator";
import { type Key, type NumberShape, type Shape, choiceFor, choicesOf, initial, namesFor, numbersOf, targetAt } from "./shapes";

export interface ControlProps {
  doc: Doc;
  path: Path;
  shape: Shape;
  label: string;
  /** The key that it is the value of; an item of a list has none. */
  about?: Key;
  /** The numbers that the field takes, where this is a curve or a modulator in it. */
  numbers?: NumberShape;
}

/** Whether it fits beside its label. */
export const isInline = (shape: Shape): boolean =>
  shape.type === "tuple" ? shape.items.every((it) => choicesOf(it)[0].type !== "tuple" && isInline(choicesOf(it)[0])) : !["list", "map", "record"].includes(shape.type);

const isLabelOrNumber = (shape: Shape) => choicesOf(shape).map((it) => it.type).sort().join() === "number,text";

function modeOf(shape: Shape): string {
  const plain = { number: "Value", flag: "On or off", text: "Name", names: "Preset", list: "List", map: "Table", any: "Value", either: "Value" };
  return "name" in shape ? labelOf(shape.name) : plain[shape.type];
}

/** Switches a value between the forms that it can have, such as a number, a range and a curve. */
export function Mode({ doc, path, shape, label, about }: ControlProps) {
  const [value, choices] = [doc.get(path), choicesOf(shape)];
  const modes = [...new Set(choices.map(modeOf))];
  if (modes.length < 2 || isLabelOrNumber(shape)) return null;
  const choose = (mode: string) => {
    const held = [value, listOf(value)[0], listOf(treeOf(value).range)[1], listOf(listOf(treeOf(value).points)[0])[1], about?.default];
    const number = held.find((it) => typeof it === "number") ?? numberOf(initial(numbersOf(shape) ?? shape, doc.format, path), 1);
    doc.set(path, initial(choices.find((it) => modeOf(it) === mode)!, doc.format, path, number));
  };
  return <Choice class="mode" label={`${label} as`} value={modeOf(choiceFor(shape, value))} options={modes} onChange={choose} />;
}

export function Control(props: ControlProps) {
  const { doc, path, label, about } = props;
  const value = doc.get(path);
  const shape = choiceFor(props.shape, value);
  const placeholder = textOf(about?.default);
  // An item that is emptied has to keep its place in its list, and a key that says what its object is has to stay.
  const onChange = (now: Json | undefined) => doc.set(path, now ?? (about && !about.isRequired ? undefined : ""));
  if (isLabelOrNumber(props.shape)) {
    return <TextInput {...{ label, value, placeholder, onChange }} takesNumbers suggest={() => names.value.parameters.flatMap((it) => it.labels)} />;
  }
  switch (shape.type) {
    case "number":
      return <NumberInput {...{ label, value, placeholder, shape, onChange }} />;
    case "flag": {
      const toggle = (isOn: boolean) => doc.set(path, isOn === about?.default ? undefined : isOn);
      return <input data-edits type="checkbox" role="switch" aria-label={label} checked={Boolean(value ?? about?.default)} onChange={(event) => toggle(event.currentTarget.checked)} />;
    }
    case "names": {
      const none = about && !about.isRequired && !placeholder ? [["", "—"]] : [];
      const options = [...none, ...shape.names.map(({ text, sentence }) => [text, labelOf(text), sentence])];
      return <Choice label={label} value={textOf(value) || placeholder} options={options} onChange={(text) => onChange(text || undefined)} />;
    }
    case "tuple":
      return <span class={isInline(shape) ? "row fill" : "stack"}>{shape.items.map((item, index) => <Control key={index} doc={doc} path={[...path, index]} shape={item} label={`${label} ${index + 1}`} />)}</span>;
    case "list":
      return <List {...props} shape={shape} />;
    case "map":
      return <Members {...props} shape={shape} />;
    case "record": {
      const numbers = numbersOf(props.shape) ?? props.numbers;
      return (
        <>
          {shape.name === "curve" && <CurveGraph doc={doc} path={path} numbers={numbers} label={label} />}
          {shape.name === "modulator" && <ModulatorGraph value={treeOf(value)} numbers={numbers} />}
          <Form doc={doc} path={path} shape={shape} />
        </>
      );
    }
    default: {
      const target = targetAt(doc.format, path);
      const isDeclaration = target && path.at(-1) === "name" && doc.format === "foley";
      return (
        <>
          <TextInput {...{ label, value, placeholder, onChange }} suggest={target && !isDeclaration ? () => namesFor(target) : undefined} />
          {isDeclaration && <Icon icon={Pencil} label={`Rename ${textOf(value)} everywhere`} onClick={() => askToRename([target, textOf(value)])} />}
        </>
      );
    }
  }
}

/** Buttons that move an item within its list, and remove it. */
export function Arranging({ doc, path, noun }: { doc: Doc; path: Path; noun: string }) {
  const [list, index] = [path.slice(0, -1), path.at(-1) as number];
  const move = (to: number) => doc.edit({ move: [path, [...list, to]] });
  return (
    <span class="arranging">
      <Icon icon={ArrowUp} label={`Move ${noun} up`} disabled={index === 0} onClick={() => move(index - 1)} />
      <Icon icon={ArrowDown} label={`Move ${noun} down`} disabled={index === listOf(doc.get(list)).length - 1} onClick={() => move(index + 1)} />
      <Icon icon={X} label={`Remove ${noun}`} onClick={() => doc.edit({ remove: path })} />
    </span>
  );
}

/** Adds an item at the end of the list at `path`. One that holds numbers starts as a copy of the last. */
export function append(doc: Doc, path: Path, item: Shape, value?: Json): Path {
  const items = listOf(doc.get(path));
  const end = [...path, items.length];
  doc.edit({ insert: [end, value ?? structuredClone(item.type === "tuple" ? items.at(-1) : undefined) ?? initial(item, doc.format, end)] });
  return end;
}

function List({ doc, path, shape, label }: ControlProps & { shape: { type: "list" } }) {
  const [items, noun] = [listOf(doc.get(path)), itemOf(`${path.findLast((step) => typeof step === "string")}`)];
  const row = (item: Json, index: number) => {
    const props = { doc, path: [...path, index], shape: shape.item, label: `${noun} ${index + 1}` };
    const tools = <><Mode {...props} /><Arranging doc={doc} path={props.path} noun={props.label.toLowerCase()} /></>;
    return isInline(choiceFor(shape.item, item))
      ? <div key={index} class="row item" {...placed(doc, props.path)}><Control {...props} />{tools}</div>
      : <div key={idOf(item)} class="part" {...placed(doc, props.path)}><header><b>{props.label}</b>{tools}</header><Control {...props} /></div>;
  };
  return (
    <div class="stack list" role="group" aria-label={label}>
      {items.map(row)}
      {items.length < (shape.limit ?? Infinity) && <Button quiet icon={Plus} onClick={() => append(doc, path, shape.item)}>{noun}</Button>}
    </div>
  );
}

/** An object whose keys are names of the user's choosing. */
function Members({ doc, path, shape, label }: ControlProps & { shape: { type: "map" } }) {
  const [members, target] = [Object.keys(treeOf(doc.get(path))), targetAt(doc.format, [...path, "*"])];
  const add = (name: string) => name && !members.includes(name) && doc.set([...path, name], initial(shape.value, doc.format, [...path, name]));
  const addTyped = (event: KeyboardEvent) => {
    const box = event.currentTarget as HTMLInputElement;
    if (event.key === "Enter") box.value = (add(box.value.trim()), "");
  };
  return (
    <div class="form">
      {members.map((name) => <Field key={name} doc={doc} path={path} label={name} about={{ name, shape: shape.value, isRequired: false, default: null, sentence: "" }} isRemovable />)}
      {target
        ? <Choice class="adding" label={`Add to ${label}`} value="" options={[["", `Add a ${target}…`], ...namesFor(target).filter((it) => !members.includes(it))]} onChange={add} />
        : <input aria-label={`Add to ${label}`} placeholder="Type a name and press Enter to add it" onKeyDown={addTyped} />}
    </div>
  );
}
