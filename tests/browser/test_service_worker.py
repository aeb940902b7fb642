"""web/sw.js and push.js in Chromium. A stand-in makes the subscriptions, which need a vendor."""

import json
import re
from pathlib import Path

import pytest

from tests.browser.phones import INSECURE_HOST
from tests.support.processes import wait_until

SOURCES = Path(__file__).parents[2] / "web/js"
NAMES = "availability, subscribe, serverKey, clearNotifications"
pytestmark = pytest.mark.whole_browser

SUBSCRIBE = "serverKey().then(subscribe)"
STAND_IN = """
if (!isSecureContext) return;
window.made = 0;
PushManager.prototype.getSubscription = async () => window.subscription ?? null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  const endpoint = window.subscription?.toJSON().endpoint ?? `number ${++window.made}`;
  return window.subscription ??= {
    options: { applicationServerKey: applicationServerKey.slice().buffer },
    endpoint,
    toJSON: () => ({ endpoint }),
    unsubscribe: async () => delete window.subscription,
  };
};
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title, body, tag }) => [title, body, tag]).sort();
}"""
ALERTS_AGAIN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.filter((each) => each.renotify).map((each) => each.tag).sort();
}"""
TAP = """async (tag) => {
  const done = [];
  WindowClient.prototype.focus = async function () { done.push(["focus", this.url]); };
  clients.openWindow = async (url) => { done.push(["open", url]); };
  const [notification] = await registration.getNotifications({ tag });
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => {
    event.waitUntil = resolve;
    dispatchEvent(event);
  });
  return done;
}"""
"""Only a person's own tap may open or focus a window, so this notes what the worker tried."""
NOTE_WHEN_SHOWN = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = (...details) => {
      const { showNotification } = ServiceWorkerRegistration.prototype;
      return showNotification.apply(registration, details).then(resolve);
    };
  });
}"""
"""Chromium can drop a notification if they are listed while it is being shown."""


class Device:
    def __init__(self, phone, site):
        self.site, self.context, self.page = site, phone.context, phone.page
        phone.before_load(f"(() => {{ {STAND_IN} }})()")
        # A server that has bundles serves no single module.
        self.context.route(
            "**/sources/**",
            lambda route: route.fulfill(path=SOURCES / route.request.url.split("/sources/")[1]),
        )
        phone.open(f"{site}/how")

    def call(self, code):
        module = f"{self.site}/sources/device/push.js"
        return self.page.evaluate(f"import('{module}').then(({{ {NAMES} }}) => {code})")

    def deliver(self, data):
        devtools, found = self.context.new_cdp_session(self.page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda news: found.extend(news["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        wait_until(lambda: self.page.evaluate("true") and found, "the registration")
        message = {"origin": self.site, "registrationId": found[0]["registrationId"], "data": data}
        [worker] = self.context.service_workers
        worker.evaluate(NOTE_WHEN_SHOWN)
        devtools.send("ServiceWorker.deliverPushMessage", message)
        worker.evaluate("shown")
        devtools.detach()

    def push(self, code, body):
        self.deliver(json.dumps({"title": "Go", "body": body, "tag": code, "url": f"r/{code}"}))

    def shows(self, *notifications):
        wait_until(lambda: self.page.evaluate(SHOWN) == list(notifications), notifications)

    def tap(self, code):
        return self.context.service_workers[0].evaluate(TAP, code)


@pytest.fixture(
    params=["", pytest.param("/play", marks=pytest.mark.slow)],
    ids=["at the root", "under a sub-path"],
)
def device(request, phone, network, server):
    site = network(server, prefix=request.param).url if request.param else server.url
    return Device(phone(permissions=["notifications"]), site)


def test_the_worker_is_checked_on_each_use(server):
    reply = server.get("/sw.js")
    assert reply.headers["cache-control"] == "no-cache"
    icon = server.get("/" + re.search(r'ICON = "([^"]+)', reply.text)[1])
    assert icon.headers["content-type"] == "image/png"


def test_a_subscription_is_renewed_only_for_a_new_key(device):
    assert device.call("availability()") == "ready"
    assert device.call("clearNotifications('K7M2QX')") is None
    assert device.call(SUBSCRIBE) == device.call(SUBSCRIBE) == {"endpoint": "number 1"}
    assert (
        device.page.evaluate("navigator.serviceWorker.ready.then((r) => r.scope)")
        == f"{device.site}/"
    )

    device.page.evaluate("subscription.options.applicationServerKey = new ArrayBuffer(65)")
    assert device.call(SUBSCRIBE) == {"endpoint": "number 2"}


def test_every_push_is_shown_and_a_room_has_one_at_a_time(device):
    device.call(SUBSCRIBE)
    device.push("K7M2QX", "First")
    device.shows(["Go", "First", "K7M2QX"])
    device.push("K7M2QX", "<b>Second")
    device.push("BCDFGH", "Other")
    device.deliver("not JSON")
    device.shows(["Go", "<b>Second", "K7M2QX"], ["Go", "Other", "BCDFGH"], ["Roshambo", "", ""])
    assert device.page.evaluate(ALERTS_AGAIN) == ["BCDFGH", "K7M2QX"]
    device.call("clearNotifications('K7M2QX')")
    device.shows(["Go", "Other", "BCDFGH"], ["Roshambo", "", ""])


def test_a_tap_opens_the_room_or_focuses_its_page(device):
    def tap():
        device.push("K7M2QX", "Now")
        device.shows(["Go", "Now", "K7M2QX"])
        done = device.tap("K7M2QX")
        device.shows()
        return done

    room = f"{device.site}/r/K7M2QX"
    device.call(SUBSCRIBE)
    other = device.context.new_page()
    other.goto(f"{room}/watch")
    assert tap() == [["open", room]]
    other.goto(room)
    assert tap() == [["focus", room]]
    other.close()
    # A busy machine must not make the page seem frozen.
    device.context.service_workers[0].evaluate("() => { self.setTimeout = () => {} }")
    # The home page becomes a room's page without loading again.
    device.page.evaluate(f"history.pushState(null, '', '{room}')")
    assert [what for what, _ in tap()] == ["focus"]


def test_an_iphone_must_install_the_page_and_plain_http_has_no_push(phone, server):
    def iphone(site, standalone):
        each = phone(has_touch=True, permissions=["notifications"])
        each.before_load(f"navigator.standalone = {standalone}")
        return Device(each, site)

    assert iphone(server.url, "false").call("availability()") == "install"
    assert iphone(server.url, "true").call("availability()") == "ready"
    plain = iphone(f"http://{INSECURE_HOST}:{server.port}", "false")
    assert plain.call("availability()") == "none"
    assert plain.call("clearNotifications('K7M2QX')") is None
