"""Who gets a seat, and how it moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import score
from tests.support.players import throw


def test_only_a_tap_takes_a_seat(phone, server):
    sam = phone("Sam").open(server.url)
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    code = sam.code
    assert (
        'property="og:title" content="Sam has picked. Your move."' in server.get(f"/r/{code}").text
    )
    phone().enter(server, code).sees("Sam has picked")
    sam.enter(server, code, "/watch").page.keyboard.press("p")
    expect(sam.button("Paper")).to_have_count(0)
    sam.enter(server, code).sees("Your pick is sealed")
    assert len(server.view(code)["seats"]) == 1


def test_a_second_tab_shares_the_seat_and_leaves_the_first_working(phone, server, challenge):
    code, ana = challenge()
    sam = phone().enter(server, code)
    second = sam.context.new_page()
    second.goto(sam.page.url)
    second.get_by_role("button", name="Paper").click()
    sam.sees("You take it!")
    sam.tap("Rock")
    ana.pick("scissors", round=2)
    expect(second.get_by_text("You win!")).to_be_visible()


def test_the_host_frees_a_wrongly_taken_seat(phone, server):
    sam = phone("Sam").open(server.url)
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    stranger = phone("Kofi").enter(server, sam.code)
    stranger.tap("Paper")
    sam.sees("Paper covers rock")
    sam.tap("Menu", "Settings", re.compile("Free Kofi"), "Yes, do it")
    for each in (sam, stranger):
        each.sees("That series is void")
    expect(sam.button("Share")).to_be_visible()
    expect(stranger.button("Rock")).to_have_count(0)

    stranger.enter(server, sam.code).sees("The host freed your seat. You can still watch.")
    stranger.offers("Clap")
    stranger.offers_no("Rock", re.compile("my seat"))


def test_a_player_can_leave(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", "Menu", "Leave your seat", "Yes, do it")
    sam.sees("Sam left.")
    ana.until(lambda room: room["seats"][1:] == [None])
    sam.open(server.url).sees("Rock, paper, scissors?")
    sam.sees_no("Your games")


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["leave", "free"])
def test_a_result_outlasts_its_loser_on_every_screen(phone, workers, connect, how):
    code = workers[0].new_room(best_of=1)
    sam = phone("Sam").enter(workers[0], code)
    sam.tap("Paper")
    sam.sees("Your pick is sealed")
    ana = connect(workers[1], code, "Ana")
    ana.pick("rock")
    sam.sees("You win!")
    if how == "leave":
        ana.do("leave")
    else:
        sam.tap("Menu", "Settings", re.compile("Free Ana"), "Yes, do it")
    sam.sees("Tap a hand to start a new series", "You win!", score(1, 0))
    sam.enter(workers[0], code).sees("You win!")
    phone().enter(workers[2], code, "/watch").sees("Sam wins!", score(1, 0))
    sam.tap("Rock")
    sam.sees("Your pick is sealed", "Sam beat Ana")


def test_a_guest_opens_the_seat_of_a_host_who_has_gone_and_can_come_back(phone, hasty):
    code = hasty[0].new_room()
    ana = phone("Ana").enter(hasty[0], code)
    ana.tap("Rock")
    ana.sees("Your pick is sealed")
    ana.open("about:blank")
    sam = phone("Sam", settings={"notify": True}).enter(hasty[1], code)
    sam.tap("Paper")
    expect(sam.seat(0)).to_contain_text("away")
    sam.tap("Menu", re.compile("Open Ana"), "Yes, do it")
    sam.sees("Ana had gone")
    ana.enter(hasty[0], code).tap("Scissors")
    sam.tap("Rock")
    ana.sees("Sam takes it")


def test_a_player_in_another_browser_is_told_the_way_back_and_takes_it(phone, workers, connect):
    code = workers[0].new_room(best_of=5)
    ana = connect(workers[0], code, "Ana")
    ana.pick("paper")
    sam = phone("Sam").enter(workers[1], code)
    sam.tap("Rock")
    ana.until(lambda room: room["last"])
    ana.pick("scissors")
    ana.close()

    again = phone().enter(workers[2], code)
    again.sees("This game is full")
    again.tap(re.compile("my seat"), re.compile("m Ana"))
    again.sees("You asked for Ana")
    sam.tap("No")
    again.sees("The seat was not handed back")
    again.tap(re.compile("my seat"), re.compile("m Ana"))
    sam.tap("Hand it back")
    for each in (sam, again):
        each.sees("seat was handed back")
        each.sees_score(1, 0)
    again.tap("Rock")
    sam.tap("Paper")
    again.sees("Sam takes it")
    played = workers[0].get(f"/api/rooms/{code}/history").json()["rounds"]
    assert [each["picks"] for each in played] == [["paper", "rock"], ["rock", "paper"]]


def test_two_of_one_name_are_told_apart(phone, server, connect):
    code = server.new_room()
    throw((connect(server, code, "Anna"), "rock"), (connect(server, code, "anna"), "paper"))
    screen = phone().enter(server, code, "/watch")
    screen.sees("anna (2) takes it")
    expect(screen.page.locator(".name")).to_have_text(["Anna", "anna (2)"])
