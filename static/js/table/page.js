// Small ways to reach the page. The table is replaced by every update, so nothing inside it is kept.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const on = (type, listener, capture) => document.addEventListener(type, listener, capture);
export const last = (list) => list[list.length - 1];
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const prop = (selector) => $("#props").content.querySelector(selector).cloneNode(true);
export const words = (name) => prop(`#${name}`).textContent;

export const cardCount = (count) => words(count === 1 ? "one-card" : "many-cards").replace(/\d+/, count);

export function make(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

// A browser may refuse storage. Then settings last for this visit only.
const memory = {};

export function recall(key) {
  try {
    return memory[key] ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  memory[key] = value;
  try {
    localStorage.setItem(key, value);
  } catch {}
}

const DEFAULTS = { keys: "true", sound: "false" };
export const isOn = (setting) => (recall(setting) ?? DEFAULTS[setting]) === "true";

for (const control of all("[data-setting]")) {
  const { setting } = control.dataset;
  const mark = () => (control.type === "checkbox" ? (control.checked = isOn(setting)) : control.setAttribute("aria-pressed", isOn(setting)));
  mark();
  control.addEventListener("click", () => {
    remember(setting, String(!isOn(setting)));
    mark();
  });
}
