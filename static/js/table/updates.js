// Every new table comes through here, whether by socket, by polling or as the answer to a move.

import { parse } from "../connection.js";
import { markTab, note, showTip } from "./attention.js";
import { speak } from "./hearing.js";
import { $, all, calm, last, make, on, words } from "./page.js";
import { isShow, play, stop } from "./player.js";
import { expectReactions, showReactions } from "./reactions.js";
import { sound } from "./sound.js";
import { readStretch } from "./stretch.js";
import { swap } from "./swap.js";
import { guardTaps, waitForAPause } from "./taps.js";

const MOST_STEPS_PLAYED = 70;
const LONGEST_PRESS_MS = 600;

let stretch = readStretch(document);
let [{ state }] = stretch.tables;
let announced = state;
let pressed = Promise.resolve();

export const shown = () => state;
export const nearSeat = () => $(".seat.near").className.match(/seat-\d/)[0];

export function complain(...content) {
  $("#problem").replaceChildren(make("p", "note warning"));
  $("#problem p").append(...content);
}

export async function receive(html) {
  if (!html) return; // A new socket says only that the table has not changed.
  await pressed;
  const page = parse(html);
  if (!page.getElementById("table")) return location.reload();
  const refusal = page.getElementById("refusal");
  const fresh = readStretch(page);
  const [{ state: first }] = fresh.tables;
  // The operator's pause of all clocks changes the sign, but no game's revision.
  const hasNewSign = first.revision === state.revision && first.version === state.version && first.sign !== state.sign;
  if (first.revision > state.revision || hasNewSign) {
    stretch = fresh;
    expectReactions(stretch.said);
    // This page may have turned further than the server has heard.
    show(tableFrom(state.version) ?? stretch.tables[0]);
  }
  if (refusal) complain(...refusal.childNodes);
}

const tableFrom = (version) => stretch.tables.find((table) => table.state.version >= version);

/** Turns the next card over. False if the stretch ends here, so that the server must send more. */
export function turnCard() {
  const next = tableFrom(state.version + 1);
  if (!next) return false;
  stop();
  show(next);
  return true;
}

/** Passes the cards up to `version`, or all of them, without playing them out. False if there are none. */
export function passCards(version = last(stretch.tables).state.version) {
  const table = tableFrom(version);
  const isAhead = table?.state.version > state.version;
  if (isAhead) show(table, { isJump: true });
  return isAhead;
}

/** A returning player's table starts where they left it, and runs up to their first card to turn over. */
export function begin() {
  const steps = stretch.steps.filter(({ n }) => n <= state.version).map((step) => ({ ...step, turning: true }));
  if (steps.length && steps.length <= MOST_STEPS_PLAYED) return play(stretch.start, steps, nearSeat());
  steps.forEach(note);
  settled();
}

function show({ state: fresh, html }, { isJump = false } = {}) {
  const before = state;
  const front = nearSeat();
  const open = fresh.version === before.version ? all("#table details[open]") : [];
  state = fresh;
  const hasMoved = fresh.version > before.version;
  swap(html(), hasMoved);
  for (const { id } of open) $(`#${id}`)?.setAttribute("open", "");
  if (hasMoved) $("#problem").replaceChildren();

  const steps = stretch.steps.filter(({ n }) => n > before.version && n <= fresh.version);
  markTab(fresh.isWaitedFor);
  for (const step of steps) {
    step.turning = before.turning || fresh.turning;
    step.ours = fresh.mine.includes(step.seat);
    // On a shared device the last player's moves are a show too, so that one tap too many plays nothing.
    step.mine = step.ours && nearSeat() === `seat-${step.seat}`;
  }
  if (before.turning || fresh.turning || fresh.over > before.over) waitForAPause(!fresh.turning);
  const hasGap = hasMoved && steps[0]?.n !== before.version + 1;
  if (isJump || hasGap || steps.length > MOST_STEPS_PLAYED) {
    stop();
    return steps.forEach(note);
  }
  play(before.position, steps, front, { hurry: calm() || document.hidden || goesStraight() });
}

const goesStraight = () => state.mine.length === 1 && Boolean($("[form=habit][aria-pressed=true]") && $("#go.prompt"));

function guard() {
  const hasOnePlace = state.myTurn && (state.turning ? state.position.hand : Number(state.position.hand));
  const kind = isShow() ? "show" : hasOnePlace ? "step" : $(".playing") ? "coming" : "choice";
  guardTaps(`${state.version} ${state.over} ${kind} ${Boolean($(".held"))} ${kind === "show" || $("#go").value}`, kind);
}

export function markCutRecap() {
  const recap = $("#recap:not([open]) span");
  recap?.classList.toggle("is-cut", recap.scrollHeight > recap.clientHeight + 4);
}

function settled() {
  guard();
  document.body.classList.toggle("game-over", state.over);
  markCutRecap();
  const tip = showTip(state);
  showReactions(state.version);
  const turnBegan = state.myTurn && !state.turning && (state.turn !== announced.turn || announced.turning);
  if (turnBegan) sound("turn");
  const ended = state.over && !announced.over && state.version === announced.version; // No move has told of it.
  const news = [turnBegan && [words("your-turn"), $(".near .needs")], ended && $(".result h2"), tip].flat().filter(Boolean);
  if (news.length) speak(...news);
  announced = state;
}

// A button that is replaced between press and release gets no click, so updates wait for the finger.
on("pointerdown", ({ target }) => {
  if (!target.closest("#table")) return;
  pressed = new Promise((release) => {
    setTimeout(release, LONGEST_PRESS_MS);
    on("click", () => setTimeout(release), { once: true, capture: true });
  });
});

on("stepped", ({ detail: step }) => {
  guard();
  showReactions(step.n);
});
on("settled", settled);
on("visibilitychange", () => $(".playing") || showReactions(state.version));
expectReactions(stretch.said);
markTab(state.isWaitedFor);
