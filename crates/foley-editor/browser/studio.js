// Opens the studio on a copy of the demo. FOLEY is the command, FOLEY_BROWSER the browser, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launch } from "../../foley-web/browser/harness.js";

const DEMO = fileURLToPath(new URL("../../../fixtures/demo", import.meta.url));
const PATIENCE = Number(process.env.PATIENCE ?? 60) * 1000;
const browser = await launch();
after(() => browser.close());

export const demoFile = (file) => fs.readFileSync(path.join(DEMO, file));
export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
export const seconds = (samples, from, to) => samples.slice(from * 48000, to * 48000);

export function assertSame(heard, expected, from = 0) {
  assert.ok(peak(heard) > 0.005, "it is silent");
  const first = heard.findIndex((sample, index) => index >= from && index < expected.length - from && sample !== expected[index]);
  assert.ok(first < 0, `from frame ${first} it is ${heard.slice(first, first + 4)}, and not ${expected.slice(first, first + 4)}`);
}

/** Waits until `check` gives something, and returns that. */
export async function until(check, what = check) {
  for (const started = Date.now(); Date.now() - started < PATIENCE; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${what}`);
}

/** Runs in the page. It notes each buffer that is started, and listens in on the way to the speakers. */
function listenIn() {
  const [{ start }, { connect }] = [AudioBufferSourceNode.prototype, AudioNode.prototype];
  globalThis.started = [];
  AudioBufferSourceNode.prototype.start = function (when, offset = 0) {
    globalThis.started.push({ samples: this.buffer.getChannelData(0), when, offset });
    start.call(this, when, offset);
  };
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) connect.call(this, (globalThis.tap ??= new AnalyserNode(this.context, { fftSize: 16384 })));
    return connect.call(this, to);
  };
}

/** What a user can do on a page. Anything is found by a selector, and by its label or its text if one is given. */
function hands(page) {
  const find = async (selector, text, isWhole = true) => {
    const look = (selector, text, isWhole) => [...document.querySelectorAll(selector)].find((it) =>
      !text || [it.getAttribute("aria-label") ?? "", it.textContent.trim()].some((own) => (isWhole ? own === text : own.includes(text)))) ?? null;
    return until(async () => (await page.evaluateHandle(look, selector, text, isWhole)).asElement(), `${selector} ${text ?? ""}`);
  };
  const chord = async (...keys) => {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.toReversed()) await page.keyboard.up(key);
  };
  const press = async (name, within = "") => (await find(`${within} button:enabled`, name)).click();
  const samplesOf = async (from, to) => {
    const encode = (from, to) => globalThis.started.slice(from, to).map(({ samples }) => btoa(Array.from(new Uint8Array(samples.slice().buffer), (it) => String.fromCharCode(it)).join("")));
    return (await page.evaluate(encode, from, to)).flatMap((it) => [...new Float32Array(Uint8Array.from(Buffer.from(it, "base64")).buffer)]);
  };
  return {
    page, find, chord, press, samplesOf,
    sees: (text, within = "body") => find(within, text, false),
    count: (selector) => page.evaluate((selector) => document.querySelectorAll(selector).length, selector),
    valueOf: async (selector) => (await find(selector)).evaluate((it) => it.value),
    async type(selector, text) {
      await (await find(selector)).evaluate((it) => (it.focus(), it.select()));
      await (text ? page.keyboard.type(text) : page.keyboard.press("Backspace"));
    },
    choose: async (selector, value) => (await find(selector)).select(value),
    async answer(name, verb) {
      await this.type("dialog input", name);
      await press(verb, "dialog");
    },
    /** Drags with the mouse, to a share of the width and the height of the element that holds it. */
    async drag(selector, across, down = 0.5) {
      const handle = await find(selector);
      await handle.hover();
      const { x, y, width, height } = await handle.evaluate((it) => it.parentElement.getBoundingClientRect().toJSON());
      await page.mouse.down();
      await page.mouse.move(x + across * width, y + down * height, { steps: 4 });
      await page.mouse.up();
    },
    /** Drops files, each a name and its bytes; or the element that `what` selects. */
    async drop(what, selector = "main", down = 0.5) {
      const files = typeof what === "string" ? [] : what.map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
      await (await find(selector)).evaluate((target, files, source, down) => {
        const [dataTransfer, { y, height }] = [new DataTransfer(), target.getBoundingClientRect()];
        files.forEach(([name, bytes]) => dataTransfer.items.add(new File([Uint8Array.from(bytes)], name)));
        const send = (to, type) => to?.dispatchEvent(Object.defineProperty(new DragEvent(type, { bubbles: true, cancelable: true, clientY: y + down * height }), "dataTransfer", { value: dataTransfer }));
        const lifted = source && document.querySelector(source);
        [[lifted, "dragstart"], [target, "dragover"], [target, "drop"], [lifted, "dragend"]].forEach(([to, type]) => send(to, type));
      }, files, typeof what === "string" ? what : null, down);
    },
    async save() {
      await chord("Control", "s");
      await find(".save button", "Saved");
    },
    /** The left channel of what is played from `action` on, for so many seconds or until it ends. */
    async hear(action, length = 1) {
      await page.evaluate(() => (globalThis.started = []));
      await action();
      const isDone = (length) => {
        const frames = globalThis.started.reduce((sum, it) => sum + it.samples.length, 0);
        return frames >= length * 48000 || (frames > 0 && [...document.querySelectorAll("button:disabled")].some((it) => it.textContent === "Stop"));
      };
      await until(() => page.evaluate(isDone, length), "sound");
      return (await samplesOf(0)).slice(0, length * 48000);
    },
    /** The peak of what has just reached the speakers. */
    loudness: () => page.evaluate(() => {
      const samples = new Float32Array(16384);
      globalThis.tap?.getFloatTimeDomainData(samples);
      return Math.max(...samples.map(Math.abs));
    }),
    /** The text of the file that `action` downloads. */
    async downloaded(action) {
      await page.evaluate(() => {
        URL.createObjectURL = (blob) => ((globalThis.blob = blob), "#");
        HTMLAnchorElement.prototype.click = () => {};
      });
      await action();
      return until(() => page.evaluate(() => globalThis.blob?.text()));
    },
    async shoot(name) {
      if (!process.env.SCREENSHOTS) return;
      await sleep(600);
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
    },
  };
}

/** Opens a view of a file, in a copy of the demo that also has `files`; or in the project at `root`. */
export async function studio(context, view, file = "", files = {}, root = undefined) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "foley-"));
  if (!root) fs.cpSync(DEMO, (root = path.join(folder, "demo")), { recursive: true });
  const write = (file, bytes) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), typeof bytes === "string" || Buffer.isBuffer(bytes) ? bytes : JSON.stringify(bytes));
  };
  Object.entries(files).forEach(([file, bytes]) => write(file, bytes));
  const [page, errors] = [await browser.newPage(), []];
  let server;
  const start = async () => {
    server = spawn(process.env.FOLEY, ["edit", root, "--no-open"]);
    server.stderr.on("data", (text) => /panic/.test(text) && errors.push(`${text}`));
    await page.goto(`${`${(await once(server.stdout, "data"))[0]}`.trim()}#${new URLSearchParams({ view, file })}`);
  };
  const stop = () => server.kill() && once(server, "exit");
  const own = hands(page);
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("dialog", (dialog) => dialog.accept());
  context.after(async () => {
    await own.shoot(`last-${context.name.slice(0, 24).replace(/\W+/g, "-")}`);
    await page.close();
    await stop();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  await page.setViewport({ width: 1280, height: 800 });
  await page.evaluateOnNewDocument(listenIn);
  await start();
  const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
  return {
    ...own, root, write, read, start, stop,
    has: (file) => fs.existsSync(path.join(root, file)),
    json: (file) => JSON.parse(read(file)),
    foley: (...words) => execFileSync(process.env.FOLEY, words, { cwd: root, stdio: "pipe" }).toString(),
    /** The left channel of what the command renders, from `from` for so many seconds. */
    rendered(file, length, from = 0, ...flags) {
      const output = path.join(folder, "out.wav");
      this.foley("render", file, "--seconds", `${from + length}`, "--from", `${from}`, "--output", output, ...flags);
      return [...new Float32Array(Uint8Array.from(fs.readFileSync(output).subarray(-8 * 48000 * length)).buffer)].filter((_, index) => index % 2 === 0);
    },
  };
}

/** The selector of the box or the list for the key at `place`. */
export const field = (place) => `.field[data-place="${place}"] > .value :is(input, select:not(.mode))`;
export const labelled = (label, within = "") => `${within} [aria-label="${label}"]`;
