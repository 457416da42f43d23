// The pages of It's a Balloon!?

export { host } from "./fixing.js";
export { latecomer, phone } from "./phone.js";
export { speech, tv } from "./tv.js";
