// The race on the television.

import { die, h, headline, lines, player, say, seatColour, seatOf, verdict } from "/static/kit.js";
import { board, sample } from "./board.js";
import { latestStory, nameOf, pictureOf, storyOf } from "./story.js";

/** The places, with every card. @param {RaceContext} context */
export function cards({ table, view }) {
  const placeOf = (/** @type {string} */ name) =>
    view.places.findIndex((place) => place.includes(name)) + 1;
  const far = new Map(
    Object.entries(view.progress ?? {}).map(([name, values]) => [
      name,
      values[values.length - 1] ?? 0,
    ]),
  );
  const ranked = Object.entries(view.cards ?? {}).sort(
    ([a], [b]) => (placeOf(a) || 99) - (placeOf(b) || 99) || (far.get(b) ?? 0) - (far.get(a) ?? 0),
  );
  return h(
    "ol.standings.many",
    {},
    ranked.map(([name, card]) => {
      const balloons = card.map((each) => view.balloons.indexOf(each));
      return h(
        "li",
        {},
        player(table, name),
        placeOf(name) ? h("span.star", {}, placeOf(name) === 1 ? "★" : `${placeOf(name)}.`) : null,
        h(
          "span.three",
          { role: "img", "aria-label": balloons.map((at) => nameOf(view, at)).join(", ") },
          balloons.map((at) => pictureOf(view, at)),
        ),
      );
    }),
  );
}

/** @param {RaceContext} context */
function result(context) {
  const { table, view } = context;
  const series = Object.entries(view.progress ?? {}).map(([name, values]) => ({
    name,
    values,
    colour: seatColour(seatOf(table, name)),
  }));
  const title = say("How far each card had come");
  const stage = [
    headline(verdict(view)),
    h("p.lead", {}, title),
    lines(title, say("Flight"), series),
  ];
  return h("div.split", {}, h("section.stage", {}, stage), cards(context));
}

/** What is happening, and the die that goes with it. @param {RaceContext} context */
export function news({ table, view }) {
  if (table.screen === "deal" || table.screen === "roll_off") {
    return { face: null, heading: say("The cards are being dealt"), name: "" };
  }
  const flying = table.screen === "flight" && view.last;
  const name = (flying ? flying.player : view.turn) ?? "";
  const face = flying ? flying.flight.die : view.die;
  return {
    face,
    heading: face ? say("{name} rolled {n}", { name, n: face }) : say("{name} to roll", { name }),
    name,
  };
}

/** What the special spaces of this track do. @param {RaceView} view */
function legend({ track }) {
  /** @type {[Space, string][]} */
  const rules = [
    ["sun", say("Roll again")],
    ["back", say("Flies backward from here")],
    ["lightning", say("Back to the start")],
    ["deflated", say("Waits until it is last")],
  ];
  const used = rules.filter(([space]) => track.includes(space));
  return h(
    "ul.legend",
    {},
    used.map(([space, rule]) => h("li", {}, sample(space), rule)),
  );
}

/** @param {RaceContext} context */
export function tv(context) {
  const { table, view } = context;
  if (view.over && table.screen !== "flight") return result(context);
  const { face, heading, name: active } = news(context);
  const racers = table.seats.filter((each) => each.playing);
  const pointed = view.choices.find((flight) => flight.balloon === table.pointed_at);
  const story = pointed
    ? say("If chosen: {story}", { story: storyOf(view, pointed) })
    : latestStory(context);
  return h(
    "section.race",
    {},
    h(
      "div.news",
      {},
      face ? die(face) : null,
      h("div", {}, h("h2", {}, heading), h("p.lead", {}, story)),
      legend(view),
    ),
    board(view, undefined, false, pointed),
    h(
      "ul.chips.racers",
      { class: racers.length > 4 && "many" },
      racers.map(({ name }) => {
        const place = view.places.findIndex((each) => each.includes(name)) + 1;
        return h(
          "li",
          { class: name === active && "active" },
          name === active && h("span", {}, "▶"),
          player(table, name),
          place ? h("b", {}, `${place}.`) : null,
        );
      }),
    ),
  );
}

/** @param {RaceContext} context */
export function speech({ table, view }) {
  if (view.over && table.screen !== "flight") return verdict(view);
  return view.last ? storyOf(view, view.last.flight) : "";
}
