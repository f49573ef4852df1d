// Editing one pack: its toolbar, its problems, and keeping step with its file.

import { Refused, ask, describe } from "./api.js";
import { button, fileButton, fill, make, numberInput } from "./dom.js";
import { put } from "./draft.js";
import { layerCard } from "./layer.js";
import { Audition } from "./player.js";
import { Timeline } from "./timeline.js";

/** @import { Inspected, Problem } from "./api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Library } from "./library.js" */

const KEYS = "Space fire · R rapid fire · A ambient · Esc stop · / search, then ↓ to hear and Enter to add · Ctrl+Z undo · Ctrl+S save";

export class PackView {
  #layers = make("div");
  #problems = make("div", { role: "alert" });
  #conflict = make("div", { className: "card row", hidden: true });
  #fields = make("div", "row");
  #undo = button("Undo", () => this.draft.undo());
  #redo = button("Redo", () => this.draft.redo());
  #save = button("Save", () => this.save());
  #turn = 0;
  #isSaving = false;

  /** @param {Draft} draft @param {Library} library @param {(file: File) => unknown} onimport @param {() => void} onchange */
  constructor(draft, library, onimport, onchange) {
    this.draft = draft;
    this.library = library;
    this.timeline = new Timeline(draft);
    this.audition = new Audition(() => draft.audible());
    this.element = make("div", {},
      make("div", "head",
        make("div", "row", make("h1", "grow", draft.name), this.#undo, this.#redo, fileButton("Import", onimport), button("Export", () => this.#export()), this.#save),
        make("div", "row",
          button("Fire", () => this.#press("fire"), "primary"), button("Rapid fire", () => this.#press("fire", 8)),
          button("Ambient", () => this.#press("hold")), button("Stop", () => this.audition.press("stop")),
          make("span", "grow"), this.#fields),
        this.#conflict),
      this.#problems, this.timeline.element, this.#layers,
      make("p", "row", button("+ Layer", () => this.#addLayer()), make("span", "dim", KEYS)));
    draft.onchange = (isRebuilt) => {
      if (isRebuilt) this.#rebuild();
      void this.#refresh();
      void this.audition.follow();
      onchange();
    };
    library.onadd = (id) => draft.edit(() => {
      if (draft.pack.layers.length === 0) draft.pack.layers.push({ variations: [] });
      draft.pack.layers[Math.min(draft.chosen, draft.pack.layers.length - 1)].variations.push({ id });
    }, true);
    this.#rebuild();
    void this.#refresh();
  }

  #addLayer() {
    this.draft.chosen = this.draft.pack.layers.length;
    this.draft.edit(() => this.draft.pack.layers.push({ variations: [] }), true);
    this.#layers.lastElementChild?.scrollIntoView({ block: "nearest" });
    this.library.focus();
  }

  #rebuild() {
    const { draft } = this;
    const controls = () => [...this.element.querySelectorAll("button, input, select")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    const name = make("input", { value: draft.pack.name ?? "", ariaLabel: "Pack name" });
    name.onchange = () => draft.edit(() => put(draft.pack, "name", name.value || undefined));
    const volume = numberInput("Master volume", draft.pack.masterVolume, "1", (value) => draft.edit(() => put(draft.pack, "masterVolume", value)));
    fill(this.#fields, make("label", {}, "Name", name), make("label", {}, "Master volume", volume));

    const cards = draft.pack.layers.map((_, index) => layerCard(draft, index, this.library));
    /** @param {number} chosen */
    const choose = (chosen) => {
      draft.chosen = chosen;
      cards.forEach((card, index) => card.classList.toggle("chosen", index === chosen));
    };
    cards.forEach((card, index) => ["pointerdown", "focusin"].forEach((type) => card.addEventListener(type, () => choose(index))));
    fill(this.#layers, ...cards);
    choose(Math.max(0, Math.min(draft.chosen, cards.length - 1)));
    const control = controls()[focused];
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  }

  async #refresh() {
    const [{ draft }, turn] = [this, ++this.#turn];
    [this.#undo.disabled, this.#redo.disabled] = [!draft.canUndo, !draft.canRedo];
    Object.assign(this.#save, { textContent: draft.isDirty || !draft.revision ? "Save" : "Saved", className: draft.isDirty ? "primary" : "" });
    void this.timeline.refresh();
    /** @type {Inspected} */
    const { problems } = await ask("inspect", draft.pack);
    /** @param {Problem} problem */
    const line = (problem) => make("div", problem.isError ? "bad" : "warning", describe(problem));
    // An empty layer's own card says what it needs.
    const shown = problems.filter(({ place, message }) => !(place.endsWith("variations") && message.includes("empty")));
    const unread = draft.faults.length > 0 && make("div", "card", "The file on disk cannot be shown. Saving will replace it.", ...draft.faults.map(line));
    if (turn === this.#turn) fill(this.#problems, unread, ...shown.map(line));
  }

  /** @param {"fire" | "hold"} press */
  async #press(press, count = 1) {
    const wasPlaying = this.audition.isPlaying;
    await this.audition.press(press, count, 0.1);
    const sweep = () => {
      const time = this.audition.playing?.time ?? 0;
      const latest = this.audition.presses.findLast(([at, what]) => what !== "stop" && at <= time);
      this.timeline.draw(this.audition.isPlaying ? time - (latest?.[0] ?? 0) : undefined);
      if (this.audition.isPlaying) requestAnimationFrame(sweep);
    };
    if (!wasPlaying) sweep();
  }

  async save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      await this.draft.save();
      this.#conflict.hidden = true;
    } catch (error) {
      // The poll below offers the choice.
      if (!(error instanceof Refused && error.status === 409)) throw error;
    } finally {
      this.#isSaving = false;
    }
    await this.poll();
  }

  /** Takes a change on disk at once if that loses nothing, and otherwise asks. */
  async poll() {
    const [{ draft }, known] = [this, this.draft.revision];
    /** @type {Inspected} */
    const file = await ask("pack", { name: draft.name });
    if (this.#isSaving || draft.revision !== known) return;
    const isClean = !draft.isDirty || draft.faults.length > 0;
    this.#conflict.hidden = file.revision === known || isClean;
    if (file.revision === known) return;
    if (isClean && (file.pack || !draft.isDirty)) return draft.load(file);
    const settle = (/** @type {() => unknown} */ how) => () => {
      this.#conflict.hidden = true;
      return how();
    };
    if (this.#conflict.dataset.revision === `${file.revision}`) return;
    this.#conflict.dataset.revision = `${file.revision}`;
    fill(this.#conflict, make("span", "grow warning", "This pack has changed on disk, and your edits are not saved."),
      button("Load theirs", settle(() => draft.load(file))),
      button("Save mine over it", settle(() => {
        draft.revision = file.revision;
        return this.save();
      })));
  }

  async #export() {
    /** @type {string} */
    const text = await ask("export", { name: this.draft.name, pack: this.draft.pack });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    make("a", { href, download: `${this.draft.name.split("/").pop()}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** @param {string} key @param {boolean} isTyping @returns {(() => unknown) | undefined} */
  command(key, isTyping) {
    /** A field that is being typed in has not been taken yet. @param {() => unknown} action */
    const committed = (action) => () => {
      if (isTyping) document.activeElement?.dispatchEvent(new Event("change"));
      return action();
    };
    const always = {
      "mod+s": committed(() => this.save()),
      "mod+z": committed(() => this.draft.undo()),
      "mod+shift+z": () => this.draft.redo(),
      "mod+y": () => this.draft.redo(),
      escape: () => this.audition.press("stop"),
    };
    const bare = { " ": () => this.#press("fire"), r: () => this.#press("fire", 8), a: () => this.#press("hold"), "/": () => this.library.focus() };
    return new Map(Object.entries(isTyping ? always : { ...always, ...bare })).get(key);
  }
}
