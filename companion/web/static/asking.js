// Waiting for a press on the box to let this browser in.

import { h } from "./kit/dom.js";
import { badge } from "./kit/pieces.js";
import { say } from "./kit/words.js";
import { note } from "./page.js";

/** @type {number | null} */
let askedFor = null;

/** @type {number | null} */
let granted = null;

/** Say when a request or a grant has ended. Call it after each drawing. @param {Context} context */
export function noteARefusal({ you }) {
  if (askedFor !== null && you.asking === null && you.seat !== askedFor) {
    note(say("The request has ended. Ask again."));
  }
  if (granted !== null && you.seat === null) {
    note(you.name === null ? say("You are signed out.") : say("Somebody else has your seat now."));
  }
  [askedFor, granted] = [you.asking, you.seat];
}

/** @param {Context} context */
export function asking({ table, you, send }) {
  const seat = you.asking ?? 0;
  function cancel() {
    askedFor = null;
    send({ do: "leave", host: !seat });
  }
  let press = say("Now press OK on the box");
  if (table.phone_buttons) press = say("Now press OK on the TV or the box");
  else if (seat) press = say("Now press the button of seat {n}", { n: seat });
  return h(
    "section.centre",
    { key: "asking" },
    seat ? h("div.large", {}, badge(seat)) : null,
    h(
      "h2",
      { "aria-live": "polite" },
      you.waiting ? say("The box will ask after this round") : press,
    ),
    seat && !you.waiting && !table.phone_buttons
      ? h("p", {}, say("If the seat has no button, press OK on the box."))
      : null,
    h("button.quiet", { onclick: cancel }, say("Cancel")),
  );
}
