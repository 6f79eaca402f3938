{% load release static %}// Shows pushes, and our own page when the site cannot be reached. static/js/offline/keep.js stores that page.
// No other is stored, so the table on screen always comes from the server.

const KEPT = "asleep"; // The name of the cache, and the query by which that page asks for its files.
const PATIENCE_MS = 4000;
// A reload leaves a page on the screen meanwhile, and must get through on the slowest line.
const RELOAD_PATIENCE_MS = 20000;
const BAD_GATEWAY = 502;

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, moves and files don't wait for this worker to start.
  const routes = event.addRoutes?.([
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "*", search: KEPT } }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "*" } }, source: "network" },
  ]);
  event.waitUntil(Promise.allSettled([routes]));
});

// Nor does a page: it is asked for while the worker starts.
addEventListener("activate", (event) => event.waitUntil(registration.navigationPreload?.enable()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return; // Only the browser can say what became of a form, and ask before repeating it.
  if (request.mode === "navigate") event.respondWith(pageFor(event));
  else if (request.url.endsWith(`?${KEPT}`)) event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
});

const kept = (url, options) => caches.match(url, { cacheName: KEPT, ...options }).catch(() => null);
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function isAwake(patience) {
  const asking = fetch("{% release_url %}", { cache: "no-store" }).then(({ status }) => status < BAD_GATEWAY, () => false);
  return Promise.race([asking, after(patience)]);
}

async function pageFor({ request, preloadResponse }) {
  const answer = Promise.resolve(preloadResponse).then((early) => early ?? fetch(request)).catch(() => Response.error());
  const patience = ["no-cache", "reload"].includes(request.cache) ? RELOAD_PATIENCE_MS : PATIENCE_MS;
  if (await hasReachedTheSite(answer, patience)) return answer;
  const page = await kept("{% url 'asleep' %}", { ignoreSearch: true });
  // With an error's status, so that it is never saved in place of a download.
  return page ? new Response(page.body, { status: 503, headers: page.headers }) : answer;
}

/** Silence may be a slow page, and a 503 the site's own and not a tunnel's. Asking the site tells them apart. */
async function hasReachedTheSite(answer, patience) {
  const response = await Promise.race([answer, after(patience)]);
  if (response) return response.type !== "error" && (response.status < BAD_GATEWAY || isAwake(patience));
  const isWorthWaiting = await Promise.race([answer, isAwake(patience)]);
  return isWorthWaiting && hasReachedTheSite(answer, patience);
}

addEventListener("push", (event) => {
  const { title, body, url, tag, lang } = event.data.json();
  const icon = "{% static 'icons/icon-192.png' %}";
  // The tag is the game, so its newest notice replaces the one before.
  event.waitUntil(registration.showNotification(title, { body, tag, lang, icon, renotify: true, data: url }));
});

async function show(url) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
