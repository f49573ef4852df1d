// The clips in an event, and the edits that arrange them. Which keys hold clips follows from their descriptions.

import type { Json, Path, Tree } from "../api";
import { type Key, type Shape, forms, initialKeys, keysOf, kindIn, named, recordOf } from "../forms/shapes";
import type { Doc } from "../state/documents";
import { type Edit, listOf, startsWith, treeOf } from "../state/tree";

export interface Clip {
  path: Path;
  value: Tree;
  /** A case or a segment is a clip with a few more keys. */
  shape: Shape;
  kind: string;
  depth: number;
  /** The list that takes new children, and the shape of those. */
  list?: { path: Path; item: Shape };
}

const isClip = (shape: Shape) => ["sound", "random"].every((key) => recordOf(shape).kinds.some((kind) => kind.key === key));
export const holdsClips = ({ shape }: Key): boolean => isClip(shape.type === "list" ? shape.item : shape);

/** The clip at `path` and all within it, in the order of their rows. */
export function clipsAt(doc: Doc, path: Path, shape: Shape, depth = 0): Clip[] {
  const [value, record] = [treeOf(doc.get(path)), recordOf(shape)];
  const clip: Clip = { path, value, shape, depth, kind: kindIn(record, value)?.key ?? "" };
  const children = keysOf(record, value).filter(holdsClips).flatMap((key) => {
    const own = [...path, key.name];
    if (key.shape.type !== "list") return key.name in value ? clipsAt(doc, own, key.shape, depth + 1) : [];
    const { item } = (clip.list = { path: own, item: key.shape.item });
    return listOf(value[key.name]).flatMap((_, index) => clipsAt(doc, [...own, index], item, depth + 1));
  });
  return [clip, ...children];
}

export const indexOf = (clip: Clip): number | undefined => clip.path.slice(-1).find((step) => typeof step === "number");

/** The keys that a clip has for its place in its parent, such as a case's `when`. */
function placeKeys(shape: Shape): Key[] {
  const plain = forms.records.clip.keys.map(({ name }) => name);
  return recordOf(shape).keys.filter(({ name }) => !plain.includes(name) || name === "weight");
}

const settings = (path: Path, values: Tree): Edit[] => Object.entries(values).map(([key, value]) => ({ set: [[...path, key], value!] }));

/** A new clip of a kind, with the keys that its place needs. A container starts empty. */
export function newClip(doc: Doc, kind: string, shape: Shape, path: Path): Tree {
  const record = recordOf(shape);
  const keys = [...record.kinds.find(({ key }) => key === kind)!.keys, ...record.keys];
  const empty = keys.filter((key) => key.isRequired && holdsClips(key) && key.shape.type === "list").map(({ name }) => [name, []]);
  return { ...initialKeys(keys, doc.format, path), ...Object.fromEntries(empty) };
}

/** Puts it in a new container, which takes over its place. */
export function wrapping(doc: Doc, clip: Clip, kind: string): Edit[] {
  const { keys } = forms.records.clip.kinds.find(({ key }) => key === kind)!;
  const slot = keys.find(holdsClips)!;
  const [isList, item] = slot.shape.type === "list" ? [true, slot.shape.item] : [false, slot.shape];
  const inner = [...clip.path, slot.name, ...(isList ? [0] : [])];
  return [
    { wrap: [clip.path, slot.name, isList] },
    ...placeKeys(clip.shape).filter(({ name }) => name in clip.value).map(({ name }): Edit => ({ move: [[...inner, name], [...clip.path, name]] })),
    ...settings(clip.path, initialKeys(keys.filter((key) => key !== slot), doc.format, clip.path)),
    ...settings(inner, initialKeys(placeKeys(item), doc.format, inner)),
  ];
}

/** Moves it to `to`, a place in a list of `item` as that list is now. Its keys are fitted to the new place. */
export function moving(doc: Doc, clip: Clip, to: Path, item: Shape): Edit[] {
  const [index, level] = [indexOf(clip), clip.path.length - 1];
  if (index === undefined || startsWith(to, clip.path)) return [];
  const shifted = to.map((step, depth) => (depth === level && startsWith(to, clip.path.slice(0, -1)) && (step as number) > index ? (step as number) - 1 : step));
  const kept = placeKeys(item).map(({ name }) => name);
  return [
    { move: [clip.path, shifted] },
    ...placeKeys(clip.shape).filter(({ name }) => name in clip.value && !kept.includes(name)).map(({ name }): Edit => ({ remove: [...shifted, name] })),
    ...settings(shifted, initialKeys(placeKeys(item).filter(({ name }) => !(name in clip.value)), doc.format, shifted)),
  ];
}

/** A container gets them as children, and a sound gets them as other takes. They take the place of a tone or a noise. */
export function addingSounds(doc: Doc, clip: Clip, ids: string[], all: Clip[]): Edit[] {
  const into = ({ path, item }: NonNullable<Clip["list"]>, first: number, sounds = ids): Edit[] =>
    sounds.map((sound, index) => ({ insert: [[...path, first + index], { ...newClip(doc, "sound", item, path), sound } as Json] }));
  const takes = { path: [...clip.path, "random"], item: named("clip") };
  const parent = all.find(({ list }) => list && list.path.length === clip.path.length - 1 && startsWith(clip.path, list.path));
  if (clip.list) return into(clip.list, listOf(doc.get(clip.list.path)).length);
  if (clip.kind === "repeat") return addingSounds(doc, all.find(({ path }) => path.join() === [...clip.path, "repeat"].join()) ?? { ...clip, kind: "" }, ids, all);
  if (["tone", "noise", ""].includes(clip.kind) || clip.value.sound === "") {
    const old = kindIn(recordOf(clip.shape), clip.value)?.keys.filter(({ name }) => name in clip.value) ?? [];
    const added: Edit[] = ids.length === 1 ? [{ set: [[...clip.path, "sound"], ids[0]] }] : into(takes, 0);
    return [...old.map(({ name }): Edit => ({ remove: [...clip.path, name] })), ...added];
  }
  return parent?.kind === "random" ? into(parent.list!, indexOf(clip)! + 1) : [...wrapping(doc, clip, "random"), ...into(takes, 1)];
}
