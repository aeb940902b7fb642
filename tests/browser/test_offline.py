"""Playing with the server stopped, and what the service worker keeps for it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import INSECURE_HOST
from tests.browser.sites import Site, folder_of, wait_until_kept
from tests.support.processes import Server, wait_until

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    kept[name] = {};
    for (const { url } of await cache.keys()) {
      kept[name][url] = await (await cache.match(url)).text();
    }
  }
  return kept;
}"""


def leave_only_what_is_kept(phone, url):
    wait_until_kept(phone, url)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")


def play_on_one_phone(sam):
    sam.tap("Friend", re.compile("One phone"), "Start")
    sam.tap("Rock", re.compile("I’m"), "Paper")
    sam.sees("Paper covers rock")
    sam.sees_score(0, 1)


@pytest.mark.whole_browser
def test_a_guest_who_has_played_once_plays_the_computer_with_the_server_stopped(phone, start):
    site, sam = start(Server), phone("Sam", settings={"best_of": 1}, language="de")
    code = site.new_room()
    sam.enter(site, code).tap("Rock")
    leave_only_what_is_kept(sam, site.url)
    [kept] = sam.page.evaluate(KEPT).values()
    assert {url for url in kept if "/static/" not in url} == {f"{site.url}/", f"{site.url}/how"}
    assert not any(secret in str(kept) for secret in (code, sam.token))
    site.kill()

    # Easy then plays rock.
    sam.before_load("Math.random = () => 0")
    sam.open(site.url)
    expect(sam.page.locator("html")).to_have_attribute("lang", "de")
    expect(sam.button("Rock")).to_be_disabled()
    sam.tap("Computer")
    expect(sam.button(re.compile("Expert"))).to_be_disabled()
    sam.tap(re.compile("Easy"), "Scissors")
    sam.sees_score(0, 1)
    sam.page.reload()
    sam.sees_score(0, 1)
    sam.offers_no("Share")
    sam.tap("Details", "Undo the last round")
    sam.sees_score(0, 0)
    sam.tap("Paper")
    sam.sees_score(1, 0)
    sam.tap("Rematch")
    sam.sees_score(0, 0)

    # A room's link waits for the server, and then opens.
    sam.open(f"{site.url}/r/{code}").offers("Computer")
    site.start()
    sam.in_phase("playing")
    assert sam.code == code


@pytest.mark.slow
@pytest.mark.whole_browser
@pytest.mark.parametrize("prefix", ["", "/play"])
def test_an_upgrade_is_shown_at_the_next_visit_and_replaces_all_that_was_kept(
    phone, start, network, prefix
):
    site, sam = start(Site), phone()
    line = network(site, prefix=prefix)
    leave_only_what_is_kept(sam.open(f"{line.url}/"), line.url)
    old, worker = folder_of(sam.page.content()), site.get("/sw.js").text
    site.kill()
    with (site.web / "art/icons.svg").open("a") as icons:
        icons.write("<!-- New -->")
    new = folder_of(site.start().get("/").text)
    assert site.get("/sw.js").text == worker
    assert folder_of(sam.open(f"{line.url}/").page.content()) == new != old
    leave_only_what_is_kept(sam, line.url)
    assert old not in str(sam.page.evaluate(KEPT))

    line.cut()
    sam.open(f"{line.url}/how?from=r/K7M2QX").sees("Rock")
    assert folder_of(sam.open(f"{line.url}/").page.content()) == new
    play_on_one_phone(sam)


@pytest.mark.slow
@pytest.mark.whole_browser
@pytest.mark.parametrize("status", [502, 504, None])
def test_the_kept_app_opens_when_a_proxy_has_no_server_or_nothing_answers(
    phone, server, network, status
):
    line, sam = network(server), phone()
    leave_only_what_is_kept(sam.open(f"{line.url}/"), line.url)
    reply = f"HTTP/1.1 {status} Down\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
    line.proxy_says = reply.encode() if status else b""
    line.cut()
    play_on_one_phone(sam.open(f"{line.url}/"))


def test_a_game_on_the_device_does_not_wait_for_a_request_that_hangs(phone, server):
    sam = phone().open(server.url)
    # The request for a room then never ends, not even by its time limit.
    sam.page.evaluate("() => { AbortController.prototype.abort = () => {} }")
    sam.page.route("**/api/rooms?*", lambda route: None)
    sam.page.route("**/sw.js", lambda route: route.abort())
    play_on_one_phone(sam)


@pytest.mark.slow
def test_an_open_page_plays_on_plain_http_once_the_network_has_gone(phone, server, network):
    line, sam, fetched = network(server), phone(), set()
    site = line.url.replace("127.0.0.1", INSECURE_HOST)
    sam.page.on("requestfinished", lambda request: fetched.add(request.url))
    folder = folder_of(sam.open(site).page.content())
    wanted = {f"{site}/{folder}{path}" for path in server.get(f"/{folder}kept.txt").text.split()}
    wait_until(lambda: sam.page.evaluate("true") and wanted <= fetched, "the app to be fetched")
    line.cut()
    play_on_one_phone(sam)

    line.connected = True
    sam.page.reload()
    sam.sees_score(0, 1)


@pytest.mark.slow
@pytest.mark.whole_browser
def test_a_hall_and_a_guest_who_has_not_played_fetch_nothing_ahead(phone, server, challenge):
    sam, asked = phone(), []
    sam.page.clock.install()
    sam.context.on("request", lambda request: asked.append(request.url))
    for code in (server.new_tournament()[0], challenge()[0]):
        sam.enter(server, code).page.clock.run_for(4000)
    sam.offers("Paper")
    assert not [url for url in asked if url.endswith(("kept.txt", "sw.js"))]
    with sam.page.expect_request("**/kept.txt"):
        sam.tap("Paper")
