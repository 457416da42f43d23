// The race in words: its balloons, its places and its flights.

import { balloon, say } from "/static/kit.js";

/** @param {RaceView} view @param {number} at */
export function nameOf(view, at) {
  const colours = new Map([
    ["red", say("Red")],
    ["orange", say("Orange")],
    ["yellow", say("Yellow")],
    ["green", say("Green")],
    ["cyan", say("Cyan")],
    ["blue", say("Blue")],
    ["purple", say("Purple")],
    ["white", say("White")],
    ["pink", say("Pink")],
  ]);
  const name = view.balloons[at] ?? "";
  return colours.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1);
}

/** The ring's colour for it, made lighter, so that its letters can be read. @param {RaceView} view @param {number} at */
export function colourOf(view, at) {
  const colour = view.colours[at] ?? [];
  const white = colour[0] || colour[1] ? 0.3 : 0.5; // blue is the darkest
  return `rgb(${colour.map((level) => level + (255 - level) * white).join(" ")})`;
}

/** @param {RaceView} view @param {number} at */
export function lettersOf(view, at) {
  return [...nameOf(view, at)].slice(0, 2).join("");
}

/** @param {RaceView} view @param {number} at */
export function pictureOf(view, at) {
  return balloon(colourOf(view, at), lettersOf(view, at));
}

/** @param {RaceView} view @param {number} position */
export function placeName(view, position) {
  if (position === 0) return say("the start");
  return position > view.track.length ? say("the goal") : say("space {n}", { n: position });
}

/** The latest flight, which is old news once it has been shown. @param {RaceContext} context */
export function latestStory({ table, view }) {
  if (!view.last) return say("All are at the start.");
  const story = storyOf(view, view.last.flight);
  return table.screen === "flight" ? story : say("Last move: {story}", { story });
}

/** @param {RaceView} view @param {Flight} flight */
export function storyOf(view, flight) {
  const storm = view.rules === "great" ? say("lightning") : say("Bad Weather");
  const struck = (/** @type {number} */ position) => view.track[position - 1] === "lightning";
  const name = nameOf(view, flight.balloon);
  const parts = [say("{name} flies to {place}.", { name, place: placeName(view, flight.landed) })];
  if (struck(flight.landed))
    parts[0] = say("{name} hits {storm}: back to the start.", { name, storm });
  if (flight.landed > view.track.length) parts[0] = say("{name} reaches the goal.", { name });
  if (flight.bumped !== null) {
    const words = {
      name: nameOf(view, flight.bumped),
      storm,
      place: placeName(view, flight.bumped_to),
    };
    parts.push(
      struck(flight.bumped_to)
        ? say("It bumps {name} into {storm}.", words)
        : say("It bumps {name} to {place}.", words),
    );
  }
  if (flight.again) parts.push(say("Roll again!"));
  if (view.track[flight.landed - 1] === "deflated")
    parts.push(say("There it must wait until it is last."));
  return parts.join(" ");
}
