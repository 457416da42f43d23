// The simulated box, to click or to work with the keyboard.

import { dropFocus, h } from "./kit/dom.js";
import { nameTag } from "./kit/names.js";
import { seatColour } from "./kit/pieces.js";
import { say } from "./kit/words.js";
import { start } from "./page.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  KeyG: "GOLD",
  KeyS: "SILVER",
  Enter: "OK",
  NumpadEnter: "OK",
  Space: "OK",
  Backspace: "BACK",
  Escape: "BACK",
};
/** @type {Record<string, string>} */
const TURNS = { ArrowLeft: "-1", ArrowUp: "-1", ArrowRight: "1", ArrowDown: "1" };

/** @type {Context | null} */
let latest = null;
/** @type {Set<string>} */
const held = new Set();
/** @type {OscillatorNode | null} */
let buzzer = null;

/** @param {string} does @param {string} what */
function hand(does, what) {
  if (!buzzer) buzzer = newBuzzer(); // a browser allows sound only after a click or a key
  latest?.send({ do: "hand", does, what });
}

function newBuzzer() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { type: "square", frequency: 0 });
  tone.connect(new GainNode(audio, { gain: 0.04 })).connect(audio.destination);
  tone.start();
  return tone;
}

/** @param {string} name @param {boolean} down */
function move(name, down) {
  if (held.has(name) === down) return;
  if (down) held.add(name);
  else held.delete(name);
  hand(down ? "down" : "up", name);
}

/** @param {KeyboardEvent} event */
function key(event) {
  const seat = /^(?:Digit|Numpad)([1-8])$/.exec(event.code)?.[1];
  const name = seat ? `SEAT_${seat}` : BUTTONS[event.code];
  const turn = TURNS[event.code];
  if (event.type === "keyup") return name && move(name, false);
  const onAButton = event.target instanceof Element && event.target.matches("button, a");
  if (event.ctrlKey || event.metaKey || (onAButton && name === "OK")) return;
  if (turn) hand("turn", turn);
  else if (latest?.face?.typing && [...event.key].length === 1) hand("type", event.key);
  else if (latest?.face?.typing && name) event.repeat || hand("type", name);
  else if (name) event.repeat || move(name, true);
  else return;
  event.preventDefault();
}

/** @param {Face} face @param {string} name @param {Child} label @param {string} colour */
function arcade(face, name, label, colour, lit = false) {
  const up = () => move(name, false);
  /** @param {PointerEvent} event */
  function down(event) {
    dropFocus(event);
    move(name, true);
  }
  /** A click with no pointer is the keyboard's or a screen reader's. @param {MouseEvent} event */
  function click(event) {
    if (event.detail === 0) for (const closed of [true, false]) move(name, closed);
  }
  const pointer = { onpointerdown: down, onpointerup: up, onpointerleave: up, onpointercancel: up };
  const props = { id: name, class: lit && "lit", style: { "--colour": colour }, onclick: click };
  const wired = face.buttons.includes(name);
  return wired && h("button.arcade", { ...props, ...pointer, onmousedown: dropFocus }, label);
}

/** @param {Face} face */
function ring({ ring: colours }) {
  const radius = Math.min(4, 105 / colours.length);
  const leds = colours.map((colour, at) => {
    const fill = `rgb(${colour.map((level) => Math.max(level, 34)).join(" ")})`;
    return h("circle", {
      cy: -45,
      r: radius,
      fill,
      transform: `rotate(${(360 * at) / colours.length})`,
    });
  });
  return h("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, leds);
}

/** @param {Context} context */
function draw({ face, table }) {
  if (!face) return null;
  /** @param {Seat} each */
  const seat = ({ seat: n, name, playing }) =>
    h("li", {}, arcade(face, `SEAT_${n}`, n, seatColour(n)), nameTag(table, playing ? name : ""));
  /** @param {string} way @param {string} label @param {string} sign */
  const turn = (way, label, sign) =>
    h(
      "button.quiet",
      { "aria-label": label, onclick: () => hand("turn", way), onmousedown: dropFocus },
      sign,
    );
  const links = { "/tv": say("TV"), "/": say("Phone"), "/host": say("Host") };
  return [
    h(
      "header",
      {},
      h("h1", {}, "Balloon Companion"),
      h(
        "nav",
        {},
        Object.entries(links).map(([href, text]) =>
          h("a", { href, target: "_blank", onmousedown: dropFocus }, text),
        ),
      ),
    ),
    h(
      "main",
      {},
      h(
        "div.dial-face",
        {},
        ring(face),
        h("canvas", {
          id: "oled",
          width: 128,
          height: 64,
          role: "img",
          "aria-label": face.text || say("The display is dark"),
        }),
      ),
      h(
        "div.controls",
        {},
        h(
          "div.row",
          {},
          arcade(face, "GOLD", say("Gold"), face.lamps[0] ? "#ffd23f" : "#b39a4d", face.lamps[0]),
          arcade(
            face,
            "SILVER",
            say("Silver"),
            face.lamps[1] ? "#ffffff" : "#9aa0b2",
            face.lamps[1],
          ),
        ),
        h(
          "div.row",
          {},
          arcade(face, "BACK", say("Back"), "#aab4cf"),
          turn("-1", say("Turn the dial left"), "◀"),
          arcade(face, "OK", "OK", "#aab4cf"),
          turn("1", say("Turn the dial right"), "▶"),
        ),
        h("ul.pods", { "aria-label": say("Seats") }, table.seats.map(seat)),
        h(
          "p",
          {},
          face.typing
            ? say("Type it, and press Enter")
            : say("Keys: 1 to 8, G, S, the arrows, Enter and Backspace"),
        ),
      ),
    ),
  ];
}

/** @param {Context} context */
function drawn(context) {
  latest = context;
  const [face, canvas] = [context.face, document.getElementById("oled")];
  if (!face || !(canvas instanceof HTMLCanvasElement)) return;
  if (buzzer) buzzer.frequency.value = face.tone;
  const [bits, dots] = [atob(face.oled ?? ""), new ImageData(128, 64)];
  for (let dot = 0; dot < 8 * bits.length; dot++) {
    const lit = bits.charCodeAt(dot >> 3) & (128 >> (dot & 7));
    if (lit) dots.data.set([200, 236, 255, face.dim ? 128 : 255], 4 * dot);
  }
  canvas.getContext("2d")?.putImageData(dots, 0, 0);
}

addEventListener("keydown", key);
addEventListener("keyup", key);
addEventListener("blur", () => {
  for (const name of held) move(name, false);
});
start("box", draw, { drawn });
