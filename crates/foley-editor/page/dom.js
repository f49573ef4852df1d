// Building elements. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties A string is the class.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child instanceof Node || typeof child === "string"));
}

/** @param {string} text @param {() => unknown} onclick @param {string} className */
export const button = (text, onclick, className = "") => make("button", { className, onclick: () => void onclick() }, text);

/** @param {string} glyph @param {string} label @param {() => unknown} onclick */
export const icon = (glyph, label, onclick, disabled = false) =>
  Object.assign(button(glyph, onclick, "quiet"), { title: label, ariaLabel: label, disabled });

/**
 * Emptied, it gives `undefined`. What is out of range is not taken.
 * @param {string} label @param {number | undefined} value @param {string} placeholder
 * @param {(value: number | undefined) => void} onchange
 */
export function numberInput(label, value, placeholder, onchange, max = 1000) {
  const input = make("input", { type: "number", min: "0", max: `${max}`, step: "any", placeholder, ariaLabel: label, title: label });
  input.value = `${value ?? ""}`;
  input.onchange = () => input.reportValidity() && onchange(input.value === "" ? undefined : input.valueAsNumber);
  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const from = Number(input.value || placeholder) || 0;
    input.value = `${Math.max(0, Number((from + direction * (event.shiftKey ? 0.1 : 0.01)).toFixed(4)))}`;
    input.dispatchEvent(new Event("change"));
  };
  return input;
}

/** @param {string} label @param {string[]} options @param {string} value @param {(value: string) => void} onchange */
export function choice(label, options, value, onchange) {
  const select = make("select", { ariaLabel: label }, ...options.map((option) => make("option", { value: option }, option || "—")));
  select.value = value;
  select.onchange = () => onchange(select.value);
  return select;
}

/** @param {string} text @param {(file: File) => unknown} onfile */
export function fileButton(text, onfile) {
  const input = make("input", { type: "file", multiple: true });
  input.onchange = () => {
    [...(input.files ?? [])].forEach(onfile);
    input.value = "";
  };
  return button(text, () => input.click());
}

/** Sizes a canvas for the screen, and gives a pen that draws in CSS pixels. @param {HTMLCanvasElement} canvas @param {number} height */
export function pen(canvas, height) {
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.textBaseline = "middle";
  return { context, width };
}

/**
 * Draws a line and a label for each round time in view.
 * @param {CanvasRenderingContext2D} context @param {number} from @param {number} to
 * @param {(time: number) => number} x @param {number} height
 */
export function ruler(context, from, to, x, height) {
  const power = 10 ** Math.floor(Math.log10((to - from) / 8));
  const step = power * ([1, 2, 5].find((factor) => (to - from) / (power * factor) <= 12) ?? 10);
  for (let count = Math.ceil(from / step); count * step <= to; count++) {
    context.fillStyle = "#2b3039";
    context.fillRect(x(count * step), 0, 1, height);
    context.fillStyle = "#98a0ae";
    if ((count + 0.4) * step < to) context.fillText(`${Number((count * step).toFixed(4))} s`, x(count * step) + 4, 8);
  }
}

/** @param {number} index */
export const hue = (index) => `hsl(${(32 + index * 137.5) % 360} 72% 66%)`;

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 2000 + 50 * message.length);
}
