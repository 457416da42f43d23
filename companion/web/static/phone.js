// A player's phone: take a seat, give a name, and then see secrets and take turns.

import { asking, noteARefusal } from "./asking.js";
import { h, submitted } from "./kit/dom.js";
import { badge, balloon, scoreboard, seatColour } from "./kit/pieces.js";
import { say } from "./kit/words.js";
import { start } from "./page.js";

/** @type {"name" | "seats" | "skipped" | null} */
let wish = null;

/** @param {Context} context @param {typeof wish} next */
function go(context, next) {
  wish = next;
  context.redraw();
}

/** @param {Context} context */
function seats(context) {
  /** @param {Seat} seat */
  function button({ seat, name, named, phone, playing }) {
    async function ask() {
      const midGame = playing && context.table.view && seat !== context.you.seat;
      if (
        midGame &&
        !confirm(say("Are you {name}? This phone would show their secrets.", { name }))
      )
        return;
      if (await context.send({ do: "ask", seat }))
        go(context, named && playing && context.table.view ? null : "name");
    }
    return h(
      "button.seat",
      { onclick: ask },
      badge(seat),
      h("bdi.name", {}, named || playing ? name : say("Seat {n}", { n: seat })),
      phone && h("small", {}, say("has a phone")),
    );
  }
  return h(
    "section",
    { key: "seats" },
    h("h2", {}, say("Which seat is yours?")),
    h("p", {}, say("Tap the number that is on your button.")),
    h("div.seats", {}, context.table.seats.map(button)),
    wish === "seats" && h("button.quiet", { onclick: () => go(context, "skipped") }, say("Cancel")),
  );
}

/** @param {Context} context @param {Seat} own */
function nameForm(context, own) {
  const save = submitted(async ({ name }) => {
    const same = own.named && name === own.name;
    if (same || (await context.send({ do: "name", name }))) go(context, null);
  });
  return h(
    "form.centre",
    { key: "name", onsubmit: save },
    h("label.title", { for: "name" }, say("What is your name?")),
    h("input", {
      ...{ id: "name", name: "name", value: own.named ? own.name : "", maxlength: 60 },
      ...{ required: true, autocomplete: "given-name", enterkeyhint: "done" },
    }),
    h("button", {}, say("That's me")),
    h("button.quiet", { type: "button", onclick: () => go(context, "skipped") }, say("Not now")),
  );
}

/** @param {Context} context @param {Seat} own */
function waiting({ table }, own) {
  let text = own.playing
    ? say("You are in. OK on the box begins.")
    : say("Choose a game on the box");
  if (table.screen === "join" && !own.playing) text = say("Press your button to join");
  return h("section.centre", { key: "waiting" }, balloon(seatColour(own.seat)), h("h2", {}, text));
}

/** @param {Context} context @param {Seat} own */
function play(context, own) {
  const { table, you, game } = context;
  if (!table.view) return waiting(context, own);
  if (!you.player) {
    return [
      h("p", {}, game.latecomer?.(context) ?? say("You can join the next game.")),
      scoreboard(context),
    ];
  }
  return (game.phone ?? scoreboard)(context);
}

/** @param {Context} context @param {Seat} own */
function footer(context, own) {
  return h(
    "footer",
    {},
    h("button.quiet", { onclick: () => go(context, "name") }, say("Change name")),
    h("button.quiet", { onclick: () => go(context, "seats") }, say("Change seat")),
    h(
      "button.quiet",
      {
        onclick: () =>
          confirm(say("Give up seat {n}?", { n: own.seat })) && context.send({ do: "leave" }),
      },
      say("Sign out"),
    ),
  );
}

/** While sand runs there is nothing to stare at, but for one's own secret. @param {Context} context */
function whileSandRuns(context) {
  const { you, game, secrets } = context;
  const needed = game.phone && (Object.keys(secrets).length || you.can.length);
  return h(
    "main.dark",
    {},
    h("h1", { class: needed && "unseen" }, say("Eyes on the table")),
    needed ? game.phone?.(context) : null,
  );
}

/** @param {Context} context */
function draw(context) {
  const { table, you } = context;
  const own = table.seats.find((each) => each.seat === you.seat);
  if (own && table.sand_runs) return whileSandRuns(context);
  /** @param {Child} heading @param {Child} body @param {Child} foot */
  const page = (heading, body, foot) => [
    h("header", {}, h("h1", {}, heading)),
    h("main", {}, body),
    foot,
  ];
  if (you.asking !== null) return page("Balloon Companion", asking(context), null);
  if (!own || wish === "seats") {
    const links = [
      h("a", { href: "/tv" }, say("Just watch")),
      h("a", { href: "/host" }, say("I am the host")),
    ];
    return page("Balloon Companion", seats(context), h("footer", {}, links));
  }
  const heading = h("span.player", {}, badge(own.seat), h("bdi.name", {}, own.name));
  if (wish === "name" || (!own.named && wish !== "skipped")) {
    return page(heading, nameForm(context, own), null);
  }
  return page(heading, play(context, own), footer(context, own));
}

start("phone", draw, { drawn: noteARefusal });
