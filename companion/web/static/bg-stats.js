// A link that hands a finished game to the app BG Stats. Nothing is sent until it is tapped.

import { h } from "./kit/dom.js";
import { nameKey, say } from "./kit/words.js";

const ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data=";

/** Nobody has one in a team, or where only the winners are known.
 * @param {Listed} game @param {Map<string, number>} scores @param {string} name */
function rankOf({ places = [], winners, lowest_wins: lowestWins }, scores, name) {
  const [own, place] = [scores.get(name), places.findIndex((each) => each.includes(name))];
  if (place >= 0) return 1 + places.slice(0, place).flat().length;
  if (own === undefined) return winners.includes(name) ? 1 : undefined;
  return 1 + [...scores.values()].filter((each) => (lowestWins ? each < own : each > own)).length;
}

/** Its Android app is reported to need `winner`, `startPlayer`, `highestWins` and `noPoints`.
 * @param {Listed} game @param {Date} began */
function playOf(game, began) {
  const scores = new Map(Object.entries(game.scores ?? {}));
  return {
    sourceName: "Balloon Companion",
    sourcePlayId: game.id,
    playDate: began.toISOString().slice(0, 19).replace("T", " "),
    durationMin: game.seconds_played ? Math.ceil(game.seconds_played / 60) : undefined,
    game: {
      name: game.title,
      sourceGameId: `${game.game}:${nameKey(game.title)}`,
      highestWins: !game.lowest_wins,
      noPoints: !scores.size && game.team_points === null,
    },
    players: game.players.map((name, at) => ({
      name,
      sourcePlayerId: nameKey(name), // the app remembers who is who by this
      score: scores.get(name) ?? game.team_points ?? undefined,
      rank: rankOf(game, scores, name),
      winner: game.winners.includes(name),
      startPlayer: at === 0,
    })),
  };
}

/** @param {Listed} game @param {Date} began */
export function bgStatsLink(game, began) {
  const href = ADDRESS + encodeURIComponent(JSON.stringify(playOf(game, began)));
  const props = { href, target: "_blank", rel: "noreferrer" };
  return game.counts && h("a.bg-stats", props, say("Send to BG Stats"));
}
