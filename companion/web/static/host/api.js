// The host's calls to the server, and what each of them last had to say.

import { h } from "../kit/dom.js";
import { say, translated } from "../kit/words.js";

/** @type {Map<string, { text: string, failed: boolean, running: boolean }>} */
const outcomes = new Map();

/** @param {Context} context @param {string} section @param {string} text */
export function report(context, section, text, failed = false, running = false) {
  outcomes.set(section, { text, failed, running });
  context.redraw();
}

/**
 * Resolves to the response if it went well, or to null once the section has said why not.
 * @param {Context} context @param {string} section @param {string} url @param {RequestInit} options
 */
export async function call(context, section, url, options = {}) {
  if (outcomes.get(section)?.running) return null;
  report(context, section, say("Working…"), false, true);
  const response = await fetch(url, options).catch(() => null);
  if (response?.ok) {
    report(context, section, "");
    return response;
  }
  const cause = translated((await response?.text()) ?? "The connection was lost. Try again.");
  report(context, section, say("That did not work: {cause}", { cause }), true);
  return null;
}

/** @param {string} section */
export function outcome(section) {
  const { text = "", failed = false } = outcomes.get(section) ?? {};
  return h("p.outcome", { role: "status", class: failed && "failed" }, text);
}

/** @param {string} id @param {string} heading @param {Child[]} children */
export function section(id, heading, ...children) {
  return h("section.card", { id, key: id }, h("h2", {}, heading), children);
}

/** @param {string} label @param {string} accept @param {(file: File) => unknown} take */
export function filePicker(label, accept, take) {
  /** @param {Event} event */
  async function chosen(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.[0]) await take(input.files[0]);
    input.value = "";
  }
  return h("label.field", {}, label, h("input", { type: "file", accept, onchange: chosen }));
}
