// Short tunes, synthesised. Each is a waveform, the seconds between notes, and semitones above middle C.

import { $, isOn, on } from "./page.js";

const TUNES = {
  drew: ["triangle", 0.04, 0, 5],
  took: ["triangle", 0.04, 2, 7],
  placed: ["sine", 0.06, 7, 12],
  discarded: ["triangle", 0.07, -3, -8],
  stop: ["square", 0.13, -12, -15],
  stole: ["sawtooth", 0.06, 12, 8, 5, 1, 13],
  dealt: ["triangle", 0.04, 0, 2, 0, 2, 0, 2, 0, 2],
  won_round: ["triangle", 0.1, 0, 4, 7, 12],
  won_game: ["triangle", 0.13, 0, 4, 7, 12, 7, 12, 16, 19, 24],
  turn: ["sine", 0.12, 12, 19],
  said: ["sine", 0.05, 16, 21],
};
const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16];
let audio;

/** Each link of a chain sounds one note higher. */
export function sound(name, chain = 0) {
  if (!audio || !isOn("sound") || !TUNES[name]) return;
  const [type, beat, ...notes] = TUNES[name];
  notes.forEach((note, index) => {
    const start = audio.currentTime + index * beat;
    const frequency = 262 * 2 ** ((note + SCALE[chain % SCALE.length]) / 12);
    const voice = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(type === "sine" || type === "triangle" ? 0.18 : 0.05, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + beat * 3);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(start + beat * 3);
  });
}

// Browsers let sound start only from a tap or a key.
on("click", ({ target }) => {
  if (!isOn("sound")) return;
  (audio ??= new AudioContext()).resume();
  if (target === $("[data-setting=sound]")) sound("turn");
});
