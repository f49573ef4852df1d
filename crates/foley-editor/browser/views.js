// A designer's jobs in each view, judged by the files that are saved and the samples that are heard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSame, field, labelled, peak, seconds, studio, until } from "./studio.js";

const clip = (place) => `.clip[data-place="${place}"]`;
const near = (value, expected, slack) => assert.ok(Math.abs(value - expected) <= slack, `${value} is not near ${expected}`);
/** Hertz, by counting rises through zero. */
const pitchOf = (samples) => (samples.filter((sample, index) => sample >= 0 && samples[index - 1] < 0).length * 48000) / samples.length;
const tone = (hertz, more = {}) => ({ tone: hertz, gain: 0.25, ...more });

test("an event is built by dragging, cut, looped and marked, and sounds as the command renders it", async (context) => {
  const it = await studio(context, "events");
  await it.choose(labelled("New file"), "One-shot event");
  await it.answer("hit", "Create");
  await it.find("h1", "hit");
  await it.press("Sounds");
  await it.type(labelled("Search sounds"), "weapon thump");
  await it.sees("1 sound ");
  for (const key of ["ArrowDown", "Enter", "Escape"]) await it.page.keyboard.press(key);
  await it.choose(labelled("Put it in a container"), "layers");
  await it.choose(labelled("Add a clip"), "sequence");
  await it.type(labelled("Search sounds"), "ui/ping");
  await it.sees("ui/ping", ".library [role=option]:only-child");
  await it.drop(".library [draggable]", clip("clip.layers[1]"));
  await it.find(clip("clip.layers[1].sequence[0]"));
  await it.drop(clip("clip.layers[0]"), clip("clip.layers[1].sequence[0]"), 0.9);
  await (await it.find(clip("clip.layers[0].sequence[1]"))).click();
  await it.chord("Alt", "ArrowLeft");
  await it.find(`${clip("clip.layers[1]")}[aria-selected=true]`);
  await it.drag(labelled("Cut end"), 0.5);
  await (await it.find(".tall .wave")).click({ count: 2, offset: { x: 60, y: 30 } });
  await it.save();
  const [sequence, { cut, markers, ...thump }] = it.json("events/hit.json").clip.layers;
  assert.deepEqual([sequence, thump, markers.length], [{ sequence: [{ sound: "ui/ping" }] }, { gain: 0.2, sound: "weapon/thump" }, 1]);
  near(cut.end / JSON.parse(it.foley("info", "sounds/weapon/thump.wav", "--json")).seconds, 0.5, 0.02);
  assertSame(await it.hear(() => it.press("Fire")), it.rendered("events/hit.json", 1));

  await it.press("Clip");
  await (await it.find(field("clip.layers[1].loop"))).click();
  await it.drag(labelled("Loop start"), 0.25);
  await it.press("Mute", clip("clip.layers[0]"));
  await it.press("Fire");
  await it.find(`${clip("clip.layers[1]")}[data-lit]`);
  assert.equal(await it.count(`${clip("clip.layers[0]")}[data-lit]`), 0);
  await it.shoot("event");
  await it.press("Finish");
  await it.find("button:disabled", "Stop");
  await it.save();
  near(it.json("events/hit.json").clip.layers[1].loopStart / cut.end, 0.5, 0.04);
});

test("what is playing follows curves, sliders, the map and edits, and plays on through a bad value", async (context) => {
  const it = await studio(context, "events", "events/a.json", { "events/a.json": { is3D: true, distanceMin: 10, clip: tone(400) } });
  const latest = async () => seconds(await it.hear(() => {}, 0.3), 0.1, 0.3);
  await it.choose(`.field[data-place="clip.pitch"] .mode`, "Curve");
  await it.choose(`.field[data-place="clip.pan"] .mode`, "Modulator");
  await it.find(labelled("The modulator's shape"));
  await it.press("Remove pan");
  await it.type(field("clip.pitch.parameter"), "rpm");
  await it.type(labelled("Point 2 1"), "7000");
  await it.drag(labelled("Pitch point 2"), 1, 0);
  near(pitchOf(await it.hear(() => it.press("Fire"), 0.5)), 400 * (1 + 800 / 7000), 6);
  await (await it.find(labelled("rpm", ".slider"))).press("End");
  await until(async () => Math.abs(pitchOf(await latest()) - 800) < 6);
  await it.shoot("curve");
  const level = peak(await latest());
  await it.type(field("clip.gain"), "-1");
  await it.find(".field[data-invalid]");
  near(peak(await latest()), level, 0.002);
  await it.type(field("clip.gain"), "0.5");
  await until(async () => Math.abs(peak(await latest()) - 2 * level) < 0.004);
  await (await it.find(".pad")).click({ offset: { x: 120, y: 84 } });
  await until(async () => peak(await latest()) < level / 4);
  const gaps = await it.page.evaluate(() => globalThis.started.slice(1).filter((now, index) => now.when * 48000 < globalThis.started[index].when * 48000 + globalThis.started[index].samples.length - 0.5).length);
  assert.equal(gaps, 0);
  await it.save();
  assert.deepEqual(it.json("events/a.json").clip, tone(400, { gain: 0.5, pitch: { parameter: "rpm", points: [[0, 1], [7000, 2]] } }));
});

