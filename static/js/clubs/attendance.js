// Keeps the host's ticks for the next round while other buttons, such as "End the round", load the page again.

const boxes = () => [...document.querySelectorAll("[name=here]")];
const key = ({ form }) => `${form.action} ${form.elements.round.value}`;
const kept = (box) => JSON.parse(sessionStorage.getItem(key(box))) ?? {};

function keep(touched) {
  for (const box of touched) sessionStorage.setItem(key(box), JSON.stringify({ ...kept(box), [box.value]: box.checked }));
}

for (const box of boxes().filter((box) => box.value in kept(box))) {
  box.checked = kept(box)[box.value];
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

// On the window, so that "Everyone" and the like have done their work.
addEventListener("click", ({ target }) => target.closest("[data-tick]") && keep(boxes()));
addEventListener("change", ({ target }) => target.name === "here" && keep([target]));
