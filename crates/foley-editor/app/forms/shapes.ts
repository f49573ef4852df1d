// The server's descriptions of every key, and what follows from them.

import { type Json, type Path, type Tree, ask } from "../api";
import { filesOf, names } from "../state/project";
import { clamp, isTree, listOf, numberOf } from "../state/tree";
import { nameOf } from "../state/words";

export type NumberShape = { type: "number"; min: number; max: number; isWhole: boolean; unit: string };

export type Shape =
  | { type: "any" | "flag" | "text" }
  | NumberShape
  | { type: "names"; names: { text: string; sentence: string }[] }
  | { type: "list"; item: Shape; limit: number | null }
  | { type: "tuple"; name: string; items: Shape[] }
  | { type: "map"; value: Shape }
  | { type: "record"; name: string; record?: Keys }
  | { type: "either"; choices: Shape[] };

export interface Key {
  name: string;
  shape: Shape;
  isRequired: boolean;
  default: Json;
  sentence: string;
  /** For an effect's setting: whether it has to be a plain value. */
  isFixed?: boolean;
}

export interface Variant {
  key: string;
  keys: Key[];
}

/** The keys of an object. If it has kinds, it is one of those, and has that one's keys too. */
export interface Keys {
  keys: Key[];
  kinds: Variant[];
  rest: Shape | null;
}

export type Target = "sound" | "event" | "pack" | "playable" | "profile" | "surface" | "head" | "file" | "bus" | "parameter" | "snapshot" | "group";

interface Forms {
  formats: Record<string, Shape>;
  records: Record<string, Keys>;
  effects: { name: string; sentence: string; keys: Key[] }[];
  references: [string, string, string, Target][];
}

export const BUILT_IN_PARAMETERS = ["distance", "angle", "height", "speed", "age"];
const NO_KEYS: Keys = { keys: [], kinds: [], rest: null };

export let forms: Forms;

export async function loadForms(): Promise<void> {
  forms = await ask<Forms>("forms");
}

export const recordOf = (shape?: Shape): Keys => (shape?.type === "record" ? (shape.record ?? forms.records[shape.name]) : NO_KEYS);
export const named = (name: string): Shape => ({ type: "record", name });
export const choicesOf = (shape: Shape): Shape[] => (shape.type === "either" ? shape.choices.flatMap(choicesOf) : [shape]);
export const numbersOf = (shape: Shape): NumberShape | undefined => choicesOf(shape).find((it) => it.type === "number");

/** Kinds can share keys, so the one that accounts for most of the value's counts. */
export function kindIn(record: Keys, value: Tree): Variant | undefined {
  const used = (kind: Variant) => kind.keys.filter(({ name }) => name in value).length;
  return record.kinds.filter(({ key }) => key in value).sort((a, b) => used(b) - used(a))[0];
}

/** All the keys that this value can have. An effect has those of its type. */
export function keysOf(record: Keys, value: Tree): Key[] {
  const moving = record.rest ? choicesOf(record.rest).filter((it) => it.type === "record" && ["curve", "modulator"].includes(it.name)) : [];
  const setting = (key: Key): Key => (key.isFixed ? key : { ...key, shape: { type: "either", choices: [key.shape, ...moving] } });
  const settings = record.rest ? (forms.effects.find(({ name }) => name === value.type)?.keys ?? []) : [];
  return [...(kindIn(record, value)?.keys ?? []), ...settings.map(setting), ...record.keys].filter(({ name }) => name !== "$schema");
}

function fit(shape: Shape, value: Json): number {
  switch (shape.type) {
    case "flag":
      return Number(typeof value === "boolean");
    case "number":
      return Number(typeof value === "number");
    case "text":
    case "names":
      return Number(typeof value === "string");
    case "list":
    case "tuple":
      return Array.isArray(value) ? 1 + Number(choicesOf(shape.type === "list" ? shape.item : shape.items[0]).some((it) => fit(it, value[0]) > 0)) : 0;
    case "record":
      return isTree(value) ? 1 + keysOf(recordOf(shape), value).filter(({ name }) => name in value).length : 0;
    default:
      return Number(isTree(value));
  }
}

/** Which of a shape's choices this value is. One that fits none is shown in the first. */
export const choiceFor = (shape: Shape, value: Json | undefined): Shape =>
  choicesOf(shape).reduce((best, it) => (value !== undefined && fit(it, value) > fit(best, value) ? it : best));

