// Files stay the truth, and no edit is lost without a question.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { demoFile, field, labelled, studio, until } from "./studio.js";

const PACK = `{ "format": 2, "mine": 12345678901234567891, // kept
  "layers": [
    // The tick.
    { "gain": 1.0, "variations": [{ "id": "ui/tick" }] },
    // The ping.
    { "variations": [{ "id": "ui/ping" }] }
  ] }
`;
const layer = (number) => labelled(`Layer ${number}`, "main");
const GAIN = labelled("Gain", `${layer(1)} header`);

test("a save changes only what was edited, and comments and mutes follow their layer through an undo", async (context) => {
  const it = await studio(context, "packs", "packs/a.json", { "packs/a.json": PACK });
  await it.type(GAIN, "0.5");
  await it.find(".save button", "Save 1 file");
  await it.save();
  assert.equal(it.read("packs/a.json"), PACK.replace("1.0", "0.5"));

  await it.press("Mute", layer(2));
  await it.press("Move layer up", layer(2));
  await it.save();
  assert.match(it.read("packs/a.json"), /The ping.\n.*ui\/ping.*,\n.*The tick.\n.*ui\/tick/);
  await it.type(labelled("Search sounds"), "ui");
  await it.chord("Control", "z");
  await it.find(`${layer(1)}[data-silenced]`);
  await it.press("Undo");
  await it.find(`${layer(2)}[data-silenced]`);
  await it.press("Remove layer", layer(1));
  await it.save();
  assert.equal(it.read("packs/a.json"), PACK.replace(/ *\/\/ The tick.\n.*\n/, ""));
  await it.chord("Control", "z");
  await it.chord("Control", "z");
  await it.save();
  assert.equal(it.read("packs/a.json"), PACK);
});

test("a refused value is shown, leads to its field and is not saved, and edits outlive the page and the server", async (context) => {
  const backwards = { format: 2, layers: [{ variations: [{ id: "ui/ping", cut: { start: 0.2, end: 0.1 } }] }] };
  const it = await studio(context, "packs", "packs/a.json", { "packs/a.json": PACK.replace('"mine": 12345678901234567891,', ""), "packs/b.json": backwards });
  await it.sees("Layer 1 › Variation 1 › Cutthis cut ends before it starts", ".problem");
  await it.type(GAIN, "-6");
  await it.chord("Control", "s");
  await it.sees("packs/a.json was not saved, as it has errors");
  await it.press("Mixer");
  await (await it.sees("Layer 1 › Gain", ".problem")).click();
  await until(() => it.page.evaluate(() => document.activeElement.value === "-6"));
  await it.shoot("problem");
  await it.type(GAIN, "0.25");
  await it.sees("this cut ends", ".problem");
  await it.page.reload();
  assert.equal(await it.valueOf(GAIN), "0.25");

  await it.stop();
  await it.sees("Your edits will be there");
  assert.match(await it.downloaded(() => it.press("Export packs/a.json")), /The tick.\n.*"gain": 0.25,/);
  await it.type(GAIN, "0.75");
  await it.sees("It lacks your latest edits");
  assert.equal(JSON.parse(await it.downloaded(() => it.press("Export packs/a.json"))).layers[0].gain, 0.75);
  await it.start();
  assert.equal(await it.valueOf(GAIN), "0.25");
  await it.save();
  assert.match(it.read("packs/a.json"), /"gain": 0.25,/);
});

test("a change on disk is taken, unless there are edits, and a typo is never overwritten unasked", async (context) => {
  const it = await studio(context, "packs", "packs/a.json", { "packs/a.json": PACK });
  const outline = () => it.page.evaluate(() => document.querySelector(".variation polygon")?.getAttribute("points"));
  const before = await until(outline);
  it.write("sounds/ui/tick.wav", demoFile("sounds/ui/ping.wav"));
  it.write("sounds/ui/fresh.wav", demoFile("sounds/ui/ping.wav"));
  it.write("packs/a.json", PACK.replace("1.0", "0.9"));
  await until(async () => (await it.valueOf(GAIN)) === "0.9" && (await outline()) !== before);
  await it.type(labelled("Search sounds"), "fresh");
  await it.sees("1 sound ");

  await it.type(GAIN, "0.1");
  await it.sees("Save 1 file");
  it.write("packs/a.json", PACK.replace("1.0", "1.0 oops"));
  await it.sees("packs/a.json has changed on disk");
  await it.chord("Control", "s");
  await it.sees("was not saved, as it has changed on disk");
  assert.match(it.read("packs/a.json"), /oops/);
  it.write("packs/a.json", PACK.replace("1.0", "0.7"));
  await it.press("Load theirs");
  await until(async () => (await it.valueOf(GAIN)) === "0.7");
  await it.press("Undo");
  await it.save();
  assert.equal(it.read("packs/a.json"), PACK.replace("1.0", "0.1"));

  it.write("packs/a.json", PACK.replace("1.0", "1.0 oops"));
  await it.sees("This file cannot be read");
  await it.find("button:disabled", "Undo");
});

test("dropped files are each checked, go to the layer under the pointer, and take no name that is in use", async (context) => {
  const [it, tick] = [await studio(context, "packs", "packs/a.json", { "packs/a.json": PACK }), demoFile("sounds/ui/tick.wav")];
  await it.drop([["x.wav", tick], ["x.ogg", demoFile("sounds/ui/chime.ogg")], ["broken.wav", "RIFF"]], layer(2));
  for (const text of ["x.wav is now sounds/imported/x.wav", 'x.ogg was not imported: the name "imported/x" is taken', "broken.wav was not imported"]) await it.sees(text);
  await it.sees("imported/x", layer(2));
  assert.deepEqual(fs.readdirSync(`${it.root}/sounds/imported`), ["x.wav"]);
  await it.choose(labelled("New file"), "Pack");
  await it.answer("reload", "Create");
  await it.sees('the name "reload" is taken by events/reload.json', "dialog");
  await it.press("Cancel");
  await it.drop([["b.json", PACK]]);
  await it.find("h1", "b");
  await it.save();
  assert.equal(it.read("packs/b.json"), PACK);
});

