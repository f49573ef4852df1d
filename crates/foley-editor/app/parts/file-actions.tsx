// New, rename, duplicate and delete, and what uses a file.

import { Copy, Download, Pencil, Trash2, Undo2 } from "lucide-preact";
import { type Path, ask } from "../api";
import { Choice } from "../forms/inputs";
import type { Target } from "../forms/shapes";
import { useAnswer } from "../state/asking";
import { type Doc, docOf, download, manage } from "../state/documents";
import { question, tell } from "../state/notices";
import { drafts, refresh, version } from "../state/project";
import { go, reveal, route } from "../state/route";
import { type Kind, count, describePath, nameOf, placeOf, withName } from "../state/words";
import { TEMPLATES } from "./templates";
import { Icon, Id } from "./widgets";

/** A file, or something that `foley.json` declares. */
type Named = string | [Target, string];
type Use = [string, Path];

export function NewFile({ kinds }: { kinds?: Kind[] }) {
  const offer = (title: string) => {
    const { path, text } = TEMPLATES.find((it) => it.title === title)!;
    const act = async (name: string) => {
      const file = path.replace("*", () => name);
      await manage({ create: [file, text] });
      await reveal(file);
    };
    question.value = { title: `New: ${title}`, name: "", verb: "Create", act };
  };
  const titles = TEMPLATES.filter(({ kind }) => kinds?.includes(kind) ?? true).map(({ title }) => title);
  return <Choice class="adding" label="New file" value="" options={[["", "New…"], ...titles]} onChange={offer} />;
}

export function askToRename(named: Named): void {
  const old = typeof named === "string" ? nameOf(named) : named[1];
  const act = async (name: string) => {
    const renamed = typeof named === "string" ? withName(named, name) : name;
    const files = name === old ? 0 : await manage<number>({ rename: [named, renamed] });
    if (route.value.file === named) go(route.value.view, renamed);
    tell(`It is now ${name}, and ${count(files, "file")} changed with it.`);
  };
  question.value = { title: `Rename ${old}`, body: "Every file that names it is changed on disk at once. The game's own code is not.", name: old, verb: "Rename", act };
}

function askToDuplicate(file: string): void {
  const act = async (name: string) => {
    await manage({ duplicate: [file, withName(file, name)] });
    go(route.value.view, withName(file, name));
  };
  question.value = { title: `Duplicate ${nameOf(file)}`, name: `${nameOf(file)}_copy`, verb: "Duplicate", act };
}

async function askToDelete(file: string): Promise<void> {
  const users = [...new Set((await ask<Use[]>("manage", { uses: file })).map(([user]) => user))];
  const body = (
    <>
      <p>It is moved to .foley/trash.{drafts.value.has(file) && " Its edits that are not saved are lost."}</p>
      {users.length > 0 && <p class="warning">{count(users.length, "file")} will miss it: {users.slice(0, 8).join(", ")}{users.length > 8 && "…"}</p>}
    </>
  );
  const act = async () => (await manage({ delete: file }), go(route.value.view, ""));
  question.value = { title: `Delete ${nameOf(file)}?`, body, verb: "Delete", isDangerous: true, act };
}

export function askToDiscard(file: string): void {
  const act = async () => (await docOf(file).flush(), await docOf(file).replace(), refresh());
  question.value = { title: `Discard your edits to ${file}?`, verb: "Discard", isDangerous: true, act };
}

export function FileActions({ file, doc }: { file: string; doc?: Doc }) {
  return (
    <span class="row tight">
      {drafts.value.has(file) && <Icon icon={Undo2} label="Discard edits" onClick={() => askToDiscard(file)} />}
      {doc && <Icon icon={Download} label="Export" onClick={() => download(doc)} />}
      {file !== "foley.json" && (
        <>
          <Icon icon={Pencil} label="Rename" onClick={() => askToRename(file)} />
          <Icon icon={Copy} label="Duplicate" onClick={() => askToDuplicate(file)} />
          <Icon icon={Trash2} label="Delete" onClick={() => askToDelete(file)} />
        </>
      )}
    </span>
  );
}

export function Uses({ named }: { named: Named }) {
  const [uses, failure, isWaiting] = useAnswer<Use[]>("manage", { uses: named }, version.value);
  const row = ([file, path]: Use) => {
    const isRow = typeof path[0] === "number";
    return <button key={file + path} class="use" onClick={() => reveal(file, isRow ? "" : placeOf(path))}><Id text={file} /><small>{isRow ? "" : describePath(path)}</small></button>;
  };
  return (
    <div class="stack tight" aria-busy={isWaiting}>
      {uses?.slice(0, 200).map(row)}
      <p class="hint">{failure || (uses?.length === 0 ? "No file names it. The game may." : uses && uses.length > 200 && `and ${uses.length - 200} more`)}</p>
    </div>
  );
}
