// A tap does what was on the screen when the finger came down, and a second tap plays nothing unseen.
// A button that must wait is marked aria-disabled: it looks disabled, and does nothing.

import { $, all } from "./page.js";

const SECOND_TAP_MS = 750;
const GLANCE_MS = 300; // Nobody can have aimed at what appeared more lately than this.
const PAUSE_MS = 1000;
const FINGER_PX = 24;
const CONTROLS = "#table :is(button, .button)";
const SWITCHES = "summary, [data-setting]"; // A second tap would undo the first.
const COVERS = ".menu > div, #recap[open], .tip"; // A tap takes them away, and a second would fall on the table.

let shown = {};
let glance; // A timer that runs while a choice is too new to have been seen.
let lastTap; // Where it fell and what it meant, for as long as a second tap may follow.
let pause; // A timer that starts over with every tap.
let press;

/**
 * Call whenever the table's buttons are redrawn or change their meaning.
 * `meaning` is a text that differs whenever a button would do something else. `kind` is one of:
 *   "step"    a card with one place to go. The amber button and the slot never wait.
 *   "choice"  a choice, a new turn or the result. It waits for a glance, and for a second tap to pass.
 *   "coming"  a choice that moving cards still hide. Nothing can be played.
 *   "show"    moves are played out, and a tap skips them.
 */
export function guardTaps(meaning, kind) {
  if (shown.meaning && meaning !== shown.meaning) {
    clearTimeout(glance);
    glance = kind === "choice" && setTimeout(() => markAfter(() => (glance = null)), GLANCE_MS);
  }
  shown = { meaning, kind };
  mark();
}

/** Holds the buttons at the bottom until the taps stop, for someone who has been tapping in rhythm. */
export function waitForAPause(waits = true) {
  clearTimeout(pause);
  pause = waits && setTimeout(() => (shown.kind === "choice" || shown.kind === "step" ? markAfter(() => (pause = null)) : waitForAPause()), PAUSE_MS);
}

/** Ends all waiting, for a player who has shown that they mean it. */
export function trustNextTap() {
  clearTimeout(glance);
  clearTimeout(pause);
  markAfter(() => (glance = pause = lastTap = null));
}

function isUnderLastTap({ left, right, top, bottom }) {
  if (!lastTap || lastTap.meaning === shown.meaning) return false;
  const { area } = lastTap;
  return left < area.right && right > area.left && top < area.bottom && bottom > area.top;
}

function mustWait(control) {
  if (pause && shown.kind !== "show" && control.matches(".controls > *")) return true;
  if (shown.kind === "step" && control.matches("#go, .seat button")) return false;
  if (shown.kind === "show" && control.matches(".controls > :not(#go, #onward, .turning #finish)")) return true;
  return Boolean(glance) || shown.kind === "coming" || (Boolean(lastTap) && isUnderLastTap(control.getBoundingClientRect()));
}

function mark() {
  const controls = all(CONTROLS);
  controls.map(mustWait).forEach((waits, index) => {
    if (waits) controls[index].setAttribute("aria-disabled", "true");
    else controls[index].removeAttribute("aria-disabled");
  });
}

function markAfter(change) {
  change();
  mark();
}

function noteTap(tap, lasting) {
  markAfter(() => (lastTap = tap));
  setTimeout(() => lastTap === tap && markAfter(() => (lastTap = null)), lasting);
}

const fingerAt = ({ clientX, clientY }) => new DOMRect(clientX - FINGER_PX, clientY - FINGER_PX, 2 * FINGER_PX, 2 * FINGER_PX);

function doesNothing(event) {
  const { target } = event;
  if (lastTap?.switched?.contains(target)) return true;
  const control = target.closest(CONTROLS);
  if (control) return control.matches("[aria-disabled], .sending [name=do]");
  return shown.kind === "show" && target.closest("#table") && isUnderLastTap(fingerAt(event));
}

// These listen on the window, so that they come before all others.
addEventListener("pointerdown", (event) => (press = { meaning: shown.meaning, isVoid: doesNothing(event) }), true);

addEventListener("click", (event) => {
  const { target } = event;
  const byFinger = event.detail > 0 && press;
  const hasChanged = byFinger && target.closest("#table") && press.meaning !== shown.meaning;
  const isVoid = doesNothing(event) || (byFinger && press.isVoid) || hasChanged;
  press = null;
  if (pause) waitForAPause();
  if (isVoid) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    const area = target.closest(CONTROLS)?.getBoundingClientRect() ?? fingerAt(event);
    const meaning = target.closest(COVERS) ? "covered" : shown.meaning;
    noteTap({ area, meaning, switched: byFinger ? target.closest(SWITCHES) : null }, SECOND_TAP_MS);
  }
}, true);

// The tap that opened this page, such as Rematch, can come twice as well.
if (performance.now() < SECOND_TAP_MS) noteTap({ area: $("#table").getBoundingClientRect() }, SECOND_TAP_MS - performance.now());