test("a kept seed gives the same take, and a reroll another", async (context) => {
  const it = await studio(context, "events", "events/a.json", { "events/a.json": { clip: { noise: "white", length: 0.1 } } });
  await it.press("Keep the seed");
  const take = async (button) => (await it.find("button:disabled", "Stop"), it.hear(() => it.press(button), 0.05));
  const [first, again, other] = [await take("Fire"), await take("Fire"), await take("Reroll the seed")];
  assertSame(again, first);
  assert.notDeepEqual(other, first);
  await it.find("button:disabled", "Stop");
  const rapid = await it.hear(() => it.press("Rapid"), 1);
  assert.ok(peak(seconds(rapid, 0.72, 0.78)) > 0.1 && peak(seconds(rapid, 0.85, 1)) === 0);
});

test("a pack is layered from the keyboard, and its solo is heard and not saved", async (context) => {
  const first = { gain: 0.5, variations: [{ id: "ui/tick" }] };
  const it = await studio(context, "packs", "packs/a.json", { "packs/a.json": { format: 2, layers: [first] }, "packs/first.json": { format: 2, layers: [first] } });
  await it.press("Layer", ".main");
  await it.page.keyboard.press("/");
  await it.page.keyboard.type("thump");
  await it.sees("1 sound ");
  for (const key of ["ArrowDown", "Enter"]) await it.page.keyboard.press(key);
  await (await it.find(labelled("Cut start", labelled("Layer 2")))).press("ArrowRight");
  await it.save();
  assert.deepEqual(it.json("packs/a.json").layers[1], { variations: [{ id: "weapon/thump", cut: { start: 0.005 } }] });
  await it.find("button:disabled", "Stop");
  assertSame(await it.hear(() => it.page.keyboard.press(" ")), it.rendered("packs/a.json", 1));
  await it.find("button:disabled", "Stop");
  await it.press("Solo", labelled("Layer 1"));
  assertSame(await it.hear(() => it.press("Fire")), it.rendered("packs/first.json", 1));
  await it.find(".save button", "Saved");
  await (await it.find("[role=option]", "rifle")).click();
  await it.sees("weapon/crack_01", ".variation");
  await it.press("Find similar sounds");
  await it.sees("weapon/crack_0", ".library [role=option]");
  await it.shoot("pack");
});

test("music gets an entry, an exit and a rule, and each transition can be heard", async (context) => {
  const piece = (when, hertz) => ({ when, bpm: 120, segments: [tone(hertz, { length: 16, bars: 8 })] });
  const it = await studio(context, "music", "events/a.json", { "events/a.json": { clip: { music: "mood", pieces: [piece("explore", 400), piece("fight", 1000)] } } });
  const changeIn = (samples) => Array.from({ length: 36 }, (_, tenth) => pitchOf(seconds(samples, tenth / 10, (tenth + 1) / 10))).findIndex((hertz) => hertz > 700) / 10;
  // With no rule it waits 16 s for the exit, of which the last three are heard.
  near(changeIn(await it.hear(() => it.press("Hear from explore to fight"), 3.6)), 3, 0.15);
  await it.sees("fight · bar 0", ".now");
  await it.press("Stop");
  await it.find("button:disabled", "Stop");
  await it.press("The rule from explore to fight");
  await it.press("Add a rule");
  near(changeIn(await it.hear(() => it.press("Hear from explore to fight"), 3.6)), 2, 0.15);
  await it.press("Stop");
  await it.drag(labelled("Exit"), 0.49);
  await (await it.find(labelled("Entry"))).press("ArrowRight");
  await it.save();
  const { pieces, transitions } = it.json("events/a.json").clip;
  assert.deepEqual([pieces[0].segments[0], transitions], [tone(400, { length: 16, bars: 4, entry: 0.005 }), [{ from: "explore", to: "fight", sync: "bar" }]]);
  await (await it.find("[role=option]", "suite")).click();
  await (await it.sees("music/safari", ".segment .about")).click();
  await it.shoot("music");
  await it.press("The rule from fight to explore");
  assert.equal(await it.valueOf(field("clip.transitions[2].start")), "resume");
  await it.shoot("rules");
});

