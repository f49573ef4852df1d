// A server with no special headers, and the browsers that are pointed at it.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, normalize } from "node:path";
import puppeteer from "puppeteer-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css" };
const PROGRAMS = { chromium: ["chromium", "chromium-browser", "google-chrome"], firefox: ["firefox-esr", "firefox"] };

export const BROWSER = process.env.FOLEY_BROWSER ?? "chromium";

/** Serves `folder` on loopback. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname));
    const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
    const bytes = await readFile(file).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** A private PulseAudio server, since Firefox plays nothing without a device. Gives the variables that point at it. */
async function startDevice() {
  const folder = mkdtempSync(join(tmpdir(), "foley-pulse-"));
  const socket = join(folder, "socket");
  const modules = ["module-null-sink rate=48000 norewinds=1", `module-native-protocol-unix socket=${socket} auth-anonymous=1`];
  const flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.flatMap((it) => ["-L", it])];
  const server = spawn("pulseaudio", flags, { env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder }, stdio: "ignore" });
  server.unref();
  process.on("exit", () => (server.kill(), rmSync(folder, { recursive: true, force: true })));
  while (!existsSync(socket)) {
    if (server.exitCode !== null) throw new Error("PulseAudio did not start");
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return { ...process.env, PULSE_SERVER: `unix:${socket}` };
}

/** It blocks sound until a gesture, and slows a hidden tab down, as a player's does. */
export async function launch(name = BROWSER) {
  const env = await startDevice();
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => PROGRAMS[name].map((it) => join(folder, it)));
  const executablePath = paths.find(existsSync);
  if (!executablePath) throw new Error(`${name} is not installed`);
  if (name === "firefox") {
    const extraPrefsFirefox = { "media.autoplay.default": 1, "media.autoplay.block-webaudio": true };
    return puppeteer.launch({ browser: "firefox", executablePath, env, extraPrefsFirefox });
  }
  return puppeteer.launch({
    executablePath,
    env,
    args: ["--disable-quic", "--autoplay-policy=document-user-activation-required", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    ignoreDefaultArgs: ["--mute-audio", "--disable-background-timer-throttling", "--disable-renderer-backgrounding"],
  });
}
