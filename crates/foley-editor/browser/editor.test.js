// Drives the editor in Chromium. FOLEY is the command, CHROMIUM the browser, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DEMO = fileURLToPath(new URL("../../../fixtures/demo", import.meta.url));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** Opens a copy of the demo. @param {import("node:test").TestContext} context @param {Record<string, string | Buffer>} files */
async function editor(context, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "foley-"));
  const root = path.join(folder, "demo");
  fs.cpSync(DEMO, root, { recursive: true });
  const write = (file, bytes) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), bytes);
  };
  Object.entries(files).forEach(([file, bytes]) => write(file, bytes));
  const server = spawn(process.env.FOLEY, ["edit", root, "--no-open"]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    server.kill();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  // Notes each buffer that reaches the speakers.
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.heard = [];
    AudioBufferSourceNode.prototype.start = function (...times) {
      globalThis.heard.push(this.buffer.getChannelData(0));
      start.apply(this, times);
    };
  });
  await page.goto(`${(await once(server.stdout, "data"))[0]}`.trim());
  await page.getByRole("slider").first().waitFor();
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).first().click();
  return {
    page, root, write, press,
    read: (file) => fs.readFileSync(path.join(root, file), "utf8"),
    layer: (number) => page.getByRole("region", { name: `Layer ${number}` }),
    sees: (text) => page.getByText(text).first().waitFor(),
    shoot: async (name) => process.env.SCREENSHOTS && page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) }),
    async save() {
      await page.keyboard.press("Control+s");
      await page.getByRole("button", { name: "Saved" }).waitFor();
    },
    /** The left channel of what `action` starts. */
    async hear(action) {
      await page.evaluate(() => (globalThis.heard = []));
      await action();
      await page.waitForFunction(() => globalThis.heard.length > 0);
      const bytes = await page.evaluate(() => btoa(Array.from(new Uint8Array(globalThis.heard[0].slice(0, 96000).buffer), (it) => String.fromCharCode(it)).join("")));
      return [...new Float32Array(Uint8Array.from(Buffer.from(bytes, "base64")).buffer)];
    },
    async drop(name, text) {
      await page.evaluate(([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([typeof text === "string" ? text : Uint8Array.from(text)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, [name, text]);
    },
  };
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const pack = (...layers) => JSON.stringify({ format: 2, layers });

test("edits save as a minimal diff, and can be undone", async (context) => {
  const before = `{ "format": 2, "mine": true, // kept\n  "layers": [\n    { "gain": 1.0, "variations": [{ "id": 12345678901234567891 }] },\n    { "variations": [{ "id": "ui/ping" }] } ] }\n`;
  const it = await editor(context, { "packs/a.json": before, "sounds/12345678901234567891.ogg": fs.readFileSync(path.join(DEMO, "sounds/steps/snow_01.ogg")) });
  await it.layer(1).getByLabel("Layer gain").fill("0.5");
  await it.save();
  assert.equal(it.read("packs/a.json"), before.replace("1.0", "0.5"));

  const handle = await it.layer(2).getByRole("slider", { name: "Cut end" }).boundingBox();
  const wave = await it.layer(2).locator(".wave").boundingBox();
  await it.page.mouse.move(handle.x + 6, handle.y + 9);
  await it.page.mouse.down();
  await it.page.mouse.move(wave.x + wave.width / 2, wave.y, { steps: 4 });
  await it.page.mouse.up();
  await it.layer(2).getByRole("slider", { name: "Cut start" }).press("ArrowRight");
  await it.layer(2).getByLabel("Fade out in seconds").fill("0.2");
  await it.layer(2).getByLabel("Delay in seconds").fill("0.1");
  await it.layer(2).getByLabel("Delay in seconds").press("Tab");
  await it.layer(2).getByLabel("Repeat").selectOption("every");
  await it.press("Mute", it.layer(2));
  await it.press("Move layer up", it.layer(2));
  await it.press("+ Layer");
  await it.page.keyboard.type("metal steps");
  await it.sees("3 sounds");
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter"]) await it.page.keyboard.press(key);
  await it.press("Move variation down", it.layer(3));
  await it.press("Remove layer", it.layer(2));
  await it.save();
  const [moved, added, ...rest] = JSON.parse(it.read("packs/a.json").replace("// kept", "")).layers;
  const { seconds } = JSON.parse(execFileSync(process.env.FOLEY, ["info", path.join(it.root, "sounds/ui/ping.wav"), "--json"]));
  const { cut } = moved.variations[0];
  assert.ok(cut.start === 0.005 && Math.abs(cut.end / seconds - 0.5) < 0.02);
  assert.deepEqual({ ...moved, variations: 0 }, { variations: 0, fadeOut: { time: 0.2 }, delaySec: 0.1, every: { min: 1, max: 3 } });
  assert.deepEqual([added, rest], [{ variations: [{ id: "steps/metal_02" }, { id: "steps/metal_01" }] }, []]);

  while (await it.page.getByRole("button", { name: "Undo" }).isEnabled()) await it.page.keyboard.press("Control+z");
  await it.page.keyboard.press("Control+Shift+z");
  assert.equal(await it.layer(1).getByLabel("Layer gain").inputValue(), "0.5");
  assert.equal(await it.page.getByRole("region").count(), 2);
});

test("an audition is the engine's own render, with mute, solo, rapid fire, ambient and stop", async (context) => {
  const layers = [{ gain: 0.5, variations: [{ id: "ui/tick", cut: { start: 0, end: 0.05 } }] }, { variations: [{ id: "weapon/thump", cut: { start: 0, end: 0.05 } }] }];
  const it = await editor(context, { "packs/a.json": pack(...layers), "first.json": pack(layers[0]) });
  const rendered = (file) => {
    execFileSync(process.env.FOLEY, ["render", path.join(it.root, file), "--seconds", "2", "-o", path.join(it.root, "out.wav")]);
    const bytes = Uint8Array.from(fs.readFileSync(path.join(it.root, "out.wav")).subarray(-8 * 96000));
    return [...new Float32Array(bytes.buffer)].filter((_, index) => index % 2 === 0);
  };
  const fresh = async (action) => {
    await it.press("rifle");
    await it.press("a");
    await it.layer(2).waitFor();
    return it.hear(action);
  };
  const assertSame = (a, b) => assert.ok(peak(a) > 0.01 && a.every((sample, index) => sample === b[index]));
  assertSame(await it.hear(() => it.page.keyboard.press("Space")), rendered("packs/a.json"));
  await it.press("Solo", it.layer(1));
  assertSame(await fresh(() => it.press("Fire")), rendered("first.json"));
  const rapid = await fresh(() => it.press("Rapid fire"));
  assert.ok(peak(rapid.slice(33600, 36000)) > 0.01 && peak(rapid.slice(48000)) === 0);
  assert.ok(peak((await fresh(() => it.press("Ambient"))).slice(90000)) > 0.01);
  assert.equal(peak((await it.hear(() => it.press("Stop"))).slice(24000)), 0);
  await it.sees("Saved");
});

test("a change on disk is taken, or asked about if there are edits", async (context) => {
  const it = await editor(context);
  const named = (name) => it.read("packs/rifle.json").replace(/"name": "\w+"/, `"name": "${name}"`);
  await it.press("Find similar sounds");
  await it.sees("Like weapon/crack_01");
  await it.shoot("pack");
  it.write("packs/rifle.json", named("Theirs"));
  await it.page.waitForFunction(() => document.querySelector("[aria-label='Pack name']").value === "Theirs");
  await it.page.getByLabel("Master volume").fill("0.1");
  await it.page.keyboard.press("Tab");
  it.write("packs/rifle.json", named("Again"));
  await it.page.keyboard.press("Control+s");
  await it.sees("This pack has changed on disk");
  assert.match(it.read("packs/rifle.json"), /Again/);
  await it.press("Save mine over it");
  await it.sees(/^Saved$/);
  assert.match(it.read("packs/rifle.json"), /"masterVolume": 0.1,/);
  await it.press("swamp");
  await it.sees("ambience/water_04");
  await it.page.getByRole("slider").nth(8).waitFor();
  await it.shoot("ambient");
});

test("a dropped pack is checked first, and names are only ever text", async (context) => {
  const markup = "<img src=x onerror=alert(1)>";
  const it = await editor(context, { [`sounds/${markup}.ogg`]: fs.readFileSync(path.join(DEMO, "sounds/ui/ping.wav")) });
  await it.drop("bad.json", pack({ loop: true, every: { min: 1, max: 2 }, variations: [{ id: "ui/ping" }] }));
  await it.sees("layers[0].every: a layer cannot have both");
  await it.drop(`${markup}.json`, pack({ name: markup, variations: [{ id: markup }, { id: "<b>gone" }] }));
  await it.sees('layers[0].variations[1].id: no sound "<b>gone"');
  assert.equal(await it.page.locator("h1").last().textContent(), markup);
  assert.deepEqual(fs.readdirSync(path.join(it.root, "packs")), ["rifle.json", "swamp.json"]);
  await it.save();
  const [download] = await Promise.all([it.page.waitForEvent("download"), it.press("Export")]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), it.read(`packs/${markup}.json`));
  assert.equal(await it.page.locator("img, main b").count(), 0);
});

test("a dropped sound is checked, copied in and added, and replaces no other", async (context) => {
  const it = await editor(context);
  const [tick, ping] = ["tick", "ping"].map((name) => [...fs.readFileSync(path.join(DEMO, `sounds/ui/${name}.wav`))]);
  await it.drop("broken.wav", "RIFF");
  await it.sees("broken.wav was not imported");
  await it.drop("new.wav", tick);
  await it.layer(1).getByRole("slider").nth(7).waitFor();
  await it.drop("new.wav", ping);
  await it.sees("is another sound");
  assert.deepEqual(fs.readdirSync(path.join(it.root, "sounds/imported")), ["new.wav"]);
  assert.deepEqual([...fs.readFileSync(path.join(it.root, "sounds/imported/new.wav"))], tick);
});

test("the profile view says which entry wins", async (context) => {
  const it = await editor(context);
  await it.press("player");
  await it.page.getByLabel("Event id").fill("player.footstep");
  await it.page.getByLabel("Surface").selectOption("snow");
  await it.page.locator(".won", { hasText: "steps/snow_01" }).waitFor();
  await it.sees('it is for the surface "metal"');
  await it.shoot("profile");
  await it.page.getByLabel("Event id").fill("nothing");
  await it.sees("No entry matches");
});

test("the trace view gives a refusal's reason, and plays from there", async (context) => {
  const timeline = [{ at: 0, play: "swamp" }, { at: 2, rig: "hero", post: "player.dance" }];
  const it = await editor(context, { "recordings/short.json": JSON.stringify({ seconds: 4, rigs: { hero: { profile: "player" } }, timeline }) });
  await it.press("short.json");
  const chart = it.page.locator(".chart canvas");
  await it.sees("1 refused, 1 played");
  await chart.click({ position: { x: 150 + ((await chart.boundingBox()).width - 150) / 2, y: 27 } });
  assert.match(await it.page.locator(".head [role=status]").textContent(), /2.000 s · post player.dance by hero was refused: no entry/);
  assert.ok(peak((await it.hear(() => it.press("Listen from here"))).slice(0, 4800)) > 0.001);
  await it.drop("demo.json", it.read("demo.json"));
  await it.sees(/\d\d played/);
  await chart.click({ position: { x: 600, y: 45 } });
  await it.sees(/ played (until|to the end)/);
  await it.shoot("trace");
});

test("ten thousand sounds put only a page of rows in the document", async (context) => {
  const sound = fs.readFileSync(path.join(DEMO, "sounds/ui/tick.wav"));
  const it = await editor(context, Object.fromEntries(Array.from({ length: 10000 }, (_, number) => [`sounds/lib/${number % 100}/take_${number}.ogg`, sound])));
  await it.sees(/10,0\d\d sounds/);
  assert.equal(await it.page.locator(".results .item").count(), 100);
  const timed = async (what, action) => {
    const started = performance.now();
    await action();
    context.diagnostic(`${what}: ${Math.round(performance.now() - started)} ms`);
  };
  await timed("search", async () => {
    await it.page.getByLabel("Search sounds").fill("take_9999");
    await it.sees(/^1 sound$/);
  });
  await timed("hear", () => Promise.all([it.page.waitForResponse(/audition/), it.press("lib/99/take_9999")]));
});
