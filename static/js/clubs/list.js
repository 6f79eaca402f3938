// A class list: its size, and a preview that follows each tap on a column, a row or a spelling.

const form = document.getElementById("preview");
const contents = () => new URLSearchParams(new FormData(form)).toString();
let isAsking = false;

async function freshForm() {
  const answer = await fetch(form.action, { method: "POST", body: new FormData(form) });
  return new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(form.id);
}

function nextToSee() {
  const question = form.querySelector("[name=first_row][checked]") && form.querySelector("#joinings");
  return form.querySelector("#problems, #how-to-check") ?? question ?? form.querySelector("#grid");
}

async function showAgain() {
  if (isAsking) return;
  isAsking = true;
  let sent, fresh;
  do {
    // An answer that is older than the last tap or letter would undo it.
    sent = contents();
    fresh = await freshForm().catch(() => null);
  } while (fresh && sent !== contents());
  isAsking = false;
  if (!fresh) return form.classList.remove("follows-taps"); // The buttons come back.
  const before = nextToSee();
  Idiomorph.morph(form, fresh.childNodes, { morphStyle: "innerHTML" });
  document.dispatchEvent(new Event("redrawn"));
  if (nextToSee() !== before) nextToSee()?.scrollIntoView({ block: "nearest" });
}

form?.classList.add("follows-taps");
form?.addEventListener("change", ({ target }) => target.closest("#questions") && showAgain());

// Back from the cards then opens the first page, and does not offer to send the list again.
form?.addEventListener("submit", () => history.replaceState(null, "", location.href));

// Enter goes on to the next name.
form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "player" || event.isComposing) return;
  event.preventDefault();
  event.target.closest("li").nextElementSibling?.querySelector("[name=player]").focus();
});

// The server refuses what is too big before it reads the form, so it could not hand back what was typed.
document.addEventListener("input", ({ target }) => {
  const { most, tooBig } = target.dataset;
  if (!most) return;
  const problem = (target.files?.[0] ?? new Blob([target.value])).size > Number(most) ? tooBig : "";
  if (!target.files) return target.setCustomValidity(problem);
  document.getElementById("file-refused").textContent = problem;
  if (problem) target.value = "";
});
