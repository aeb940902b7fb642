// Shows notifications, and nothing else. With no fetch handler, it can never serve a stale page.

// The server puts its own version in.
const ICON = "static/VERSION/art/icon-192.png";
// A frozen page never answers, and a browser allows only a moment in which to open a window.
const ANSWER_MS = 500;

self.addEventListener("install", () => self.skipWaiting());

// Safari withdraws the permission after a push that shows nothing, so even a bad one is shown.
self.addEventListener("push", (event) => {
  const { title = "Roshambo", url = "./", ...rest } = read(event.data);
  // One that replaces another is silent without `renotify`, which is an error without a tag.
  const options = { ...rest, renotify: Boolean(rest.tag), icon: ICON, data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, self.registration.scope)));
});

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

async function show(room) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const path = (address) => new URL(address).pathname.replace(/\/$/, "").toLowerCase();
  const addresses = await Promise.all(pages.map(addressOf));
  const open = pages[addresses.map(path).indexOf(path(room))];
  return open ? open.focus() : self.clients.openWindow(room.href);
}

// `url` is where a page was loaded, and the home page becomes a room without loading again.
function addressOf(page) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    page.postMessage("address", [port2]);
    setTimeout(resolve, ANSWER_MS, page.url);
  });
}
