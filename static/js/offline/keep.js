// Installs the service worker, and stores the page that it shows while the site cannot be reached.

const { content: release, dataset } = document.querySelector("meta[name=release]");
const query = new URLSearchParams({ lang: document.documentElement.lang, release });
const address = new URL(`${dataset.asleep}?${query}`, location.href).href;

async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok || response.redirected) throw new Error(`${url} is not there.`);
  return response;
}

async function keep() {
  await navigator.serviceWorker.register(dataset.worker);
  await navigator.serviceWorker.ready;
  const cache = await caches.open("asleep");
  if (await cache.match(address)) return;
  const page = await download(address, { credentials: "omit" });
  const html = await page.clone().text();
  const files = [...html.matchAll(/"([^"]+\?asleep)"/g)].map(([, file]) => new URL(file, location.href).href);
  // Without the query, the browser has most of them already.
  await Promise.all(files.map(async (file) => cache.put(file, await download(file.split("?")[0]))));
  await cache.put(address, page); // Last, so that a stored page has all its files.
  const stale = (await cache.keys()).filter(({ url }) => url !== address && !files.includes(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

// Plain http has no workers, and a private window may refuse them. After any other failure the next page tries again.
if ("serviceWorker" in navigator) addEventListener("load", () => keep().catch(() => {}));
