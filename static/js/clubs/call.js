// On a page with no socket, asks whether the pupil has been dealt to a table.

const ASK_EVERY_MS = 3000;
const region = document.querySelector("[data-call]");
let shown;

async function ask() {
  if (document.hidden) return;
  const response = await fetch(region.dataset.call).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  if (html !== shown) region.innerHTML = shown = html;
}

setInterval(ask, ASK_EVERY_MS);
document.addEventListener("visibilitychange", ask);
