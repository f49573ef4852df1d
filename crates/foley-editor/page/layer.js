// One layer's card, and its variations.

import { button, choice, hue, icon, make, numberInput } from "./dom.js";
import { put } from "./draft.js";
import { hear } from "./player.js";
import { waveOf, waveform } from "./waveform.js";

/** @import { Layer, Variation } from "./api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Library } from "./library.js" */

const WEEK = 604800;

/** Buttons that move an item within its list, and remove it. @template T @param {Draft} draft @param {T[]} list @param {number} index @param {string} noun */
function arranging(draft, list, index, noun) {
  /** @param {number} to */
  const move = (to) => draft.edit(() => list.splice(to, 0, ...list.splice(index, 1)), true);
  return [
    icon("↑", `Move ${noun} up`, () => move(index - 1), index === 0),
    icon("↓", `Move ${noun} down`, () => move(index + 1), index === list.length - 1),
    icon("✕", `Remove ${noun}`, () => draft.edit(() => list.splice(index, 1), true)),
  ];
}

/** @param {Draft} draft @param {Layer} layer @param {Variation} variation @param {string} colour @param {Library} library */
function variationRow(draft, layer, variation, colour, library) {
  const wave = waveform(variation, colour, (cut) => {
    draft.edit(() => put(variation, "cut", cut));
    [start.value, end.value] = [`${cut?.start ?? ""}`, `${cut?.end ?? ""}`];
  });
  const [start, end] = /** @type {const} */ (["start", "end"]).map((side) =>
    numberInput(`Cut ${side} in seconds`, variation.cut?.[side], side, (time) => {
      const cut = { ...variation.cut };
      put(cut, side, time);
      draft.edit(() => put(variation, "cut", Object.keys(cut).length > 0 ? cut : undefined));
      wave.sync();
    }, WEEK),
  );
  waveOf(variation.id).then(({ seconds }) => ([start.placeholder, end.placeholder] = ["0", seconds.toFixed(2)]), () => {});
  const gain = numberInput("Variation gain", variation.gain, "1", (value) => draft.edit(() => put(variation, "gain", value)));
  return make("div", "variation",
    icon("▶", `Hear ${variation.id}`, () => hear(variation)),
    make("span", { className: "id", title: variation.id }, variation.id),
    wave.box,
    make("div", "row", make("label", {}, start, "–", end), make("label", {}, "×", gain)),
    make("div", "row tight",
      icon("≈", "Find similar sounds", () => library.showSimilar(variation.id)),
      ...arranging(draft, layer.variations, layer.variations.indexOf(variation), "variation")),
  );
}

/** @param {Draft} draft @param {Layer} layer @param {"fadeIn" | "fadeOut"} key @param {string} label */
function fadeFields(draft, layer, key, label) {
  const curve = choice(`${label} curve`, ["exp", "linear"], layer[key]?.curve?.toLowerCase() ?? "exp", (value) =>
    draft.edit(() => Object.assign(layer[key] ?? {}, { curve: value })),
  );
  curve.hidden = !layer[key];
  const time = numberInput(`${label} in seconds`, layer[key]?.time, "none", (time) => {
    draft.edit(() => put(layer, key, time === undefined ? undefined : { ...layer[key], time }));
    Object.assign(curve, { hidden: !layer[key], value: layer[key]?.curve?.toLowerCase() ?? "exp" });
  }, WEEK);
  return make("label", {}, label, time, curve);
}

/** @param {Draft} draft @param {Layer} layer */
function repeatFields(draft, layer) {
  const mode = choice("Repeat", ["once", "loop", "every"], layer.every ? "every" : layer.loop ? "loop" : "once", (value) =>
    draft.edit(() => {
      put(layer, "loop", value === "loop" || undefined);
      put(layer, "every", value === "every" ? { min: 1, max: 3 } : undefined);
    }, true),
  );
  const { every } = layer;
  const [least, most] = /** @type {const} */ (["min", "max"]).map((end) =>
    every && numberInput(`Wait ${end} in seconds`, every[end], "0", (time) => draft.edit(() => (every[end] = time ?? 0)), WEEK),
  );
  return make("label", {}, "Plays", mode, least, every && "to", most);
}

/** @param {Draft} draft @param {number} index @param {Library} library */
export function layerCard(draft, index, library) {
  const layer = draft.pack.layers[index];
  /** @param {"name" | "role"} key @param {string} placeholder */
  const text = (key, placeholder) => {
    const input = make("input", { className: key, value: layer[key] ?? "", placeholder, ariaLabel: `Layer ${key}` });
    input.onchange = () => draft.edit(() => put(layer, key, input.value || undefined));
    return input;
  };
  /** @param {string} letter @param {string} label @param {Set<Layer>} set */
  const toggle = (letter, label, set) => {
    const flip = () => {
      if (!set.delete(layer)) set.add(layer);
      draft.onchange(true);
    };
    return Object.assign(icon(letter, label, flip), { ariaPressed: `${set.has(layer)}` });
  };
  const card = make("section", { className: "card layer", ariaLabel: `Layer ${index + 1}` },
    make("div", "row",
      text("name", `Layer ${index + 1}`), text("role", "role"),
      make("div", "row tight", toggle("M", "Mute", draft.muted), toggle("S", "Solo", draft.soloed)),
      make("span", "grow"),
      button("+ Sound", () => library.focus(), "quiet"),
      make("div", "row tight", ...arranging(draft, draft.pack.layers, index, "layer"))),
    make("div", "row",
      make("label", {}, "Gain", numberInput("Layer gain", layer.gain, "1", (value) => draft.edit(() => put(layer, "gain", value)))),
      make("label", {}, "Delay", numberInput("Delay in seconds", layer.delaySec, "0", (value) => draft.edit(() => put(layer, "delaySec", value)), WEEK)),
      fadeFields(draft, layer, "fadeIn", "Fade in"), fadeFields(draft, layer, "fadeOut", "Fade out"), repeatFields(draft, layer)),
    ...layer.variations.map((variation) => variationRow(draft, layer, variation, hue(index), library)),
    layer.variations.length === 0 && make("div", "dim", "No sounds yet. Press + beside one on the right, or drag it here."),
  );
  card.style.setProperty("--hue", hue(index));
  card.classList.toggle("silenced", !draft.isHeard(layer));
  card.ondrop = (event) => {
    const id = event.dataTransfer?.getData("text/x-sound");
    if (id) draft.edit(() => layer.variations.push({ id }), true);
  };
  return card;
}
