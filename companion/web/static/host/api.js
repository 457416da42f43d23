// The host's calls and commands, and what each had to say for as long as that applies.

import { h } from "../kit/dom.js";
import { say, translated } from "../kit/words.js";

/**
 * An outcome goes when the host does something else, and when its `applies` turns false. That may
 * be false at first, as the answer to a call can come before the view that shows its effect.
 * @typedef {{ failed?: boolean, answers?: Child, applies?: (context: Context) => unknown }} Terms
 * @typedef {Terms & { text: string, working?: boolean, applied?: boolean }} Outcome
 */

export const MULTIPLE_CHOICES = 300;

/** @type {Map<string, Outcome>} */
const outcomes = new Map();
/** @type {Set<string>} */
const waiting = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let audience = "";

/** Put a text under `outcome(name)`, or with an empty one take it away.
 * @param {Context} context @param {string} name @param {string} text @param {Terms} terms */
export function report(context, name, text, terms = {}) {
  outcomes.set(name, { text, ...terms });
  context.redraw();
}

/** Call it before each drawing. @param {Context} context */
export function dropStaleOutcomes(context) {
  const now = `${context.you.seat} ${context.table.language}`;
  if (now !== audience) dropFinishedOutcomes();
  audience = now;
  for (const [name, each] of outcomes) {
    if (each.applies?.(context)) each.applied = true;
    else if (each.applied) outcomes.delete(name);
  }
}

function dropFinishedOutcomes() {
  for (const [name, { working }] of outcomes) if (!working) outcomes.delete(name);
}

/** For a refusal, which applies until the box stands otherwise than when it was first drawn. */
function untilTheBoxMovesOn() {
  let then = "";
  return (/** @type {Context} */ { you, table }) => {
    const busy = you.history_mark === null;
    const now = JSON.stringify([{ ...you, history_mark: busy }, table.seats.map((s) => s.name)]);
    if (!then) then = now;
    return now === then;
  };
}

/** The server does one job at a time, and keeps few waiting.
 * @template T @param {() => Promise<T>} job */
export function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** @param {Response | null} response null if none came */
export async function failureOf(response) {
  const said = await response?.text().catch(() => "");
  const cause = translated(said || "The connection was lost. Try again.");
  return say("That did not work: {cause}", { cause });
}

/**
 * Resolves to the response if it went well or asks back, or to null once `outcome(name)` says why not.
 * A call that is already waiting is a double click.
 * @param {Context} context @param {string} name @param {string} url @param {RequestInit} options
 */
export async function call(context, name, url, options = {}) {
  const which = JSON.stringify([url, options, options.body instanceof File && options.body.name]);
  if (waiting.has(which)) return null;
  waiting.add(which);
  function working() {
    outcomes.set(name, { text: say("Working…"), working: true });
    context.redraw();
  }
  dropFinishedOutcomes();
  working();
  const response = await inTurn(() => {
    working(); // the call before may have reported under the same name
    return fetch(url, options).catch(() => null);
  });
  waiting.delete(which);
  if (response?.ok || response?.status === MULTIPLE_CHOICES) {
    report(context, name, "");
    return response;
  }
  report(context, name, await failureOf(response), { failed: true });
  return null;
}

/**
 * Send a command, and resolve to whether the box did it. A refusal goes under `outcome(name)`.
 * @param {Context} context @param {string} name @param {object} command
 */
export async function order(context, name, command) {
  const refusal = await context.request(command);
  dropFinishedOutcomes();
  if (refusal === null) context.redraw();
  else report(context, name, translated(refusal), { failed: true, applies: untilTheBoxMovesOn() });
  return refusal === null;
}

/** A form's `oninput`: what was said of its old entries does not hold for the new.
 * @param {Context} context @param {string} name */
export function dismissing(context, name) {
  return () => {
    if (!outcomes.get(name)?.working && outcomes.delete(name)) context.redraw();
  };
}

/** @param {string} name */
export function hasOutcome(name) {
  return Boolean(outcomes.get(name)?.text);
}

/** @param {string} name */
export function outcome(name) {
  const { text = "", failed = false } = outcomes.get(name) ?? {};
  return h("p.outcome", { role: "status", class: failed && "failed" }, text);
}

/** The buttons that answer the question under `outcome(name)`. @param {string} name */
export function answers(name) {
  return outcomes.get(name)?.answers;
}

/** @param {string} id @param {string} heading @param {Child[]} children */
export function section(id, heading, ...children) {
  return h("section.card", { id, key: id }, h("h2", {}, heading), children);
}

/** It names no suffixes, as an iPhone greys out those that it does not know. The server checks.
 * @param {string} label @param {(file: File) => unknown} take */
export function filePicker(label, take) {
  /** @param {Event} event */
  function chosen(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  }
  return h("label.field", {}, label, h("input", { type: "file", onchange: chosen }));
}
