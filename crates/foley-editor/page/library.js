// The project's sounds: search, hear, find similar, add.

import { ask } from "./api.js";
import { button, fill, icon, make } from "./dom.js";
import { hear } from "./player.js";

/** Only so many are drawn at a time, whatever the size of the project. */
const PAGE = 100;

export class Library {
  #search = make("input", { type: "search", placeholder: "Search sounds ( / )", ariaLabel: "Search sounds" });
  #caption = make("div", "row dim");
  #results = make("div", "results");
  /** Answers can come out of order. */
  #turn = 0;
  /** @type {(id: string) => void} */
  onadd = () => {};

  /** @param {HTMLElement} panel */
  constructor(panel) {
    fill(panel, make("h2", {}, "Sounds"), this.#search, this.#caption, this.#results);
    this.#search.oninput = () => void this.show();
    panel.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const items = [this.#search, ...this.#results.querySelectorAll("button.item")];
      const next = items[items.findIndex((item) => item === event.target) + step];
      if (next instanceof HTMLElement) next.focus();
      if (next instanceof HTMLButtonElement) next.click();
    };
  }

  focus() {
    this.#search.select();
  }

  async show(count = PAGE) {
    const turn = ++this.#turn;
    /** @type {{ total: number, ids: string[] }} */
    const { total, ids } = await ask("sounds", { name: this.#search.value, count });
    if (turn !== this.#turn) return;
    fill(this.#caption, `${total.toLocaleString("en")} ${total === 1 ? "sound" : "sounds"}`);
    fill(this.#results, ...ids.map((id) => this.#row(id)), total > count && button("Show more", () => this.show(2 * count)));
    if (count === PAGE) this.#results.scrollTop = 0;
  }

  /** @param {string} id */
  async showSimilar(id) {
    const turn = ++this.#turn;
    fill(this.#caption, "Listening to the library…");
    /** @type {{ id: string, distance: number }[]} */
    const nearest = await ask("similar", { name: id }).catch((error) => {
      void this.show();
      throw error;
    });
    if (turn !== this.#turn) return;
    fill(this.#caption, make("span", "grow id", `Like ${id}`), icon("✕", "Back to the search", () => this.show()));
    fill(this.#results, ...nearest.map((found) => this.#row(found.id, found.distance)));
    this.#results.scrollTop = 0;
  }

  /** @param {string} id @param {number} [distance] */
  #row(id, distance) {
    const item = Object.assign(button(id, () => hear({ id }), "item grow"), { title: id, draggable: true });
    item.ondragstart = (event) => event.dataTransfer?.setData("text/x-sound", id);
    item.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.onadd(id);
    };
    return make("div", "row tight", item,
      distance !== undefined && make("span", "dim", distance.toFixed(1)),
      icon("≈", `Find sounds like ${id}`, () => this.showSimilar(id)),
      icon("+", `Add ${id}`, () => this.onadd(id)));
  }
}
