// The QR code and the addresses by which phones find the table.

import { h } from "./kit/dom.js";
import { say } from "./kit/words.js";

const MARGIN = 3; // light modules round a code, by which a camera finds it

let chosen = "";

/** The screen on which the small code was made large. @type {string | null} */
let enlargedOn = null;

/** It leaves out "http://" and the last slash. @param {string} address */
function toType(address) {
  return address.replace(/^http:..|.$/g, "");
}

/** @param {Context} context */
function addressShown({ table, you }) {
  return you.codes[chosen] ? chosen : table.address;
}

/** Only a trusted television is given the codes that seat a guest. @param {Context} context */
function code(context) {
  const address = addressShown(context);
  const [rows, alt] = [context.you.codes[address], say("A QR code for {address}", { address })];
  if (!rows) {
    return h("img.code", { key: address, src: `/code.svg?${encodeURIComponent(address)}`, alt });
  }
  const size = rows.length + 2 * MARGIN;
  const dark = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return h(
    "svg.code",
    { viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`, role: "img", "aria-label": alt },
    h("path", { d: dark.join("") }),
  );
}

/** @param {Context} context */
function otherAddresses(context) {
  /** @param {string} address */
  function offer(address) {
    function choose() {
      chosen = address;
      context.redraw();
    }
    if (!context.you.codes[address]) return h("li", {}, toType(address));
    return h("li", {}, h("button.quiet", { onclick: choose }, toType(address)));
  }
  const others = context.table.addresses.filter((each) => each !== addressShown(context));
  return (
    others.length > 0 &&
    h(
      "div.others",
      {},
      h("p", {}, say("If it does not open, try:")),
      h("ul", {}, others.map(offer)),
    )
  );
}

/** @param {Context} context */
export function invitation(context) {
  if (!context.table.address) {
    return h("aside.invitation", {}, h("p", {}, say("Phones need a network to join.")));
  }
  return h(
    "aside.invitation",
    {},
    code(context),
    h("p", {}, say("Scan to take a seat")),
    h("p.address", {}, toType(addressShown(context))),
    otherAddresses(context),
  );
}

/** It stays large until the box goes on to another screen. @param {Table} table */
export function isEnlarged({ screen }) {
  if (screen !== enlargedOn) enlargedOn = null;
  return enlargedOn !== null;
}

/** For those who come during a game. @param {Context} context */
export function smallCode(context) {
  const { table, redraw } = context;
  function toggle() {
    enlargedOn = isEnlarged(table) ? null : table.screen;
    redraw();
  }
  return (
    table.address &&
    h(
      "button.quiet.latecomers",
      { onclick: toggle, "aria-expanded": `${isEnlarged(table)}` },
      h("span", {}, toType(addressShown(context))),
      code(context),
    )
  );
}
