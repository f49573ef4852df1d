// The keys that work everywhere. A view gives a button a key by wrapping it in an element with `data-key`.

import { stop } from "../audio/player";
import { redo, saveAll, undo } from "../state/documents";
import { question } from "../state/notices";
import { VIEWS, go } from "../state/route";

function commandFor(event: KeyboardEvent): (() => unknown) | undefined {
  const [target, key] = [event.target as HTMLElement, event.key.toLowerCase()];
  const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
  if (event.ctrlKey || event.metaKey) {
    // A box that is not a field of a file, such as a search, keeps its own undo.
    const history = isTyping && !target.hasAttribute("data-edits") ? {} : { z: event.shiftKey ? redo : undo, y: redo };
    return new Map(Object.entries({ s: saveAll, ...history })).get(key);
  }
  if (event.altKey) return /^Digit\d$/.test(event.code) ? () => go(VIEWS[(Number(event.code.at(-1)) + 9) % 10]) : undefined;
  if (key === "escape") return stop;
  if (isTyping || target.matches("select") || (key === " " && target.matches("button:focus-visible, [type=checkbox]"))) return undefined;
  if (key === "/") return () => [...document.querySelectorAll<HTMLInputElement>("[type=search]")].at(-1)?.select();
  const button = [...document.querySelectorAll<HTMLElement>("[data-key]")].find(({ dataset }) => dataset.key === key)?.querySelector("button");
  return button ? () => button.click() : undefined;
}

export function onKey(event: KeyboardEvent): void {
  const command = event.defaultPrevented || question.value ? undefined : commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
}
