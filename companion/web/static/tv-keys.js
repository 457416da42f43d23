// A keyboard or a remote control, in place of the box's dial and buttons.

import { dropFocus, h } from "./kit/dom.js";
import { say } from "./kit/words.js";

const TV = -1; // in place of a seat
const REPEAT_EVERY = 120; // milliseconds; the server drops a page that sends too much
const BY_NAME = new Map([
  ["arrowdown", "NEXT"],
  ["arrowright", "NEXT"],
  ["arrowup", "PREVIOUS"],
  ["arrowleft", "PREVIOUS"],
  ["enter", "OK"],
  [" ", "OK"],
  ["escape", "BACK"],
  ["backspace", "BACK"],
  ["goback", "BACK"],
  ["browserback", "BACK"],
  ["g", "GOLD"],
  ["s", "SILVER"],
]);
const BACK_CODES = [10009, 461]; // of Tizen and webOS, which give that key no name

/** @type {Context | null} */
let latest = null;
let sentAt = 0;

/** @param {Context} context */
function askForTheKeys({ you, send }) {
  if (you.asking !== TV) send({ do: "ask", seat: TV });
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const name = BACK_CODES.includes(event.keyCode) ? "BACK" : BY_NAME.get(event.key.toLowerCase());
  if (!latest || !name || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (name === "OK" && event.target instanceof HTMLButtonElement) return; // reached with Tab
  if (latest.you.seat !== TV) {
    if (event.key === "Enter" && !event.repeat) askForTheKeys(latest);
    return;
  }
  dropFocus(event);
  const turns = name === "NEXT" || name === "PREVIOUS";
  if (event.repeat && (!turns || event.timeStamp - sentAt < REPEAT_EVERY)) return;
  sentAt = event.timeStamp;
  latest.tell({ do: "key", name });
}

/** @param {MouseEvent} event */
function pointed(event) {
  if (event.target instanceof Element && event.target.closest("button")) dropFocus(event);
}

addEventListener("keydown", pressed);
addEventListener("mousedown", pointed);

/** Call it after each drawing. @param {Context} context */
export function followKeys(context) {
  latest = context;
}

/** Which keys stand for what, or how to get them. @param {Context} context */
export function keyLegend(context) {
  const { you } = context;
  if (you.asking === TV) {
    const press = say("Now press OK on the box, or Enter on the computer that runs it");
    return h("p.keys.asking", {}, you.waiting ? say("The box will ask after this round") : press);
  }
  if (you.seat !== TV) {
    return h(
      "p.keys",
      {},
      h("span", {}, say("This screen only watches.")),
      h("button.quiet", { onclick: () => askForTheKeys(context) }, say("Ask for the keys (Enter)")),
    );
  }
  const key = (/** @type {string} */ meaning, /** @type {string[]} */ ...caps) =>
    h("span", {}, [...caps.map((cap) => h("kbd", {}, cap)), meaning]);
  return h(
    "p.keys",
    {},
    key(say("Dial"), "↑", "↓"),
    key("OK", say("Enter")),
    key(say("Back"), "Esc"),
    key(say("Gold"), "G"),
    key(say("Silver"), "S"),
  );
}
