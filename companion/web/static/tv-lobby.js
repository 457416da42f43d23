// Before a game: the guests who have come, and those who will play.

import { h } from "./kit/dom.js";
import { balloon, headline, seatColour } from "./kit/pieces.js";
import { say } from "./kit/words.js";
import { invitation } from "./tv-invitation.js";
import { lines, mirror } from "./tv-mirror.js";

/** Balloons for nobody yet. @param {Seat[]} seats */
function emptySky(seats) {
  const balloons = seats.map(({ seat }) => h("li", {}, balloon(seatColour(seat))));
  return h("ul.sky.empty", { "aria-hidden": "true" }, balloons);
}

/** @param {Seat[]} seats @param {(seat: number) => Child} caption */
function sky(seats, caption = () => null) {
  return h(
    "ul.sky",
    { class: seats.length > 4 && "many" },
    seats.map(({ seat, name }) =>
      h("li", { key: seat }, balloon(seatColour(seat)), h("bdi", {}, name), caption(seat)),
    ),
  );
}

/** @param {Context} context @param {Page} page */
export function home(context, page) {
  const { table } = context;
  const guests = table.seats.filter((each) => each.phone);
  return h(
    "div.split.home",
    {},
    h("section.stage", {}, mirror(table, { ...page, heading: say("Choose a game") })),
    h(
      "section.stage.guests",
      {},
      h("h2.lead", {}, say("Welcome aboard")),
      guests.length ? sky(guests) : emptySky(table.seats),
    ),
    invitation(context),
  );
}

/** The page's centred rows say how to join, and its others are the names.
 * @param {Table} table @param {Page} page */
export function whoPlays(table, page) {
  const playing = table.seats.filter((each) => each.playing);
  const caption = (/** @type {number} */ n) => h("small", {}, say("Seat {n}", { n }));
  const ways = page.rows.filter((row) => row.centred);
  return [
    headline(page.heading),
    playing.length ? sky(playing, caption) : emptySky(table.seats),
    lines(table, ways),
  ];
}
