// It's a Balloon!? on the television.

import {
  balloon,
  h,
  headline,
  lines,
  listed,
  number,
  player,
  sand,
  say,
  seatColour,
  seatOf,
  totals,
} from "/static/kit.js";
import { gallery, hasAGallery, roundOnShow, roundsDrawn, tick, verdictOn } from "./gallery.js";
import { ending, markerLabel, marksOf, pageText, photoFinish, points, scores } from "./scores.js";
import { boxExplains, onTheTv, whichRound, whoExplains } from "./telling.js";

const SLIDE = 7000; // milliseconds for each round of the album

let [slide, slideTimer] = [0, 0];

/** @param {BalloonContext} context @param {Marker} marker @param {number} at */
function markerCard({ view }, marker, at) {
  const [lock, finish] = [view.locks[at], view.close[marker]];
  const time = typeof lock?.seconds === "number" && `${number(lock.seconds, 1)} s`;
  const holder = lock ? (lock.player ?? say("taken")) : say("free");
  return h(
    "li.marker",
    { class: `${marker} ${lock ? "taken" : ""}` },
    h("span.kind", {}, markerLabel(marker), time && ` · ${time}`),
    h("bdi.holder", { style: { "--letters": `${holder.length}` } }, holder),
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

/** @param {string} text */
function word(text) {
  return h("h2.word", { key: "word", style: { "--letters": `${text.length}` } }, text);
}

/** From the end of the sand until the word is out. @param {BalloonContext} context */
function beforeTheTicks({ table, view: { revealed } }) {
  if (table.screen === "last_chance") {
    return [word(table.page?.big ?? ""), headline(say("No answer yet? Write a word now."))];
  }
  if (!revealed) {
    return [headline(say("Pens down!")), h("p.lead", {}, pageText(table))];
  }
  return [
    h("p.lead", {}, say("The word")),
    word(revealed.word),
    h("p.lead", {}, points(revealed.value)),
  ];
}

/** Every guesser with their tick, and the dial's cursor on one of them or on Done.
 * @param {BalloonContext} context */
function ticks({ table, view }) {
  /** @param {number | null} place @param {Child[]} children */
  function entry(place, ...children) {
    const props = { "aria-current": place === table.pointed_at && "true" };
    return h("li.entry", props, h("span.cursor", { "aria-hidden": "true" }, "▶"), children);
  }
  /** @param {string} name @param {number} at */
  function guesser(name, at) {
    const marker = view.in_play.find((each) => view.markers[each] === name);
    return entry(
      at,
      tick(verdictOn(view, name)),
      h("span.text", {}, player(table, name)),
      marker && h("span.right", { class: marker }, markerLabel(marker)),
    );
  }
  const done = entry(null, h("b.text", {}, say("Done")));
  const looks = { class: view.guessers.length > 4 && "long" };
  return h("ul.rows.ticks", looks, view.guessers.map(guesser), done);
}

/** @param {BalloonView} view */
function finishes({ close, in_play: inPlay }) {
  return inPlay.map((marker) => {
    const finish = close[marker];
    return finish && h("p", {}, `${markerLabel(marker)} · ${photoFinish(finish)}`);
  });
}

/** @param {BalloonContext} context */
function theGallery(context) {
  const { table, view } = context;
  const done = { "aria-current": table.pointed_at === null && "true" };
  return gallery(context, (text) => [
    h("div.later", {}, text && word(text)),
    h("p.later.worth", {}, view.explainer && view.revealed && points(view.revealed.value)),
    table.screen === "answers" && [
      h("b", {}, say("Who was right?")),
      h("b.done", done, say("Done")),
    ],
    h("div.finishes", {}, finishes(view)),
  ]);
}

/** @param {BalloonContext} context */
function judging(context) {
  const { revealed } = context.view;
  return h(
    "div.split",
    {},
    h(
      "section.stage",
      {},
      revealed && [word(revealed.word), h("p.lead", {}, points(revealed.value))],
      headline(say("Who was right?")),
      finishes(context.view),
    ),
    ticks(context),
  );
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
  const series = Object.keys(view.scores).map((name) => ({
    name,
    colour: seatColour(seatOf(table, name)),
    values: totals(view.played.map((each) => new Map(Object.entries(each.points)).get(name) ?? 0)),
  }));
  const team = {
    name: say("Team"),
    colour: seatColour(5),
    values: totals(view.played.map((each) => each.team_points)),
  };
  return lines(say("Points"), say("Round"), view.team ? [team] : series);
}

/** Each round of the album in turn, and then the chart. @param {BalloonContext} context */
function slides(context) {
  const rounds = roundsDrawn(context.table.attached);
  function next() {
    [slide, slideTimer] = [slide + 1, 0];
    context.redraw();
  }
  if (rounds.length && !slideTimer) slideTimer = setTimeout(next, SLIDE);
  const round = rounds[slide % (rounds.length + 1)];
  return round ? roundOnShow(context, round) : chart(context);
}

/** @param {BalloonContext} context */
function stage(context) {
  const { table, view, secondsLeft } = context;
  if (view.over) return [headline(ending(view)), slides(context)];
  slide = 0;
  const [round, explains] = [whichRound(view), whoExplains(view)];
  if (view.phase === "answers") {
    return [h("div.middle", {}, beforeTheTicks(context)), markers(context), guessers(context)];
  }
  if (view.phase !== "ready") {
    const glass = sand(secondsLeft, view.full, !table.sand_runs);
    const middle = view.telling ? h("div.told", {}, glass, onTheTv(context)) : glass;
    return [
      h("h2.lead", {}, `${round} · ${explains}`),
      middle,
      markers(context),
      guessers(context),
    ];
  }
  const [latest] = view.played.slice(-1);
  return [
    h("p.lead", {}, round),
    h("div.explainer", { key: view.round }, balloon(seatColour(seatOf(table, view.explainer)))),
    headline(explains),
    latest?.value ? h("p.lead", {}, recap(latest)) : null,
    boxExplains(view) && !latest && h("p.lead", {}, pageText(table)),
  ];
}

/** @param {BalloonContext} context */
export function tv(context) {
  if (hasAGallery(context)) return theGallery(context);
  if (context.table.screen === "answers") return judging(context);
  return h("div.split", {}, h("section.stage", {}, stage(context)), scores(context));
}

export { scores as beside };

/** @param {BalloonContext} context */
export function speech({ view }) {
  if (view.revealed && boxExplains(view)) return say("The word was {word}.", view.revealed);
  const [latest] = view.played.slice(-1);
  const before = latest?.value ? recap(latest) : "";
  if (view.over) return `${before} ${ending(view)}`.trim();
  return view.phase === "ready"
    ? `${before} ${boxExplains(view) ? whichRound(view) : whoExplains(view)}.`.trim()
    : "";
}
