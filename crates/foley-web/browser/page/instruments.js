// What the tests measure with. It hears all that leaves Foley's worklet, whoever has started that.

import * as foley from "./package/index.js";

const quanta = [];
const contexts = [];

// The tap has to be there from the first quantum, so its module is loaded along with Foley's.
const { addModule } = Worklet.prototype;
AudioWorklet.prototype.addModule = function (url) {
  return addModule.call(this, "tap.js").then(() => addModule.call(this, url));
};
const { connect } = AudioNode.prototype;
AudioWorkletNode.prototype.connect = function (destination) {
  contexts.push(this.context);
  if (this.context instanceof AudioContext) {
    const tap = new AudioWorkletNode(this.context, "tap");
    tap.port.onmessage = ({ data }) => quanta.push(data);
    connect.call(connect.call(this, tap), this.context.destination);
  }
  return connect.call(this, destination);
};

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function until(what, condition) {
  for (const started = performance.now(); !condition(); await sleep(0.01)) {
    if (performance.now() - started > 15_000) throw new Error(`gave up waiting until ${what}`);
  }
}

/** Interleaved stereo. */
function heard(firstQuantum = 0) {
  return Float32Array.from(quanta.slice(firstQuantum).flatMap(({ planes }) => [...planes[0]].flatMap((left, at) => [left, planes[1][at]])));
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** Waits for so many more seconds to leave the worklet, and gives those. */
async function listen(seconds) {
  const first = quanta.length;
  await until("there is sound", () => (quanta.length - first) * 128 >= seconds * (contexts.at(-1)?.sampleRate ?? 1e9));
  return heard(first);
}

function block(seconds) {
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end);
}

/** Opens an engine that is updated 60 times a second, and keeps its notices. */
async function open(url, options) {
  const [audio, notices] = [await foley.Engine.open(url, options), []];
  const timer = setInterval(() => notices.push(...audio.update()), 16);
  const close = () => (clearInterval(timer), audio.update(), audio.close());
  return Object.assign(window, { audio, notices, closeAudio: close }).audio;
}

const base64 = (samples) => btoa(Array.from(new Uint8Array(samples.buffer), (it) => String.fromCharCode(it)).join(""));

Object.assign(window, { foley, quanta, contexts, sleep, until, heard, peak, listen, block, base64, openAudio: open });

// A test's own calls can count as a gesture, so the page starts a game by itself.
const game = new URLSearchParams(location.search).get("game");
if (game === "script") {
  (await open("banks/Init.bank")).play("campfire");
  await sleep(1.5);
  console.log(JSON.stringify({ quanta: quanta.length, now: window.audio.now(), notices: window.notices.map((it) => it.text) }));
} else if (game) {
  await (await import(`./${game}/game.js`)).default();
}
