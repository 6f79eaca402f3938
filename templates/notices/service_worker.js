{% load static %}// Shows pushes. It caches nothing, so the table on screen always comes from the server.

addEventListener("install", () => skipWaiting());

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
