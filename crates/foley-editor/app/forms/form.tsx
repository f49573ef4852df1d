// A form for an object: a field for each key that its description has.

import { Plus, X } from "lucide-preact";
import type { Path } from "../api";
import { Icon } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { type Edit, textOf, treeOf } from "../state/tree";
import { describeMessage, labelOf, placeOf } from "../state/words";
import { Control, Mode, isInline } from "./control";
import { Choice } from "./inputs";
import { type Key, type Shape, choiceFor, forms, initial, initialKeys, keysOf, kindIn, recordOf } from "./shapes";

/** The attributes by which a problem finds its field. */
export const placed = (doc: Doc, path: Path) => ({ "data-file": doc.file, "data-place": placeOf(path) });

/** The problems at `path`; or with `isDeep`, those within it too. */
export function problemsAt(doc: Doc, path: Path, isDeep = false) {
  const place = placeOf(path);
  return doc.problems.value.filter((it) => it.place === place || (isDeep && [".", "["].some((next) => it.place.startsWith(place + next))));
}

export function Faults({ doc, path, isDeep }: { doc: Doc; path: Path; isDeep?: boolean }) {
  return <>{problemsAt(doc, path, isDeep).map((it) => <p key={it.message} class={it.isError ? "fault error" : "fault warning"}>{describeMessage(it.message)}</p>)}</>;
}

interface FieldProps {
  doc: Doc;
  /** The path of the object that has the key. */
  path: Path;
  about: Key;
  label?: string;
  isRemovable?: boolean;
}

export function Field({ doc, about, label = labelOf(about.name), isRemovable, ...owner }: FieldProps) {
  const path = [...owner.path, about.name];
  const value = doc.get(path);
  const [shape, isSet] = [choiceFor(about.shape, value), value !== undefined];
  const props = { doc, path, shape: about.shape, label, about };
  const isBeside = isInline(shape) && (isSet || shape.type !== "tuple");
  return (
    <div class="field" data-set={isSet || undefined} data-invalid={problemsAt(doc, path).some((it) => it.isError) || undefined} {...placed(doc, path)}>
      <span class="label" title={about.sentence}>{label}</span>
      <span class="value">
        {isBeside && <Control {...props} />}
        {!isBeside && !isSet && <Icon icon={Plus} label={`Add ${label.toLowerCase()}`} onClick={() => doc.set(path, initial(shape, doc.format, path))} />}
        <Mode {...props} />
        {isSet && !about.isRequired && (!isBeside || isRemovable || (shape.type === "flag" && about.default === null)) && <Icon icon={X} label={`Remove ${label.toLowerCase()}`} onClick={() => doc.set(path, undefined)} />}
      </span>
      <Faults doc={doc} path={path} isDeep={isBeside} />
      {!isBeside && isSet && <div class="within"><Control {...props} /></div>}
    </div>
  );
}

interface FormProps {
  doc: Doc;
  path: Path;
  shape: Shape;
  /** Which keys it shows, where a view has a better place for the rest. */
  shows?: (key: Key) => boolean;
  /** Whether another form has the object's kind and its own problems. */
  isPart?: boolean;
}

export function Form({ doc, path, shape, shows = () => true, isPart }: FormProps) {
  const [record, value] = [recordOf(shape), treeOf(doc.get(path))];
  const [kind, keys] = [kindIn(record, value), keysOf(record, value)];
  const removing = (old: Key[], kept: Key[]): Edit[] =>
    old.filter(({ name }) => name in value && !kept.some((it) => it.name === name)).map(({ name }) => ({ remove: [...path, name] }));

  /** What it holds goes along if the new kind holds the same, as from a random clip to a sequence. */
  const changeKind = (key: string) => {
    const next = record.kinds.find((it) => it.key === key)!;
    const [from, to] = [kind, next].map((it) => it?.keys.find(({ name }) => name === it.key));
    const isAlike = from && to && JSON.stringify(from.shape) === JSON.stringify(to.shape);
    const added = Object.entries(initialKeys(next.keys, doc.format, path)).filter(([name]) => !(name in value) && !(isAlike && name === key));
    doc.edit(
      ...removing(kind?.keys ?? [], isAlike ? [...next.keys, from] : next.keys),
      ...(isAlike ? [{ rename: [[...path, from.name], key] } satisfies Edit] : []),
      ...added.map(([name, first]): Edit => ({ set: [[...path, name], first!] })),
    );
  };
  const changeType = (type: string) => doc.edit(...removing(keys, keysOf(record, { type })), { set: [[...path, "type"], type] });

  const isEffect = record.rest !== null;
  const choice = (label: string, now: string, options: string[][], onChange: (value: string) => void) => (
    <div class="field" data-set><span class="label">{label}</span><span class="value"><Choice label={label} value={now} options={options} onChange={onChange} /></span></div>
  );
  return (
    <div class="form">
      {!isPart && record.kinds.length > 0 && choice("Kind", kind?.key ?? "", record.kinds.map(({ key }) => [key, labelOf(key)]), changeKind)}
      {isEffect && choice("Type", textOf(value.type), forms.effects.map(({ name, sentence }) => [name, labelOf(name), sentence]), changeType)}
      {!isPart && <Faults doc={doc} path={path} />}
      {keys.filter((key) => shows(key) && !(isEffect && key.name === "type") && !(key.name === "format" && doc.format !== "foley"))
        .map((key) => <Field key={key.name} doc={doc} path={path} about={key} />)}
    </div>
  );
}

export const only = (...wanted: string[]) => (key: Key): boolean => wanted.includes(key.name);
export const except = (...unwanted: string[]) => (key: Key): boolean => !unwanted.includes(key.name);

/** One key of an object as a table's cell. */
export function Cell({ doc, path, about }: FieldProps) {
  const own = [...path, about.name];
  const [problem] = problemsAt(doc, own, true);
  return (
    <td {...placed(doc, own)} data-invalid={problem?.isError || undefined} title={problem && describeMessage(problem.message)}>
      <Control doc={doc} path={own} shape={about.shape} label={labelOf(about.name)} about={about} />
    </td>
  );
}
