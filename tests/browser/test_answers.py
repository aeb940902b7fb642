"""Every request gets an answer on the screen, and the screen says nothing untrue."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import score
from tests.support.processes import Redis, Server


def test_a_refusal_of_the_whole_socket_shows_its_reason(phone, start, connect):
    server = start(Server, "--max-sockets", "1")
    code = server.new_room()
    ana = connect(server, code)
    sam = phone().open(f"{server.url}/r/{code}")
    sam.sees("The server is full")
    ana.close()
    sam.offers("Rock")
    sam.sees_no("limited to")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("button", "answer"), [("Undo", "no to the undo"), ("Rematch", "no to a rematch")]
)
def test_a_request_that_is_declined_says_so_even_after_a_reload(
    phone, server, challenge, button, answer
):
    code, ana = challenge(best_of=3 if button == "Undo" else 1)
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", button)
    ana.until(lambda room: room["offer"])
    ana.do("decline")
    sam.sees(f"Ana said {answer}")
    sam.enter(server, code).sees(f"Ana said {answer}")


def test_a_request_to_someone_offline_says_so_and_offers_a_nudge(phone, server, challenge):
    code, ana = challenge()
    ana.close()
    sam = phone("Sam").add_share_sheet().enter(server, code)
    sam.tap("Paper", "Undo")
    sam.sees("Waiting for Ana, who is away")
    sam.tap("Nudge")
    assert sam.shared()["text"] == "Can we undo that round, Ana?"


def test_an_answer_given_offline_never_becomes_a_new_request(phone, server, network, challenge):
    code, ana = challenge()
    line = network(server)
    sam = phone("Sam").enter(line, code)
    sam.tap("Paper")
    ana.until(lambda room: room["last"])
    ana.do("undo")
    sam.offers("Allow undo")
    line.cut()
    ana.do("decline")
    sam.tap("Allow undo")
    sam.sees("Not sent yet")
    line.connected = True
    sam.sees("That request was withdrawn")
    assert server.view(code)["offer"] is None


def test_a_reaction_that_cannot_go_says_so(phone, server, network):
    line = network(server)
    screen = phone().enter(line, server.new_room(), "/watch")
    line.cut()
    screen.sees("Reconnecting…")
    screen.tap("Wow")
    screen.sees("Not sent")


def test_a_game_ended_in_your_absence_shows_the_score_and_who_ended_it(phone, server, challenge):
    code, ana = challenge(best_of=None)
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper")
    sam.sees("You take it!")
    sam.open("about:blank")
    ana.do("end", round=2)
    sam.enter(server, code).sees("Ana ended the game", "You win!", score(1, 0))
    expect(sam.page.locator(".limb").filter(visible=True)).to_have_count(0)


def test_a_missed_reveal_is_counted_under_its_own_round(phone, server, challenge):
    code, ana = challenge(best_of=5)
    sam = phone("Sam").record(".call").enter(server, code)
    sam.tap("Paper", "Rock")
    sam.sees("Your pick is sealed")
    sam.set_hidden(True)
    ana.pick("paper", round=2)
    expect(sam.page).to_have_title(re.compile("Your move"))
    sam.page.evaluate("document.documentElement.style.setProperty('--beat', '600000ms')")
    sam.set_hidden(False)
    sam.in_phase("counting")
    expect(sam.page.get_by_role("heading", level=1)).to_contain_text("Round 2")


def test_the_last_hands_are_marked_as_past_once_the_other_has_picked(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper")
    sam.offers("Rock")
    sam.sees_no("Previous round")
    ana.pick("scissors", round=2)
    sam.sees("Previous round", "Ana has picked again")
    expect(sam.seat(0).locator(".arm")).to_have_css("filter", "grayscale(1)")


def test_a_series_that_ends_on_a_counted_tie_says_why(phone, server, challenge):
    code, _ = challenge(best_of=1, ties="count")
    sam = phone("Sam").enter(server, code)
    sam.tap("Rock")
    sam.sees("a draw", "A tie used up a round")


def test_a_tab_that_wakes_to_an_expired_room_says_so(phone, start):
    redis = start(Redis)
    server = start(Server, redis=redis.url)
    sam = phone().enter(server, server.new_room())
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    sam.set_hidden(True)
    redis.call("FLUSHALL")
    sam.set_hidden(False)
    sam.sees("This game has expired")
