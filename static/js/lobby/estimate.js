// Whenever a choice changes, asks the server what the choices come to and how long the game will take.

const form = document.getElementById("new-table");
const estimate = document.getElementById("estimate");
const terms = document.getElementById("terms");
let pending;

async function renew() {
  pending?.abort();
  pending = new AbortController();
  const choices = [...new FormData(form)].filter(([name]) => !/^(csrf|name|face|cut)/.test(name));
  const fresh = document.createElement("template");
  try {
    const response = await fetch(`${estimate.dataset.url}?${new URLSearchParams(choices)}`, { signal: pending.signal });
    if (response.ok) fresh.innerHTML = await response.text();
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  // With no answer both are emptied, which is better than words about other choices.
  for (const part of [terms, estimate]) part.innerHTML = fresh.content.getElementById(part.id)?.innerHTML ?? "";
}

form.addEventListener("change", ({ target }) => /^(name|face)/.test(target.name) || renew());

estimate.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-choose-quick]")) return;
  form.elements.preset.value = "quick";
  form.elements.rounds_to_win.value = "";
  terms.parentElement.focus();
  renew();
});

// Back brings the earlier choices with it.
addEventListener("pageshow", () => performance.getEntriesByType("navigation")[0]?.type === "navigate" || renew());
