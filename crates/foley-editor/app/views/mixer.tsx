// The mixer, and the rest of `foley.json`.

import { Play, Plus, Square } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Json, Path } from "../api";
import { type Timed, playing, send, start, stop } from "../audio/player";
import { Arranging, append } from "../forms/control";
import { Form, except } from "../forms/form";
import { Choice, TextInput } from "../forms/inputs";
import { forms, named, recordOf } from "../forms/shapes";
import { Head, Opened } from "../parts/frames";
import { Sliders } from "../parts/transport";
import { Button, Card, Tabs } from "../parts/widgets";
import type { Doc } from "../state/documents";
import { question } from "../state/notices";
import { files, filesOf, names } from "../state/project";
import { useReveal } from "../state/route";
import { idOf, listOf, textOf, treeOf } from "../state/tree";
import { itemOf, kindOf } from "../state/words";
import { Effects } from "./effects";
import { Strip, busIndex, declaring, soloedBuses } from "./strips";

/** The tabs that each show one list of the file, with its key. */
const LISTS = { Ducking: "ducking", Snapshots: "snapshots", Parameters: "parameters", Groups: "groups" };
const TABS = ["Bus", ...(Object.keys(LISTS) as (keyof typeof LISTS)[]), "Project"] as const;

function Cards({ doc, name }: { doc: Doc; name: string }) {
  const { shape, sentence } = recordOf(forms.formats.foley).keys.find((key) => key.name === name)!;
  if (shape.type !== "list") return null;
  const card = (item: Json, index: number) => (
    <Card key={idOf(item)} class="column" title={textOf(treeOf(item).name) || `${itemOf(name)} ${index + 1}`} tools={<Arranging doc={doc} path={[name, index]} noun={itemOf(name).toLowerCase()} />}>
      <Form doc={doc} path={[name, index]} shape={shape.item} />
    </Card>
  );
  return <>{listOf(doc.get([name])).map(card)}<Button quiet icon={Plus} title={sentence} onClick={() => append(doc, [name], shape.item)}>{itemOf(name)}</Button></>;
}

function BusPanel({ doc, name }: { doc: Doc; name: string }) {
  const path: Path = ["buses", busIndex(doc, name)];
  if (path[1] === -1) return <Card title={name}><p class="hint">This bus is built in, and has no settings yet.</p><Button onClick={() => doc.edit(...declaring(doc, name)[0])}>Set it up</Button></Card>;
  return (
    <>
      <Card title="Bus" class="column" tools={<Arranging doc={doc} path={path} noun="bus" />}><Form doc={doc} path={path} shape={named("bus")} shows={except("effects")} /></Card>
      <Effects doc={doc} path={[...path, "effects"]} />
    </>
  );
}

function Mixer({ doc }: { doc: Doc }) {
  const declared = listOf(doc.get(["buses"]));
  const buses = [...new Set(["master", ...(declared.some((it) => treeOf(it).name !== "master") ? declared.map((it) => textOf(treeOf(it).name)) : names.value.buses)])];
  const [[place, choose], [tab, setTab]] = [useState(1), useState<(typeof TABS)[number]>("Bus")];
  const [[typed, setSource], [snapshot, setSnapshot]] = [useState<string>(), useState("")];
  const sources = () => filesOf("recording", "script", "event", "pack");
  const [chosen, source, snapshots] = [buses[place] ?? "master", typed ?? sources()[0] ?? "", listOf(doc.get(["snapshots"])).map((it) => textOf(treeOf(it).name))];
  useReveal(doc.file, ([key, index]) => {
    setTab(key === "buses" ? "Bus" : ((Object.entries(LISTS).find(([, own]) => own === key)?.[0] as keyof typeof LISTS) ?? "Project"));
    if (key === "buses") choose(buses.indexOf(textOf(treeOf(declared[index as number]).name)));
  });
  const play = () => {
    const settings = [...soloedBuses.value.map((bus): Timed => [0, { solo: [bus, true] }]), ...(snapshot ? [[0, { snapshot: [snapshot, true] }] satisfies Timed] : [])];
    start(source, [...settings, ...(["event", "pack"].includes(kindOf(source)) ? [[0, "hold"] satisfies Timed] : [])], { hasLoudness: true });
  };
  const enter = (name: string) => {
    if (snapshot) send({ snapshot: [snapshot, false] });
    if (name) send({ snapshot: [name, true] });
    setSnapshot(name);
  };
  const addBus = async (name: string) => {
    if (!name.trim() || buses.includes(name)) throw new Error("A bus needs a name that no other has.");
    const [edits] = declaring(doc, buses[1]);
    doc.edit(...edits, { insert: [["buses", declared.length + edits.length], { name }] });
    choose(buses.length);
  };
  return (
    <div class="main">
      <Head file={doc.file} doc={doc} />
      <div class="row transport" role="toolbar" aria-label="Playing">
        <span data-key=" "><Button primary icon={Play} disabled={!files.value.includes(source)} onClick={play}>Play</Button></span>
        <Button icon={Square} disabled={!playing.value} onClick={stop}>Stop</Button>
        <span class="source"><TextInput label="What to play" placeholder="A recording, a script or an event" value={source} isEdit={false} suggest={sources} onChange={(it) => setSource(textOf(it))} /></span>
        <span class="grow" />
        <label class="inline">Faders set<Choice label="Snapshot" value={snapshot} options={[["", "the mix"], ...snapshots.map((it) => [it, `the snapshot ${it}`])]} onChange={enter} /></label>
        <Button icon={Plus} onClick={() => (question.value = { title: "New bus", name: "", verb: "Add", act: addBus })}>Bus</Button>
      </div>
      <div class="strips">
        {buses.map((name, index) => <Strip key={index} doc={doc} name={name} snapshot={snapshots.indexOf(snapshot)} isChosen={name === chosen} onChoose={() => choose(index)} />)}
      </div>
      <Tabs tabs={TABS} value={tab} onChange={setTab} />
      <div class="scroll columns">
        {tab === "Bus" ? <BusPanel doc={doc} name={chosen} />
          : tab === "Project" ? <Card title="Project" class="wide"><Form doc={doc} path={[]} shape={forms.formats.foley} shows={except("buses", ...Object.values(LISTS))} /></Card>
          : <Cards doc={doc} name={LISTS[tab]} />}
        {tab === "Parameters" && <Card title="Try them" class="column"><Sliders /></Card>}
      </div>
    </div>
  );
}

export const MixerView = () => <Opened file="foley.json">{(doc) => <Mixer doc={doc} />}</Opened>;
