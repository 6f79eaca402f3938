// Keeps <div data-live="/path/of/socket"> up to date. The socket sends what goes inside it.
// With data-in-parts, that is a JSON list of pieces of HTML, with null for each that is as before.
// With an empty path it only polls.
// An element with data-offline is shown while the server cannot be reached.

import { connect, parse } from "./connection.js";

const region = document.querySelector("[data-live]");
// These are the reader's doing, or the page's own scripts'.
const KEPT_ATTRIBUTES = ["open", "checked", "selected", "aria-busy"];
let parts = [];
let pushedAt = 0;
let press;

function receive(html, asked) {
  if (!asked && region.hasAttribute("data-in-parts")) {
    parts = JSON.parse(html).map((part, index) => part ?? parts[index]);
    html = parts.join("");
  }
  const page = parse(html);
  if (page.getElementById("table")) return reload(); // The cards have been dealt.
  const fresh = asked ? page.querySelector("[data-live]") : page;
  if (!fresh) return reload();
  // An answer that was on its way while the socket spoke may be the older of the two.
  if (asked && Date.now() - pushedAt < 2000) return;
  if (!asked) pushedAt = Date.now();
  redraw(fresh);
}

// A form on its way will lead somewhere by itself.
function reload() {
  if (!region.querySelector("form[aria-busy]")) location.reload();
}

// Idiomorph would turn a link or button without an id into another one, under the finger or the focus.
// They are named as they arrive, before a translator rewrites them.
function nameControls(root) {
  for (const control of root.querySelectorAll("a, button")) control.id ||= encodeURIComponent(control.outerHTML);
}
nameControls(region);

function redraw(fresh) {
  nameControls(fresh);
  Idiomorph.morph(region, fresh.childNodes, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: (name, old) => !(KEPT_ATTRIBUTES.includes(name) || (name === "value" && old.matches(":read-write"))),
      // A box follows its default until the reader has touched it.
      afterNodeMorphed(old, wanted) {
        if (old.type === "checkbox") old.defaultChecked = wanted.defaultChecked;
      },
    },
  });
  if (press) press.isRedrawn = true;
  region.dispatchEvent(new Event("redrawn", { bubbles: true }));
}

// A touch screen clicks whatever is under the finger when it lifts, and a redraw may have moved another row there.
const controlAt = (target) => target.closest("a, button, label, summary");
addEventListener("pointerdown", ({ target }) => (press = { control: controlAt(target) }), true);
addEventListener("click", (event) => {
  if (event.detail && press?.isRedrawn && press.control !== controlAt(event.target)) {
    event.preventDefault();
    event.stopPropagation();
  }
  press = null;
}, true);

function status(state) {
  if (state === "refused") reload();
  for (const sign of document.querySelectorAll("[data-offline]")) sign.hidden = state === "online";
}

connect({ path: () => region.dataset.live, receive, status });
