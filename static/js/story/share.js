// "Share" at the result. Few taps are on it, so all else is fetched only then.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#share-result");
  if (button) import("./sending.js").then(({ send }) => send(button, say), () => say(button.dataset.failed));
});

let timer;
function say(text) {
  const toast = document.getElementById("copied");
  toast.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), 5000);
}
