"""Whoever comes back, or only watches, is told what is true for them, and the way on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import score
from tests.support.players import throw


def leave(phone):
    phone.open("about:blank")


def title_of(server, path):
    return re.search('og:title" content="(.*?)"', server.get(path).text)[1]


def test_an_undo_that_was_tapped_offline_goes_after_a_reload_and_only_once(
    phone, server, network, challenge
):
    code, ana = challenge()
    line = network(server)
    sam = phone("Sam").enter(line, code)
    sam.tap("Paper")
    sam.offers("Undo")
    line.cut()
    sam.tap("Undo")
    sam.sees("Not sent yet")
    leave(sam)
    line.connected = True
    sam.enter(line, code).sees("Waiting for Ana")
    ana.until(lambda room: room["offer"])
    ana.do("decline")
    sam.enter(line, code).sees("Ana said no")
    sam.tap("Rock")
    assert ana.until(lambda room: room["seats"][1]["seal"])["offer"] is None


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("answer", "words"), [("undo", "Ana agreed to the undo"), ("pick", "your request lapsed")]
)
def test_what_came_of_an_undo_is_there_on_coming_back(phone, server, challenge, answer, words):
    code, ana = challenge(best_of=5)
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", "Rock", "Undo")
    ana.until(lambda room: room["offer"])
    leave(sam)
    ana.do(answer, gesture="rock")
    sam.enter(server, code).sees(words)


def test_a_shared_result_says_that_it_was_reopened_and_then_that_undo_was_used(
    phone, server, connect
):
    code = server.new_room(best_of=1)
    ana, sam = connect(server, code, "Ana"), connect(server, code, "Sam")
    throw((ana, "paper"), (sam, "rock"))
    for each in (sam, ana):
        each.do("undo")
    link = f"/r/{code}/s/1"
    assert [server.get(link + end).status_code for end in ("", "/picture.png")] == [200, 200]
    assert title_of(server, link) == "This series was reopened"
    friend = phone().open(server.url + link)
    friend.sees("This series was reopened")
    throw((ana, "paper"), (sam, "scissors"))
    assert title_of(server, link) == "Sam beat Ana 1-0. Undo was used."
    friend.open(server.url + link).sees("Sam wins!", "Undo was used")


def test_a_seat_that_was_played_by_someone_else_leaves_a_trace_and_can_be_taken_back(
    phone, server, connect, challenge
):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Scissors")
    sam.sees("Ana takes it")
    leave(sam)
    ana.until(lambda room: room["last"] and not room["seats"][1]["online"])
    second = connect(server, code)
    second.do("claim", seat=1)
    ana.do("hand_back")
    throw((ana, "rock"), (second, "scissors"))
    assert title_of(server, f"/r/{code}/s/1") == "Ana beat Sam 2-0. A seat changed hands."
    sam.enter(server, code).sees("handed to another browser", "A seat changed hands")
    sam.tap("Take it back")
    sam.sees("Sam took the seat back", "A seat changed hands")
    sam.offers("Rematch")


@pytest.mark.slow
def test_asking_for_a_seat_is_the_others_move_and_the_newest_request_stands(
    phone, server, connect, challenge
):
    code, ana = challenge()
    sam = connect(server, code, "Sam")
    sam.do("join")
    sam.close()
    ana.until(lambda room: room["seats"][1:] and not room["seats"][1]["online"])
    second, third = phone(), phone().add_share_sheet()
    for each in (second, third):
        each.enter(server, code).tap(re.compile("my seat"), re.compile("m Sam"))
        each.sees("You asked for Sam")
    second.sees("The seat was not handed back")
    assert title_of(server, f"/r/{code}").startswith("Ana\N{RIGHT SINGLE QUOTATION MARK}s move")
    third.tap("Nudge")
    assert "hand my seat back" in third.shared()["text"]
    ana.do("hand_back")
    third.offers("Rock")


def test_your_own_link_in_another_browser_leads_back_to_your_seat(
    phone, server, connect, challenge
):
    code, ana = challenge()
    again = phone().enter(server, code)
    again.tap("Is this your game?")
    again.sees("Once the game is closed there")
    again.tap("Close")
    ana.close()
    connect(server, code).until(lambda room: not room["seats"][0]["online"])
    again.enter(server, code).tap("Is this your game?", re.compile("m Ana"))
    again.tap("Paper")
    again.sees("Your pick is sealed")
    assert [seat["name"] for seat in server.view(code)["seats"]] == ["Ana"]


def test_a_game_against_the_computer_promises_no_seat_to_another_browser(phone, server, challenge):
    code, _ = challenge(mode="computer")
    again = phone().enter(server, code)
    again.tap(re.compile("my seat"))
    again.sees("Only that browser can move it")
    again.sees_no("you can ask")


def test_a_name_that_is_added_after_the_end_reaches_the_result(phone, server, challenge):
    code, _ = challenge(best_of=1)
    sam = phone().add_share_sheet().enter(server, code)
    sam.tap("Paper", "Add your name")
    sam.field("Your name").fill("Sam")
    sam.tap("Save")
    expect(sam.seat(1)).to_contain_text("Sam")
    sam.tap("Share")
    assert sam.shared()["text"] == "Sam beat Ana 1\N{EN DASH}0"
    assert title_of(server, f"/r/{code}/s/1") == "Sam beat Ana 1-0."


def test_a_spectator_is_never_told_to_move(phone, server, connect):
    code = server.new_room(best_of=1)
    ana, sam = connect(server, code, "Ana"), connect(server, code, "Sam")
    throw((ana, "paper"), (sam, "rock"))
    watchers = phone().enter(server, code), phone().enter(server, code, "/watch")
    sam.do("rematch", gesture="rock")
    for each in watchers:
        each.sees("Sam wants a rematch")
    sam.do("leave")
    for each in watchers:
        each.sees("Sam left", "Waiting for players", score(1, 0))
        each.sees_no(re.compile("Your move|Tap a hand", re.IGNORECASE))


def test_the_clock_says_why_it_waits_and_starts_when_the_host_looks(phone, server):
    code = server.new_room(clock=30)
    ana = phone("Ana").enter(server, code)
    ana.tap("Rock")
    ana.sees("Your pick is sealed")
    ana.set_hidden(True)
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", "Rock")
    sam.sees("The clock starts when Ana is back")
    ana.set_hidden(False)
    for each in (ana, sam):
        each.sees("s to pick")


def test_the_queue_ends_a_rematch_offer_and_the_countdown_ends_with_the_queue(
    phone, server, connect, challenge
):
    code, ana = challenge(best_of=1, winner_stays=True)
    sam = phone("Sam").enter(server, code)
    sam.tap("Scissors")
    sam.sees("Ana wins!")
    ana.do("rematch", gesture="rock")
    sam.offers("Paper")
    kim = connect(server, code, "Kim")
    kim.do("queue")
    sam.sees("the rematch offer has ended", "Next series in")
    sam.offers("Let Kim play")
    kim.do("unqueue")
    sam.offers("Rematch")
    sam.sees_no("Next series in")


@pytest.mark.slow
def test_the_way_past_a_winner_who_walks_off_is_the_main_button(phone, hasty, connect):
    code = hasty[0].new_room(best_of=1, winner_stays=True)
    dee = phone("Dee").enter(hasty[0], code)
    dee.tap("Paper")
    dee.sees("Your pick is sealed")
    ana = connect(hasty[1], code, "Ana")
    ana.pick("rock")
    sam = phone("Sam").enter(hasty[1], code)
    sam.tap("Play next")
    sam.sees("number 1 in the queue")
    ana.do("rematch")
    leave(dee)
    sam.tap("Rock")
    expect(sam.page.locator(".dock .primary")).to_have_text(re.compile("Open Dee"))
    sam.tap(re.compile("Open Dee"), "Yes, do it")
    sam.sees("Dee had gone")
    dee.enter(hasty[0], code).sees("You were away, so your seat was opened")
    dee.sees_no("Dee had gone")
    dee.offers("Join the game")


@pytest.mark.slow
def test_someone_who_was_put_out_of_a_group_is_told_on_coming_back(phone, hasty, connect):
    code = hasty[0].new_room(mode="group")
    ana, ben = (connect(hasty[0], code, name) for name in ("Ana", "Ben"))
    for each in (ana, ben):
        each.do("join")
    sam = phone("Sam").enter(hasty[1], code)
    sam.tap("Join the game")
    ana.until(lambda room: len(room["seats"]) == 3)
    ana.do("start")
    leave(sam)
    ana.until(lambda room: room["seats"][2]["gone"])
    ana.do("release", seat=2)
    sam.enter(hasty[1], code).sees("You were away, so you were put out")
    sam.tap("Play next")
    sam.sees("number 1 in the queue")
    ben.do("leave")
    ana.pick("rock")
    sam.sees("Ana wins!", "Nobody else is left")


def test_everyone_who_gives_way_in_a_group_is_named(phone, server, connect):
    code = server.new_room(mode="group")
    people = [connect(server, code, f"Fan {number}") for number in range(10)]
    for each in people:
        each.do("queue")
    host = people[0]
    host.do("start")
    throw((host, "paper"), *((each, "rock") for each in people[1:8]))
    host.do("rematch")
    phone().enter(server, code, "/watch").sees(re.compile("Fan 1. and .Fan 2. gave way"))


def test_a_beaten_player_and_a_late_one_each_read_their_own_reason(phone, clocked, clock, connect):
    code = clocked.new_room(mode="group", clock=30)
    ana = connect(clocked, code, "Ana")
    ana.do("join")
    beaten, late = (phone(name).enter(clocked, code) for name in ("Ben", "Lee"))
    for each in (beaten, late):
        each.tap("Join the game")
    ana.until(lambda room: len(room["seats"]) == 3)
    ana.do("start")
    beaten.tap("Rock")
    ana.pick("paper")
    clock.skip_to(ana.until(lambda room: len(room["due"]) == 1)["deadline"])
    expect(beaten.page.locator(".reason")).to_have_text("Paper covers rock")
    expect(late.page.locator(".reason")).to_have_text("Time ran out")
