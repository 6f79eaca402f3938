// Goes back to the Set-up page once the site has restarted.

const ASK_MS = 500;
const PATIENCE_MS = 5000;
const STILL_THE_OLD_ONE = 202;

const link = document.querySelector("a[data-after-restart]");

async function hasRestarted() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const options = { method: "HEAD", cache: "no-store", redirect: "manual", signal: patience.signal };
  const answer = await fetch(location.pathname, options).catch(() => null);
  // A refusal is an answer too: this may no longer be the site's address.
  return answer && answer.status !== STILL_THE_OLD_ONE && answer.status < 500;
}

async function wait() {
  if (await hasRestarted()) location.replace(link.href);
  else setTimeout(wait, ASK_MS);
}

if (link) wait();
