// The public names for a game's view.js. docs/extend/game-pages.md says what each is for.

export { order, outcome, report } from "./host/api.js";
export { attachment } from "./kit/attachments.js";
export { bars, lines, totals } from "./kit/charts.js";
export { h } from "./kit/dom.js";
export { nameTag } from "./kit/names.js";
export {
  balloon,
  balloonShapes,
  die,
  headline,
  player,
  sand,
  seatColour,
  seatOf,
  standings,
  verdict,
} from "./kit/pieces.js";
export { clockText, listed, number, say } from "./kit/words.js";
export { note } from "./page.js";
export { ownButton } from "./phone-button.js";
export { followsATap, menu } from "./phone-menu.js";
