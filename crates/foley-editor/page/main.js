// The project's list, what is open, dropped files and the keyboard.

import { ask, describe } from "./api.js";
import { button, fileButton, fill, make, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { Library } from "./library.js";
import { PackView } from "./pack-view.js";
import { silence } from "./player.js";
import { profileView } from "./profile-view.js";
import { TraceView } from "./trace-view.js";
import { forgetWaves } from "./waveform.js";

/** @import { Inspected, Project } from "./api.js" */

const POLL_MS = 1500;

const [nav, main, aside] = ["nav", "main", "aside"].map((tag) => /** @type {HTMLElement} */ (document.querySelector(tag)));
const library = new Library(aside);
/** Edits and their history outlast a visit to another pack. @type {Map<string, Draft>} */
const drafts = new Map();
/** @type {Project} */
let project = await ask("project");
/** @type {PackView | TraceView | undefined} */
let view;
let [opened, listed] = ["", ""];

/** Shows what `build` makes, unless something else has been opened meanwhile. @param {string} key @param {() => Promise<() => HTMLElement>} build */
async function open(key, build) {
  silence();
  [opened, view] = [key, undefined];
  drawNav();
  fill(main, make("p", "dim", "Opening…"));
  const show = await build().catch((error) => () => make("p", "bad", error.message));
  if (opened !== key) return;
  aside.hidden = !key.startsWith("pack ");
  fill(main, show());
}

/** @param {string} name */
const openPack = (name) => open(`pack ${name}`, async () => {
  const draft = drafts.get(name) ?? new Draft(name, await ask("pack", { name }));
  drafts.set(name, draft);
  forgetWaves();
  return () => (view = new PackView(draft, library, importFile, drawNav)).element;
});

/** @param {string} name @param {string} route @param {object} body */
const openTrace = (name, route, body) => open(`trace ${name}`, async () => {
  /** @type {import("./trace-chart.js").Trace} */
  const trace = await ask(route, body);
  return () => (view = new TraceView(name, trace)).element;
});

/** It is copied into the project, and added to the open pack. @param {File} file */
async function importSound(file) {
  /** @type {string} */
  const id = await ask("dropped-sound", new Blob([file.name, "\n", file]));
  if (view instanceof PackView) library.onadd(id);
  toast(`Copied to sounds/${id}.`);
  await library.show();
}

/** A pack becomes an edit of the one with its file's name, which is not saved yet and can be undone. @param {File} file */
async function importFile(file) {
  if (!/\.json$/i.test(file.name)) return importSound(file).catch((error) => toast(error.message));
  if (/"(timeline|recording)"\s*:/.test(await file.slice(0, 4096).text())) return openTrace(file.name, "dropped-trace", file);
  /** @type {Inspected} */
  const { pack, problems } = await ask("inspect", file);
  if (!pack) return toast(`${file.name} was not imported.\n${problems.slice(0, 5).map(describe).join("\n")}`);
  const name = file.name.replace(/\.json$/i, "");
  await openPack(name);
  const draft = drafts.get(name);
  draft?.edit(() => (draft.pack = pack), true);
  if (draft) toast(`Imported ${file.name}. Nothing is written until you save.`);
}

function drawNav() {
  const packs = [...new Set([...project.packs, ...drafts.keys()])].sort();
  const state = JSON.stringify([project, opened, packs, packs.map((name) => drafts.get(name)?.isDirty)]);
  if (state === listed) return;
  listed = state;
  /** @param {string} key @param {string} text @param {() => unknown} onclick */
  const item = (key, text, onclick) => Object.assign(button(text, onclick, "item"), { ariaCurrent: `${key === opened}`, title: text });
  const create = () => {
    const name = prompt("The new pack's name")?.trim();
    return name && openPack(name);
  };
  const focused = [...nav.children].findIndex((child) => child === document.activeElement);
  document.title = `${project.name} · Foley`;
  fill(nav, make("h1", {}, "Foley"), make("div", "dim item", project.name),
    make("h2", {}, "Packs"),
    ...packs.map((name) => item(`pack ${name}`, drafts.get(name)?.isDirty ? `${name} •` : name, () => openPack(name))),
    button("+ New pack", create, "item dim"),
    make("h2", {}, "Profiles"),
    ...project.profiles.map((profile) => item(`profile ${profile.name}`, profile.name, () => open(`profile ${profile.name}`, async () => () => profileView(profile, project)))),
    make("h2", {}, "Recordings"),
    ...project.traces.map((name) => item(`trace ${name}`, name.replace(/^recordings\//, ""), () => openTrace(name, "trace", { name }))),
    Object.assign(fileButton("Open a file…", importFile), { className: "item dim" }));
  const again = nav.children[focused];
  if (again instanceof HTMLElement) again.focus();
}

async function poll() {
  project = await ask("project");
  drawNav();
  if (view instanceof PackView) await view.poll();
}

addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey;
  const key = `${hasModifier ? "mod+" : ""}${hasModifier && event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
  // Space is no part of a number, so it fires from those fields too.
  const field = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement ? event.target : undefined;
  const firesFromField = key === " " && field?.type === "number";
  if (firesFromField) field.dispatchEvent(new Event("change"));
  const command = view?.command(key, Boolean(field) && !firesFromField);
  if (!command) return;
  event.preventDefault();
  void command();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  [...(event.dataTransfer?.files ?? [])].forEach(importFile);
});
addEventListener("beforeunload", (event) => [...drafts.values()].some((draft) => draft.isDirty) && event.preventDefault());
addEventListener("unhandledrejection", (event) => toast(event.reason.message));

setInterval(poll, POLL_MS);
drawNav();
void library.show();
if (project.packs.length > 0) void openPack(project.packs[0]);
else fill(main, make("p", "dim", "This project has no packs yet. Make one on the left, or drop one here."));
