// The small helps on a club's pages: ticking many boxes, counting them, and filling a projector's screen.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function countTicks() {
  for (const badge of all("[data-count]")) {
    badge.textContent = all(`:is([name=${badge.dataset.count}], [data-counts]):checked`, badge.closest("form")).length;
    badge.hidden = false;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tick], [data-fill-screen]");
  if (button?.dataset.fillScreen) document.getElementById(button.dataset.fillScreen).requestFullscreen();
  if (!button?.dataset.tick) return;
  for (const box of all("[type=checkbox]", button.form)) box.checked = box.parentElement.matches(button.dataset.tick);
  countTicks();
});

document.addEventListener("change", countTicks);
document.addEventListener("redrawn", countTicks);

for (const button of all("[data-fill-screen]")) button.hidden = !("requestFullscreen" in document.body);
countTicks();
