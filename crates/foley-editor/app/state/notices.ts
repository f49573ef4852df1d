// What the studio tells the user, and what it asks.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { describeMessage } from "./words";

export interface Notice {
  text: string;
  isError: boolean;
}

export interface Question {
  title: string;
  body?: ComponentChildren;
  /** If it asks for a name, what that starts as. */
  name?: string;
  verb: string;
  isDangerous?: boolean;
  /** If it fails, the question stays open and shows why. */
  act: (name: string) => Promise<unknown>;
}

export const notices = signal<Notice[]>([]);
export const question = signal<Question | undefined>(undefined);

export const dismiss = (notice: Notice): void => void (notices.value = notices.value.filter((it) => it !== notice));
export const causeOf = (error: unknown): string => describeMessage(error instanceof Error ? error.message : `${error}`);

/** An error stays until it is dismissed. */
export function tell(text: string, isError = false): void {
  const notice = { text, isError };
  notices.value = [...notices.value.filter((it) => it.text !== text), notice];
  if (!isError) setTimeout(() => dismiss(notice), 5000);
}

export const complain = (error: unknown): void => tell(causeOf(error), true);
