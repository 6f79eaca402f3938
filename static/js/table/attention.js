// Getting the player's eye: the tab's title and icon, tips and the log.

import { $, last, make, on, recall, remember, words } from "./page.js";

const LINES_KEPT = 80;
const TIP_MS = 12000;
const icon = $("link[rel=icon]");
const plainIcon = icon.href;
const turnPrefix = `${words("your-turn")} · `;
const plainTitle = document.title.replace(turnPrefix, "");

export function markTab(isWaitedFor) {
  document.title = (isWaitedFor ? turnPrefix : "") + plainTitle;
  const href = isWaitedFor ? icon.dataset.turn : plainIcon;
  if (icon.getAttribute("href") !== href) icon.href = href;
}

/** The log is the live region, so a screen reader hears each line once, in order. */
export function note({ text, bad }) {
  const log = $("#so-far");
  log.append(make("p", bad ? "bad" : "", text));
  while (log.children.length > LINES_KEPT) log.firstElementChild.remove();
}

const FOR_THE_EYE = ["start", "number"]; // They point at a glowing card.
let tip;

/** A Wild or a Trashed in the hand needs none: the table itself says what to do with it. */
function tipsFor({ hand, discards }) {
  if (hand) return [Number(hand) && "number"];
  const top = last(discards);
  return ["start", (top === "S" || (!Number(top) && $("[value=take]"))) && top];
}

/** Returns the words to speak of a tip that is new. A tip goes with the next move, or after a while. */
export function showTip({ version, myTurn, position }) {
  const isNew = tip?.version !== version;
  if (isNew) {
    const kind = myTurn && tipsFor(position).find((kind) => kind && !recall(`tip-${kind}`));
    if (kind) remember(`tip-${kind}`, "seen");
    clearTimeout(tip?.timer);
    tip = { version, kind, text: kind ? words(`tip-${kind}`) : "", timer: setTimeout(dropTip, TIP_MS) };
  }
  if (tip.text && !$(".tip")) $(".seat.near header").append(make("p", "tip", tip.text));
  $("#table").classList.toggle("teaching", Boolean(tip.text));
  return isNew && !FOR_THE_EYE.includes(tip.kind) ? tip.text : "";
}

function dropTip() {
  $(".tip")?.remove();
  $("#table").classList.remove("teaching");
  tip.text = "";
}

on("click", ({ target }) => target.closest(".tip") && dropTip());
