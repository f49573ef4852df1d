// Every surface as a row of one table, with what each lacks.

import { Footprints } from "lucide-preact";
import { Cell } from "../forms/form";
import { type Key, forms, keysOf, recordOf } from "../forms/shapes";
import { FileActions, NewFile } from "../parts/file-actions";
import { Badges } from "../parts/frames";
import { Empty, Id } from "../parts/widgets";
import { useDoc } from "../state/documents";
import { filesOf, names } from "../state/project";
import { go } from "../state/route";
import { textOf, treeOf } from "../state/tree";
import { labelOf, nameOf } from "../state/words";

const POSTS = [["step", "steps"], ["land", "landings"], ["takeoff", "jumps"]];

function Row({ file, keys }: { file: string; keys: Key[] }) {
  const doc = useDoc(file);
  const [surface, { profiles }] = [treeOf(doc.tree.value), names.value];
  const isAnswered = (id: string) => profiles.some(({ events }) => events.some((own) => `${id}.`.startsWith(`${own}.`)));
  const gaps = POSTS.flatMap(([key, noun]) => (!surface[key] ? `${noun} are silent` : isAnswered(textOf(surface[key])) ? [] : `no profile answers ${surface[key]}`));
  if (!profiles.some(({ surfaces }) => surfaces.includes(textOf(surface.tag) || nameOf(file)))) gaps.push("no entry of its own");
  return (
    <tr aria-label={nameOf(file)}>
      <th><span class="row"><Id text={nameOf(file)} /><Badges file={file} /></span></th>
      {doc.tree.value
        ? <>{keys.map((about) => <Cell key={about.name} doc={doc} path={[]} about={about} />)}<td class="warning wraps">{gaps.join("; ")}</td></>
        : <td colSpan={keys.length + 1}>{doc.tree.value === null && <button class="link" onClick={() => go("project", file)}>It cannot be read. Mend it…</button>}</td>}
      <td class="tools"><FileActions file={file} /></td>
    </tr>
  );
}

export function SurfacesView() {
  const [files, keys] = [filesOf("surface"), keysOf(recordOf(forms.formats.surface), {}).filter(({ name }) => name !== "format")];
  return (
    <div class="main">
      <header class="head"><h1>Surfaces</h1><span class="grow" /><NewFile kinds={["surface"]} /></header>
      {files.length === 0 ? <Empty icon={Footprints} title="No surfaces yet"><p>A surface says which ids a step, a landing and a jump on it post.</p></Empty> : (
        <div class="scroll">
          <table class="table">
            <thead><tr><th>Surface</th>{keys.map(({ name, sentence, shape }) => <th key={name} title={sentence} class={shape.type === "number" ? "figures" : ""}>{labelOf(name)}</th>)}<th>Missing</th><th class="tools" /></tr></thead>
            <tbody>{files.map((file) => <Row key={file} file={file} keys={keys} />)}</tbody>
          </table>
        </div>
      )}
    </div>
  );
}
