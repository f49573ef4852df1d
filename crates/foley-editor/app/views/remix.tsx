// A recording of real play, heard again as the project would now have it sound.

import { signal } from "@preact/signals";
import { History, Repeat, Square, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { chooseSide, isRendering, looping, side, startLoop, stopLoop } from "../audio/loop";
import { playing } from "../audio/player";
import { Form } from "../forms/form";
import { Choice, NumberInput } from "../forms/inputs";
import { forms } from "../forms/shapes";
import { Browser, Head, Opened } from "../parts/frames";
import { Button, Card, Icon, Rows, Search, Tabs } from "../parts/widgets";
import { useAnswer } from "../state/asking";
import { files, filesOf, names, version } from "../state/project";
import { reveal } from "../state/route";
import { clamp, numberOf, tidy } from "../state/tree";
import { clock, count, describeMessage, matching } from "../state/words";
import { Chart, type Played, type Refusal, type Span, type Survey } from "./chart";
import { Fader } from "./strips";

const [SHORTEST, LONGEST, RUN_UP] = [0.2, 60, 1];
const TABS = ["Faders", "What plays"] as const;
const SECONDS = { type: "number", min: 0, max: 14400, isWhole: false, unit: "seconds" } as const;
/** Each file's stretch, which is still there when its view is come back to. */
const stretches = signal(new Map<string, Span>());

const refused = ({ type, event, name, rig, surface, reason }: Refusal) => `${[event ?? name ?? type, surface && `on ${surface}`, rig && `by ${rig}`].filter(Boolean).join(" ")} was refused: ${reason}`;

function story({ start, end, name, why, event, rig, profile, entry = 0, surface, state = [], sounds, virtual }: Played): string {
  return [
    `${clock(start)} · ${name ?? "An event"} played${end === undefined ? " to the end" : ` until ${clock(end)} (${why})`}.`,
    event && `${rig ?? "A rig"} posted ${[event, ...state, surface].filter(Boolean).join(", ")}, and entry ${entry + 1} of ${profile} won.`,
    sounds.length > 0 && `Sounds: ${[...new Set(sounds)].join(", ")}.`,
    virtual.length > 0 && `It went virtual at ${clock(virtual[0])}.`,
  ].filter(Boolean).join(" ");
}

/** It is in the top bar too, so that any view can be used while the loop plays. */
export function Sides() {
  return (
    <span class="segments" role="group" aria-label="What is heard" aria-busy={isRendering.value} title="Before is the saved files, and after is your edits (B)">
      <span data-key={side.value === "after" ? "b" : undefined}><Button pressed={side.value === "before"} onClick={() => chooseSide("before")}>Before</Button></span>
      <span data-key={side.value === "before" ? "b" : undefined}><Button pressed={side.value === "after"} onClick={() => chooseSide("after")}>After</Button></span>
    </span>
  );
}

/** The files that decide what these voices sound like. */
function filesBehind(voices: Played[]): string[] {
  const known = new Set(files.value);
  return [...new Set(voices.flatMap(({ name, profile }) => [`events/${name}.json`, `packs/${name}.json`, `profiles/${profile}.json`]))].filter((it) => known.has(it)).sort();
}

function Remix({ file }: { file: string }) {
  const [survey, failure] = useAnswer<Survey>("survey", file, version.value);
  const [[zoom, setZoom], [picked, pick], [query, setQuery]] = [useState(1), useState<Played | Refusal>(), useState("")];
  const [[tab, setTab], [wanted, setWanted]] = [useState<(typeof TABS)[number]>("Faders"), useState("")];
  const length = Math.max(SHORTEST, survey?.seconds ?? 0);
  const typed = stretches.value.get(file) ?? [0, Math.min(8, tidy(length, 2))];
  const stretch = { file, from: clamp(typed[0], 0, length), seconds: clamp(tidy(typed[1] - typed[0]), SHORTEST, LONGEST) };
  const setStretch = (span: Span) => (stretches.value = new Map(stretches.value).set(file, span));
  const [isLooping, end] = [looping.value?.stretch.file === file, stretch.from + stretch.seconds];
  useEffect(() => {
    const isStale = isLooping && JSON.stringify(looping.value?.stretch) !== JSON.stringify(stretch);
    const timer = setTimeout(() => isStale && looping.value && startLoop(stretch), 300);
    return () => clearTimeout(timer);
  }, [stretch.from, stretch.seconds]);
  const left = clamp((stretch.from + end - length / zoom) / 2, 0, length - length / zoom);
  const behind = filesBehind(survey?.voices.filter((it) => it.start < end && (it.end ?? length) > stretch.from) ?? []);
  const edited = files.value.includes(wanted) ? wanted : behind[0];
  const onPick = (it: Played | Refusal) => (pick(it), "start" in it && setWanted(filesBehind([it])[0] ?? wanted));
  const refusals = matching(survey?.refusals ?? [], query, refused);
  const jump = (it: Refusal) => (pick(it), setStretch([tidy(Math.max(0, it.at - RUN_UP), 2), tidy(it.at + 2 * RUN_UP, 2)]));
  return (
    <>
      <div class="main">
        <Head file={file}>{survey && <span class="hint">{count(survey.voices.length, "play")} in {clock(survey.seconds)}</span>}</Head>
        <div class="row transport" role="toolbar" aria-label="Playing">
          <span data-key=" ">{isLooping ? <Button icon={Square} onClick={stopLoop}>Stop</Button> : <Button primary icon={Repeat} disabled={!survey} onClick={() => (playing.value?.end(), startLoop(stretch))}>Loop</Button>}</span>
          <label class="inline">From<NumberInput label="From" value={typed[0]} shape={SECONDS} onChange={(it) => setStretch([numberOf(it, 0), numberOf(it, 0) + stretch.seconds])} /></label>
          <label class="inline">for<NumberInput label="Length" value={tidy(typed[1] - typed[0])} shape={SECONDS} onChange={(it) => setStretch([typed[0], typed[0] + numberOf(it, 0)])} /></label>
          <Sides />
          <span class="grow" />
          <Icon icon={ZoomOut} label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)} />
          <Icon icon={ZoomIn} label="Zoom in on the stretch" disabled={length / zoom < 1} onClick={() => setZoom(zoom * 2)} />
        </div>
        <p class={picked && "at" in picked ? "story error" : "story"} role="status">
          {failure || (!survey ? "Playing it through…" : !picked ? "Drag across the chart to choose a stretch. Click a play or a refusal for its story." : "at" in picked ? `${clock(picked.at)} · ${refused(picked)}` : story(picked))}
        </p>
        <div class="scroll stack">
          {survey?.notes.slice(0, 5).map((note) => <p key={note} class="warning">{describeMessage(note)}</p>)}
          {survey && <Chart survey={survey} view={[left, left + length / zoom]} stretch={[stretch.from, end]} onStretch={setStretch} onPick={onPick} />}
        </div>
        {survey && survey.refusals.length > 0 && (
          <Card title={`${survey.refusals.length.toLocaleString("en")} refused`} class="docked" tools={<Search label="Why was it silent?" value={query} onChange={setQuery} />}>
            <Rows items={refusals} label="Refusals" chosen={refusals.indexOf(picked as Refusal)} onChoose={(index) => jump(refusals[index])}>{(it) => <><small>{clock(it.at)}</small><span class="grow">{refused(it)}</span></>}</Rows>
          </Card>
        )}
      </div>
      <aside class="inspector">
        <Tabs tabs={TABS} value={tab} onChange={setTab} />
        <div class="scroll stack">
          {tab === "Faders" && <Opened file="foley.json">{(doc) => names.value.buses.map((name) => <div key={name} class="slider"><span class="label">{name}</span><Fader doc={doc} name={name} /></div>)}</Opened>}
          {tab === "What plays" && (edited ? (
            <>
              <div class="row fill"><Choice label="File to edit" value={edited} options={behind} onChange={setWanted} /><Button title="The loop plays on" onClick={() => reveal(edited)}>Open</Button></div>
              <Opened key={edited} file={edited}>{(doc) => <Form doc={doc} path={[]} shape={forms.formats[doc.format]} />}</Opened>
            </>
          ) : <p class="hint">No event, pack or profile plays in this stretch.</p>)}
        </div>
      </aside>
    </>
  );
}

export function RemixView() {
  return (
    <Browser files={filesOf("recording", "script")} noun="recordings" icon={History} kinds={["script"]} advice="Have the game call record() on its engine's builder, play a while, and drop that file here.">
      {(file) => <Remix key={file} file={file} />}
    </Browser>
  );
}
