// Plays moves out over the true table, which is already in the page: stopping at any moment shows it.

import { note } from "./attention.js";
import { layAll } from "./motion.js";
import { $, all, calm, cardCount, last, make, words } from "./page.js";
import { sound } from "./sound.js";
import { STEPS } from "./steps.js";

const LONG_QUEUE = 24;
const queue = [];
let current;
let position;
let near; // On a shared device, the seat that stays in front until its turn has been shown.
let chain = 0;
let timer;

const endsRound = (step) => step?.kind === "won_round" && !step.isFinal;

/** Whether what is shown is not the viewer's own doing. Then the amber button skips it. */
export const isShow = () => Boolean(current) && [current, ...queue].some((step) => !step.mine || step.kind === "won_round");

export function play(from, steps, front, { hurry = calm() } = {}) {
  steps.forEach((step, index) => (step.isFinal = steps[index + 1]?.kind === "won_game"));
  queue.push(...steps);
  if (current) return dress(true);
  if (!steps.length) return stop();
  position = JSON.parse(JSON.stringify(from));
  near = front;
  current = queue[0];
  dress(true);
  if (hurry) sound(last(steps).kind);
  hurry ? skip(true) : advance();
}

/** Jump to the end, or to a won round on the way there. */
export function skip(fromStart = false) {
  if (!current) return;
  if (!fromStart && endsRound(current) && !calm()) return advance();
  if (!queue.some(endsRound)) return stop();
  while (!endsRound(queue[0])) perform(queue.shift());
  layAll(position);
  advance();
}

export function stop() {
  clearTimeout(timer);
  const table = $("#table");
  queue.splice(0).forEach(note);
  current = null;
  all(".ghost, .caption, .cue, .counting").forEach((prop) => prop.remove());
  all(".acting, .champion, .not-yet").forEach((part) => part.classList.remove("acting", "champion", "not-yet"));
  for (const part of all("#table [data-now]")) {
    part.textContent = part.dataset.now;
    delete part.dataset.now;
  }
  bringNear(last(all(".seat")));
  table.classList.remove("playing", "show", "held");
  table.dispatchEvent(new Event("settled", { bubbles: true }));
}

function perform(step) {
  note(step);
  const wait = STEPS[step.kind](position, { ...step, chain });
  chain = step.kind === "placed" ? chain + 1 : step.kind === "stole" ? chain : 0;
  return wait;
}

function advance() {
  clearTimeout(timer);
  if (!queue.length) return stop();
  current = queue.shift();
  dress(false);
  sound(current.reason === "stop" ? "stop" : current.kind, current.kind === "placed" ? chain : 0);
  const wait = perform(current);
  showDrawCount();
  if (endsRound(current)) timer = setTimeout(skip, wait);
  else timer = setTimeout(advance, queue.length > LONG_QUEUE || (current.turning && !current.mine) ? wait * 0.55 : wait);
}

function showDrawCount() {
  $(".counting")?.remove();
  $("#draw-count").before(make("small", "counting", cardCount(position.draw)));
}

function bringNear(front) {
  all(".seat").forEach((seat) => seat.classList.toggle("near", seat === front));
}

/** Shows a heading or a score as it was `steps` earlier. Its text is read as it arrives, before any translator's. */
function countBack(part, steps) {
  if (!part || !(steps || part.dataset.now)) return;
  part.dataset.now ??= part.textContent;
  part.textContent = part.dataset.now.replace(/\d+/, (number) => number - steps);
}

function dress(isNewTable) {
  const table = $("#table");
  const held = endsRound(current);
  table.classList.add("playing");
  table.classList.toggle("show", isShow());
  table.classList.toggle("held", held);
  if (isNewTable) {
    bringNear($(`.seat.${near}`));
    layAll(position);
    showDrawCount();
  }
  // The true table knows who wins the rounds to come, and must not let on.
  const wins = queue.filter((step) => step.kind === "won_round");
  countBack($("#table h1"), queue.filter((step) => step.kind === "dealt").length);
  for (const seat of all(".seat")) {
    const acts = seat.matches(`.seat-${current.seat}`);
    seat.classList.toggle("acting", acts);
    const toCome = wins.filter((step) => seat.matches(`.seat-${step.seat}`)).length;
    [...seat.querySelectorAll(".won")].reverse().forEach((pip, index) => pip.classList.toggle("not-yet", index < toCome));
    countBack(seat.querySelector(".score b"), toCome);
    seat.classList.toggle("champion", acts && current.kind.startsWith("won"));
  }
  all(".caption, .cue").forEach((prop) => prop.remove());
  const caption = $(".news").appendChild(make("p", `caption ${current.kind}${current.bad ? " bad" : ""}`));
  caption.append(make("span", "", current.text));
  caption.setAttribute("aria-hidden", "true"); // The log has said it already.
  if (isShow()) {
    const cue = $("#go").appendChild(make("b", "cue", words(held ? "next-round" : "skip")));
    // A new name for what has the focus would be read out at each of another person's moves.
    if ($("#go.waiting") && !held) cue.setAttribute("aria-hidden", "true");
  }
  table.dispatchEvent(new CustomEvent("stepped", { bubbles: true, detail: current }));
}
