// The reminders page: turning push on and off, and taking over the device's time zone.

const panel = document.getElementById("push");
const { key, url, worker } = panel.dataset;

document.querySelector("[data-zone]")?.addEventListener("click", ({ currentTarget }) => {
  document.querySelector("[name=time_zone]").value = currentTarget.dataset.zone;
});

function show(state) {
  const hadFocus = panel.contains(document.activeElement);
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
  if (hadFocus) panel.querySelector("button:not([hidden])")?.focus();
}

async function tell(wish, subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const csrfmiddlewaretoken = panel.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ do: wish, endpoint, ...keys, csrfmiddlewaretoken });
  const { on, error } = await (await fetch(url, { method: "POST", body })).json();
  if (error) throw new Refusal(error);
  return on ? "on" : "off";
}

class Refusal extends Error {}

async function current() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

const wishes = {
  async check() {
    if (Notification.permission === "denied") return "blocked";
    const subscription = await current();
    return subscription ? tell("check", subscription) : "off";
  },
  async on() {
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
    // An old subscription may be someone else's, or made with a key that the site no longer has.
    await (await current())?.unsubscribe();
    await navigator.serviceWorker.register(worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    return tell("on", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  },
  async off() {
    const subscription = await current();
    if (!subscription) return "off";
    await tell("off", subscription);
    await subscription.unsubscribe();
    return "off";
  },
};

async function run(wish) {
  try {
    show(await wishes[wish]());
  } catch (error) {
    if (error instanceof Refusal) panel.querySelector("p[data-when=failed]").textContent = error.message;
    show("failed");
  }
}

if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
  panel.addEventListener("click", ({ target }) => {
    const wish = target.closest("button")?.dataset.turn;
    if (wish) run(wish);
  });
  run("check");
}
