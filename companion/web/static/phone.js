// A player's phone: take a seat, give a name, and then see secrets and take turns.

import { asking, noteARefusal } from "./asking.js";
import { h, submitted } from "./kit/dom.js";
import { badge, balloon, scoreboard, seatColour } from "./kit/pieces.js";
import { listed, say } from "./kit/words.js";
import { start } from "./page.js";
import { nameField, seats } from "./phone-seats.js";

/** @type {"name" | "seats" | "skipped" | null} */
let wish = null;

/** @param {Context} context @param {typeof wish} next */
function go(context, next) {
  wish = next;
  context.redraw();
}

/** @param {Context} context */
function nameForm(context) {
  const own = context.you.name ?? "";
  const save = submitted(async ({ name }) => {
    if (name === own || (await context.send({ do: "name", name }))) go(context, null);
  });
  return h(
    "form.centre",
    { key: "name", onsubmit: save },
    h(
      "label.title",
      { for: "name" },
      own ? say("How is your name spelled?") : say("What is your name?"),
    ),
    nameField(own),
    own && h("p", {}, say("If somebody else takes this phone, sign out instead.")),
    h("button", {}, say("That's me")),
    h("button.quiet", { type: "button", onclick: () => go(context, "skipped") }, say("Not now")),
  );
}

/** @param {Context} context */
function earlierGames({ table, you, send }) {
  const words = { old: listed(you.former_names), name: you.name ?? "" };
  const hadNone = table.seats.some((each) => !each.named && each.name === words.old);
  const question = hadNone
    ? say("Put {name} in place of {old} in this result?", words)
    : say("Change {old} to {name} in all earlier games too?", words);
  /** @param {boolean} correct */
  const answer = (correct) => ({ onclick: () => send({ do: "earlier", correct }) });
  return (
    you.former_names.length > 0 &&
    h(
      "section.card",
      { key: "earlier" },
      h("p", {}, question),
      h("button.quiet", answer(false), say("No")), // first, for a second Enter to land on
      h("button", answer(true), say("Yes, correct it")),
      h("p", { role: "status" }, you.note),
    )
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

/** @param {Context} context */
function footer(context) {
  const { seat, name } = context.you;
  const leave = () => confirm(say("Sign this phone out?")) && context.send({ do: "leave" });
  const naming = name ? say("Correct my name") : say("Give a name");
  return h(
    "footer",
    {},
    seat && [
      h("button.quiet", { onclick: () => go(context, "name") }, naming),
      h("button.quiet", { onclick: () => go(context, "seats") }, say("Change seat")),
    ],
    h("button.quiet", { onclick: leave }, say("Sign out")),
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
  const own = table.places.find((each) => each.seat === you.seat);
  if (own && table.sand_runs) return whileSandRuns(context);
  /** @param {Child} heading @param {Child} body @param {Child} foot */
  const page = (heading, body, foot) => [
    h("header", {}, h("h1", {}, heading)),
    h("main", {}, body),
    foot,
  ];
  if (you.asking !== null) return page("Balloon Companion", asking(context), null);
  const heading = h(
    "span.player",
    {},
    badge(own?.seat ?? 0),
    h("bdi.name", {}, you.name || own?.name || say("No name")),
  );
  if (!own || wish === "seats") {
    const back = () => go(context, "skipped");
    const cancel = own && h("button.quiet", { onclick: back }, say("Cancel"));
    const list = seats(context, () => go(context, null), cancel);
    if (you.name !== null) return page(heading, list, !own && footer(context));
    const links = [
      h("a", { href: "/tv" }, say("Just watch")),
      h("a", { href: "/host" }, say("I am the host")),
    ];
    return page("Balloon Companion", list, h("footer", {}, links));
  }
  if (wish === "name" || (!you.name && wish !== "skipped")) {
    return page(heading, nameForm(context), null);
  }
  return page(heading, [earlierGames(context), play(context, own)], footer(context));
}

start("phone", draw, { drawn: noteARefusal });
