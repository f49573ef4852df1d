// Which entry of a profile wins a request, and why.

import { ask } from "./api.js";
import { choice, fill, make } from "./dom.js";

/** @import { Profile, Project } from "./api.js" */
/**
 * @typedef {{ profile: string, entry: number, event: string, when: string[], surface: string, verdict: string,
 *   reason: string, variants: { sound?: string, pack?: string, event?: string }[] }} Judgement
 */

/** @param {Judgement} judged */
function row({ profile, entry, event, when, surface, verdict, reason, variants }) {
  const plays = variants.map((variant) => variant.sound ?? variant.pack ?? variant.event).join(", ");
  const cells = [verdict === "won" ? "Wins" : "", `${profile} #${entry}`, event, when.join(", "), surface, reason, plays];
  return make("tr", verdict === "won" ? "won" : "", ...cells.map((text) => make("td", {}, text)));
}

/** @param {Profile} profile @param {Project} project */
export function profileView(profile, project) {
  const events = make("datalist", { id: "events" }, ...profile.events.map((value) => make("option", { value })));
  const event = make("input", { value: profile.events[0] ?? "", ariaLabel: "Event id", size: 30, onfocus: () => event.select() });
  event.setAttribute("list", events.id);
  const result = make("div", "card");
  let turn = 0;

  const explain = async () => {
    const [own, state] = [++turn, tags.map(({ value }) => value).filter(Boolean)];
    /** @type {Judgement[] | Error} */
    const judged = await ask("explain", { name: profile.name, event: event.value, state, surface: surface.value || null }).catch((error) => error);
    if (own !== turn) return;
    if (judged instanceof Error) return fill(result, make("div", "bad", judged.message));
    const headings = ["", "Entry", "Id", "When", "Surface", "Why", "Plays"].map((text) => make("th", {}, text));
    fill(result,
      judged.every(({ verdict }) => verdict !== "won") && make("div", "warning", "No entry matches, so nothing plays."),
      judged.length > 0 && make("table", {}, make("tr", {}, ...headings), ...judged.map(row)));
  };
  const surface = choice("Surface", ["", ...profile.surfaces], "", explain);
  const dimensions = project.dimensions.filter((dimension) => dimension.tags.length > 0);
  const tags = dimensions.map(({ name, tags }) => choice(name, ["", ...tags], "", explain));
  event.oninput = explain;
  void explain();
  return make("div", {},
    make("div", "head", make("h1", {}, profile.name),
      make("div", "row", make("label", {}, "Id", event), events, make("label", {}, "Surface", surface)),
      make("div", "row", ...tags.map((select, index) => make("label", {}, dimensions[index].name, select)))),
    result);
}
