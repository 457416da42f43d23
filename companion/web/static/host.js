// The host's page.

import { asking, noteARefusal } from "./asking.js";
import { learnAllGames } from "./game-pages.js";
import { dropStaleOutcomes, section } from "./host/api.js";
import { backup } from "./host/backup.js";
import { files } from "./host/files.js";
import { history } from "./host/history.js";
import { follow } from "./host/lists.js";
import { seating } from "./host/seating.js";
import { settings } from "./host/settings.js";
import { stats } from "./host/stats.js";
import { h } from "./kit/dom.js";
import { say } from "./kit/words.js";
import { start } from "./page.js";

const HOST = 0;

/** @param {Context} context */
function door(context) {
  if (context.you.asking !== null) return asking(context);
  return h(
    "section.centre",
    {},
    h("h2", {}, say("Names, history, word lists, settings and backups")),
    h("p", {}, say("Ask, and then press OK on the box.")),
    h(
      "button",
      { onclick: () => context.send({ do: "ask", seat: HOST }) },
      say("Ask to be the host"),
    ),
  );
}

/** @param {Context} context */
function desk(context) {
  const { table, you, game } = context;
  const own = table.view && game.host?.(context);
  return [
    h(
      "div.column",
      {},
      own && section("game", table.title ?? "", own),
      seating(context),
      settings(context),
    ),
    h("div.column", {}, history(context), stats(context)),
    h(
      "div.column",
      {},
      you.files.map((kind) => files(context, kind)),
      backup(context),
    ),
  ];
}

/** @param {Context} context */
function draw(context) {
  dropStaleOutcomes(context);
  const inside = context.you.seat === HOST;
  const places = {
    seats: say("Seats"),
    settings: say("Settings"),
    backup: say("Backup"),
    history: say("History"),
    stats: say("Stats"),
  };
  const first = context.you.files[0];
  const links = Object.entries(first ? { ...places, [first.folder]: say("Files") } : places);
  const leave = () => context.send({ do: "leave", host: true });
  return [
    h(
      "header",
      {},
      h("h1", {}, say("Host")),
      inside &&
        h(
          "nav",
          {},
          links.map(([id, text]) => h("a", { href: `#${id}` }, text)),
        ),
      inside && h("button.quiet.small", { onclick: leave }, say("Sign out")),
    ),
    h("main", { class: inside && "desk" }, inside ? desk(context) : door(context)),
  ];
}

/** @param {Context} context */
function drawn(context) {
  noteARefusal(context);
  follow(context);
}

learnAllGames();
start("host", draw, { drawn });
