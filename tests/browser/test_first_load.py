"""What a guest downloads before the first tap, from freshly built pages."""

from playwright.sync_api import expect

from scripts.build_pages import build
from tests.browser.sites import Site

REQUESTS, BYTES = 15, 50_000


def test_a_guests_first_load_is_small_flat_and_then_cached(phone, start, network, connect):
    site, sam, asked = start(Site, build), phone(), []
    line, code = network(site), site.new_room()
    connect(site, code, "Ana").pick("rock")
    sam.page.on("request", lambda request: asked.append(request.url))
    sam.page.on("websocket", lambda socket: asked.append(socket.url))
    sam.enter(line, code).offers("Paper")
    expect(sam.button("Paper").locator("use")).to_be_visible()
    first = line.downloaded
    assert first <= BYTES
    assert len(asked) <= REQUESTS

    named = "[...document.querySelectorAll('script, link')].map((tag) => tag.src ?? tag.href)"
    assert {url for url in asked if url.endswith(".js")} <= set(sam.page.evaluate(named))
    sam.enter(line, code).tap("Paper")
    sam.sees("Paper covers rock")
    assert line.downloaded - first < BYTES / 5
