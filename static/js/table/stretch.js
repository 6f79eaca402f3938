// The tables that came with one answer: the one that the server drew, one for each further card that the
// player has to turn over, and the true one. Those in between are drawn here, from what the server says of them.

import { parse } from "../connection.js";
import { cardOf } from "./motion.js";
import { $, cardCount, last, make, nodesOf, words } from "./page.js";

const stateOf = (table) => JSON.parse(table.querySelector("script").textContent);
// Read as it arrives, since a translator may rewrite the one on the screen.
const signOf = (table) => table.querySelector(".signs p")?.textContent.replace(/\d+/g, "");
const asDrawn = (table) => ({ state: { ...stateOf(table), sign: signOf(table) }, html: () => table.outerHTML });

/** Each of `tables` has its `state`, and a function that gives its `html`. */
export function readStretch(root) {
  const first = root.getElementById("table").cloneNode(true);
  const { start, steps, said, frames, present } = JSON.parse(root.getElementById("stretch").textContent);
  const tables = [asDrawn(first)];
  let layoutWords = {};
  for (const frame of frames) {
    frame.layoutWords = layoutWords = { ...layoutWords, ...frame.layoutWords };
    const { version, turn, position } = frame;
    tables.push({ state: { ...tables[0].state, version, turn, position }, html: () => drawn(frame, first.cloneNode(true)) });
  }
  if (present) tables.push(asDrawn(parse(present).getElementById("table")));
  return { tables, start, steps, said };
}

function drawn(frame, table) {
  const part = (selector) => table.querySelector(selector);
  const [move, label] = frame.go;
  part("[name=version]").value = frame.version;
  part("h1").textContent = frame.heading;
  part("#draw-count").textContent = cardCount(frame.position.draw);
  part("[data-at=discard] + small").textContent = words(frame.isSpent ? "used-up" : "discards");
  part("#piles-said").textContent = frame.pilesText;
  part("#go").value = move;
  part("#go span").textContent = label;
  table.querySelectorAll("[data-at]").forEach((place) => place.replaceWith(placeOf(place.getAttribute("data-at"), frame)));
  drawSeats(frame, table);
  part(".news").replaceChildren(...newsOf(frame));
  return table.outerHTML;
}

function placeOf(at, { position: { layouts, hand, discards }, place: next, move, go, changed }) {
  const [seat, slot] = at.split("-");
  const face = slot ? layouts[seat][slot - 1] : { draw: "", hand, discard: last(discards) }[at];
  const place = document.createElement(at === next ? "button" : "span");
  place.setAttribute("data-at", at);
  if (face == null) return place;
  const card = place.appendChild(cardOf(face, slot));
  if (slot) card.dataset.slot = slot;
  if (changed.includes(at)) place.append(make("i", "dot"));
  if (at === next) {
    Object.assign(place, { name: "do", value: move }).setAttribute("aria-label", go[1]);
    card.classList.add("ringed");
  }
  return place;
}

/** As on the server, the seats stand in the order of play, and the mover's comes last. */
function drawSeats({ scores, mover, layoutWords }, table) {
  scores.forEach((_, place) => {
    const index = (mover + 1 + place) % scores.length;
    const [won, label] = scores[index];
    const seat = table.querySelector(`.seat-${index}`);
    const score = seat.querySelector(".score");
    for (const name of ["near", "moving"]) seat.classList.toggle(name, index === mover);
    score.setAttribute("aria-label", label);
    score.querySelectorAll("i").forEach((pip, count) => pip.classList.toggle("won", count < won));
    score.querySelectorAll("b").forEach((figure) => (figure.textContent = figure.textContent.replace(/\d+/, won)));
    const [needs, changes] = layoutWords[index];
    seat.querySelector(".needs").replaceChildren(...nodesOf(`${needs} `));
    seat.querySelector(".changes").textContent = changes;
    table.querySelector(".news").before(seat);
  });
}

function newsOf({ news, offer }) {
  const recap = Object.assign(document.createElement("details"), { id: "recap", innerHTML: "<summary><span></span></summary>" });
  recap.querySelector("span").append(...news.flatMap(([text, isBad]) => (isBad ? make("b", "", `${text} `) : nodesOf(`${text} `))));
  if (!offer) return [recap];
  const [phrase, value] = offer;
  const about = Object.assign(document.createElement("input"), { type: "hidden", name: "about", value });
  about.setAttribute("form", "reacting");
  return [recap, about, $(`#reacting [value=${phrase}]`).cloneNode(true)];
}
