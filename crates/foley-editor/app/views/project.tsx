// Every file of the project.

import { FolderOpen, Play } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { start } from "../audio/player";
import { Form } from "../forms/form";
import { forms } from "../forms/shapes";
import { NewFile, Uses } from "../parts/file-actions";
import { Badges, Head, Opened } from "../parts/frames";
import { Peaks, Ruler } from "../parts/waveform";
import { Button, Card, Empty, Id, Rows, Search } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { files, filesByKind, filesOf } from "../state/project";
import { go, reveal, route } from "../state/route";
import { waveOf } from "../state/waves";
import { type Kind, count, kindOf, labelOf, matching, nameOf } from "../state/words";

/** The kinds that have no view of their own to be edited in, and those that can be played as they are. */
const WITH_FORMS: Kind[] = ["playlist", "pool", "emitter", "trigger", "script", "surface"];
const PLAYABLE: Kind[] = ["sound", "translation", "playlist", "pool", "event", "pack"];
const WITH_VIEWS: Kind[] = ["settings", "event", "pack", "profile", "surface", "lines", "script", "recording"];

function Details({ file, doc }: { file: string; doc?: Doc }) {
  const kind = kindOf(file);
  const wave = kind === "sound" ? waveOf(file.slice("sounds/".length)) : undefined;
  return (
    <div class="main">
      <Head file={file} doc={doc} />
      <div class="scroll stack">
        <div class="row">
          {WITH_VIEWS.includes(kind) && <Button primary icon={FolderOpen} onClick={() => reveal(file)}>Open</Button>}
          {PLAYABLE.includes(kind) && <span data-key=" "><Button icon={Play} onClick={() => start(file, [[0, "fire"]])}>Play</Button></span>}
          <span class="hint">{file}{wave && ` · ${wave.seconds.toFixed(2)} s · ${wave.hertz / 1000} kHz · ${count(wave.channels, "channel")}`}</span>
        </div>
        {wave && <Card title="Waveform" class="tall"><div class="wave"><Peaks wave={wave} /></div><Ruler to={wave.seconds} /></Card>}
        {doc && <Card title={labelOf(kind)}><Form doc={doc} path={[]} shape={forms.formats[doc.format]} /></Card>}
        {kind !== "settings" && <Card title="Used by"><Uses named={file} /></Card>}
      </div>
    </div>
  );
}

export function ProjectView() {
  const [[query, setQuery], [kind, setKind], { file }] = [useState(""), useState<Kind>(), route.value];
  const found = useMemo(() => matching(kind ? filesOf(kind) : files.value, query), [files.value, kind, query]);
  const filter = (own: Kind | undefined, title: string, number: number) => (
    <button key={title} class="line" aria-pressed={own === kind} onClick={() => setKind(own)}><span class="grow">{title}</span><small>{number.toLocaleString("en")}</small></button>
  );
  return (
    <>
      <nav class="side kinds" aria-label="Kinds of file">
        {filter(undefined, "Everything", files.value.length)}
        {[...filesByKind.value].sort().map(([own, all]) => filter(own, labelOf(own).replace(/s?$/, "s"), all.length))}
        <span class="grow" />
        <NewFile />
      </nav>
      <div class="side files">
        <Search label="Search the project" value={query} onChange={setQuery} />
        <Rows items={found} label="Files" chosen={found.indexOf(file)} onChoose={(index) => go("project", found[index])} onEnter={() => reveal(file)}>
          {(it) => <><span class="grow"><Id text={kindOf(it) === "settings" ? it : nameOf(it)} /></span><Badges file={it} /><small>{kindOf(it)}</small></>}
        </Rows>
        <p class="hint">{count(found.length, "file")}</p>
      </div>
      {!files.value.includes(file)
        ? <Empty icon={FolderOpen} title="Choose a file"><p>Or drop takes anywhere here, to make an event that plays one of them at random.</p></Empty>
        : WITH_FORMS.includes(kindOf(file)) ? <Opened key={file} file={file}>{(doc) => <Details file={file} doc={doc} />}</Opened> : <Details key={file} file={file} />}
    </>
  );
}
