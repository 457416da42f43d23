// The pages of the race.

export { drawn } from "./board.js";
export { phone } from "./phone.js";
export { speech, tv } from "./tv.js";

export const screens = ["roll", "move", "flight", "computer", "result"];
