// What a screen reader is told, beside the log. The words are the server's, and "Look back" shares this.

import { $, all, isOn, keyOf, make, on } from "./page.js";

/** Says each of `parts` once: a text, or what an element holds, with its names still marked. */
export function speak(...parts) {
  const said = make("span", "");
  for (const part of parts) said.append(...(part.nodeType ? part.cloneNode(true).childNodes : [part]), " ");
  $("#spoken").replaceChildren(said);
}

/** The S key says where the cards lie: the player's own, the others' in the order of play, and the piles. */
export function listenForS(beforehand) {
  on("keydown", (event) => {
    if (keyOf(event) !== "s" || !isOn("keys")) return;
    beforehand?.();
    speak(...all(".near .needs"), ...all(":is(.seat:not(.near), .player) .needs"), ...all("#piles-said"));
  });
}