/** The shape of what is at `path` within `root`. */
export function shapeAt(shape: Shape | undefined, root: Json | undefined, [step, ...rest]: Path): Shape | undefined {
  if (step === undefined || !shape) return shape;
  const own = choiceFor(shape, root);
  if (typeof step === "number") return shapeAt(own.type === "list" ? own.item : undefined, listOf(root)[step], rest);
  const value = isTree(root) ? root : {};
  return shapeAt(own.type === "map" ? own.value : keysOf(recordOf(own), value).find(({ name }) => name === step)?.shape, value[step], rest);
}

/** What the text at `path` is the name of. The key `*` stands for a name that is itself a key. */
export function targetAt(format: string, path: Path): Target | undefined {
  const [key = "", above = ""] = path.filter((step) => typeof step === "string").reverse();
  const fits = (words: string, word: string) => (words === "" && word !== "*") || words.split(" ").includes(word);
  return forms.references.find((rule) => fits(rule[0], format) && fits(rule[1], above) && fits(rule[2], key))?.[3];
}

export function namesFor(target: Target): string[] {
  const { buses, parameters, snapshots, groups, surfaces } = names.value;
  const declared = { bus: buses, snapshot: snapshots, group: groups, surface: surfaces, parameter: [...new Set([...parameters.map((it) => it.name), ...BUILT_IN_PARAMETERS])] };
  if (target in declared) return declared[target as keyof typeof declared];
  if (target === "file") return filesOf("event", "pack", "profile");
  const sounds = ["sound", "playlist", "pool"] as const;
  return (target === "sound" ? filesOf(...sounds) : target === "playable" ? filesOf("event", "pack", ...sounds) : filesOf(target as "event")).map(nameOf);
}

/** The least and the greatest value of a parameter. */
export function rangeOf(name: unknown): [number, number] {
  const found = names.value.parameters.find((it) => it.name === name);
  const builtIn = new Map<unknown, [number, number]>([["distance", [0, 50]], ["angle", [0, 180]], ["height", [-20, 20]], ["speed", [0, 30]], ["age", [0, 10]]]);
  return found ? (found.labels.length > 0 ? [0, found.labels.length - 1] : [found.min, found.max]) : (builtIn.get(name) ?? [0, 1]);
}

const FIRST_NUMBERS = new Map([["hertz", 1000], ["decibels", 0], ["semitones", 0], ["pan", 0]]);

/** A value to start from, with all that it needs. `number` is what the field has held so far. */
export function initial(shape: Shape, format: string, path: Path, number?: number): Json {
  switch (shape.type) {
    case "flag":
      return true;
    case "number":
      return clamp(number ?? (path.at(-1) === "bpm" ? 120 : (FIRST_NUMBERS.get(shape.unit) ?? 1)), shape.min, shape.max);
    case "names":
      return shape.names[0].text;
    case "list":
      return [initial(shape.item, format, [...path, 0], number)];
    case "tuple":
      return shape.items.map((item, index) => initial(item, format, [...path, index], number));
    case "map":
      return {};
    case "either":
      return initial(choicesOf(shape)[0], format, path, number);
    case "record":
      return initialRecord(shape, format, path, number);
    default: {
      const target = targetAt(format, path);
      if (path.at(-1) === "type") return forms.effects[0].name;
      return path.at(-1) === "name" ? "new" : target === "parameter" || target === "bus" ? (namesFor(target).find((it) => it !== "master") ?? "") : "";
    }
  }
}

export function initialKeys(keys: Key[], format: string, path: Path, number?: number): Tree {
  const first = (key: Key) => [key.name, initial(key.shape, format, [...path, key.name], ["range", "min", "max"].includes(key.name) ? number : undefined)];
  return Object.fromEntries(keys.filter((key) => key.isRequired).map(first));
}

function initialRecord(shape: Shape & { type: "record" }, format: string, path: Path, number?: number): Tree {
  const { keys, kinds } = recordOf(shape);
  const value = initialKeys([...(kinds[0]?.keys ?? []), ...keys], format, path, number);
  if (shape.name === "curve") value.points = rangeOf(value.parameter).map((input) => [input, numberOf(number, 1)]);
  if (shape.name === "modulator") value.range = number ? [number / 2, number] : [-1, 0];
  // With no key at all it would say nothing, and most such records refuse that.
  if (Object.keys(value).length === 0 && shape.name === "point") value.bars = 2;
  return value;
}
