// Only a hand on the device shows that someone is looking: a forgotten tab must not silence the mail.

import { $, on } from "./page.js";
import { shown } from "./updates.js";

const WAIT_FOR_A_MOVE_MS = 1500;
let reported;

function touched({ isTrusted }) {
  const { turn, over, version, mine } = shown();
  const sight = `${turn} ${over}`;
  if (!isTrusted || document.hidden || !mine.length || sight === reported) return;
  reported = sight;
  setTimeout(() => {
    if (shown().version !== version) return; // The game has moved on, most likely by their own move.
    const form = $("#play");
    const body = new URLSearchParams({ turn, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
    fetch(form.dataset.seen, { method: "POST", body }).catch(() => (reported = null));
  }, WAIT_FOR_A_MOVE_MS);
}

on("pointerdown", touched);
on("keydown", touched);
