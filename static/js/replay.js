// Steps through "Look back" without reloading. The slider holds the move that is wanted, and the page
// catches up one request at a time, so quick taps and a dragged slider lose nothing.

import { listenForS } from "./table/hearing.js";

const PACE_MS = 1100;
const byId = (id) => document.getElementById(id);
const form = byId("controls");
const slider = form.elements.move;
const playButton = byId("play");
const wanted = () => `${form.action}?${new URLSearchParams(new FormData(form))}`;
const atEnd = () => slider.value === slider.max;

let shown = wanted();
let loading = false;
let playing = false;
let playTimer;
let addressTimer;

function renew(page) {
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-renew]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  for (const id of ["previous", "next"]) byId(id).search = page.getElementById(id).getAttribute("href");
  slider.max = page.getElementById("slider").max; // A game that is still on grows.
  if (focused) byId(focused)?.focus({ preventScroll: true });
  followTheTurn();
}

/** Where the sentences scroll beside the board, keep the turn that it shows in view. */
function followTheTurn() {
  const turns = byId("turns");
  const turn = turns.querySelector("[aria-current]");
  if (!turn) return;
  const top = turn.offsetTop - turns.scrollTop;
  if (top < 0 || top + turn.offsetHeight > turns.clientHeight) turns.scrollTop = turn.offsetTop - turns.clientHeight / 3;
}

async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (shown !== wanted()) {
      const address = wanted();
      const response = await fetch(address);
      if (!response.ok) throw new Error(response.statusText);
      renew(new DOMParser().parseFromString(await response.text(), "text/html"));
      shown = address;
    }
    byId("failed").hidden = true;
  } catch {
    byId("failed").hidden = false;
    const onScreen = new URL(shown).searchParams;
    slider.value = onScreen.get("move");
    if (form.elements.peek) form.elements.peek.checked = onScreen.has("peek");
    setPlaying(false);
  }
  loading = false;
  // Safari limits how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", shown), 300);
  if (playing) setPlaying(!atEnd());
}

function goTo(move) {
  slider.value = move;
  catchUp();
}

function setPlaying(on) {
  playing = on;
  form.toggleAttribute("data-playing", on); // No upgrade reloads the page meanwhile.
  playButton.textContent = on ? playButton.dataset.pause : playButton.dataset.play;
  clearTimeout(playTimer);
  if (on) playTimer = setTimeout(() => goTo(slider.valueAsNumber + 1), PACE_MS);
}

playButton.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) goTo(atEnd() ? 0 : slider.valueAsNumber + 1);
});

document.addEventListener("input", ({ target }) => {
  if (target === slider) setPlaying(false);
  if (target.form === form) catchUp();
});

document.addEventListener("click", (event) => {
  const { by, to } = event.target.closest("[data-by], [data-to]")?.dataset ?? {};
  if (!(by ?? to) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setPlaying(false);
  goTo(to ?? slider.valueAsNumber + Number(by));
  if (to && !event.target.closest("#earlier, #later")) byId("board").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const link = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (link && event.target !== slider && !event.altKey && !event.metaKey) byId(link).click();
});

listenForS();
followTheTurn();
if (new URLSearchParams(location.search).has("play")) setPlaying(!atEnd());
