// The race on a player's phone: their card, the die, and a look at each flight before it is made.

import { die, h, say, verdict } from "/static/kit.js";
import { board } from "./board.js";
import { latestStory, nameOf, pictureOf, storyOf } from "./story.js";
import { cards, news } from "./tv.js";

let looking = { stamp: "", balloon: -1 };

/** @param {RaceContext} context @param {string[]} card */
function ownCard({ view }, card) {
  /** @param {string} name */
  function item(name) {
    const [at, position = 0, goal] = [
      view.balloons.indexOf(name),
      view.positions[name],
      view.track.length + 1,
    ];
    return h(
      "li",
      {},
      pictureOf(view, at),
      h("span", {}, h("b", {}, nameOf(view, at)), position === goal ? "✓" : `${position}/${goal}`),
    );
  }
  return h(
    "details.secret",
    { open: true },
    h("summary", {}, say("Your secret card")),
    h("ul", {}, card.map(item)),
  );
}

/** @param {RaceContext} context @param {Flight | undefined} preview */
function choices({ view, you, act, send, redraw }, preview) {
  /** @param {Flight} flight */
  function choice({ balloon }) {
    function look() {
      looking = { stamp: you.stamp, balloon };
      const name = `look ${balloon}`;
      if (you.can.includes(name)) send({ do: "act", name, stamp: you.stamp });
      redraw();
    }
    const props = {
      "aria-pressed": `${balloon === preview?.balloon}`,
      onclick: look,
    };
    return h(
      "button.quiet",
      props,
      pictureOf(view, balloon),
      h("small", {}, nameOf(view, balloon)),
    );
  }
  const label = preview
    ? say("Fly {name}", { name: nameOf(view, preview.balloon) })
    : say("Tap a balloon");
  return [
    h("div.flyers", {}, view.choices.map(choice)),
    h("p.story", { "aria-live": "polite" }, preview && storyOf(view, preview)),
    h(
      "button.go",
      { key: "fly", disabled: !preview, onclick: () => act(`fly ${preview?.balloon}`) },
      label,
    ),
  ];
}

/** @param {RaceContext} context @param {Flight | undefined} preview */
function controls(context, preview) {
  const { you, view, table, act } = context;
  if (you.can.includes("roll"))
    return h("button.go", { key: "roll", onclick: () => act("roll") }, say("Roll"));
  if (you.can.includes("roll 1")) {
    const faces = [1, 2, 3, 4, 5, 6].map((n) =>
      h("button.quiet", { onclick: () => act(`roll ${n}`) }, die(n)),
    );
    return [h("p", {}, say("Roll your die, and tap what it shows.")), h("div.faces", {}, faces)];
  }
  if (you.can.length) return choices(context, preview);
  const held =
    view.turn === you.player &&
    table.screen !== "flight" &&
    !view.computers.includes(view.turn ?? "");
  if (held) return h("p.story", {}, say("Somebody is using the box."));
  return h("p.story", {}, latestStory(context));
}

/** @param {RaceContext} context */
export function phone(context) {
  const { view, you, table, secrets } = context;
  if (view.over && table.screen !== "flight") return [h("h2", {}, verdict(view)), cards(context)];
  const { face, heading } = news(context);
  const preview = view.choices.find(
    (each) => you.stamp && looking.stamp === you.stamp && each.balloon === looking.balloon,
  );
  return [
    secrets.card && ownCard(context, secrets.card),
    h(
      "div.news",
      {},
      face ? die(face) : null,
      h("h2", { "aria-live": "polite" }, you.can.length && !face ? say("Your turn") : heading),
    ),
    h("section", {}, controls(context, preview)),
    board(view, preview, true),
  ];
}
