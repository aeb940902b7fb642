"""Settle it, from five taps to the answer."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import SMALL, TV
from tests.browser.test_notifications import STAND_IN
from tests.browser.tour_of_settling import QUESTION, choose, send
from tests.support.previews import preview
from tests.support.processes import Server
from tests.support.push import PushService


def ask(server, players, **rules):
    return server.new_room(mode="settle", players=players, stake=QUESTION, **rules)


def play(phone, letters):
    choose(phone, letters)
    phone.tap("Send my hands")


def confirm(phone, *taps):
    phone.tap(*taps, "Yes, do it")


def test_two_friends_settle_it_and_ask_again(phone, server):
    code = ask(server, 2)
    sam = phone("Sam", SMALL).add_share_sheet().enter(server, code)
    choose(sam, "rsp")
    sam.page.reload()
    sam.tap("Hand 2 of 5: Scissors.")
    play(sam, "rrr")
    sam.tap("Send the link")
    assert sam.shared()["url"] == f"{server.url}/r/{code}"
    assert preview(server, f"/r/{code}") == f"{QUESTION} · 1 of 2 is in"

    guest = phone(size=SMALL).record(".headline").enter(server, code)
    play(guest, "rpsss")
    guest.field("Your name").fill("Ana")
    guest.page.keyboard.press("Enter")
    sam.sees("You lose", "Throw 2: Paper covers rock")
    guest.sees("Sam loses")
    assert guest.recorded()[-4:] == ["The hands are in", "Tie", "Paper covers rock", "Sam loses"]
    guest.offers_no("Again")
    guest.tap("Menu", "Receipt")
    guest.sees("Matches the seal", "It is what was tapped here")

    sam.page.evaluate("delete window.shared")
    sam.tap("Share")
    assert sam.shared() == {"text": f"{QUESTION} → Sam", "url": f"{server.url}/r/{code}/s/1"}
    sam.tap("Again")
    guest.sees("Tap five hands", "Last result · Sam loses")
    guest.enter(server, code, "/s/1").sees("Sam loses")


@pytest.mark.slow
def test_five_come_and_go_and_no_honest_seal_is_accused(phone, server):
    code = ask(server, 4)
    tv = phone(size=TV).enter(server, code, "/watch")
    tv.sees("0 of 4 are in", "Scan to join", code)
    sam, ana, ben, mei, stranger = (
        phone(name, SMALL).enter(server, code) for name in ("Sam", "Ana", "Ben", "Mei", "Eve")
    )
    for each, letters in ((sam, "ppppp"), (stranger, "sssss"), (ana, "prrrr")):
        play(each, letters)
        each.sees("Your hands are sealed")
    ana.open("about:blank")
    confirm(sam, "Menu", "Settings", "Free Eve’s seat")
    stranger.sees("The host freed your seat")

    play(ben, "sssss")
    confirm(ben, "Menu", "Leave your seat")
    ben.tap(*(f"Hand {number} of 5: Scissors." for number in range(1, 6)))
    play(ben, "rrrrr")
    tv.sees("3 of 4 are in")
    late = phone("Lee", SMALL).enter(server, code)
    choose(late, "r")
    sam.tap("QR code")
    choose(mei, "ppppp")
    mei.button("Send my hands").dblclick()

    late.sees("This game is full")
    expect(sam.page.get_by_role("dialog")).to_have_count(0)
    ben.sees("You lose")
    for each in (tv, sam, mei, stranger, late, ana.enter(server, code)):
        each.sees("Ben loses")
    for each in (tv, sam, ben, mei, stranger, late, ana):
        each.sees_no("Warning")
    ana.tap("Menu", "Receipt")
    ana.sees("A seal was replaced")


@pytest.mark.slow
def test_hands_sent_with_no_network_arrive_after_a_reload(phone, server, connect):
    code = ask(server, 2)
    send(connect(server, code, "Ana"), "rrrrr")
    sam, is_cut = phone("Sam"), [True]

    def lose_hands(page):
        remote = page.connect_to_server()
        page.on_message(lambda frame: ("picks" in frame and is_cut) or remote.send(frame))

    sam.page.route_web_socket("**/ws/*", lose_hands)
    play(sam.enter(server, code), "ppppp")
    sam.sees("Sending")
    is_cut.clear()
    sam.page.reload()
    sam.sees("Ana loses")


@pytest.mark.slow
def test_the_host_settles_it_early_and_the_lot_is_said_plainly(phone, server, connect):
    code = ask(server, 4, finds="winner")
    sam = phone("Sam").add_share_sheet().enter(server, code)
    sam.tap("Surprise me")
    sam.offers("Send my hands")
    sam.tap(*(re.compile(f"Hand {number} of 5:") for number in range(1, 6)))
    play(sam, "rrrrr")
    sam.sees("1 of 4 is in")
    sam.offers_no("Settle now")
    send(connect(server, code, "Ana"), "rrrrr")
    idle = connect(server, code, "Ben")
    idle.do("join")
    sam.sees("no hands yet")
    sam.tap("Send a reminder")
    assert "2 of 4 are in · Waiting for Ben" in sam.shared()["text"]
    confirm(sam, "Settle now")
    sam.offers("Again")
    sam.sees("Sam, Ana · Five throws could not split them", "by lot")
    sam.tap("Menu", "Receipt")
    sam.sees("The lot follows")


@pytest.mark.slow
def test_a_player_who_missed_the_show_gets_it_after_again_and_can_skip_it(phone, server, connect):
    code, sam = ask(server, 2), phone("Sam")
    ana = connect(server, code, "Ana")
    ana.do("join")
    play(sam.enter(server, code), "rrrrr")
    sam.sees("1 of 2 is in")
    sam.set_hidden(True)
    send(ana, "ppppp")
    ana.do("rematch")
    sam.sees("The hands are in")
    sam.tap("Skip")
    sam.sees("You lose")
    sam.tap("Replay")
    sam.sees("The hands are in")
    sam.set_hidden(False)
    sam.tap("Next game")
    sam.page.reload()
    sam.sees("Tap five hands")


def swap_a_hand(settled):
    settled["picks"][0][4] = "paper"


def swap_the_lot(settled):
    settled["order"].reverse()


@pytest.mark.slow
@pytest.mark.parametrize("cheat", [swap_a_hand, swap_the_lot])
def test_a_server_that_cheats_is_caught(phone, server, connect, cheat):
    code, sam = ask(server, 2), phone("Sam")
    send(connect(server, code, "Ana"), "rrrrr")

    def altered(text):
        frame = json.loads(text)
        if result := frame.get("room", {}).get("result"):
            cheat(result["settled"])
        return json.dumps(frame)

    def meddle(page):
        page.connect_to_server().on_message(lambda text: page.send(altered(text)))

    sam.page.route_web_socket("**/ws/*", meddle)
    play(sam.enter(server, code), "rrrrr")
    sam.sees("Warning")


@pytest.mark.slow
@pytest.mark.whole_browser
def test_whoever_asked_is_notified(phone, connect, tmp_path):
    with PushService() as service, Server(tmp_path, "--push-origins", service.origin) as site:
        device, sam = service.device(), phone("Sam", permissions=["notifications"])
        sam.before_load(STAND_IN % json.dumps([device.subscription]))
        code = ask(site, 2)
        ana = connect(site, code, "Ana")
        ana.do("join")
        play(sam.enter(site, code), "rrrrr")
        sam.tap("Notify me", "Turn on notifications")
        sam.sees("You’ll be told when it’s settled")
        sam.open("about:blank")
        ana.until(lambda room: room["seats"][1] and not room["seats"][1]["online"])
        send(ana, "ppppp")
        assert device.bodies(1) == ["The hands are in. See how they played out."]
        ana.do("rematch")
        assert device.bodies(2)[1] == "A new game has started."
