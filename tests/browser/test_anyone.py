"""Play anyone, and the embed."""

import io
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tour import ask_for_anyone
from tests.support.players import throw
from tests.support.processes import Server


@pytest.fixture
def quiet(tmp_path):
    """A server on which no other test's stranger is waiting."""
    with Server(tmp_path) as running:
        yield running


def look_for_anyone(phone, server):
    phone.enter(server, server.new_room()).tap("Rock", "Play anyone")
    expect(phone.page.get_by_role("heading", name="Play anyone")).to_be_visible()
    return phone.code


def test_someone_alone_plays_the_computer_until_a_person_comes_and_then_finds_another(
    phone, quiet, connect
):
    sam = phone("Sam")
    first = look_for_anyone(sam, quiet)
    sam.sees("Nobody is around yet")
    sam.sees_no(first)
    sam.tap("Play the computer meanwhile", "Paper")
    sam.sees("This is the computer")

    stranger = ask_for_anyone(quiet, connect)
    assert stranger.room["code"] == first
    sam.sees(f"{stranger.room['seats'][1]['label']} is here")
    sam.sees_no(re.compile("computer|Sam", re.IGNORECASE))
    sam.tap("Rock")
    stranger.pick("scissors")
    sam.sees("You take it!")
    sam.tap("Menu", "Settings")
    sam.sees("The count")
    sam.offers_no("Change name", "Continue on another device")
    sam.tap("Close")

    stranger.close()
    other = ask_for_anyone(quiet, connect)
    sam.tap("Find another")
    sam.page.wait_for_url(f"**/r/{other.room['code']}")
    other.until(lambda room: len(room["seats"]) == 2)
    assert quiet.view(first)["seats"][0] is None
    other.do("leave")
    sam.sees("Your opponent has left")
    sam.offers("Find another")


@pytest.mark.slow
def test_two_tabs_wait_in_one_seat_and_cancel_gives_it_up(phone, quiet):
    sam = phone("Sam")
    code = look_for_anyone(sam, quiet)
    sam.page = sam.context.new_page()
    assert look_for_anyone(sam, quiet) == code
    sam.sees("Nobody is around yet")
    assert len(quiet.view(code)["seats"]) == 1
    sam.tap("Cancel")
    sam.sees("Rock, paper, scissors?")
    assert quiet.view(code)["seats"] == [None]


@pytest.mark.slow
def test_whoever_finds_the_seats_taken_is_sent_on_without_a_tap(phone, quiet, connect):
    taken = ask_for_anyone(quiet, connect).room["code"]
    ask_for_anyone(quiet, connect)
    waiting = ask_for_anyone(quiet, connect)
    sam = phone("Sam")
    stale = {"code": taken, "url": f"{quiet.url}/r/{taken}"}
    sam.page.route("**/api/quick*", lambda route: route.fulfill(json=stale), times=1)
    sam.enter(quiet, quiet.new_room()).tap("Rock", "Play anyone")
    sam.page.wait_for_url(f"**/r/{waiting.room['code']}")
    waiting.until(lambda room: len(room["seats"]) == 2)


@pytest.mark.slow
def test_a_browser_that_blocks_storage_is_paired_too(phone, quiet, connect):
    waiting = ask_for_anyone(quiet, connect)
    sam = phone()
    sam.before_load("Storage.prototype.setItem = () => { throw new Error('blocked') }")
    sam.enter(quiet, quiet.new_room()).tap("Rock", "Play anyone")
    sam.page.wait_for_url(f"**/r/{waiting.room['code']}")
    waiting.until(lambda room: len(room["seats"]) == 2)


@pytest.mark.slow
def test_asking_too_often_is_refused_in_words(phone, tmp_path):
    with Server(tmp_path, "--rate-limits", "on") as server, server.client() as client:
        sam = phone("Sam").enter(server, server.new_room())
        sam.tap("Rock")
        replies = (client.post("/api/quick", json={"token": "a" * 32}) for _ in range(250))
        refusal = next(each for each in replies if each.status_code == 429).json()
        # The allowance may come back at any moment, so the page gets the refusal just given.
        sam.page.route("**/api/quick*", lambda route: route.fulfill(status=429, json=refusal))
        sam.tap("Play anyone")
        sam.sees("Too many searches from this network")


@pytest.mark.slow
def test_a_server_without_it_does_not_offer_it(phone, tmp_path):
    with Server(tmp_path, "--quick-match", "off") as server:
        sam = phone("Sam").enter(server, server.new_room())
        sam.tap("Rock")
        sam.sees("Your pick is sealed")
        sam.offers_no("Play anyone")


@pytest.fixture
def blog():
    """Publish some HTML at another origin, and return its address."""
    pages = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(pages[-1].encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        yield lambda html: pages.append(html) or f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_the_copied_iframe_shows_the_match_in_another_site_and_only_watches(
    phone, server, challenge, connect, blog
):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Menu", "Invite", "Show it in a stream or a page")
    expect(sam.field("Address, for a stream")).to_have_value(f"{server.url}/r/{code}/embed")
    tag = sam.field("HTML, for a page").input_value()

    reader, sent = phone(), []
    reader.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    reader.open(blog(f"<body style='background:#00ff00;color-scheme:dark'>{tag}"))
    frame = reader.page.frame_locator("iframe")
    expect(frame.get_by_text("Free seat")).to_be_visible()
    reader.page.locator("iframe").click()
    reader.page.keyboard.press("r")
    throw((ana, "rock"), (connect(server, code, "Kofi"), "paper"))
    expect(frame.locator(".arm.won")).to_have_attribute("data-gesture", "paper")
    expect(frame.locator(".name")).to_have_text(["Ana", "Kofi"])
    expect(frame.locator(".score b")).to_have_text(["0", "1"])
    expect(frame.locator("a, button, input")).to_have_count(0)
    assert code not in frame.locator("body").text_content()
    assert {re.search(r'"type":"(\w+)"', each)[1] for each in sent} == {"hello", "ping"}
    assert "token" not in frame.locator("body").evaluate("JSON.stringify(localStorage)")
    picture = Image.open(io.BytesIO(reader.page.locator("iframe").screenshot())).convert("RGB")
    assert picture.getpixel((240, 10)) == (0, 255, 0)


@pytest.mark.slow
def test_every_other_page_refuses_to_be_framed(phone, server, challenge, connect, blog):
    code, ana = challenge(best_of=1)
    throw((ana, "rock"), (connect(server, code, "Kofi"), "paper"))
    settle = server.new_room(mode="settle", players=3)
    rooms = [code, f"{code}/watch", f"{code}/s/1", settle, f"{settle}/embed", "CCCCCC/embed"]
    paths = ["", "how", *(f"r/{each}" for each in rooms)]
    reader = phone()
    reader.open(blog("".join(f"<iframe src='{server.url}/{path}'></iframe>" for path in paths)))
    shown = [frame.evaluate("location.protocol") for frame in reader.page.main_frame.child_frames]
    assert shown == ["chrome-error:"] * len(paths)
    assert all("frame-ancestors" in error for error in reader.errors)
    reader.errors.clear()
