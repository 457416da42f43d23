// The pages of Any game: the clocks, the scores and their chart.

import {
  clockText,
  h,
  headline,
  lines,
  player,
  say,
  seatColour,
  seatOf,
  totals,
  verdict,
} from "/static/kit.js";

/**
 * @typedef {Context<Summary & { clock: string, round: number, turn: string | null,
 *   seconds: Record<string, number>, scores: Record<string, number>, in_a_round: boolean,
 *   next: string, out: string[], limit: number | null, banks: Record<string, number> | null,
 *   lowest_wins: boolean, entries: Record<string, number>[] }>} AnyContext
 */

const URGENT = 10;

export const screens = ["ready", "turn", "result"];

export function latecomer() {
  return say("After this game, tap Other players to join.");
}

/** Each player's time and score: in the order of play, and at the end best first.
 * @param {AnyContext} context */
export function beside({ table, view }) {
  const scores = new Map(Object.entries(view.scores));
  const way = view.lowest_wins ? 1 : -1;
  const names = Object.entries(view.seconds);
  if (view.over) names.sort(([a], [b]) => way * ((scores.get(a) ?? 0) - (scores.get(b) ?? 0)));
  const banks = new Map(Object.entries((!view.over && view.banks) || {}));
  /** @param {[string, number]} entry */
  function row([name, used]) {
    const left = banks.get(name);
    const looks = [name === view.turn && "up", view.out.includes(name) && "out"];
    const covered = table.screen === "dice" && name === view.turn && table.clock;
    const time = covered ? covered.text : clockText(left === undefined ? used : Math.ceil(left));
    return h(
      "li",
      { class: looks.filter(Boolean).join(" "), "aria-current": name === view.turn && "true" },
      player(table, name),
      view.winners.includes(name) && h("span.star", {}, "★"),
      view.out.includes(name) && h("small", {}, say("out")),
      view.clock !== "off" && h("span.time", { class: (left ?? 1) <= 0 && "over" }, time),
      scores.has(name) && h("b.score", {}, scores.get(name)),
    );
  }
  const props = { class: names.length > 4 && "many", style: { "--rows": `${names.length}` } };
  return h("ul.standings.clocks", props, names.map(row));
}

/** @param {AnyContext} context */
function chart({ table, view }) {
  const series = Object.keys(view.scores).map((name) => ({
    name,
    colour: seatColour(seatOf(table, name)),
    values: totals(view.entries.map((entry) => new Map(Object.entries(entry)).get(name) ?? 0)),
  }));
  return series.length > 0 && lines(say("Points"), say("Round"), series);
}

/** @param {AnyContext} context */
export function speech({ view }) {
  if (view.over) return verdict(view);
  const name = view.turn ?? "";
  return view.in_a_round ? say("{name}'s turn", { name }) : say("{name} begins", { name });
}

/** @param {AnyContext} context */
function clock({ table, view }) {
  if (!table.clock || view.clock === "off") return null;
  const { text, left } = table.clock;
  const share = `${Math.max(0, Math.min(1, (left ?? 0) / (view.limit ?? 1)))}`;
  const style = { "--share": share, "--colour": seatColour(seatOf(table, view.turn)) };
  return h(
    "div.face",
    { class: left !== null && left <= URGENT && "urgent" },
    h("p.digits", { role: "timer" }, text),
    left !== null && h("div.drain", { style }),
    left !== null && left <= 0 && h("p.lead", {}, say("Time is up")),
  );
}

/** @param {AnyContext} context */
export function tv(context) {
  const { view } = context;
  const stage = [
    !view.over && h("p.lead", {}, say("Round {n}", { n: view.round })),
    headline(speech(context)),
    (view.in_a_round && clock(context)) || chart(context),
    view.in_a_round &&
      view.next !== view.turn &&
      h("p.lead", {}, say("Next: {name}", { name: view.next })),
  ];
  return h("div.split", {}, h("section.stage", {}, stage), beside(context));
}

/** @param {AnyContext} context */
export function phone(context) {
  const { table, you, act } = context;
  const isUp = you.can.includes("end turn");
  const isInATurn = table.screen === "turn" || isUp; // somebody may have opened the dice
  if (table.screen === "scores") return null;
  if (!screens.includes(table.screen) && !isUp) return beside(context);
  return h(
    "section.own-turn",
    {},
    h("h2", {}, speech(context)),
    isInATurn && clock(context),
    // They keep their places, so that a second tap lands on nothing else.
    isInATurn && [
      h("button.big", { disabled: !isUp, onclick: () => act("end turn") }, say("End my turn")),
      h(
        "button.quiet",
        { disabled: !isUp, onclick: () => act("sit out") },
        say("Out for this round"),
      ),
    ],
    beside(context),
  );
}
