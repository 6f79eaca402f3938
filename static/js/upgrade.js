// Reloads a page that was left open across an upgrade, at a quiet moment.
// A script that has something to save first cancels the event "upgrading", and hears it again later.

const ASK_EVERY_MS = 5 * 60 * 1000;
const QUIET_MS = 4000;
const LEAVING_MS = 90000; // A link or a form may be this long on its way, and a reload would cancel it.
const BUSY = "[aria-busy], .htmx-request, #table.playing, [data-playing], .menu[open], #table details[open]";
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [readonly])";

const { content: mine, dataset } = document.querySelector("meta[name=release]");
let busyUntil = 0;
let isPressed = false;
let timer;

const busyFor = (ms) => (busyUntil = Math.max(busyUntil, performance.now() + ms));

function isChanged(field) {
  if (field.options) return field.selectedIndex > -1 && field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return field.matches("[type=checkbox], [type=radio]") ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function isQuiet() {
  const fields = [...document.querySelectorAll("textarea, select, input:not([type=range], [data-setting])")];
  const isMoving = ({ playState, effect }) => playState === "running" && effect.getTiming().iterations !== Infinity;
  if (isPressed || performance.now() < busyUntil || document.querySelector(BUSY) || document.fullscreenElement) return false;
  return !(document.activeElement?.matches(TYPING) || fields.some(isChanged) || document.getAnimations().some(isMoving));
}

/** The release that answers now, if it is another than this page's. */
async function otherRelease() {
  const text = await fetch(dataset.now, { cache: "no-store" }).then((answer) => answer.text()).catch(() => "");
  return /^[0-9a-f]{12}$/.test(text) && text !== mine && text;
}

async function look() {
  const other = await otherRelease();
  if (other) waitForQuiet(other);
}

function waitForQuiet(other) {
  clearTimeout(timer);
  // A browser that refuses storage could not end a loop, so it throws before any reload.
  timer = setTimeout(() => reloadFor(other).catch(() => {}), QUIET_MS);
}

async function reloadFor(other) {
  // Once only: while web processes of two releases take turns, the old page may come back.
  const attempt = `upgrade ${mine} ${other} ${location.pathname}`;
  if (sessionStorage.getItem(attempt)) return;
  if (!isQuiet()) return waitForQuiet(other);
  if ((await otherRelease()) !== other) return; // The site has gone away again, or is of two minds.
  if (!isQuiet() || !dispatchEvent(new Event("upgrading", { cancelable: true }))) return waitForQuiet(other);
  sessionStorage.setItem(attempt, "tried");
  location.reload();
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "pointermove", "keydown", "input", "click", "wheel", "touchmove"]) {
  addEventListener(type, ({ buttons }) => {
    if (type.startsWith("pointer")) isPressed = buttons > 0;
    busyFor(QUIET_MS);
  }, { capture: true, passive: true });
}
addEventListener("click", ({ target }) => target.closest("a[href]") && busyFor(LEAVING_MS));
addEventListener("submit", ({ defaultPrevented }) => defaultPrevented || busyFor(LEAVING_MS));

addEventListener("reconnected", look);
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => persisted && look());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  busyFor(QUIET_MS); // Whoever comes back is about to tap.
  look();
});
setInterval(() => document.hidden || look(), ASK_EVERY_MS);
