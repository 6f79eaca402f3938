// Keeps a page in step with the server: by websocket, and by asking whenever that is not open.

const POLL_MS = 4000;
const RETRY_MS = [500, 1000, 2000, 5000];
const PATIENCE_MS = 10000;
// A socket can die without a word, behind a router or in a sleeping phone, so a quiet one is checked.
const CHECK_MS = 45000;
const TOO_MANY_SOCKETS = 4429;

/**
 * `path()` and `headers()` are read afresh for each attempt.
 * `receive(html, asked)` gets each message of the socket, and each answer to a GET of this page.
 * `status(state)` hears "online", "offline" or "refused".
 * Returns a function that asks at once, and resolves to whether an answer was received.
 * Given `{ afresh: true }`, it also opens a new socket.
 */
export function connect({ path, headers, receive, status }) {
  let socket;
  let proven = false; // The server speaks first, so a socket that is merely open proves nothing.
  let retry;
  let failures = 0;
  let heardAt = Date.now();
  let asking = false;
  let wasCutOff = false;

  function hear(html, asked) {
    if (wasCutOff) dispatchEvent(new Event("reconnected")); // Perhaps to another release.
    wasCutOff = false;
    heardAt = Date.now();
    status("online");
    dispatchEvent(new CustomEvent("heard", { detail: html }));
    return receive(html, asked);
  }

  function open() {
    if (!path()) return;
    clearTimeout(retry);
    proven = false;
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(location.origin.replace("http", "ws") + path());
    socket.onmessage = ({ data }) => {
      failures = 0;
      proven = true;
      hear(data, false);
    };
    socket.onclose = ({ code }) => {
      proven = false;
      wasCutOff = true;
      if (code === TOO_MANY_SOCKETS) return; // The page asks instead, and tries again when it is next shown.
      if (!failures) ask();
      // The spread keeps every page from knocking at once after a restart.
      retry = setTimeout(open, (RETRY_MS[failures++] ?? 15000) * (1 + Math.random()));
    };
  }

  async function ask() {
    if (asking) return false;
    asking = true;
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const answer = await fetch(location.href, { headers: headers?.(), cache: "no-store", signal: patience.signal })
      .then(async (response) => ({ code: response.redirected ? 403 : response.status, html: await response.text() }))
      .catch(() => ({}));
    asking = false;
    wasCutOff ||= answer.code !== 200;
    if (answer.code === 200) await hear(answer.html, true);
    else status([403, 404].includes(answer.code) ? "refused" : "offline");
    return answer.code === 200;
  }

  function wake() {
    if (document.hidden) return;
    open();
    ask();
  }

  setInterval(() => {
    if (document.hidden) return;
    if (!proven) ask();
    else if (Date.now() - heardAt > CHECK_MS) wake();
  }, POLL_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => status("offline"));
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  open();
  return ({ afresh } = {}) => {
    if (afresh) open();
    return ask();
  };
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
