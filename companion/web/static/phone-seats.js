// A phone's way to a seat: which one it is, and who holds the phone.

import { h, submitted } from "./kit/dom.js";
import { nameTag } from "./kit/names.js";
import { badge } from "./kit/pieces.js";
import { say } from "./kit/words.js";

/** The seat that was tapped, while the phone is asked whether it is that seat's person.
 * @type {number | null} */
let tapped = null;

/** What has been typed, which must outlast a flip that takes the form away. @type {string | null} */
let draft = null;

export function dropTheDraft() {
  draft = null;
}

/** @param {string} value */
export function nameField(value) {
  /** @param {Event} event */
  function oninput({ target }) {
    draft = /** @type {HTMLInputElement} */ (target).value;
  }
  return h("input", {
    ...{ id: "name", name: "name", value: draft ?? value, maxlength: 60, oninput },
    ...{ required: true, autocomplete: "given-name", enterkeyhint: "done" },
  });
}

/** @param {Context} context @param {number | null} seat */
function tap(context, seat) {
  tapped = seat;
  dropTheDraft();
  context.redraw();
}

/** @param {Context} context @param {Seat} seat @param {(command: object) => unknown} ask */
function whoAreYou(context, { seat, name }, ask) {
  return h(
    "form.centre",
    { key: "who", onsubmit: submitted((typed) => ask({ seat, name: typed.name?.trim() || " " })) },
    h("h2", {}, say("Who takes seat {n}?", { n: seat })),
    h(
      "button",
      { type: "button", onclick: () => ask({ seat, name }) },
      say("I am {name}", { name }),
    ),
    h("label", { for: "name" }, say("Somebody else? Type your name.")),
    nameField(""),
    h("button.quiet", {}, say("Take this seat")),
    h("button.quiet", { type: "button", onclick: () => tap(context, null) }, say("Cancel")),
  );
}

/** The secret of the QR code that this phone has scanned, if any. */
function secret() {
  return location.hash.slice(1);
}

/** Where phones are the buttons, a guest need only give a name.
 * @param {Context} context @param {() => void} asked @param {() => void} chooseASeat */
export function welcome({ send }, asked, chooseASeat) {
  const join = submitted(async ({ name = "" }) => {
    if (await send({ do: "ask", name: name.trim() || " ", secret: secret() })) asked();
  });
  return h(
    "form.centre",
    { key: "welcome", onsubmit: join },
    h("label.title", { for: "name" }, say("What is your name?")),
    nameField(""),
    h("button", {}, say("Join")),
    h("button.quiet", { type: "button", onclick: chooseASeat }, say("Choose my seat")),
  );
}

/** @param {Context} context @param {() => void} asked @param {Child} cancel */
export function seats(context, asked, cancel) {
  const { table, you } = context;
  /** @param {object} fields */
  async function ask(fields) {
    if (!(await context.send({ do: "ask", secret: secret(), ...fields }))) return;
    tapped = null;
    asked();
  }
  /** @param {Seat} seat */
  function choose({ seat, name, named, phone, playing }) {
    const midGame = playing && table.view && !table.view.over;
    if (you.name !== null) {
      const question = you.seat
        ? say("Trade seats with {name}?", { name })
        : say("Take the seat of {name}?", { name });
      const free = seat === you.seat || midGame || !(named || phone);
      if (free || confirm(question)) ask({ seat });
    } else if (midGame) {
      if (confirm(say("Are you {name}? This phone would show their secrets.", { name })))
        ask({ seat });
    } else if (named) tap(context, seat);
    else ask({ seat, name: "" });
  }
  /** @param {Seat} each */
  function button(each) {
    const { seat, name, named, phone, playing } = each;
    return h(
      "button.seat",
      { onclick: () => choose(each) },
      badge(seat),
      named || playing ? nameTag(table, name) : h("bdi.name", {}, say("Seat {n}", { n: seat })),
      phone && h("small", {}, say("has a phone")),
    );
  }
  const chosen = table.places.find((each) => each.seat === tapped && each.named);
  if (chosen && you.name === null) return whoAreYou(context, chosen, ask);
  return h(
    "section",
    { key: "seats" },
    h("h2", {}, say("Which seat is yours?")),
    !table.phone_buttons && h("p", {}, say("Tap the number that is on your button.")),
    h("div.seats", {}, table.places.map(button)),
    cancel,
  );
}
