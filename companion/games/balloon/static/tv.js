// It's a Balloon!? on the television.

import {
  balloon,
  h,
  headline,
  lines,
  listed,
  nameTag,
  number,
  player,
  sand,
  say,
  seatColour,
  seatOf,
} from "/static/kit.js";
import { ending, markerName, marksOf, photoFinish, points, scores } from "./scores.js";

/** @param {BalloonContext} context @param {Marker} marker @param {number} at */
function markerCard({ table, view }, marker, at) {
  const [lock, finish] = [view.locks[at], view.close[marker]];
  const time = typeof lock?.seconds === "number" && `${number(lock.seconds, 1)} s`;
  return h(
    "li.marker",
    { class: `${marker} ${lock ? "taken" : ""}` },
    h("span.kind", {}, marker === "gold" ? "● " : "○ ", markerName(marker), time && ` · ${time}`),
    nameTag(table, lock ? (lock.player ?? say("taken")) : say("free")),
    finish && h("span.photo", {}, photoFinish(finish)),
  );
}

/** @param {BalloonContext} context */
function markers(context) {
  const cards = context.view.in_play.map((marker, at) => markerCard(context, marker, at));
  return cards.length > 0 && h("ul.markers", {}, cards);
}

/** A team has no standings to carry the marks. @param {BalloonContext} context */
function guessers({ table, view }) {
  const marks = marksOf(view);
  const chip = (/** @type {string} */ name) =>
    h(
      "li",
      { class: marks.has(name) && "marked" },
      player(table, name),
      h("b", {}, marks.get(name)),
    );
  return view.team && h("ul.chips.guessers", {}, view.guessers.map(chip));
}

/** @param {BalloonContext} context */
function answers(context) {
  const { revealed, right } = context.view;
  if (!revealed) return headline(right ? say("Who was right?") : say("Pens down!"));
  return [
    h("p.lead", {}, say("The word")),
    h("h2.word", { key: "word" }, revealed.word),
    h("p.lead", {}, points(revealed.value)),
  ];
}

/** @param {BalloonRound} round */
function recap({ word, correct }) {
  const who = correct.length
    ? say("Right: {names}.", { names: listed(correct) })
    : say("Nobody was right.");
  return word ? `${say("The word was {word}.", { word })} ${who}` : who;
}

/** @param {BalloonContext} context */
function chart({ table, view }) {
  /** @param {(round: BalloonRound) => number} gain */
  function totals(gain) {
    const values = [0];
    for (const round of view.played) values.push((values.at(-1) ?? 0) + gain(round));
    return values;
  }
  const series = Object.keys(view.scores).map((name) => ({
    name,
    colour: seatColour(seatOf(table, name)),
    values: totals((round) => new Map(Object.entries(round.points)).get(name) ?? 0),
  }));
  const team = {
    name: say("Team"),
    colour: seatColour(5),
    values: totals((round) => round.team_points),
  };
  return lines(say("Points"), say("Round"), view.team ? [team] : series);
}

/** @param {BalloonContext} context */
function stage(context) {
  const { table, view, secondsLeft } = context;
  if (view.over) return [headline(ending(view)), chart(context)];
  const round = say("Round {n} of {of}", { n: view.round, of: view.rounds });
  const explains = say("{name} explains", { name: view.explainer ?? "" });
  if (view.phase === "answers" && table.screen !== "paused") {
    return [h("div.middle", {}, answers(context)), markers(context), guessers(context)];
  }
  if (view.phase !== "ready") {
    const glass = sand(secondsLeft, view.full, !table.sand_runs);
    return [h("h2.lead", {}, `${round} · ${explains}`), glass, markers(context), guessers(context)];
  }
  const latest = view.played.at(-1);
  return [
    h("p.lead", {}, round),
    h("div.explainer", { key: view.round }, balloon(seatColour(seatOf(table, view.explainer)))),
    headline(table.screen === "countdown" ? say("Pens ready!") : explains),
    latest?.value ? h("p.lead", {}, recap(latest)) : null,
  ];
}

/** @param {BalloonContext} context */
export function tv(context) {
  return h("div.split", {}, h("section.stage", {}, stage(context)), scores(context));
}

/** @param {BalloonContext} context */
export function speech({ view }) {
  const latest = view.played.at(-1);
  const before = latest?.value ? recap(latest) : "";
  if (view.over) return `${before} ${ending(view)}`.trim();
  return view.phase === "ready"
    ? `${before} ${say("{name} explains", { name: view.explainer ?? "" })}.`.trim()
    : "";
}
