// The host's section for the settings that the dial can change.

import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { order, outcome, section } from "./api.js";

/** @param {Context} context */
export function settings(context) {
  const { table, you, view } = context;
  /** @param {Setting} setting */
  function field({ key, label, value, names, fixed }) {
    /** @param {Event} event */
    function choose(event) {
      const chosen = /** @type {HTMLSelectElement} */ (event.target).value;
      order(context, key, { do: "set", key, value: JSON.parse(chosen) });
    }
    const options = names.map(([each, name]) => h("option", { value: JSON.stringify(each) }, name));
    const props = { id: key, value: JSON.stringify(value), disabled: fixed, onchange: choose };
    return h(
      "div.setting",
      { key },
      h("label", { for: key }, label),
      h("select", props, options),
      outcome(key),
    );
  }
  const reset = () =>
    confirm(say("Reset the settings?")) && order(context, "reset", { do: "reset" });
  return section(
    "settings",
    say("Settings"),
    you.settings.map(field),
    table.view &&
      !view.over &&
      h("p", {}, say("A game that is under way has its own options, in its menu on the box.")),
    h("button.quiet", { onclick: reset }, say("Reset")),
    outcome("reset"),
  );
}
