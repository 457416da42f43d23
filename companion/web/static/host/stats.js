// The host's section for the players' figures, and for renaming a player.

import { bars } from "../kit/charts.js";
import { h, submitted } from "../kit/dom.js";
import { clockText, nameKey, number, say, translated } from "../kit/words.js";
import { call, dismissing, outcome, report, section } from "./api.js";
import { figures, listStatus } from "./lists.js";

/** @param {import("./lists.js").AllFigures} all */
function plots({ players, headings, units }) {
  /** @param {string} key @param {string} heading @param {boolean} always even if all have 0 */
  function plot(key, heading, always = false) {
    /** @type {[string, number][]} */
    const values = players.flatMap((each) =>
      typeof each[key] === "number" ? [[each.name, each[key]]] : [],
    );
    const unit = units[key] ?? "";
    const form = (/** @type {number} */ n) =>
      unit === "%" ? `${number(100 * n, 0)}%` : `${number(n)} ${unit}`;
    return values.some(([, value]) => always || value) && bars(heading, values, form);
  }
  return h(
    "div.plots",
    {},
    plot("wins", say("Wins"), true),
    plot("games", say("Games")),
    plot("coop_games", say("Co-op games")),
    plot("best_team_points", say("Best team points"), true),
    plot("best_tier", say("Best tier")),
    Object.entries(headings).map(([key, heading]) => plot(key, translated(heading))),
  );
}

/** @param {import("./lists.js").Title} title */
function byTitle({ title, plays, players }) {
  /** @type {[string, number][]} */
  const times = players.flatMap(({ name, seconds_a_turn: s }) => (s === null ? [] : [[name, s]]));
  return h(
    "details",
    { key: title },
    h("summary", {}, h("bdi", {}, translated(title)), " · ", say("Plays: {n}", { n: plays })),
    h(
      "div.plots",
      {},
      bars(
        say("Wins"),
        players.map(({ name, wins }) => [name, wins]),
      ),
      times.length > 0 && bars(say("Time a turn"), times, clockText),
    ),
  );
}

/** @param {Context} context */
function everybody({ you }) {
  const players = figures.data?.players.map((each) => each.name) ?? [];
  return [...new Set([...players, ...you.roster])].sort();
}

/** @param {Context} context */
function renaming(context) {
  const names = everybody(context);
  const rename = submitted(async ({ old = "", new: typed = "" }, form) => {
    const words = { old, new: typed.trim() };
    const isNew = (/** @type {string} */ name) => nameKey(name) === nameKey(words.new);
    const question = names.some((name) => name !== old && isNew(name))
      ? say("Make {old} and {new} one person? It cannot be undone.", words)
      : say("Rename {old} to {new} in every game?", words);
    const options = { method: "POST", body: JSON.stringify(words) };
    if (!confirm(question) || !(await call(context, "rename", "/api/rename", options))) return;
    form.reset();
    report(context, "rename", say("{old} is now {new}.", words), {
      applies: (later) => everybody(later).some(isNew),
    });
  });
  return h(
    "form",
    { key: "rename", onsubmit: rename, oninput: dismissing(context, "rename") },
    h("h3", {}, say("Rename somebody in every game")),
    h(
      "label.field",
      {},
      say("Who"),
      h(
        "select",
        { name: "old", required: true },
        ["", ...names].map((name) => h("option", { value: name }, name)),
      ),
    ),
    h(
      "label.field",
      {},
      say("New name"),
      h("input", { name: "new", required: true, maxlength: 60 }),
    ),
    h("button", {}, say("Rename")),
    outcome("rename"),
  );
}

/** @param {Context} context */
export function stats(context) {
  return section(
    "stats",
    say("Stats"),
    listStatus(context, figures),
    h(
      "p",
      {},
      say("Wins and games count once a game is over. Players without a name are left out."),
    ),
    figures.data && plots(figures.data),
    figures.data?.titles.map(byTitle),
    renaming(context),
  );
}
