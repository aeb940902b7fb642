"""A `#seat=` link moves a seat, and only by the choice of whoever opens it."""

import secrets

from playwright.sync_api import expect


def link_to(server, code, token):
    return f"{server.url}/r/{code}#seat={token}"


def test_a_private_link_moves_one_seat_to_another_device(phone, workers, connect):
    code = workers[0].new_room()
    connect(workers[0], code, "Ana").pick("rock")
    sam = phone("Sam")
    other_token = sam.enter(workers[0], workers[0].new_room()).token
    sam.enter(workers[0], code).tap("Paper", "Menu", "Settings", "Continue on another device")
    link = sam.page.get_by_role("textbox", name="Link").input_value()
    assert link == link_to(workers[0], code, sam.token)
    assert sam.token != other_token

    # It is opened where the room is already showing, to a stranger.
    laptop, requested = phone().enter(workers[1], code), []
    laptop.page.on("request", lambda request: requested.append(request.url))
    laptop.open(link_to(workers[1], code, sam.token)).sees("Play as Sam here?")
    assert laptop.page.url == f"{workers[1].url}/r/{code}"
    laptop.tap("Take the seat")
    sam.sees("Your seat has moved to another device")
    laptop.sees("You take it!")
    assert requested
    assert not [url for url in requested if sam.token in url]


def test_whoever_sent_a_seat_link_cannot_learn_the_pick(phone, server, connect):
    code = server.new_room()
    connect(server, code, "Ana").do("join")
    planted = connect(server, code, "Sam")
    planted.do("join")
    sam = phone().open(link_to(server, code, planted.token))
    sam.tap("Take the seat", "Paper")
    sam.sees("Your pick is sealed")
    assert sam.token != planted.token
    answers = [planted.ask("pick", gesture=gesture) for gesture in ("rock", "paper")]
    assert [answer["reason"] for answer in answers] == ["seats_taken"] * 2


def test_a_token_that_holds_no_seat_is_never_taken(phone, server, challenge):
    (code, _), token = challenge(), secrets.token_hex(16)
    sam = phone().open(link_to(server, code, token))
    sam.sees("That link no longer holds a seat")
    sam.tap("Close", "Paper")
    sam.sees("You take it!")
    assert sam.token != token


def test_another_seats_link_warns_and_leaves_your_own_seat_alone(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper")
    sam.sees("You take it!")
    own = sam.token
    sam.open(link_to(server, code, ana.token)).sees("You already play as Sam here")
    sam.tap("Keep my seat")
    sam.enter(server, code).sees("You take it!")
    assert sam.token == own
    assert ana.ask("pick", gesture="rock", round=2)["you"] == 0


def test_a_seat_link_pasted_into_join_is_as_if_opened(phone, server, challenge):
    code, ana = challenge()
    laptop = phone().open(server.url)
    laptop.tap("Join")
    laptop.page.get_by_label("Room code").fill(link_to(server, code, ana.token))
    laptop.page.keyboard.press("Enter")
    laptop.tap("Take the seat")
    laptop.sees("Your pick is sealed")


def test_a_move_whose_answer_was_lost_is_finished_on_the_next_visit(phone, server, challenge):
    code, ana = challenge()
    laptop = phone().open(link_to(server, code, ana.token))
    laptop.page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    laptop.tap("Take the seat")
    expect(laptop.page.get_by_role("dialog")).to_contain_text("reach the game")
    laptop.page.reload()
    laptop.sees("Your pick is sealed")
