// What every page shares. It listens on the document, so swapped-in fragments work too.

const on = (type, listener, capture) => document.addEventListener(type, listener, capture);
const all = (selector, root = document) => root.querySelectorAll(selector);

// The server shows times in this zone until the player chooses one.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) document.cookie = `trashed_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

// Copy and share

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    field.className = "visually-hidden";
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}

let toastTimer;
async function copyAndSay(text, button) {
  const toast = document.getElementById("copied");
  toast.textContent = (await copy(text, button)) ? toast.dataset.done : toast.dataset.failed;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 3000);
}

document.documentElement.classList.toggle("can-share", "share" in navigator);

on("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  const { copy: text, share: shared } = button?.dataset ?? {};
  if (text) copyAndSay(text, button);
  if (shared) {
    const what = /^https?:\S+$/.test(shared) ? { url: shared } : { text: shared };
    navigator.share(what).catch((error) => error.name === "AbortError" || copyAndSay(shared, button));
  }
  if (target.matches(".share input")) target.select();
  for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
});

on("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Forms

function randomCut() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Capturing, so that the cut is there before htmx reads the form.
on("submit", ({ target }) => {
  const field = target.elements.cut;
  if (field) field.value ||= randomCut();
}, true);

// A folded picker shows the face that was picked.
on("change", ({ target }) => {
  const summary = target.closest(".face-picker")?.querySelector("summary");
  if (!summary) return;
  for (const shown of all(".avatar", summary)) shown.remove();
  summary.append(target.nextElementSibling.cloneNode());
});

// Buttons are never disabled: that would drop their value, and leave them dead after Back.
const BUSY_MS = 5000;
on("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // A download or a cancelled request leaves the page where it is.
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
});

addEventListener("pageshow", () => all("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));

// <go-once> follows the link around it, as a club's player is called to a new table. Once, so that Back works,
// but again after each sign-in, as children share a tab.
customElements.define("go-once", class extends HTMLElement {
  connectedCallback() {
    const { href } = this.parentElement;
    const call = `${this.dataset.signedIn} ${href}`;
    if (sessionStorage.calledTo === call) return;
    sessionStorage.calledTo = call;
    location.assign(href);
  }
});

// Time left, by the steps of games/story/times.py

const clock = JSON.parse(document.querySelector("meta[name=clock]").content);
const [visit] = performance.getEntriesByType("navigation");
// A page from the browser's cache carries an old "now", so there the device's clock must do.
// Firefox gives no size for any page that came through the service worker.
const isFresh = visit && (visit.transferSize || (navigator.serviceWorker?.controller && visit.type !== "back_forward"));
let skew = isFresh ? Date.parse(clock.now) - (Date.now() - performance.now() + visit.responseStart) : 0;
// Either clock can jump while the page is open.
addEventListener("heard", ({ detail }) => {
  const now = detail.match(/<time datetime="[^"]+" data-time-left="([^"]+)/)?.[1];
  if (now) skew = Date.parse(now) - Date.now();
});

function timeLeft(seconds, shown) {
  const say = (wording, length) => wording.replace("%(count)s", Math.floor(seconds / length));
  if (seconds >= 2 * 86400) return shown.replace(/\d+/, Math.floor(seconds / 86400));
  if (seconds >= 2 * 3600) return say(clock.hours, 3600);
  if (seconds >= 2 * 60) return say(clock.minutes, 60);
  return seconds >= 1 ? say(clock.seconds, 1) : clock.over;
}

// A translator rewrites what is shown, so that cannot tell whether it is still right.
const written = new WeakMap();
setInterval(() => {
  for (const time of all("time[data-time-left]")) {
    const seconds = (Date.parse(time.dateTime) - Date.now() - skew) / 1000;
    const step = `${time.dataset.timeLeft} ${timeLeft(seconds, "0")}`;
    if (step !== written.get(time)) time.textContent = timeLeft(seconds, time.textContent);
    written.set(time, step);
  }
}, 1000);