test("the mixer's faders, effects, sends, ducks and snapshots are heard, metered and saved", async (context) => {
  const it = await studio(context, "mixer", "", { "events/a.json": { bus: "ui", clip: tone(4000) } });
  const level = async (expected) => until(async () => Math.abs(peak(await it.hear(() => {}, 0.1)) / expected - 1) < 0.03, `a level of ${expected}`);
  await it.type(labelled("What to play"), "events/a.json");
  await it.press("Play");
  const first = peak(await it.hear(() => {}, 0.3));
  await it.type(labelled("ui level"), "-12");
  await level((first / 0.6) * 0.251);
  const reading = async (selector, read) => Number.parseFloat(await (await it.find(selector)).evaluate(read));
  await until(async () => Math.abs((await reading(labelled("ui meter"), (own) => own.ariaValueNow)) - 20 * Math.log10((first / 0.6) * 0.251)) < 1);
  // A sine in both channels is as loud as its peak, less 0.7, plus the 4 dB that the weighting has at 4 kHz.
  await until(async () => Math.abs((await reading(labelled("ui loudness"), (own) => own.textContent)) - 20 * Math.log10((first / 0.6) * 0.251) - 3.3) < 0.3);

  await it.choose(labelled("Add an effect"), "highShelf");
  await it.type(field("buses[6].effects[0].frequency"), "200");
  await it.type(field("buses[6].effects[0].gainDb"), "-6");
  await level((first / 0.6) * 0.251 * 0.501);
  // The graph runs from 20 dB at its top to -30 at its bottom.
  await until(async () => Math.abs((await reading(".plot polyline", (own) => own.getAttribute("points").split(",").pop())) - 52) < 0.5);
  await it.choose(labelled("Snapshot"), "cave");
  await it.type(labelled("ui level"), "0");
  await level((first / 0.6) * 0.501);
  await it.choose(labelled("Snapshot"), "");
  await it.press("Add sends");
  await it.type(field("buses[6].sends[0].to"), "hall");
  await it.press("Ducking");
  await it.press("Duck");
  await it.type(field("ducking[1].when"), "ui");
  await it.save();
  const { buses, ducking, snapshots } = it.json("foley.json");
  assert.deepEqual([buses[6], ducking[1], snapshots[0].buses.ui], [
    { name: "ui", volume: 0.251, effects: [{ type: "highShelf", frequency: 200, gainDb: -6 }], sends: [{ to: "hall" }] }, { when: "ui", duck: "music" }, { volume: 1 },
  ]);
  await it.press("Snapshots");
  await it.shoot("snapshots");
  await it.press("Bus", ".tabs");
  await it.press("Rename ui everywhere");
  await it.answer("menus", "Rename");
  await it.sees("It is now menus");
  assert.deepEqual([it.json("events/a.json").bus, it.json("foley.json").snapshots[0].buses.menus, it.json("foley.json").ducking[1].when], ["menus", { volume: 1 }, "menus"]);
  await it.type(labelled("What to play"), "recordings/patrol.json");
  await it.hear(() => it.press("Play"), 1.5);
  await (await it.find(labelled("weapons strip") + " header")).click();
  await it.shoot("mixer");
});

