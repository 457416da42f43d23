// The public view, large.

import { h } from "./kit/dom.js";
import { nameTag } from "./kit/names.js";
import { badge, balloon, headline, sand, scoreboard, seatColour } from "./kit/pieces.js";
import { say } from "./kit/words.js";
import { start } from "./page.js";
import { speak, voiceButton } from "./speech.js";

/** It leaves out "http://" and the last slash. @param {string} address */
function addressToType(address) {
  return h("p.address", {}, address.replace(/^http:..|.$/g, ""));
}

/** @param {Table} table */
function invitation({ address }) {
  const alt = say("A QR code for {address}", { address });
  return (
    address &&
    h(
      "aside.invitation",
      {},
      h("img", { key: address, src: `/code.svg?${encodeURIComponent(address)}`, alt }),
      h("p", {}, say("Scan to take a seat")),
      addressToType(address),
    )
  );
}

/** @param {Table} table */
function lobby(table) {
  const joining = table.seats.some((each) => each.playing) || table.screen === "join";
  const here = table.seats.filter((each) => (joining ? each.playing : each.phone));
  const sky = here.length ? here : table.seats.map((each) => ({ ...each, name: "" }));
  return h(
    "div.split",
    {},
    h(
      "section.stage",
      {},
      headline(joining ? say("Who plays?") : say("Welcome aboard")),
      h("p.lead", {}, joining ? say("Press your button to join") : say("Choose a game on the box")),
      h(
        "ul.sky",
        { "aria-hidden": here.length ? null : "true", class: !here.length && "empty" },
        sky.map(({ seat, name }) =>
          h(
            "li",
            { key: seat },
            balloon(seatColour(seat)),
            name && h("span.player", {}, badge(seat), nameTag(table, name)),
          ),
        ),
      ),
    ),
    invitation(table),
  );
}

/** @param {Context} context */
function scene(context) {
  const { table, game, secondsLeft } = context;
  if (table.view) return (game.tv ?? scoreboard)(context);
  if (table.seconds_left === null) return lobby(table);
  return h("section.plain", {}, sand(secondsLeft, table.hourglass, !table.sand_runs));
}

/** @param {Context} context */
function draw(context) {
  const { title, faults, address, view, sand_runs: quiet } = context.table;
  return [
    h(
      "header",
      {},
      h("h1", {}, title ?? "Balloon Companion"),
      faults.includes("storage") && h("p.warning", {}, say("Disk fault: not saving!")),
      view && !quiet && addressToType(address),
      voiceButton(context),
    ),
    h("main", {}, scene(context)),
  ];
}

start("tv", draw, { ticks: true, drawn: speak });
