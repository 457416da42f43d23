// The host's sections for past games and the players' figures.

import { bars } from "../kit/charts.js";
import { h, submitted } from "../kit/dom.js";
import { caseless, listed, number, say, translated } from "../kit/words.js";
import { call, outcome, report, section } from "./api.js";

/**
 * @typedef {Summary & { number: number, title: string, started: string, players: string[],
 *   scores?: Record<string, number> }} PastGame
 * @typedef {{ name: string } & Record<string, number | null>} Figures
 */

const AT_A_TIME = 10;
const IN_A_PLOT = 12;

/** @type {PastGame[]} */
let games = [];
/** @type {{ players: Figures[], headings: Record<string, string>, units: Record<string, string> }} */
let figures = { players: [], headings: {}, units: {} };
let shown = AT_A_TIME;

/** @param {Context} context */
export async function refresh(context) {
  games = (await (await call(context, "history", "/api/history"))?.json()) ?? games;
  context.redraw();
  figures = (await (await call(context, "stats", "/api/stats"))?.json()) ?? figures;
  context.redraw();
}

/** @param {Context} context @param {string} name @param {string} url @param {object} body @param {string} done */
async function change(context, name, url, body, done) {
  const made = await call(context, name, url, { method: "POST", body: JSON.stringify(body) });
  if (!made) return false;
  await refresh(context);
  report(context, name, done);
  return true;
}

/** @param {Context} context @param {PastGame} game */
function pastGame(context, { number: n, title, started, players, scores = {}, winners, over }) {
  const points = new Map(Object.entries(scores));
  const when = new Date(started).toLocaleString(context.table.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  function remove() {
    if (confirm(say("Delete game {n}, {title}? It cannot be undone.", { n, title }))) {
      change(context, "history", "/api/delete", { number: n }, say("Game {n} is deleted.", { n }));
    }
  }
  const end = winners.length ? `★ ${listed(winners)}` : over ? "" : say("Unfinished");
  return h(
    "li",
    { key: n },
    h(
      "div",
      {},
      h("h3", {}, title),
      h("p", {}, [when, end].filter(Boolean).join(" · ")),
      h("p", {}, players.map((name) => `${name} ${points.get(name) ?? ""}`.trim()).join(", ")),
    ),
    h(
      "button.quiet.small",
      { onclick: remove, "aria-label": `${say("Delete")}: ${title}, ${when}` },
      say("Delete"),
    ),
  );
}

/** @param {Context} context */
export function history(context) {
  function more() {
    shown += 5 * AT_A_TIME;
    context.redraw();
  }
  return section(
    "history",
    say("History"),
    outcome("history"),
    games.length
      ? h(
          "ul.rows",
          {},
          games.slice(0, shown).map((game) => pastGame(context, game)),
        )
      : h("p", {}, say("No games yet.")),
    games.length > shown && h("button.quiet", { onclick: more }, say("Show more")),
    h("button.quiet", { key: "refresh", onclick: () => refresh(context) }, say("Refresh")),
  );
}

/** @param {string} key @param {string} heading */
function plot(key, heading) {
  /** @type {[string, number][]} */
  const values = figures.players.flatMap((each) =>
    typeof each[key] === "number" ? [[each.name, each[key]]] : [],
  );
  const unit = figures.units[key] ?? "";
  const form = (/** @type {number} */ n) =>
    unit === "%" ? `${number(100 * n, 0)}%` : `${number(n)} ${unit}`;
  return values.some(([, value]) => value) && bars(heading, values.slice(0, IN_A_PLOT), form);
}

/** The box takes names that differ only in case, spacing or Unicode form for one. @param {string} name */
function nameKey(name) {
  return caseless(name.normalize().replace(/\s+/g, " "));
}

/** @param {Context} context */
export function stats(context) {
  const names = [
    ...new Set([...figures.players.map((each) => each.name), ...context.you.roster]),
  ].sort();
  const rename = submitted(async ({ old = "", new: typed = "" }, form) => {
    const words = { old, new: typed.trim() };
    const merges = names.some((name) => name !== old && nameKey(name) === nameKey(words.new));
    const question = merges
      ? say("Make {old} and {new} one person? It cannot be undone.", words)
      : say("Rename {old} to {new} in every game?", words);
    if (
      confirm(question) &&
      (await change(context, "rename", "/api/rename", words, say("{old} is now {new}.", words)))
    )
      form.reset();
  });
  return section(
    "stats",
    say("Stats"),
    outcome("stats"),
    h(
      "div.plots",
      {},
      plot("wins", say("Wins")),
      plot("games", say("Games")),
      plot("best_team_points", say("Best team points")),
      Object.entries(figures.headings).map(([key, heading]) => plot(key, translated(heading))),
    ),
    h(
      "form",
      { key: "rename", onsubmit: rename },
      h("h3", {}, say("Rename somebody in every game")),
      h(
        "label.field",
        {},
        say("Who"),
        h(
          "select",
          { name: "old", required: true },
          names.map((name) => h("option", { key: name, value: name }, name)),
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
    ),
  );
}
