// The board: a track that winds from the start to the goal, and balloons that fly along it.

import { balloonShapes, h, say } from "/static/kit.js";
import { colourOf, lettersOf, nameOf, placeName } from "./story.js";

const CELL = 100;
const TILE = { x: -45, y: -45, width: 90, height: 90, rx: 16 };
const HOP = 160; // milliseconds for a space, as on the ring
const STRIKE = 600;
/** @type {Record<Space, string>} */
const SIGNS = {
  forward: "M-7-13L7 0L-7 13",
  back: "M20 0H-18M-5-15L-20 0L-5 15",
  sun: "M0-11A11 11 0 1 0 .1-11M0-18V-25M0 18V25M18 0H25M-18 0H-25M13 13L18 18M-13 13L-18 18M13-13L18-18M-13-13L-18-18",
  lightning: "M8-26L-14 4H-1L-7 26L15-6H2Z",
  deflated: "M-22 12Q-24-8-10-6Q-2-18 8-8Q24-10 22 12ZM-24 20H24",
};

/** An odd number of rows, so that the track ends on the goal's side. @param {RaceView} view */
function layoutOf({ track, balloons }, tall = false) {
  const mostSpaces = tall ? [4, 15, 40, 63, 99] : [6, 48, 110]; // for 1, 3, 5... rows
  const rows = 1 + 2 * mostSpaces.filter((most) => track.length > most).length;
  const columns = Math.ceil(track.length / rows);
  const height = Math.max(rows, 3) * CELL * (tall ? 1.1 : 1.2);
  const step = Math.min(height / (Math.ceil(balloons.length / 2) + 0.8), (tall ? 0.8 : 1.1) * CELL);
  const bay = 1.65 * step;
  const width = 2 * bay + (columns + 0.3) * CELL;
  /** The middle of a space, or a balloon's own place at the start or the goal. */
  function spot(/** @type {number} */ position, balloon = 0) {
    if (position < 1 || position > track.length) {
      const x = (position < 1 ? 0 : width - bay) + bay * (0.28 + 0.44 * (balloon % 2));
      return { x, y: step * (1.15 + Math.floor(balloon / 2)), scale: step / 115, way: 1 };
    }
    const [row, along] = [Math.floor((position - 1) / columns), (position - 1) % columns];
    const x = bay + CELL * (0.65 + (row % 2 ? columns - 1 - along : along));
    return { x, y: (height * (row + 0.5)) / rows, scale: 0.95, way: row % 2 ? -1 : 1 };
  }
  return { width, height, bay, step, spot };
}

/** @param {{ x: number, y: number, scale: number }} spot */
function placed({ x, y, scale }, lift = 8) {
  return `translate(${x}px, ${y - lift}px) scale(${scale})`;
}

/** One space by itself, for a legend. @param {Space} space */
export function sample(space) {
  return h(
    "svg.space",
    { class: space, viewBox: "-45 -45 90 90", "aria-hidden": "true" },
    h("rect", TILE),
    h("path", { d: SIGNS[space], transform: "scale(1.3)" }),
  );
}

/** @param {RaceView} view @param {Flight | undefined} preview shown as if it had been flown
 * @param {Flight | undefined} pointed shown as a ghost where it would land, while nothing moves */
export function board(view, preview = undefined, tall = false, pointed = undefined) {
  const { width, height, bay, step, spot } = layoutOf(view, tall);
  const positions = preview?.after ?? view.balloons.map((name) => view.positions[name] ?? 0);
  const spots = view.track.map((_, at) => spot(at + 1));
  const road = `M${bay} ${spots[0]?.y}${spots.map(({ x, y }) => `L${x} ${y}`).join("")}H${width - bay}`;
  const where = positions.map(
    (position, at) => `${nameOf(view, at)}: ${placeName(view, position)}`,
  );
  const moved = preview ? [preview.balloon, preview.bumped] : [pointed?.balloon];
  const landing = (preview ?? pointed)?.landed;
  return h(
    "svg.board",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": where.join(", "),
      class: tall && "tall",
    },
    h("path.road", { d: road }),
    [say("Start"), say("Goal")].map((label, at) => [
      h("rect.bay", { class: at && "goal", x: at * (width - bay), width: bay, height, rx: 18 }),
      h(
        "text.bay-name",
        { x: at * (width - bay) + bay / 2, y: 0.45 * step, "font-size": 0.36 * step },
        label,
      ),
    ]),
    view.track.map((space, at) => {
      const { x, y, way } = spot(at + 1);
      const aside = positions.includes(at + 1) ? "translate(28 30) scale(0.5)" : ""; // of its balloon
      return h(
        "g.space",
        {
          class: `${space} ${landing === at + 1 ? "landing" : ""}`,
          transform: `translate(${x} ${y})`,
        },
        h("rect", TILE),
        h("path", {
          d: SIGNS[space],
          transform: `${aside} scale(${space === "forward" || space === "back" ? way : 1} 1)`,
        }),
        h("text", { x: -39, y: 39 }, at + 1),
      );
    }),
    pointed
      ? h(
          "g.ghost",
          { style: { transform: placed(spot(pointed.landed, pointed.balloon), 26) } },
          balloonShapes(colourOf(view, pointed.balloon), lettersOf(view, pointed.balloon)),
        )
      : null,
    positions.map((position, at) =>
      h(
        "g.flyer",
        {
          class: moved.includes(at) && "moved",
          style: { transform: placed(spot(position, at)) },
        },
        balloonShapes(colourOf(view, at), lettersOf(view, at)),
      ),
    ),
  );
}

/** Hop from space to space, and from lightning back to the start.
 * @param {Element} drawing @param {RaceView} view @param {number} balloon @param {number} from @param {number} to */
function fly(drawing, view, balloon, from, to, delay = 0) {
  const { spot } = layoutOf(view, drawing.classList.contains("tall"));
  const [hops, struck] = [Math.abs(to - from), view.track[to - 1] === "lightning"];
  const duration = hops * HOP + (struck ? STRIKE : 0);
  /** @type {Keyframe[]} */
  const frames = Array.from({ length: hops + 1 }, (_, hop) => ({
    transform: placed(spot(from + hop * Math.sign(to - from), balloon), hop % hops ? 34 : 8),
    offset: (hop * HOP) / duration,
  }));
  if (struck) frames.push({ transform: `${placed(spot(0, balloon))} rotate(-360deg)`, offset: 1 });
  drawing
    .querySelectorAll(".flyer")
    [balloon]?.animate(frames, { duration, delay, fill: "backwards" });
}

let flown = Number.NaN;

/** Play a flight that has just been made. @param {HTMLElement} root @param {RaceContext} context */
export function drawn(root, { view }) {
  const [drawing, flight, fresh] = [
    root.querySelector(".board"),
    view.last?.flight,
    view.flown === flown + 1,
  ];
  flown = view.flown;
  if (!drawing || !flight || !fresh || matchMedia("(prefers-reduced-motion: reduce)").matches)
    return;
  const from = flight.before[flight.balloon] ?? 0;
  fly(drawing, view, flight.balloon, from, flight.landed);
  if (flight.bumped !== null) {
    fly(
      drawing,
      view,
      flight.bumped,
      flight.landed,
      flight.bumped_to,
      HOP * Math.abs(flight.landed - from),
    );
  }
}
