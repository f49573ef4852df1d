// What a running game is doing.

import { Radio } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type Picture, type Voice, ask, sleep } from "../api";
import { Button, Card, Empty, Id, Meter, Rows, Search } from "../parts/widgets";
import { docOf } from "../state/documents";
import { complain } from "../state/notices";
import { files, names } from "../state/project";
import { reveal } from "../state/route";
import { tidy } from "../state/tree";
import { clock, decibels, matching } from "../state/words";
import { WorldMap } from "./world-map";

function usePicture(): Picture | null {
  const [picture, setPicture] = useState<Picture | null>(null);
  useEffect(() => {
    let isShown = true;
    void (async () => {
      for (; isShown; await sleep(0.1)) setPicture(await ask<Picture | null>("game").catch(() => null));
    })();
    return () => void (isShown = false);
  }, []);
  return picture;
}

function Waiting() {
  const [address, setAddress] = useState("");
  return (
    <Empty icon={Radio} title="Waiting for a game">
      <p>A game that is built with the <code>studio-link</code> feature, and calls <code>studio_link()</code> on its engine's builder, is found by itself.</p>
      <p class="hint">If the game plays from banks or from another folder, give its <code>studio_address()</code>.</p>
      <div class="row">
        <span class="source"><input aria-label="The game's address" placeholder="127.0.0.1:PORT/TOKEN" value={address} onInput={(event) => setAddress(event.currentTarget.value)} /></span>
        <Button onClick={() => ask("connect", address).catch(complain)}>Connect</Button>
      </div>
    </Empty>
  );
}

function open({ name, place }: Voice): void {
  const file = [`events/${name}.json`, `packs/${name}.json`].find((it) => files.value.includes(it));
  if (file) void reveal(file, place);
}

export function LiveView() {
  const [picture, [query, setQuery]] = [usePicture(), useState("")];
  if (!picture) return <Waiting />;
  const { counts, load, map } = picture;
  const mebibytes = (bytes: number) => (bytes / 2 ** 20).toFixed(1);
  const tiles = [
    ["Voices", `${counts.realVoices}`, `and ${counts.voices - counts.realVoices} virtual`],
    ["Instances", `${counts.instances}`, `${counts.emitters} emitters`],
    ["Refused", `${counts.refusals}`, "since the start"],
    ["Load", load ? `${(load[0] * 100).toFixed(1)}%` : "–", load ? `peak ${(load[1] * 100).toFixed(0)}%` : "it has no device of its own"],
    ["Memory", `${mebibytes(counts.decodedBytes + counts.compressedBytes + counts.streamedBytes)} MiB`, `${mebibytes(counts.compressedBytes)} compressed, ${mebibytes(counts.streamedBytes)} streamed`],
    ["Gaps", `${counts.underruns + counts.dropouts}`, `${counts.underruns} underruns, ${counts.dropouts} late streams`],
  ];
  const voices = matching(picture.voices, query, (it) => `${it.name} ${it.sound} ${it.bus} ${it.reason ?? "real"}`).toSorted((a, b) => a.instance - b.instance);
  const shown = (name: string, value: number) => names.value.parameters.find((it) => it.name === name)?.labels[Math.round(value)] ?? tidy(value, 2);
  return (
    <div class="main">
      <header class="head"><h1>Live</h1><span class="hint">{clock(picture.seconds)} · every edit is heard in the game, before it is saved</span></header>
      <div class="scroll dashboard">
        <div class="tiles">{tiles.map(([title, figure, more]) => <div key={title} class="card tile" role="group" aria-label={title}><h2>{title}</h2><output>{figure}</output><small>{more}</small></div>)}</div>
        <Card title="Voices" class="voices" tools={<Search label="Search voices" value={query} onChange={setQuery} />}>
          <Rows items={voices} label="Voices">
            {(voice) => (
              <>
                <button class="link cell name" onClick={() => open(voice)}><Id text={voice.name} /></button>
                <span class="grow"><Id text={voice.sound} /></span>
                <small class="cell bus">{voice.bus}</small>
                <span class="cell state">{voice.reason ? <span class="tag lacking">{voice.reason}</span> : `${decibels(voice.level).toFixed(0)} dB`}</span>
              </>
            )}
          </Rows>
        </Card>
        <Card title="Map" class="map">{map && <WorldMap world={map} voices={picture.voices} isUpright={docOf("foley.json").get(["space", "plane"]) === "xy"} />}</Card>
        <Card title="Refusals" class="refusals">
          <Rows items={picture.refusals.toReversed()} label="Refusals">{(it) => <><small>{clock(it.seconds)}</small><Id text={it.what} /><span class="warning grow" title={it.reason}>{it.reason}</span></>}</Rows>
        </Card>
        <Card title="Buses" class="buses">{picture.buses.map(([name, peak, rms]) => <div key={name} class="slider"><span class="label">{name}</span><Meter label={`${name} meter`} peak={peak} rms={rms} /></div>)}</Card>
        <Card title="Parameters" class="values">{picture.parameters.map(([name, value]) => <div key={name} class="slider"><span class="label grow">{name}</span><output>{shown(name, value)}</output></div>)}</Card>
      </div>
    </div>
  );
}
