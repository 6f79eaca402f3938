// Hands the result's picture to the device's share sheet. Plain http has none, and there it is downloaded.

import { pictureOf } from "./picture.js";

const SECOND_TAP_MS = 750;
let busy = false;
let waiting; // A picture that took so long to draw that the browser had forgotten the tap.

export async function send(button, say) {
  if (busy) return;
  busy = true;
  const ready = waiting;
  waiting = null;
  try {
    const file = ready ?? new File([await pictureOf(button)], "trashed.png", { type: "image/png" });
    const refusal = await share(file);
    if (refusal === "NotAllowedError" && !ready) {
      waiting = file;
      say(button.dataset.ready);
    } else if (refusal && refusal !== "AbortError") download(file);
  } catch {
    say(button.dataset.failed);
  }
  setTimeout(() => (busy = false), SECOND_TAP_MS);
}

/** Why the file was not shared, if it was not. */
async function share(file) {
  const what = { files: [file] };
  if (!navigator.canShare?.(what)) return "NotSupportedError";
  return navigator.share(what).catch((error) => error.name);
}

function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}
