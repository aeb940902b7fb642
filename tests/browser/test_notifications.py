"""From the page's offer to a push that the mock service decrypts."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.processes import Server
from tests.support.push import PushService

STAND_IN = """if (isSecureContext) {
  const found = () => ({
    options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.serverKey)).buffer },
    toJSON: () => (%s),
    unsubscribe: async () => delete localStorage.serverKey,
  });
  PushManager.prototype.getSubscription = async () => (localStorage.serverKey ? found() : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.serverKey = JSON.stringify([...applicationServerKey]);
    return found();
  };
}"""
"""A real subscription needs the browser's vendor, so this gives the mock service's."""


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def site(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("push"), "--push-origins", service.origin) as running:
        yield running


@pytest.mark.parametrize("transport", ["socket", "polling"])
def test_one_yes_brings_each_turn_of_every_game_while_the_page_is_hidden(
    phone, site, service, connect, transport
):
    device, sam = service.device(), phone("Sam", permissions=["notifications"])
    sam.before_load(STAND_IN % json.dumps(device.subscription))
    if transport == "polling":
        sam.before_load("delete window.WebSocket")

    def hide(name):
        sam.sees("Your pick is sealed")
        sam.set_hidden(True)
        # Commands go in order, so a new name follows the subscription and who is looking.
        sam.tap("Menu", "Change name")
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
    sam.tap("Menu", "Turn off notifications")
    sam.sees("Notifications are off")
    assert sam.page.evaluate("localStorage.serverKey") is None


def test_someone_who_blocks_notifications_is_told_how_to_allow_them(phone, server):
    sam = phone("Sam", permissions=[]).open(server.url)
    sam.tap("Rock", "Menu", "Turn on notifications")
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
