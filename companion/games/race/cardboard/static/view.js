// The pages of the race on cardboard: the die, and whose turn it is.

import { die, h, headline, player, say, verdict } from "/static/kit.js";

/** @typedef {Context<Summary & { turn: string | null, die: number | null }>} CardboardContext */

export const screens = ["die", "result"];

/** @param {CardboardContext} context */
export function speech({ view }) {
  if (view.over) return verdict(view);
  const name = view.turn ?? "";
  return view.die
    ? say("{name} rolled {n}", { name, n: view.die })
    : say("{name} begins", { name });
}

/** @param {CardboardContext} context */
export function tv(context) {
  const { table, view } = context;
  const racers = table.seats.filter((each) => each.playing);
  return h(
    "div.split",
    {},
    h("section.stage.rolled", {}, view.die ? die(view.die) : null, headline(speech(context))),
    h(
      "ul.standings.many",
      {},
      racers.map(({ name }) =>
        h(
          "li",
          {},
          player(table, name),
          name === view.turn && h("span", {}, "◀"),
          view.winners.includes(name) && h("span.star", {}, "★"),
        ),
      ),
    ),
  );
}

/** @param {CardboardContext} context */
export function phone(context) {
  const { view, you, act } = context;
  return h(
    "section.centre.rolled",
    {},
    view.die ? die(view.die) : null,
    h("h2", { "aria-live": "polite" }, speech(context)),
    you.can.includes("roll") && h("button", { onclick: () => act("roll") }, say("Roll")),
    you.can.includes("again") &&
      h("button.quiet", { onclick: () => act("again") }, say("I landed on a sun: roll again")),
  );
}
