// Which rule each change of piece takes, and a button to hear it.

import { Play } from "lucide-preact";
import type { Json, Path, Tree } from "../api";
import { parameters, start } from "../audio/player";
import { Icon } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { isTree, listOf, textOf, treeOf } from "../state/tree";

/** The `when` of two pieces. One that is missing stands for any. */
export interface Change {
  from?: Json;
  to?: Json;
}

/** The seconds of the old piece before the change is asked for. */
const ASKED_AT = 1;

/** The index of the rule for exactly this change, or -1. */
export const ownRule = (rules: Tree[], { from, to }: Change): number => rules.findIndex((rule) => rule.from === from && rule.to === to);

/** Of the rules that fit, the first of those that name the most pieces. */
function winner(rules: Tree[], { from, to }: Change): Tree | undefined {
  const named = (rule: Tree) => Number("from" in rule) + Number("to" in rule);
  return rules.filter((rule) => (rule.from ?? from) === from && (rule.to ?? to) === to).sort((a, b) => named(b) - named(a))[0];
}

function summary({ sync = "exit", via, fadeOut, fadeIn, start }: Tree = {}): [string, string] {
  const point = !isTree(sync) ? { now: "At once", exit: "At the exit" }[textOf(sync)] ?? `Next ${sync}` : "cue" in sync ? `Cue ${sync.cue}` : `Every ${sync.bars} bars`;
  return [point, [via && "bridge", (fadeOut ?? fadeIn) && "fade", start !== "entry" && start].filter(Boolean).join(" · ")];
}

interface Props {
  doc: Doc;
  /** The music clip's. */
  path: Path;
  chosen?: Change;
  onChoose: (change: Change) => void;
}

export function Rules({ doc, path, chosen, onChoose }: Props) {
  const music = treeOf(doc.get(path));
  const [rules, parameter] = [listOf(music.transitions).map(treeOf), textOf(music.music)];
  const pieces = [...listOf(music.pieces).map((it) => treeOf(it).when).filter((it) => it !== undefined), undefined];
  const title = (when?: Json) => (when === undefined ? "any" : textOf(when));
  const hear = (from: string | number, to: string | number) => {
    parameters.value = new Map(parameters.value).set(parameter, to);
    start(doc.file, [[0, { parameter: [parameter, from] }], [0, "fire"], [ASKED_AT, { parameter: [parameter, to] }]], { skipsToChange: true });
  };
  const cell = (change: Change) => {
    const { from, to } = change;
    if (from === to && from !== undefined) return <td key={title(to)} class="none" />;
    const [[point, more], name] = [summary(winner(rules, change)), `from ${title(from)} to ${title(to)}`];
    return (
      <td key={title(to)} data-own={ownRule(rules, change) >= 0 || undefined} data-chosen={(chosen && chosen.from === from && chosen.to === to) || undefined}>
        <div class="row">
          <button class="grow" aria-label={`The rule ${name}`} onClick={() => onChoose(change)}>{point}<small>{more}</small></button>
          {from !== undefined && to !== undefined && <Icon icon={Play} label={`Hear ${name}`} onClick={() => hear(from as string, to as string)} />}
        </div>
      </td>
    );
  };
  return (
    <table class="matrix">
      <thead><tr><th>From ↓ to →</th>{pieces.map((to) => <th key={title(to)}>{title(to)}</th>)}</tr></thead>
      <tbody>{pieces.map((from) => <tr key={title(from)}><th>{title(from)}</th>{pieces.map((to) => cell({ from, to }))}</tr>)}</tbody>
    </table>
  );
}