test("takes make a random event, and a rename, a copy and a deletion keep the project whole", async (context) => {
  const it = await studio(context, "project");
  await it.drop(["01", "02"].map((take) => [`door_${take}.wav`, demoFile(`sounds/ui/blip_${take}.wav`)]));
  assert.equal(await it.valueOf("dialog input"), "door");
  await it.press("Create");
  await it.find("h1", "door");
  await it.save();
  assert.deepEqual(it.json("events/door.json").clip.random, [{ sound: "imported/door_01" }, { sound: "imported/door_02" }]);

  const open = async (query) => {
    await it.chord("Alt", "1");
    await it.type(labelled("Search the project"), query);
    await it.find(".files .hint", "1 file");
    await (await it.find(".files [role=option]")).click();
  };
  const rename = async (name) => (await it.press("Rename"), await it.answer(name, "Rename"), it.sees(`It is now ${name}`));
  const [before, auto] = [it.rendered("dialogue.json", 1), it.read("events/auto_rifle.json")];
  await open("crack_01");
  await it.sees("Layer 1 › Variation 1 › Id", ".use");
  await it.shoot("project");
  await rename("guns/crack");
  assert.equal(it.read("events/auto_rifle.json"), auto.replace("weapon/crack_01", "guns/crack"));
  await open("sounds/gate/halt");
  await rename("gate/stop");
  assert.ok(it.has("languages/de/gate/stop.wav") && it.read("lines/gate.csv").includes("\ngate/stop,Guard,"));
  await open("profiles/human");
  await rename("person");
  await open("events/campfire");
  await rename("fire");
  await open("events/door");
  await it.press("Duplicate");
  await it.answer("gate", "Duplicate");
  await it.find("h1", "gate");
  await it.press("Delete");
  await it.press("Delete", "dialog");
  await it.find(".save button", "Saved");
  await open("events/door");
  await it.press("Delete");
  await it.press("Delete", "dialog");
  await until(() => !it.has("events/door.json"));
  assert.equal(fs.readdirSync(`${it.root}/.foley/trash`, { recursive: true }).filter((name) => name.endsWith("door.json")).length, 1);
  for (const target of [".", "demo.json"]) it.foley("check", target);
  assert.deepEqual(it.rendered("dialogue.json", 1), before);
});

test("names that hold markup stay text in every view", async (context) => {
  const name = "<img src=x onerror=alert(1)>";
  const it = await studio(context, "project", "", {
    [`sounds/${name}.wav`]: demoFile("sounds/ui/tick.wav"),
    [`events/${name}.json`]: { bus: name, clip: { music: "mood", pieces: [{ when: "fight", segments: [{ sound: name, bpm: 120, bars: 1, cues: [{ name, bar: 0 }] }] }] } },
    [`packs/${name}2.json`]: { format: 2, layers: [{ name, variations: [{ id: name }] }] },
    [`profiles/${name}.json`]: { entries: [{ event: name, variants: [{ sound: name }] }] },
    [`surfaces/${name}.json`]: { step: name },
    [`lines/${name}.csv`]: `id,en\n${name},${name}\n`,
    "foley.json": demoFile("foley.json").toString().replace('"name": "hall"', `"name": "${name}"`),
    [`recordings/${name}.json`]: { seconds: 1, timeline: [{ play: `${name}2` }] },
  });
  for (const view of ["Events", "Music", "Packs", "Mixer", "Profiles", "Surfaces", "Lines", "Remix"]) {
    await it.press(view, ".bar-top");
    await it.sees(name, ".main");
    assert.equal(await it.count("img"), 0);
  }
});

test("20,000 sounds and 5,000 events put only a screen of rows in the document", async (context) => {
  const sound = demoFile("sounds/ui/tick.wav");
  const sounds = Array.from({ length: 20000 }, (_, number) => [`sounds/lib/${number % 100}/take_${number}.wav`, sound]);
  const events = Array.from({ length: 5000 }, (_, number) => [`events/all/e_${number}.json`, { clip: { sound: `lib/${number % 100}/take_${number}` } }]);
  const it = await studio(context, "project", "", Object.fromEntries([...sounds, ...events]));
  const timed = async (what, action) => {
    const started = performance.now();
    await action();
    context.diagnostic(`${what}: ${Math.round(performance.now() - started)} ms`);
  };
  await it.sees("25,", ".files .hint");
  assert.ok((await it.count("[role=option]")) < 60);
  await timed("search", async () => (await it.type(labelled("Search the project"), "e_4999."), it.sees("2 files")));
  await timed("open", async () => (await (await it.find(".files [role=option]")).click({ count: 2 }), it.find(".tall polygon")));
  await timed("edit and save", async () => (await it.type(field("clip.gain"), "2"), it.save()));
  await timed("hear", () => it.hear(() => it.press("Fire"), 0.01));
  await timed("uses", async () => (await it.press("Used by"), it.sees("No file names it")));
  await timed("check", async () => (await it.press("Clip"), await it.type(field("clip.sound"), "x"), it.sees('no sound "x"', ".problem")));
  assert.equal(it.json("events/all/e_4999.json").clip.gain, 2);
});
