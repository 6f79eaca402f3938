// The page that stands in for any other while the site cannot be reached. It opens that one as soon as it can.

const ASK_EVERY_MS = 3000;
const PATIENCE_MS = 15000;
const LONGEST_TRY_MS = 5000;
const BAD_GATEWAY = 502;

const button = document.getElementById("again");
const { now, asleep } = button.dataset;
let isOpening = false;

function open() {
  // Once: if the address is a download, this page stays.
  isOpening = true;
  if (location.pathname === asleep) location.replace(button.href);
  else location.reload();
}

async function ask() {
  if (document.hidden || isOpening) return;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const answer = await fetch(now, { cache: "no-store", signal: patience.signal }).catch(() => null);
  if (answer?.status < BAD_GATEWAY && !isOpening) open();
}

async function keepAsking() {
  await ask();
  setTimeout(keepAsking, ASK_EVERY_MS);
}

button.addEventListener("click", async (event) => {
  event.preventDefault();
  if (button.hasAttribute("aria-busy")) return;
  isOpening = false;
  button.setAttribute("aria-busy", "true");
  // A refusal comes at once, and the tap should still be seen to do something.
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await Promise.race([Promise.all([ask(), pause(800)]), pause(LONGEST_TRY_MS)]);
  button.removeAttribute("aria-busy");
});
addEventListener("online", ask);
document.addEventListener("visibilitychange", ask);
setTimeout(keepAsking, ASK_EVERY_MS);
