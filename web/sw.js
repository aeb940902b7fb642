// Shows notifications, and serves the app that js/device/keep.js has kept. It stores nothing itself.

// Nothing here names a release, since a page can hang if it loads while its worker is replaced.
const ICON = "icon-192.png";
// A frozen page never answers, and a browser allows only a moment in which to open a window.
const ANSWER_MS = 500;
// With one bar of signal, a request neither fails nor ends.
const PATIENCE_MS = 8000;
// These come from a proxy whose server is down.
const NO_SERVER = [502, 504];
const HOME = self.registration.scope;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.destination === "document" && request.method === "GET") {
    event.respondWith(page(request));
  } else if (request.url.startsWith(`${HOME}static/`)) {
    // A file's address changes with its content, so a kept one is never stale.
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});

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

const kept = (url) => caches.match(url, { ignoreSearch: true, ignoreVary: true }).catch(() => null);

/** The network's page whenever it answers. Failing that, the kept one, or else the home page. */
async function page(request) {
  const fresh = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const own = slow.then(async () => (await kept(request.url)) ?? fresh);
  const reply = await Promise.race([fresh, own]).catch(() => null);
  if (reply && !NO_SERVER.includes(reply.status)) return reply;
  return (await kept(request.url)) ?? (await kept(HOME)) ?? fresh;
}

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
