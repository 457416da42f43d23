// Names that begin alike keep the place where they differ, however short they are cut.

import { h } from "./dom.js";

const ALIKE_FROM = 5; // letters in common
const NEVER_CUT = 6;

/** How many first letters the name shares with the one that is most like it.
 * @param {string} name @param {string[]} others */
function shared(name, others) {
  const own = [...name.toLowerCase()];
  const counts = others
    .filter((other) => other !== name)
    .map((other) => [...other.toLowerCase()])
    .map((other) => [...own, null].findIndex((letter, at) => letter !== other[at]));
  return Math.max(0, ...counts);
}

/** The name in two parts, of which the second begins just before it differs from the others.
 * @param {string} name @param {number} alike @returns {[string, string]} */
function split(name, alike) {
  const letters = [...name];
  const at = Math.min(alike - 1, letters.length - 3);
  return [letters.slice(0, at).join(""), letters.slice(at).join("")];
}

/** A name that the page may cut short. @param {Table} table @param {string} name */
export function nameTag({ seats, places, scores }, name) {
  const others = [...[...seats, ...places].map((each) => each.name), ...Object.keys(scores ?? {})];
  const isUnnamed = [...seats, ...places].some((each) => each.name === name && !each.named);
  const alike = isUnnamed || name.length <= NEVER_CUT ? 0 : shared(name, others);
  if (alike < ALIKE_FROM) return h("bdi.name", {}, name);
  const [head, tail] = split(name, alike);
  return h("bdi.name.alike", {}, h("span.name", {}, head), h("span.name", {}, tail));
}

/** For a place that cannot cut it itself. @param {string} name @param {string[]} others @param {number} most */
export function cutName(name, others, most) {
  const cut = (/** @type {string} */ text) =>
    [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
  const alike = shared(name, others);
  if (cut(name) === name || alike < most - 2) return cut(name);
  return cut(`${[...name].slice(0, 3).join("")}…${split(name, alike)[1]}`);
}
