// Answers from the server that a component shows.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../api";
import { causeOf } from "./notices";

/**
 * The answer, and why there is none. It is asked for again whenever the question or `version` changes, with one request
 * at a time, and the last answer stays until the next has come.
 */
export function useAnswer<T>(route: string, question: unknown, version: unknown = 0): [T | undefined, string, boolean] {
  const key = JSON.stringify([route, question, version]);
  const [state, setState] = useState<{ key?: string; answer?: T; failure?: string }>({});
  const isBusy = useRef(false);
  useEffect(() => {
    if (isBusy.current || state.key === key || question === undefined) return;
    isBusy.current = true;
    const settle = (outcome: object) => {
      isBusy.current = false;
      setState({ key, ...outcome });
    };
    ask<T>(route, question).then((answer) => settle({ answer }), (error) => settle({ failure: causeOf(error) }));
  }, [key, state]);
  return [state.answer, state.failure ?? "", state.key !== key];
}
