// It's a Balloon!? on a player's phone.

import { h, say } from "/static/kit.js";
import { ending, points, scores } from "./scores.js";

/** @param {BalloonContext} context @param {string[]} words */
function hand({ secrets, you, act }, words) {
  /** @param {string} word @param {number} at */
  function choice(word, at) {
    const [name, picked] = [`pick ${at}`, secrets.picked === at];
    return h(
      "button.choice",
      { "aria-pressed": `${picked}`, disabled: !you.can.includes(name), onclick: () => act(name) },
      h("span", {}, picked && "✓ ", word),
      h("small", {}, points(secrets.values?.[at] ?? 1)),
    );
  }
  let advice =
    secrets.picked === undefined
      ? say("Pick one, and let nobody see.")
      : say("OK on the box flips the hourglass.");
  if (!you.can.length) advice = say("Somebody is using the box.");
  return h(
    "section",
    { key: "hand" },
    h("h2", {}, say("You explain")),
    h("p", {}, advice),
    words.map(choice),
  );
}

/** @param {BalloonContext} context */
export function phone(context) {
  const { view, secrets, you } = context;
  if (secrets.words) return hand(context, secrets.words);
  if (secrets.word) {
    return h(
      "section.centre",
      { key: "word" },
      h("p", {}, say("Your word")),
      h("h2.word", {}, secrets.word),
    );
  }
  let heading =
    view.explainer === you.player
      ? say("You explain")
      : say("{name} explains", { name: view.explainer ?? "" });
  if (context.table.screen === "paused") heading = say("Paused");
  if (view.revealed) heading = say("The word was {word}.", { word: view.revealed.word });
  return h(
    "section",
    { key: "scores" },
    h("h2", {}, view.over ? ending(view) : heading),
    h("p", {}, say("Round {n} of {of}", { n: view.round, of: view.rounds })),
    scores(context),
  );
}

/** @param {BalloonContext} context */
export function latecomer({ view }) {
  return view.over
    ? say("You can join the next game.")
    : say("To join, press your button between rounds, and then OK.");
}
