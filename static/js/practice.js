// The front page's practice turn: each tap shows the next frame, and the last starts over.

const practice = document.getElementById("practice");
const hands = practice.querySelectorAll(".practice-hand p");
const layouts = practice.querySelectorAll(".layout");
let shown = 0;

practice.querySelector("button").addEventListener("click", () => {
  shown = (shown + 1) % hands.length;
  hands.forEach((hand, frame) => (hand.hidden = layouts[frame].hidden = frame !== shown));
});
