// The project's problems. They are always in sight, and each leads to its field.

import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { Icon, Id, Rows } from "../parts/widgets";
import { problems } from "../state/project";
import { reveal, route } from "../state/route";
import { count, describeMessage, describePlace } from "../state/words";

export function Problems() {
  const [[isOpen, setOpen], [chosen, choose]] = [useState(false), useState(-1)];
  // Those of the open file come first.
  const all = problems.value.toSorted((a, b) => Number(!isOpen && b.file === route.value.file) - Number(!isOpen && a.file === route.value.file));
  const errors = all.filter((it) => it.isError).length;
  const row = ({ file, place, message, isError }: (typeof all)[number]) => (
    <button class="problem" title={describeMessage(message)} onClick={() => file && reveal(file, place)}>
      {isError ? <CircleAlert size={14} class="error" /> : <TriangleAlert size={14} class="warning" />}
      <Id text={file} />{place && <b>{describePlace(place)}</b>}<span class="grow">{describeMessage(message)}</span>
    </button>
  );
  return (
    <footer class="problems" aria-label="Problems">
      <div class="row">
        {all.length === 0 ? <span class="row tight hint"><CircleCheck size={14} class="good" /> No problems</span> : (
          <>
            <Icon icon={isOpen ? ChevronDown : ChevronUp} label="List the problems" pressed={isOpen} onClick={() => setOpen(!isOpen)} />
            <span class="total">{[errors && count(errors, "error"), all.length - errors && count(all.length - errors, "warning")].filter(Boolean).join(", ")}</span>
            {!isOpen && row(all[0])}
          </>
        )}
      </div>
      {isOpen && all.length > 0 && <Rows items={all} label="All problems" chosen={chosen} onChoose={choose} onEnter={() => reveal(all[chosen].file, all[chosen].place)}>{row}</Rows>}
    </footer>
  );
}
