// The buzzer's tunes, from the television's speakers.

import { h } from "./kit/dom.js";
import { say } from "./kit/words.js";

const VOLUME = 0.2;
const FADE = 0.008; // seconds at each end of a note, without which it clicks

/** A browser lets a page make sounds only after a key or a click. @type {AudioContext | null} */
let audio = null;
/** @type {OscillatorNode | null} */
let sounding = null;
/** @type {Context | null} */
let latest = null;
let muted = false;

function unlock() {
  if (!("AudioContext" in window)) return;
  if (!audio) {
    audio = new AudioContext();
    latest?.redraw();
  }
  if (audio.state !== "running") audio.resume();
}

addEventListener("keydown", unlock);
addEventListener("click", unlock);

/** As on the buzzer, it cuts off the tune before it.
 * @param {AudioContext} audio @param {[number, number][]} notes */
function play(audio, notes) {
  const [voice, level] = [audio.createOscillator(), audio.createGain()];
  let at = audio.currentTime;
  voice.type = "triangle";
  level.gain.value = 0;
  for (const [hertz, seconds] of notes) {
    if (hertz) {
      voice.frequency.setValueAtTime(hertz, at);
      level.gain.setValueAtTime(0, at);
      level.gain.linearRampToValueAtTime(VOLUME, at + FADE);
      level.gain.setValueAtTime(VOLUME, at + seconds - FADE);
      level.gain.linearRampToValueAtTime(0, at + seconds);
    }
    at += seconds;
  }
  voice.connect(level).connect(audio.destination);
  sounding?.disconnect();
  sounding = voice;
  voice.start();
  voice.stop(at);
}

/** Call it after each drawing. The tune that a page finds when it loads is over.
 * @param {Context} context */
export function playTune(context) {
  const [before, { tune }] = [latest, context.table];
  latest = context;
  if (before && tune && tune.at !== before.table.tune?.at && audio && !muted) {
    play(audio, tune.notes);
  }
}

/** @param {Context} context */
export function soundButton({ redraw }) {
  const on = audio !== null && !muted;
  function toggle() {
    muted = on;
    redraw();
  }
  return (
    "AudioContext" in window &&
    h("button.quiet", { onclick: toggle }, on ? say("Sound: on") : say("Sound: off"))
  );
}
