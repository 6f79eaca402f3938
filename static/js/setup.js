// The Set-up page: comes back after a restart, unfolds the step that a link names, and notices a phone.

const ASK_MS = 500;
const DEVICE_MS = 2000;
const PATIENCE_MS = 5000;
const STILL_THE_OLD_ONE = 202;

const link = document.querySelector("a[data-after-restart]");

async function hasRestarted() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const options = { method: "HEAD", cache: "no-store", redirect: "manual", signal: patience.signal };
  const answer = await fetch(location.pathname, options).catch(() => null);
  // A refusal is an answer too: this may no longer be the site's address.
  return answer && answer.status !== STILL_THE_OLD_ONE && answer.status < 500;
}

async function wait() {
  if (await hasRestarted()) location.replace(link.href);
  else setTimeout(wait, ASK_MS);
}

function unfold() {
  const step = document.getElementById(location.hash.slice(1));
  // One that has just been saved has its answer to show instead.
  if (!step?.querySelector("[role=status]")) step?.querySelector(".fold")?.setAttribute("open", "");
}

// Only this item is replaced, as a password may be half typed in another.
async function awaitDevice(item) {
  const options = { cache: "no-store", redirect: "manual" };
  const answer = document.hidden ? null : await fetch(item.dataset.awaits, options).catch(() => null);
  if (answer?.status === 200) item.closest("section").outerHTML = await answer.text();
  else setTimeout(awaitDevice, DEVICE_MS, item);
}

if (link) wait();
unfold();
addEventListener("hashchange", unfold);
document.querySelectorAll("[data-awaits]").forEach(awaitDevice);
