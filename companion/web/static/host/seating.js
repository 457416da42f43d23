// The host's section for who sits where.

import { h, submitted } from "../kit/dom.js";
import { badge } from "../kit/pieces.js";
import { caseless, say } from "../kit/words.js";
import { dismissing, order, outcome, report, section } from "./api.js";

/** A name that was typed and could mean two things. `was` is whose seat it was then.
 * @type {{ seat: number, was: string, name: string } | null} */
let question = null;

/** @param {Table} table @param {Seat} each */
function isFixed(table, { playing }) {
  return Boolean(playing && table.view && !table.view.over);
}

/** @param {Table} table @param {number} seat @param {string} name */
function holderOf(table, seat, name) {
  return table.places.find((each) => each.seat !== seat && caseless(each.name) === caseless(name));
}

/** @param {Context} context @param {Seat} each @param {string} name */
function choices(context, each, name) {
  const [{ seat }, holder] = [each, holderOf(context.table, each.seat, name)];
  /** @param {string} label @param {object | null} command */
  function answer(label, command) {
    function onclick() {
      question = null;
      context.redraw();
      if (command) order(context, `seat ${seat}`, command);
    }
    return h(command ? "button.small" : "button.quiet.small", { type: "button", onclick }, label);
  }
  const words = { name, other: each.name, n: holder?.seat ?? seat };
  return h(
    "div.question",
    { role: "alert" },
    h("p", {}, holder ? say("{name} has seat {n}.", words) : say("Seat {n} has a phone.", words)),
    holder
      ? answer(say("Swap {name} and {other}", words), { do: "swap", seats: [holder.seat, seat] })
      : [
          answer(say("Its owner is called {name}", words), { do: "correct", seat, name }),
          answer(say("{name} is somebody else", words), { do: "reseat", seat, name }),
        ],
    answer(say("Cancel"), null),
  );
}

/** @param {Context} context @param {Seat} each */
function row(context, each) {
  const [{ table, you }, { seat, name, named }] = [context, each];
  const [fixed, hasPhone] = [isFixed(table, each), you.signed_in.includes(seat)];
  const next = table.places[seat % table.places.length] ?? each;
  /** @param {object} command */
  const send = (command) => order(context, `seat ${seat}`, command);
  /** @param {Event} event */
  async function save(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const typed = input.value.trim().replace(/\s+/g, " ");
    const holder = holderOf(table, seat, typed);
    const unclear = !fixed && typed && (holder ? !isFixed(table, holder) : hasPhone);
    question = unclear ? { seat, was: name, name: typed } : null;
    context.redraw();
    if (unclear || !(await send({ do: fixed ? "correct" : "reseat", seat, name: typed }))) {
      input.value = named ? name : "";
    } else if (fixed) {
      report(context, `seat ${seat}`, say("{old} is now {new}.", { old: name, new: typed }), {
        applies: (later) => later.table.places.some((now) => now.playing && now.name === typed),
      });
    }
  }
  const label = fixed
    ? say("Correct the name at seat {n}", { n: seat })
    : say("Name for seat {n}", { n: seat });
  const swap = () => send({ do: "swap", seats: [seat, next.seat] });
  const swapLabel = say("Swap seats {a} and {b}", { a: seat, b: next.seat });
  return h(
    "form.seat-row",
    { onsubmit: submitted(() => {}), oninput: dismissing(context, `seat ${seat}`) },
    badge(seat),
    h("input", {
      ...{ value: named ? name : "", placeholder: name, maxlength: 60, list: "roster" },
      ...{ "aria-label": label, onchange: save },
    }),
    !(fixed || isFixed(table, next)) &&
      h(
        "button.quiet",
        { type: "button", onclick: swap, "aria-label": swapLabel, title: swapLabel },
        "⇅",
      ),
    hasPhone &&
      h(
        "button.quiet.small",
        { type: "button", onclick: () => send({ do: "unseat", seat }) },
        say("Sign phone out"),
      ),
    question?.seat === seat &&
      question.was === name &&
      !fixed &&
      choices(context, each, question.name),
    outcome(`seat ${seat}`),
  );
}

/** @param {Table} table */
function advice({ view }) {
  if (!view)
    return say("A name gives the seat to that person. It is saved as you leave its field.");
  return view.over
    ? say("These are the seats for the next game. The result stays as it is.")
    : say("Here you can correct a player's name. Earlier games keep theirs.");
}

/** @param {Context} context */
export function seating(context) {
  const { table, you } = context;
  return section(
    "seats",
    say("Names and seats"),
    h("p", {}, advice(table)),
    table.places.map((each) => row(context, each)),
    h(
      "datalist",
      { id: "roster" },
      you.roster.map((name) => h("option", { value: name })),
    ),
  );
}
