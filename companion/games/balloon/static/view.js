// The pages of It's a Balloon!?

export { host } from "./fixing.js";
export { latecomer, mayLockIn, phone } from "./phone.js";
export { beside, speech, tv } from "./tv.js";

export const screens = ["ready", "running", "last_chance", "reveal", "answers", "result"];
