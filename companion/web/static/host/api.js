// The host's calls to the server, and what each of them last had to say.

import { h } from "../kit/dom.js";
import { say, translated } from "../kit/words.js";

/** @type {Map<string, { text: string, failed: boolean }>} */
const outcomes = new Map();
/** @type {Set<string>} */
const waiting = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {Context} context @param {string} section @param {string} text */
export function report(context, section, text, failed = false) {
  outcomes.set(section, { text, failed });
  context.redraw();
}

/**
 * Resolves to the response if it went well, or to null once the section has said why not.
 * Calls take turns, and one that is already waiting is a double click.
 * @param {Context} context @param {string} section @param {string} url @param {RequestInit} options
 */
export async function call(context, section, url, options = {}) {
  const which = JSON.stringify([url, options, options.body instanceof File && options.body.name]);
  if (waiting.has(which)) return null;
  waiting.add(which);
  for (const [name, { failed }] of outcomes) if (failed && options.method) outcomes.delete(name);
  report(context, section, say("Working…"));
  const answer = queue.then(() => {
    report(context, section, say("Working…"));
    return fetch(url, options).catch(() => null);
  });
  queue = answer;
  const response = await answer;
  waiting.delete(which);
  if (response?.ok) {
    report(context, section, "");
    return response;
  }
  const cause = translated((await response?.text()) ?? "The connection was lost. Try again.");
  report(context, section, say("That did not work: {cause}", { cause }), true);
  return null;
}

/**
 * Send a command, and resolve to whether the box did it. A refusal goes under `outcome(name)`.
 * @param {Context} context @param {string} name @param {object} command
 */
export async function order(context, name, command) {
  const refusal = await context.request(command);
  report(context, name, translated(refusal ?? ""), refusal !== null);
  return refusal === null;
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
  function chosen(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  }
  return h("label.field", {}, label, h("input", { type: "file", accept, onchange: chosen }));
}
