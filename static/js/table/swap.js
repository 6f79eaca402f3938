// Puts a new table in place of the old one, and keeps the focus.

import { parse } from "../connection.js";
import { $, all } from "./page.js";

// What tells a control from the others, whatever a translator has made of its words.
const markOf = (control) => ["id", "value", "href"].map((name) => control.getAttribute(name)).join();

export function swap(html, hasMoved) {
  const focused = $("#table").contains(document.activeElement) && document.activeElement;
  if (focused && focused.matches("#go.waiting") && swapAround(focused, parse(html).getElementById("table"))) return;
  htmx.swap("#table", html, { swapStyle: "outerHTML" });
  if (!focused) return;
  // After a move the focus goes back to the amber button, or Space would repeat "Skip ahead".
  const same = !hasMoved && all("#table :is(a, button, summary)").find((control) => markOf(control) === markOf(focused));
  (same || $("#go")).focus({ preventScroll: true });
}

/** While the player waits, their focus stays on the very same link. A new one would be read out at every move. */
function swapAround(link, fresh) {
  const [table, controls] = [$("#table"), link.parentElement];
  const freshLink = fresh.querySelector("#go.waiting");
  if (!freshLink) return false;
  link.replaceChildren(...freshLink.childNodes);
  freshLink.parentElement.remove();
  for (const part of [...table.childNodes]) if (part !== controls) part.remove();
  table.prepend(...fresh.childNodes);
  table.className = fresh.className;
  return true;
}
