// Small ways to reach the page. The table is replaced by every update, so nothing inside it is kept.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const on = (type, listener, capture) => document.addEventListener(type, listener, capture);
export const last = (list) => list[list.length - 1];
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const prop = (selector) => $("#props").content.querySelector(selector).cloneNode(true);
export const words = (name) => prop(`#${name}`).textContent;

export const cardCount = (count) => words(count === 1 ? "one-card" : "many-cards").replace(/\d+/, count);

/** The nodes of a sentence. The server wraps its names in Unicode's isolates, and no translator may change them. */
export const nodesOf = (text) =>
  text.split(/[\u2068\u2069]/).map((part, index) => {
    if (index % 2 === 0) return part;
    const name = make("bdi", "", part);
    name.setAttribute("translate", "no");
    return name;
  });

export function make(tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className });
  if (text) element.append(...nodesOf(text));
  return element;
}

/** The shortcut that a key stands for. On a keyboard with other letters, such as Russian, it counts for its place. */
export function keyOf({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  if (ctrlKey || metaKey || altKey || repeat) return "";
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  if (key === "\u055e" || (code === "Slash" && shiftKey)) return "?"; // The first is Armenian's question mark.
  return code.replace(/^Key|^Digit/, "").toLowerCase();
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
