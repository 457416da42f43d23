// Plots. Each line and bar carries its own label, so colour is never the only signal.

import { h } from "./dom.js";
import { cutName } from "./names.js";
import { number } from "./words.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [1080, 540, 70, 30, 460];
const DASHES = ["", "18 10", "2 12", "26 10 2 10"];
const LABEL_GAP = 36;
const [LONGEST_LABEL, LETTER_WIDTH] = [24, 21];

/** @param {number[]} values */
function last(values) {
  return values[values.length - 1];
}

/** Round numbers that span the values, and 0. @param {number[]} values */
function ticks(...values) {
  const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
  const power = 10 ** Math.max(0, Math.floor(Math.log10((most - least) / 8)));
  const step = power * ([1, 2, 5].find((each) => most - least <= each * power * 8) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** Push labels apart where lines end close together. @param {number[]} heights from the top */
function spread(heights) {
  const placed = [...heights];
  for (let at = 1; at < placed.length; at++) {
    placed[at] = Math.max(placed[at] ?? 0, (placed[at - 1] ?? 0) + LABEL_GAP);
  }
  return placed.map((y, at) => Math.min(y, HEIGHT - 30 - LABEL_GAP * (placed.length - 1 - at)));
}

/** The sum before the first gain, and after each. @param {number[]} gains */
export function totals(gains) {
  let sum = 0;
  return [0, ...gains.map((gain) => (sum += gain))];
}

/** @typedef {{ name: string, colour: string, values: number[] }} Line */

/** @param {string} title @param {string} axis what the steps are @param {Line[]} series */
export function lines(title, axis, series) {
  const ranked = [...series].sort((a, b) => (last(b.values) ?? 0) - (last(a.values) ?? 0));
  const names = series.map((each) => each.name);
  const letters = Math.min(LONGEST_LABEL, Math.max(0, ...names.map((name) => [...name].length)));
  const right = WIDTH - 40 - LETTER_WIDTH * Math.max(letters, 13);
  const steps = Math.max(1, ...series.map((each) => each.values.length - 1));
  const levels = ticks(...series.flatMap((each) => each.values));
  const [lowest = 0] = levels;
  const left = Math.max(LEFT, 20 + 17 * Math.max(...levels.map((n) => `${n}`.length)));
  const x = (/** @type {number} */ at) => left + ((right - left) * at) / steps;
  const y = (/** @type {number} */ n) =>
    BOTTOM - ((BOTTOM - TOP) * (n - lowest)) / ((last(levels) ?? 1) - lowest);
  const labels = spread(ranked.map((each) => y(last(each.values) ?? 0)));
  const ends = ranked.map((each) => `${each.name} ${last(each.values)}`).join(", ");
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}: ${ends}` },
    levels.map((n) => [
      h("path.grid", { d: `M${left} ${y(n)}H${right}` }),
      h("text.level", { x: left - 14, y: y(n) + 9 }, n),
    ]),
    ticks(steps).map(
      (at) => at > 0 && at <= steps && h("text.step", { x: x(at), y: BOTTOM + 34 }, at),
    ),
    h("text.step", { x: (left + right) / 2, y: HEIGHT - 8 }, axis),
    ranked.map(({ name, colour, values }, at) => [
      h("polyline", {
        points: values.map((n, step) => `${x(step)},${y(n)}`).join(" "),
        stroke: colour,
        "stroke-dasharray": DASHES[at % DASHES.length],
      }),
      h("path.leader", {
        d: `M${right} ${y(last(values) ?? 0)}L${right + 24} ${labels[at]}`,
        stroke: colour,
      }),
      h(
        "text.end",
        { x: right + 30, y: (labels[at] ?? 0) + 10, fill: colour },
        cutName(name, names, letters),
      ),
    ]),
  );
}

/** @param {string} title @param {[string, number][]} values @param {(n: number) => string} form */
export function bars(title, values, form = number) {
  const most = Math.max(...values.map(([, value]) => value)) || 1;
  return h(
    "figure.bars",
    {},
    h("figcaption", {}, title),
    h(
      "dl",
      {},
      values.map(([name, value]) => [
        h("dt", {}, name),
        h("dd", { style: { "--share": `${value / most}` } }, form(value)),
      ]),
    ),
  );
}
