// Stand-in cards, laid over the true ones while moves are played out, and the ways they move.

import { $, all, calm, last, make, prop } from "./page.js";

const at = (place) => $(`[data-at="${place}"]`);

/** `face` is "" for a face-down card. */
export function cardOf(face, slot) {
  const card = prop(face ? `[data-card="${face}"]` : ".back");
  if (slot && (!face || card.matches(".special"))) {
    card.prepend(make(face ? "i" : "b", "", slot));
    card.firstChild.setAttribute("translate", "no");
  }
  return card;
}

export function lay(place, face, onTop = false) {
  if (!onTop) all(`[data-at="${place}"] > .ghost`).forEach((ghost) => ghost.remove());
  if (face == null) return null;
  const ghost = cardOf(face, place.split("-")[1]);
  ghost.classList.add("ghost");
  return at(place).appendChild(ghost);
}

export function layAll({ layouts, hand, discards }) {
  all(".ghost").forEach((ghost) => ghost.remove());
  layouts.forEach((cards, seat) => cards.forEach((face, index) => lay(`${seat}-${index + 1}`, face)));
  lay("draw", "");
  lay("hand", hand);
  lay("discard", last(discards));
}

export function fly(face, from, to, { duration, turnOver = false, delay = 0 }) {
  const card = lay(to, face, to === "discard");
  if (calm()) return;
  const [start, end] = [from, to].map((place) => at(place).getBoundingClientRect());
  const x = start.x + start.width / 2 - end.x - end.width / 2;
  const y = start.y + start.height / 2 - end.y - end.height / 2;
  const size = start.width / end.width;
  const frame = (left, lift, turn) => ({
    transform: `translate(${x * left}px, ${y * left}px) scale(${(1 + (size - 1) * left) * lift}) perspective(20rem) rotateY(${turn}deg)`,
    zIndex: 5,
  });
  const timing = { duration, delay, easing: "ease-in-out", fill: "backwards" };
  const path = [frame(1, 1, 0), frame(0.5, 1.18, turnOver ? 90 : 0), frame(0, 1, 0)];
  card.animate(path, timing);
  if (!turnOver) return;
  // The back travels with the face, and gives way to it when both are edge on.
  const back = lay(to, "", true);
  const opacity = [1, 1, 0, 0];
  back.animate({ opacity, offset: [0, 0.5, 0.5, 1] }, timing);
  back.animate(path, timing).onfinish = () => back.remove();
}

export function shake(element) {
  if (!calm()) element.animate({ translate: ["0", "-6px", "6px", "-4px", "3px", "0"] }, 400);
}

export function wave(seat) {
  if (calm()) return;
  all(`.seat.seat-${seat} .ghost`).forEach((card, index) =>
    card.animate({ translate: ["0 0", "0 -28%", "0 0"], rotate: ["0deg", "-6deg", "0deg"] }, { duration: 450, delay: index * 55 }),
  );
}

export function confetti(count) {
  if (calm()) return;
  const sky = document.body.appendChild(make("div", "confetti"));
  const falls = Array.from({ length: count }, (_, index) => {
    const [spread, height, spin] = [Math.random() - 0.5, Math.random(), Math.random() * 1080];
    return sky.appendChild(make("i", `colour-${index % 4}`)).animate(
      [
        { transform: "none", easing: "cubic-bezier(0.1, 0.7, 0.4, 1)" },
        { transform: `translate(${spread * 85}vw, ${-15 - height * 45}vh) rotate(${spin}deg)`, offset: 0.3, easing: "ease-in" },
        { transform: `translate(${spread * 120}vw, 50vh) rotate(${spin * 2}deg) rotateX(${spin}deg)` },
      ],
      { duration: 1800 + Math.random() * 1200, fill: "both" },
    ).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}
