// Tells the server how much the player has seen: the cards that they have turned, their turn, and reactions.
// Only a hand on the device shows that someone is looking: a forgotten tab must not silence the mail.

import { $, on, recall, remember } from "./page.js";
import { shown } from "./updates.js";

const WAIT_FOR_A_MOVE_MS = 1500;
const NOW_AND_THEN_MS = 30000;
const LONGEST_GOODBYE_MS = 1500;
const form = $("#play");
const mySeats = `${location.pathname} ${shown().mine}`;
let noted;
let unsaved;
let hasTurned = false;
let timer;

function noteSight(delay) {
  const { turn, over, version, turning, mine } = shown();
  const heard = form.heard?.value ?? "";
  const sight = `${turn} ${over} ${turning && version} ${heard}`;
  if (!mine.length || sight === noted) return;
  noted = sight;
  unsaved = { version, turn, heard, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value };
  if (!timer || delay < NOW_AND_THEN_MS) saveIn(delay);
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = delay && setTimeout(save, delay);
}

async function save() {
  const fields = unsaved;
  saveIn(null);
  if (!fields) return;
  unsaved = null;
  const answer = await fetch(form.dataset.seen, { method: "POST", body: new URLSearchParams(fields), keepalive: true }).catch(() => null);
  if (answer && answer.status < 500) return (hasTurned &&= Boolean(unsaved));
  unsaved ??= fields;
  saveIn(NOW_AND_THEN_MS);
}

/** At the player's own choice there is no hurry, as making it saves everything. */
export function noteTurned() {
  hasTurned = true;
  remember("turned", `${mySeats} ${shown().version}`);
  noteSight(shown().myTurn ? NOW_AND_THEN_MS : WAIT_FOR_A_MOVE_MS);
}

/** A reload asks for the table before the old page has saved, and a page may be closed while offline. */
export function turnedBefore() {
  const [, seats, version] = recall("turned")?.match(/(.*) (\d+)$/) ?? [];
  return seats === mySeats ? Number(version) : 0;
}

function touched({ isTrusted }) {
  if (isTrusted && !document.hidden) noteSight(shown().turning ? NOW_AND_THEN_MS : WAIT_FOR_A_MOVE_MS);
}

on("pointerdown", touched);
on("keydown", touched);

// A move says all that there is to save. This listens on the window, so that it comes after main.js.
addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  if (target !== form) return;
  const covered = unsaved;
  saveIn(null);
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 200 && unsaved === covered) [unsaved, hasTurned] = [null, false];
    else if (!timer) saveIn(NOW_AND_THEN_MS);
  });
});

// The next page shows the game as far as it is turned, so it waits a moment for the save.
on("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !hasTurned || !unsaved || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await Promise.race([save(), new Promise((goOn) => setTimeout(goOn, LONGEST_GOODBYE_MS))]);
  location.assign(link.href);
});

on("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", save);
addEventListener("online", save);
addEventListener("upgrading", (event) => {
  if (!hasTurned) return;
  event.preventDefault();
  save();
});
