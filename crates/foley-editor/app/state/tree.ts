// Edits to a file's tree. The page makes them at once, and the server then makes the same ones to the text.

import type { Json, Path, Tree } from "../api";

export type Edit =
  | { set: [Path, Json] }
  | { insert: [Path, Json] }
  | { remove: Path }
  | { move: [Path, Path] }
  | { copy: [Path, Path] }
  | { wrap: [Path, string, boolean] }
  | { rename: [Path, string] };

export const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null && !Array.isArray(value);
export const treeOf = (value: unknown): Tree => (isTree(value) ? value : {});
export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const numberOf = (value: unknown, otherwise: number): number => (typeof value === "number" ? value : otherwise);
export const textOf = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");
export const startsWith = (path: Path, start: Path): boolean => start.every((step, index) => path[index] === step);

const member = (value: unknown, step: string | number): Json | undefined =>
  typeof value === "object" && value !== null && Object.hasOwn(value, step) ? (value as Tree)[step] : undefined;

export const at = (root: Json | undefined, path: Path): Json | undefined => path.reduce(member, root);

const ids = new WeakMap<object, number>();
let lastId = 0;

/** The same for an object wherever it is moved, however it is edited, and across an undo. */
export function idOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  if (!ids.has(value)) ids.set(value, ++lastId);
  return ids.get(value)!;
}

/** A copy of `root`, in which `change` has worked on the list or the object that holds `path`. */
function update(root: Json | undefined, [step, ...rest]: Path, change: (holder: Tree | Json[], step: never) => void): Json {
  const copy = typeof step === "number" ? [...listOf(root)] : { ...treeOf(root) };
  if (idOf(root)) ids.set(copy, idOf(root));
  if (rest.length > 0) (copy as Tree)[step] = update(member(root, step), rest, change);
  else change(copy, step as never);
  return copy;
}

const set = (root: Json, path: Path, value: Json) => update(root, path, (holder, step) => ((holder as Tree)[step] = value));

const insert = (root: Json, path: Path, value: Json) =>
  update(root, path, (holder, step) => (Array.isArray(holder) ? holder.splice(step, 0, value) : (holder[step] = value)));

const remove = (root: Json, path: Path) =>
  at(root, path) === undefined ? root : update(root, path, (holder, step) => (Array.isArray(holder) ? holder.splice(step, 1) : delete holder[step]));

export function apply(root: Json, edit: Edit): Json {
  const value = (path: Path) => at(root, path) ?? null;
  if ("set" in edit) return set(root, ...edit.set);
  if ("insert" in edit) return insert(root, ...edit.insert);
  if ("remove" in edit) return remove(root, edit.remove);
  if ("move" in edit) return insert(remove(root, edit.move[0]), edit.move[1], value(edit.move[0]));
  if ("copy" in edit) return insert(root, edit.copy[1], structuredClone(value(edit.copy[0])));
  if ("wrap" in edit) {
    const [path, key, isList] = edit.wrap;
    return set(root, path, { [key]: isList ? [value(path)] : value(path) });
  }
  const [path, key] = edit.rename;
  return set(remove(root, path), [...path.slice(0, -1), key], value(path));
}

/** Each object in `root`, the outer ones first. */
export function* objectsIn(root: Json | undefined, path: Path = []): Generator<[Tree, Path]> {
  if (isTree(root)) yield [root, path];
  const members = Array.isArray(root) ? root.entries() : Object.entries(treeOf(root));
  for (const [step, value] of members) yield* objectsIn(value, [...path, step]);
}

/** Rounds away the digits that dragging would leave in a file. */
export const tidy = (value: number, digits = 3): number => Number(value.toFixed(digits));
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
