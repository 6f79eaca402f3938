// Shortcuts. Each but S presses a button that the server drew, so a key can do nothing that a tap cannot.

import { listenForS } from "./hearing.js";
import { $, all, isOn, keyOf, on } from "./page.js";
import { skip, stop } from "./player.js";
import { trustNextTap } from "./taps.js";

const TARGETS = {
  d: "[value=draw]",
  t: "[value=take]",
  x: ".controls [value=discard], [value=discard]",
  h: "#ask-hint",
  w: "#missed, #replay",
  n: ".bar .onward",
  f: "[value=skip]",
  "?": "#help",
};

function pressNumber(number) {
  const buttons = all(`[value="place ${number}"], [value^=steal][value$=" ${number}"]:not(#go)`);
  if (!$(".steal") || buttons.length < 2) return buttons[0]?.click();
  // Several players have it: go from one to the next, and let Enter choose.
  buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length].focus();
}

on("keydown", (event) => {
  const { target } = event;
  if (event.key === "Escape") {
    all("#table details[open]").forEach((aid) => (aid.open = false));
    skip();
    return trustNextTap();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest(".menu[open]")) return;
  if (event.key === " " && (target.matches("#go") || !target.closest("a, button, summary"))) {
    event.preventDefault();
    return event.repeat || $("#go").click();
  }
  if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key would press on and on.
  if (!isOn("keys")) return;
  const key = keyOf(event);
  if (/^\d$/.test(key)) pressNumber(Number(key) || 10);
  else if (key in TARGETS) $(TARGETS[key])?.click();
});

// The log first tells the moves that are still being played out, as the cards lie where those have left them.
listenForS(stop);
