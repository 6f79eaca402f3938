// A reaction pops up when the move that it answers is shown.

import { note } from "./attention.js";
import { $, all, make } from "./page.js";
import { sound } from "./sound.js";

const BUBBLE_MS = 4500;
const known = new Map();
const waiting = new Set();
let isFirstTable = true;

/** Of those that came with the page, only the unheard ones are news. */
export function expectReactions(said) {
  for (const reaction of said.filter(({ id }) => !known.has(id))) {
    known.set(reaction.id, reaction);
    if (reaction.is_unheard || !isFirstTable) waiting.add(reaction);
  }
  isFirstTable = false;
}

export function showReactions(version) {
  if (document.hidden) return;
  for (const reaction of waiting) {
    if (reaction.version <= version && waiting.delete(reaction)) popUp(reaction);
  }
}

export const countMyReactions = (mine) => [...known.values()].filter(({ seat }) => mine.includes(seat)).length;

function popUp({ seat, phrase, word, text }) {
  note({ text });
  sound("said");
  // It lies outside the table, so that it outlives the next update.
  const speaker = $(`.seat.seat-${seat}`);
  const { left, right, top, bottom } = speaker.getBoundingClientRect();
  all(`.bubble.seat-${seat}`).forEach((old) => old.remove());
  const bubble = make("p", `bubble seat-${seat} ${speaker.className.match(/colour-\d/)}`, word);
  bubble.dataset.phrase = phrase;
  bubble.setAttribute("aria-hidden", "true");
  // The near cards are those to tap, so their player's bubble stands above them.
  const [x, y] = speaker.matches(".near") ? [`${left}px + 2.5rem`, `${top}px - 2.5rem`] : [`${(left + right) / 2}px`, `${(top + bottom) / 2}px`];
  Object.assign(bubble.style, { left: `calc(${x})`, top: `calc(${y})` });
  document.body.append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}
