// The host's form for an earlier round.

import { h, note, say } from "/static/kit.js";
import { markerName, points } from "./scores.js";

let chosen = 0; // the round's number; none stands for the latest
let saved = "";

/** @param {string} label @param {Props} props @param {[string, string][]} options */
function select(label, props, options) {
  const choices = options.map(([value, text]) =>
    h("option", { value, selected: value === props.start }, text),
  );
  return h("label.field", {}, label, h("select", { ...props, start: null }, choices));
}

/** @param {BalloonContext} context @param {number} n @param {BalloonRound} round */
function form({ you, view, send, redraw }, n, round) {
  const markers = /** @type {Marker[]} */ (Object.keys(round.holders));
  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const holders = Object.fromEntries(
      markers.map((marker) => [marker, fields.get(marker) || null]),
    );
    if (holders.gold && holders.gold === holders.silver) {
      saved = "";
      return note(say("One player cannot hold both markers."));
    }
    const move = {
      move: "fix",
      round: n,
      value: Number(fields.get("value")),
      correct: fields.getAll("right"),
      holders,
    };
    saved = (await send({ do: "amend", move, stamp: you.stamp }))
      ? say("Round {n} is saved.", { n })
      : "";
    redraw();
  }
  /** @type {[string, string][]} */
  const people = round.guessers.map((name) => [name, name]);
  const free = view.phase === "ready" || view.over;
  return h(
    "form",
    { key: JSON.stringify([n, round]), onsubmit: save },
    h(
      "fieldset",
      {},
      h("legend", {}, say("Who was right?")),
      round.guessers.map((name) =>
        h(
          "label",
          {},
          h("input", {
            type: "checkbox",
            name: "right",
            value: name,
            checked: round.correct.includes(name),
          }),
          name,
        ),
      ),
    ),
    markers.map((marker) =>
      select(markerName(marker), { name: marker, start: round.holders[marker] ?? "" }, [
        ["", say("Nobody")],
        ...people,
      ]),
    ),
    select(say("The word's value"), { name: "value", start: `${round.value}` }, [
      ["1", points(1)],
      ["2", points(2)],
    ]),
    h(
      "button",
      { disabled: !free },
      free ? say("Fix this round") : say("Wait for the round's score"),
    ),
  );
}

/** @param {BalloonContext} context */
export function host(context) {
  const scored = context.view.played.flatMap((round, at) =>
    round.value ? [{ n: at + 1, round }] : [],
  );
  const shown = scored.find(({ n }) => n === chosen) ?? scored.at(-1);
  if (!shown) return h("p", {}, say("Once a round is scored, you can fix it here."));
  /** @param {Event} event */
  function choose(event) {
    [chosen, saved] = [Number(/** @type {HTMLSelectElement} */ (event.target).value), ""];
    context.redraw();
  }
  const rounds = scored.map(
    ({ n, round }) => /** @type {[string, string]} */ ([`${n}`, `${n}. ${round.explainer}`]),
  );
  return [
    select(say("Fix a round"), { value: `${shown.n}`, onchange: choose }, rounds),
    form(context, shown.n, shown.round),
    h("p.outcome", { role: "status" }, saved),
  ];
}
