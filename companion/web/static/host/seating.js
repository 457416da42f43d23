// The host's section for who sits where.

import { h, submitted } from "../kit/dom.js";
import { badge } from "../kit/pieces.js";
import { say } from "../kit/words.js";
import { section } from "./api.js";

/** @param {Context} context @param {Seat} each */
function row({ table, you, send }, { seat, name, named }) {
  const next = (seat % table.seats.length) + 1;
  /** @param {Event} event */
  async function save(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!(await send({ do: "reseat", seat, name: input.value }))) input.value = named ? name : "";
  }
  const swap = () => send({ do: "swap", seats: [seat, next] });
  const swapLabel = say("Swap seats {a} and {b}", { a: seat, b: next });
  return h(
    "form.seat-row",
    { onsubmit: submitted(() => {}) },
    badge(seat),
    h("input", {
      ...{ value: named ? name : "", placeholder: name, maxlength: 60, list: "roster" },
      ...{ "aria-label": say("Name for seat {n}", { n: seat }), onchange: save },
    }),
    !table.view &&
      h(
        "button.quiet",
        { type: "button", onclick: swap, "aria-label": swapLabel, title: swapLabel },
        "⇅",
      ),
    you.signed_in.includes(seat) &&
      h(
        "button.quiet.small",
        { type: "button", onclick: () => send({ do: "unseat", seat }) },
        say("Sign phone out"),
      ),
  );
}

/** @param {Context} context */
export function seating(context) {
  const { table, you } = context;
  return section(
    "seats",
    say("Names and seats"),
    h(
      "p",
      {},
      table.view
        ? say("Earlier games keep their names.")
        : say("Each name is saved as you leave its field."),
    ),
    table.seats.map((each) => row(context, each)),
    h(
      "datalist",
      { id: "roster" },
      you.roster.map((name) => h("option", { value: name })),
    ),
  );
}