test("a profile, the surfaces and the lines show what is missing, and it is filled in", async (context) => {
  const it = await studio(context, "profiles", "profiles/human.json");
  await it.find(".entries");
  await it.shoot("profile");
  await it.press("What is missing");
  await it.find("button", "player.jump on snow: Missing");
  await it.shoot("coverage");
  await it.press("player.jump on snow: Missing");
  await it.type(labelled("Search sounds"), "ui/ping");
  await it.press("Add ui/ping");
  assertSame(await it.hear(() => it.press("Hear entry 6"), 0.1), it.rendered("sounds/ui/ping.wav", 1));
  await it.press("Try a request");
  await it.type(labelled("Id"), "player.footstep.run");
  await it.choose(labelled("Surface"), "snow");
  await it.sees("human › Entry 2", "tr[data-chosen]");
  await it.sees('it is for the surface "metal"');
  await it.shoot("trial");

  await it.press("Surfaces");
  await it.type(labelled("Land", labelled("snow")), "player.thud");
  await it.sees("no profile answers player.thud", labelled("snow"));
  await it.shoot("surfaces");

  const lines = it.read("lines/gate.csv");
  await it.press("Lines");
  await it.press("Line");
  await it.type(labelled("en of row 7"), '=Run, "now"!');
  await it.sees("6 lines, 1 with");
  await it.shoot("lines");
  await it.press("Only what is missing");
  await until(async () => (await it.count(".sheet [role=listitem]")) === 1);
  await it.save();
  assert.equal(it.read("lines/gate.csv"), `${lines}gate/line_6,,"'=Run, ""now""!",,,,\n`);
  assert.deepEqual([it.json("profiles/human.json").entries[5], it.json("surfaces/snow.json").land], [{ event: "player.jump", surface: "snow", variants: [{ sound: "ui/ping" }] }, "player.thud"]);
  await it.press("Only what is missing");
  assert.ok(peak(await it.hear(() => it.press("Hear row 2 in de"), 0.5)) > 0.01);
});

test("a stretch of real play loops before and after an edit, in step, as the command renders each", async (context) => {
  const [FILE, it] = ["recordings/patrol.json", await studio(context, "remix")];
  await it.type(labelled("Why was it silent?"), "dance");
  await (await it.find(".docked [role=option]:only-child")).click();
  await it.sees("player.dance by hero was refused: no entry", ".story");
  await it.type(labelled("Why was it silent?"), "");
  await it.type(labelled("From"), "4");
  await it.type(labelled("Length"), "2");
  const before = it.rendered(FILE, 2, 4, "--remix");
  assertSame(await it.hear(() => it.press("Loop"), 2), before, 128);
  await it.shoot("remix");

  await it.press("What plays");
  await it.choose(labelled("File to edit"), "profiles/player.json");
  await it.type(field("entries[3].cooldown"), "1");
  await it.shoot("remix-edit");
  await it.press("Faders");
  await it.type(labelled("master level"), "-40");
  await until(async () => (await it.loudness()) < 0.012);
  await it.find(".segments[aria-busy=false]");
  await it.press("Before");
  await until(async () => (await it.loudness()) > 0.05);
  const starts = await it.page.evaluate(() => globalThis.started.map(({ when, offset }) => Math.round((when - offset) * 48000) % 96000));
  assert.ok(starts.length >= 4 && new Set(starts).size === 1, `${starts}`);
  const [last, lastButOne] = [await it.samplesOf(-1), await it.samplesOf(-2, -1)].sort((a, b) => peak(a) - peak(b));
  assertSame(lastButOne, before, 128);
  await it.save();
  assertSame(last.map((sample) => sample * 128), it.rendered(FILE, 2, 4, "--remix").map((sample) => sample * 128), 128);
});

test("a running game shows its voices, refusals and map, and hears an edit that is not saved", { skip: !process.env.FOLEY_GAME }, async (context) => {
  const it = await studio(context, "live", "", {}, process.env.FOLEY_GAME);
  const music = async () => Number(await (await it.find(labelled("music meter"))).evaluate((own) => own.ariaValueNow));
  await it.sees("out of range", ".voices");
  await it.sees("player.dance", ".refusals");
  await it.sees("mood", ".values");
  for (const part of [".room", ".portal", ".emitter", ".path"]) await it.find(`.world ${part}`);
  await until(async () => (await music()) > -50);
  await it.shoot("live");
  await it.press("Mixer");
  await it.type(labelled("music level"), "-60");
  await it.press("Live");
  await until(async () => (await music()) < -90);
  assert.equal(it.json("foley.json").buses[0].volume, 0.45);
});
