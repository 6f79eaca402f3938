// Keeps #lobby-live up to date: by its socket, and by asking for its page while the socket is down.
// An answer without that element means that the page has become another one, as at the deal.

const POLL_MS = 3000;
const PATIENCE_MS = 15000;
const byId = (id) => document.getElementById(id);
const live = () => byId("lobby-live");
const icon = document.querySelector("link[rel=icon]");
const plainIcon = icon.href;

let socket;
let leaving = false;
let polling = false;
let messages = 0;

function showTurn() {
  icon.href = live().querySelector("[data-my-turn]") ? icon.dataset.turn : plainIcon;
}

// What the reader has opened, typed or focused lives through the swap.
function swap(fresh) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const news = (root) => Array.from(root.querySelectorAll("[data-news]"), (line) => line.textContent);
  const known = news(live());
  for (const old of live().querySelectorAll("details[id], input[id]:not([readonly])")) {
    const kept = old.matches("details") ? "open" : "value";
    const twin = fresh.querySelector(`#${old.id}`);
    if (twin) twin[kept] = old[kept];
  }
  const focusId = live().contains(focused) && (focused.id || focused.closest("details[id]")?.id);
  live().replaceWith(fresh);
  const target = focusId && byId(focusId);
  if (target) (target.querySelector("summary") ?? target).focus({ preventScroll: true });
  if (target && selectionStart != null) target.setSelectionRange(selectionStart, selectionEnd);
  byId("lobby-news").textContent = news(fresh).filter((line) => !known.includes(line)).join(" ");
  showTurn();
}

function show(html) {
  if (leaving) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("lobby-live");
  if (fresh) return fresh.dataset.stamp === live().dataset.stamp || swap(fresh);
  // A form that is on its way may be what caused this, and its own answer says where to go.
  if (live().querySelector("form[aria-busy]")) return socket?.close();
  leaving = true;
  location.replace(live().dataset.page);
}

function showOffline(offline) {
  const sign = byId("lobby-offline");
  const text = offline ? sign.dataset.text : "";
  if (sign.textContent !== text) sign.textContent = text;
}

function connect() {
  socket?.close();
  if (!live().dataset.socket) return;
  socket = new WebSocket(location.origin.replace("http", "ws") + live().dataset.socket);
  socket.onmessage = ({ data }) => {
    messages += 1;
    showOffline(false);
    show(data);
  };
}

async function poll() {
  const before = messages;
  polling = true;
  try {
    const response = await fetch(live().dataset.page, { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const html = await response.text();
    showOffline(response.status >= 500);
    if (response.status < 500 && messages === before) show(html);
  } catch {
    showOffline(!leaving);
  }
  polling = false;
}

function catchUp() {
  if (document.hidden || leaving) return;
  if (socket?.readyState !== WebSocket.CONNECTING) connect();
  if (!polling) poll();
}

setInterval(() => socket?.readyState === WebSocket.OPEN || catchUp(), POLL_MS);
// After sleep a socket can look open and be dead.
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
addEventListener("offline", () => socket?.close());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
connect();
showTurn();
