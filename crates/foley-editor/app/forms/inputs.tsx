// Boxes to type in. Every keystroke is an edit, so nothing that has been typed can be lost.

import { useId, useState } from "preact/hooks";
import type { Json } from "../api";
import { clamp, textOf, tidy } from "../state/tree";
import { matching } from "../state/words";
import type { NumberShape } from "./shapes";

interface Props {
  label: string;
  value: Json | undefined;
  placeholder?: string;
  /** It gets no value when the box is emptied. */
  onChange: (value: Json | undefined) => void;
}

const UNITS = new Map([["seconds", "s"], ["decibels", "dB"], ["hertz", "Hz"], ["rate", "Hz"], ["metres", "m"], ["semitones", "st"], ["degrees", "°"]]);
const STEPS = new Map([["hertz", 10], ["decibels", 0.5], ["metres", 1], ["degrees", 1], ["semitones", 0.1], ["", 0.1]]);

export const unitOf = (shape?: NumberShape): string => UNITS.get(shape?.unit ?? "") ?? "";

/** Text that is not a number is kept as text. The file then has an error, which is shown, and it cannot be saved. */
export function parseNumber(text: string): Json | undefined {
  const number = Number(text.replace(",", ".").replace("−", "-"));
  return text.trim() === "" ? undefined : Number.isFinite(number) ? number : text;
}

/** What to show: the text as it was typed, such as "0.", for as long as the value is the one that it gave. */
function useTyping({ value, onChange }: Props, parse: (text: string) => Json | undefined) {
  const [typed, setTyped] = useState<{ text: string; value: Json | undefined }>();
  return {
    value: typed && (typed.value ?? "") === (value ?? "") ? typed.text : typeof value === "object" ? JSON.stringify(value) : `${value ?? ""}`,
    onInput(event: Event) {
      const text = (event.currentTarget as HTMLInputElement).value;
      setTyped({ text, value: parse(text) });
      onChange(parse(text));
    },
    onBlur: () => setTyped(undefined),
  };
}

export function NumberInput(props: Props & { shape?: NumberShape }) {
  const { label, value, placeholder, shape, onChange } = props;
  const nudge = (event: KeyboardEvent) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign || event.altKey) return;
    event.preventDefault();
    const step = (shape?.isWhole ? 1 : (STEPS.get(shape?.unit ?? "") ?? 0.01)) * (event.shiftKey ? 10 : 1);
    onChange(clamp(tidy((Number(value ?? placeholder) || 0) + sign * step, 6), shape?.min ?? -Infinity, shape?.max ?? Infinity));
  };
  return (
    <span class="number">
      <input data-edits inputMode="decimal" aria-label={label} placeholder={placeholder} onKeyDown={nudge} {...useTyping(props, parseNumber)} />
      <i>{unitOf(shape)}</i>
    </span>
  );
}

/** Its suggestions are only looked for while it has the cursor, since there can be tens of thousands. */
export function TextInput(props: Props & { suggest?: () => string[]; takesNumbers?: boolean; isEdit?: boolean }) {
  const { label, placeholder, suggest, takesNumbers, isEdit = true } = props;
  const [id, [hasFocus, setFocus]] = [useId(), useState(false)];
  const typing = useTyping(props, takesNumbers ? parseNumber : (text) => text || undefined);
  const suggestions = hasFocus && suggest ? matching(suggest(), textOf(props.value)).slice(0, 50) : [];
  return (
    <>
      <input data-edits={isEdit || undefined} aria-label={label} placeholder={placeholder} title={typing.value} list={suggest && id} spellcheck={false} autocomplete="off"
        {...typing} onFocus={() => setFocus(true)} onBlur={() => (setFocus(false), typing.onBlur())} />
      {suggest && <datalist id={id}>{suggestions.map((it) => <option key={it} value={it} />)}</datalist>}
    </>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** Each one's value, and then what it is shown as and what it means, if those differ. */
  options: (string | string[])[];
  class?: string;
  onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange, class: style }: ChoiceProps) {
  const all = options.map((it) => [it].flat());
  return (
    <select data-edits class={style} aria-label={label} title={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {[...all, ...(all.some(([own]) => own === value) ? [] : [[value]])].map(([own, text = own, title]) => <option key={own} value={own} title={title}>{text}</option>)}
    </select>
  );
}
