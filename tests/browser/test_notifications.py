"""From the page's offer to a push that the mock service decrypts."""

import contextlib
import json
import re
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.support.processes import Server, wait_until
from tests.support.push import PushService

pytestmark = pytest.mark.whole_browser

STAND_IN = """if (isSecureContext) {
  const next = () => %s[localStorage.made - 1];
  const found = () => ({
    endpoint: next().endpoint,
    options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.serverKey)).buffer },
    toJSON: next,
    unsubscribe: async () => delete localStorage.serverKey,
  });
  PushManager.prototype.getSubscription = async () => (localStorage.serverKey ? found() : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.made = Number(localStorage.made ?? 0) + 1;
    localStorage.serverKey = JSON.stringify([...applicationServerKey]);
    return found();
  };
}"""
"""A real subscription needs the browser's vendor, so this gives the mock service's, in turn."""


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def site(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("push"), "--push-origins", service.origin) as running:
        yield running


@pytest.mark.sweep
@pytest.mark.parametrize("transport", ["socket", "polling"])
def test_one_yes_brings_each_turn_of_every_game_while_the_page_is_hidden(
    phone, site, service, connect, transport
):
    device, sam = service.device(), phone("Sam", permissions=["notifications"])
    sam.before_load(STAND_IN % json.dumps([device.subscription]))
    if transport == "polling":
        sam.before_load("delete window.WebSocket")

    def hide(name):
        sam.sees("Your pick is sealed")
        sam.set_hidden(True)
        # Commands go in order, so a new name follows the subscription and who is looking.
        sam.tap("Menu", "Settings", "Change name")
        sam.field("Your name").fill(name)
        sam.tap("Save")
        ana.until(lambda room: name in [seat and seat["name"] for seat in room["seats"]])

    code = site.new_room(best_of=5)
    ana = connect(site, code, "Ana")
    ana.do("join")
    sam.enter(site, code).tap("Rock", "Notify me", "Turn on notifications")
    sam.sees("be told when")
    sam.offers_no("Notify me")
    ana.pick("rock")
    sam.sees("Tie")
    sam.tap("Rock")
    hide("Samuel")
    ana.pick("paper", round=2)
    assert device.bodies(1) == ["Ana won the round. You 0, Ana 1."]

    code = site.new_room(best_of=1)
    ana = connect(site, code, "Ana")
    ana.do("join")
    with sam.page.expect_response("**/api/push"):
        sam.enter(site, code).tap("Rock")
    hide("Sammy")
    ana.pick("scissors")
    assert device.bodies(2)[1] == "You 1, Ana 0."

    sam.set_hidden(False)
    sam.tap("Menu", "Settings", "Turn off notifications")
    sam.sees("Notifications are off")
    assert sam.page.evaluate("localStorage.serverKey") is None


@pytest.mark.slow
def test_a_subscription_that_dies_or_is_dropped_is_replaced_unasked(phone, site, service, connect):
    def is_told(device, code):
        with contextlib.closing(sqlite3.connect(site.data / "rooms.sqlite3")) as db:
            held = db.execute("SELECT value FROM fields WHERE owner = ?", (code,))
            return device.subscription["endpoint"] in repr(held.fetchall())

    dead, second, third = service.device((410, {})), service.device(), service.device()
    sam = phone("Sam", permissions=["notifications"])
    sam.before_load(STAND_IN % json.dumps([each.subscription for each in (dead, second, third)]))
    ana = connect(site, code := site.new_room(), "Ana")
    ana.do("join")
    sam.enter(site, code).tap("Rock", "Notify me", "Turn on notifications")
    sam.sees("be told when")
    sam.page.goto("about:blank")
    ana.until(lambda room: [seat["online"] for seat in room["seats"]] == [True, False])
    ana.pick("paper")
    wait_until(lambda: not is_told(dead, code), "the server to hear that it is dead")

    sam.enter(site, other := site.new_room()).tap("Rock")
    wait_until(lambda: is_told(second, other), "a new subscription")
    assert sam.page.locator(".toast").count() == 0
    sam.page.evaluate("delete localStorage.serverKey")
    sam.enter(site, code)
    wait_until(lambda: is_told(third, code), "one in place of that which the browser dropped")

    sam.context.clear_permissions()
    sam.page.reload()
    sam.sees("Notifications are off")


@pytest.mark.slow
def test_a_browser_that_never_answers_leaves_a_message_and_a_button_that_works(phone, site):
    sam = phone("Sam", permissions=["notifications"])
    sam.before_load("""
        Notification.requestPermission = () => new Promise((answer) => { window.answer = answer });
        PushManager.prototype.subscribe = () => new Promise(() => { window.isWaiting = true });
    """)
    sam.page.clock.install()
    sam.open(site.url).tap("Rock", "Menu", "Settings", "Turn on notifications")
    expect(sam.page.get_by_role("heading", name="Know when")).to_be_visible()
    sam.tap("Turn on notifications")
    sam.page.clock.fast_forward(5000)
    sam.sees("waiting for your answer")
    sam.page.evaluate("answer('granted')")
    wait_until(lambda: sam.page.evaluate("window.isWaiting"), "the browser to be asked")
    sam.page.clock.fast_forward(15_000)
    sam.sees("could not turn notifications on")
    expect(sam.page.get_by_role("button", name="Turn on notifications")).to_be_enabled()


@pytest.mark.slow
def test_someone_who_blocks_notifications_is_told_how_to_allow_them(phone, server):
    sam = phone("Sam", permissions=[]).open(server.url)
    sam.tap("Rock", "Menu", "Settings", "Turn on notifications")
    expect(sam.page.get_by_role("heading", name="Know when")).to_be_visible()
    sam.tap("Turn on notifications")
    sam.sees("Notifications are blocked")


def test_an_iphone_carries_its_seat_to_the_home_screen(phone, server):
    safari = phone("Sam")
    safari.before_load("navigator.standalone = false; delete window.PushManager")
    safari.open(server.url).tap("Rock", "Notify me")
    safari.sees("Add to Home Screen")
    assert safari.violations() == []
    manifest = safari.page.locator("link[rel=manifest]")
    expect(manifest).to_have_attribute("href", re.compile("here$"))
    assert not server.get("/manifest.webmanifest?here").json()["start_url"]
    added = safari.page.url
    safari.tap("Close")
    expect(safari.page).to_have_url(re.compile(r"/r/\w+$"))

    home_screen = phone().open(added)
    home_screen.tap("Take the seat")
    home_screen.sees("Your pick is sealed")
