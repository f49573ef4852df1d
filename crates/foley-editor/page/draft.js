// A pack as it is being edited, with its history.

import { ask } from "./api.js";

/** @import { Inspected, Layer, Pack } from "./api.js" */

/** @returns {Pack} */
export const emptyPack = () => ({ format: 2, layers: [{ variations: [] }] });

/** Sets a key, or with `undefined` leaves it out of the file. @template T @template {keyof T} Key @param {T} object @param {Key} key @param {T[Key] | undefined} value */
export function put(object, key, value) {
  if (value === undefined) delete object[key];
  else object[key] = value;
}

export class Draft {
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  /** Mute and solo are never saved. @type {Set<Layer>} */
  muted = new Set();
  /** @type {Set<Layer>} */
  soloed = new Set();
  /** The index of the layer that sounds are added to. */
  chosen = 0;
  /** Told whether the layers have to be drawn anew. @type {(isRebuilt: boolean) => void} */
  onchange = () => {};

  /** @param {string} name @param {Inspected} file */
  constructor(name, file) {
    this.name = name;
    this.pack = file.pack ?? emptyPack();
    this.revision = file.revision;
    this.saved = JSON.stringify(this.pack);
    /** Why the file on disk cannot be shown. */
    this.faults = file.pack ? [] : file.problems;
  }

  get isDirty() {
    return JSON.stringify(this.pack) !== this.saved;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Makes one step of the history. @param {() => unknown} change */
  edit(change, isRebuilt = false) {
    const before = JSON.stringify(this.pack);
    change();
    if (JSON.stringify(this.pack) === before) return;
    this.#past.push(before);
    this.#future = [];
    this.onchange(isRebuilt);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {string[]} from @param {string[]} to */
  #travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(JSON.stringify(this.pack));
    const before = this.pack.layers;
    this.pack = JSON.parse(text);
    const layers = this.pack.layers.length === before.length ? this.pack.layers : [];
    this.muted = new Set(layers.filter((_, index) => this.muted.has(before[index])));
    this.soloed = new Set(layers.filter((_, index) => this.soloed.has(before[index])));
    this.onchange(true);
  }

  /** Takes the file as it now is. That can be undone. @param {Inspected} file */
  load(file) {
    this.revision = file.revision;
    this.faults = file.pack ? [] : file.problems;
    this.saved = file.pack ? JSON.stringify(file.pack) : "";
    this.edit(() => (this.pack = file.pack ?? this.pack), true);
    this.onchange(false);
  }

  async save() {
    const saved = JSON.stringify(this.pack);
    this.revision = await ask("save", { name: this.name, pack: this.pack, revision: this.revision });
    [this.saved, this.faults] = [saved, []];
    this.onchange(false);
  }

  /** @param {Layer} layer */
  isHeard(layer) {
    const hasSolo = this.pack.layers.some((each) => this.soloed.has(each));
    return hasSolo ? this.soloed.has(layer) : !this.muted.has(layer);
  }

  /** A silenced layer stays, at no gain, so that the others make the same choices. @returns {Pack} */
  audible() {
    const layers = this.pack.layers.filter((layer) => layer.variations.length > 0);
    return { ...this.pack, layers: layers.map((layer) => (this.isHeard(layer) ? layer : { ...layer, gain: 0 })) };
  }
}
