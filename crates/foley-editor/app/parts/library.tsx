// The project's sounds: search, hear, find similar, add.

import { signal } from "@preact/signals";
import { Plus, Waves, X } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { start } from "../audio/player";
import { useAnswer } from "../state/asking";
import { SOUND_TYPE } from "../state/importing";
import { files, filesOf, soundsVersion } from "../state/project";
import { count, matching, nameOf } from "../state/words";
import { Icon, Id, Rows, Search } from "./widgets";

const query = signal("");
/** The sound whose likes are listed, in place of the search. */
export const likeness = signal<string | undefined>(undefined);

let byId: [string[], Map<string, string>] | undefined;

/** The file of each sound, by its id in lower case. */
export function soundFiles(): Map<string, string> {
  if (byId?.[0] !== files.value) byId = [files.value, new Map(filesOf("sound", "playlist", "pool").map((file) => [nameOf(file).toLowerCase(), file]))];
  return byId[1];
}

export const hearSound = (id: string): void => start(soundFiles().get(id.toLowerCase()) ?? `sounds/${id}`, [[0, "fire"]]);

export function Library({ onAdd }: { onAdd: (id: string) => void }) {
  const [chosen, choose] = useState<string>();
  const all = useMemo(() => filesOf("sound", "playlist", "pool").map(nameOf), [files.value]);
  const found = useMemo(() => matching(all, query.value), [all, query.value]);
  const [nearest, failure, isWaiting] = useAnswer<{ id: string }[]>("similar", likeness.value === undefined ? undefined : { name: likeness.value }, soundsVersion.value);
  const ids = likeness.value === undefined ? found : isWaiting ? [] : (nearest ?? []).map((it) => it.id);
  const hear = (index: number) => (choose(ids[index]), hearSound(ids[index]));
  const enterList = (event: KeyboardEvent) => {
    if (event.key !== "ArrowDown" || !(event.target instanceof HTMLInputElement) || ids.length === 0) return;
    event.preventDefault();
    (event.currentTarget as Element).querySelector<HTMLElement>(".rows")?.focus();
    hear(0);
  };
  return (
    <div class="library" onKeyDown={enterList}>
      <Search label="Search sounds" value={query.value} onChange={(text) => ([query.value, likeness.value] = [text, undefined])} />
      {likeness.value === undefined
        ? <p class="hint">{count(ids.length, "sound")} · ↓ to hear, Enter to add</p>
        : <p class="hint row"><Id text={failure || (isWaiting ? "Listening to the library…" : `Like ${likeness.value}`)} /><Icon icon={X} label="Back to the search" onClick={() => (likeness.value = undefined)} /></p>}
      <Rows items={ids} label="Sounds" chosen={ids.indexOf(chosen ?? "")} onChoose={hear} onEnter={() => chosen && onAdd(chosen)}>
        {(id) => (
          <>
            <span class="grow" draggable onDragStart={(event) => event.dataTransfer?.setData(SOUND_TYPE, id)}><Id text={id} /></span>
            <Icon icon={Waves} label={`Find sounds like ${id}`} onClick={() => (likeness.value = id)} />
            <Icon icon={Plus} label={`Add ${id}`} onClick={() => onAdd(id)} />
          </>
        )}
      </Rows>
    </div>
  );
}
