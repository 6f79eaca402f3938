// The table's forms and connection.

import { connect } from "../connection.js";
import { speak } from "./hearing.js";
import "./keys.js";
import "./other-games.js";
import { shake } from "./motion.js";
import { $, all, make, on, prop, words } from "./page.js";
import { isShow, skip, stop } from "./player.js";
import { noteTurned, turnedBefore } from "./progress.js";
import { countMyReactions } from "./reactions.js";
import { begin, complain, markCutRecap, passCards, receive, shown, turnCard } from "./updates.js";

const form = $("#play");
// The server answers this page's moves directly, and by this name knows which socket need not repeat them.
const anyName = () => Math.random().toString(36).slice(2);
let pageName = anyName();
let connection = "online";
let sent;

const ask = connect({
  path: () => `${location.pathname}socket?since=${shown().version}&revision=${shown().revision}&page_name=${pageName}`,
  headers: () => ({ "HX-Request": "true", Since: shown().version }),
  receive,
  status(now) {
    if (now === connection) return;
    if (connection === "refused") $("#problem").replaceChildren();
    connection = now;
    $("#play").classList.toggle("offline", now === "offline");
    $("#offline").replaceChildren(now === "offline" ? make("p", "", words("is-offline")) : "");
    if (now === "refused") signedOut();
  },
});

function signedOut() {
  const notice = prop("#signed-out");
  if ("reloads" in notice.dataset) location.reload(); // The server says what became of a pupil's card.
  else complain(...notice.childNodes);
}

on("click", (event) => {
  const { target } = event;
  if (!target.closest(".alerts a")) all("#problem p, .messages").forEach((message) => message.remove());
  // While others' moves are shown, the cards in view are not the ones that a tap would play.
  if (isShow() && target.closest("#table") && !target.closest("#table:not(.over) .signs, #onward, .turning #finish")) {
    event.preventDefault();
    skip();
  } else if (target.closest(".turning [name=do]:not([value=skip], [value=return])") && turnCard()) {
    event.preventDefault();
    noteTurned();
  } else if (target.closest("#go.prompt")) {
    all(".near button, .loot button").forEach(shake);
  } else if (target.closest("#go.waiting")) {
    event.preventDefault();
    ask();
  }
}, true);

on("htmx:configRequest", ({ detail }) => (detail.headers["Page-Name"] = pageName));

on("htmx:beforeSend", ({ target, detail }) => {
  const move = detail.requestConfig.formData.get("do");
  sent = { mark: markOfMine(), offline: !navigator.onLine };
  if (target !== form) {
    $("#reactions").open = false;
    return $("#go").focus({ preventScroll: true });
  }
  stop();
  if (move === "skip" && shown().turning) {
    passCards();
    return noteTurned();
  }
  // The card lifts at once, however slow the answer is.
  const place = { draw: "draw", take: "discard" }[move] ?? "hand";
  const [table, card] = [$("#table"), $(`[data-at=${place}]`)];
  table.classList.add("sending");
  card.classList.add("lifted");
  detail.xhr.addEventListener("loadend", () => {
    table.classList.remove("sending");
    card.classList.remove("lifted");
  });
});

on("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = detail.isError = false;
  const { status, responseText } = detail.xhr;
  if (responseText.includes('id="table"')) receive(responseText);
  else if (status === 403 || status === 404) signedOut();
  else explainLostAnswer("site-trouble");
});

/** It changes when a move or a reaction has arrived. */
const markOfMine = () => `${shown().version} ${countMyReactions(shown().mine)}`;

/** It may have arrived all the same, so look at the table before saying that it did not. */
async function explainLostAnswer(reason) {
  const { mark, offline } = sent;
  if (reason === "no-answer" && markOfMine() === mark) complain(words(reason));
  pageName = anyName(); // A sleeping site may still play the move, and the socket must then tell of it.
  const isKnown = offline || (await ask({ afresh: true }));
  if (markOfMine() === mark) complain(words(isKnown ? reason : "no-answer"));
  else if (reason === "no-answer") $("#problem").replaceChildren();
}

on("htmx:sendError", () => explainLostAnswer("not-sent"));
on("htmx:timeout", () => explainLostAnswer("no-answer"));

// The cards are sized by the room that the table has. Older browsers have no container units to tell it.
new ResizeObserver(([{ contentRect }]) => {
  form.style.setProperty("--stage-width", `${contentRect.width}px`);
  form.style.setProperty("--stage-height", `${contentRect.height}px`);
  markCutRecap();
}).observe(form);
document.fonts.ready.then(markCutRecap);

form.classList.add("scripted");

if (passCards(turnedBefore())) noteTurned();
else begin();

on("toggle", ({ target }) => {
  if (target.id !== "hint") return;
  $("#table").classList.toggle("hinting", target.open);
  // A hint that was opened by its key is away from the focus, so it is read out.
  if (target.open) speak(target.querySelector("p"));
}, true);
