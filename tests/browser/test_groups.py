"""Odd one out, winner stays on, and the pick clock."""

import re

from playwright.sync_api import expect

from tests.browser.phones import DOUBLED_TV, SMALL, TV
from tests.support.players import throw


def test_five_phones_play_odd_one_out_before_a_big_screen(phone, workers):
    host = phone("Sam").open(workers[0].url)
    host.tap("Group", re.compile("Odd one out"))
    host.sees("Three to eight players")
    expect(host.button("Start")).to_be_disabled()
    code = host.code
    screen = phone(size=TV).enter(workers[2], code, "/watch")
    friends = []
    for index, name in enumerate(["Ana", "Kofi", "Mei", "Omar"]):
        friends.append(phone(name, SMALL).enter(workers[index % 3], code))
        friends[-1].tap("Join the game")
        friends[-1].sees("Sam starts the game")
    ana, kofi, mei, omar = friends
    host.tap("Start")

    for each, gesture in [(host, "Rock"), (ana, "Paper"), (kofi, "Paper"), (mei, "Rock")]:
        each.tap(gesture)
    expect(screen.text("Picked")).to_have_count(4)
    host.sees("Waiting for Omar")
    omar.tap("Rock")
    screen.sees("2 still in", "Paper covers rock")
    screen.sees_hands("rock", "paper", "paper", "rock", "rock")
    ana.sees("still in!")
    mei.sees("re out")
    expect(mei.button("Rock")).to_have_count(0)

    ana.tap("Paper")
    kofi.tap("Scissors")
    kofi.sees("You win!")
    for each in (host, ana, mei, omar, screen):
        each.sees("Kofi wins!", "Scissors cut paper")
    host.tap("Rematch")
    for each in (*friends, screen):
        each.in_phase("lobby")


def started(server, connect, **rules):
    code = server.new_room(mode="group", **rules)
    players = [connect(server, code, name) for name in ("Ana", "Kofi", "Mei")]
    for player in players:
        player.do("join")
    return code, players


def test_a_late_arrival_watches_and_is_seated_for_the_next_game(phone, server, connect):
    code, (ana, kofi, mei) = started(server, connect)
    ana.do("start")
    sam = phone("Sam").enter(server, code)
    sam.tap("Play next")
    sam.sees("number 1 in the queue")
    sam.tap("Menu")
    sam.sees("How to play")
    sam.sees_no("Change name")
    sam.tap("Close")
    throw((ana, "paper"), (kofi, "rock"), (mei, "rock"))
    sam.sees("Ana wins!")
    ana.do("rematch")
    expect(sam.seat(3)).to_contain_text("Sam (you)")


def test_a_leaver_makes_the_rest_pick_again_and_a_winner_who_leaves_still_won(
    phone, server, connect
):
    code = server.new_room(mode="group")
    sam = phone("Sam").enter(server, code)
    sam.tap("Join the game")
    sam.sees("host")
    ana, kofi = (connect(server, code, name) for name in ("Ana", "Kofi"))
    for player in (ana, kofi):
        player.do("join")
    sam.tap("Start", "Rock", "Menu")
    sam.sees("Leave your seat")
    sam.sees_no("Free Ana")
    kofi.until(lambda room: room["seats"][0]["seal"])
    kofi.do("leave")
    sam.tap("Close")
    sam.sees("Kofi left. Everyone picks again.")

    ana.pick("paper", round=2)
    sam.tap("Rock")
    ana.until(lambda room: room["phase"] == "over")
    ana.do("leave")
    sam.sees("Ana left.", "Ana wins!")
    sam.tap("Details")
    sam.sees("Ana was the last one in")


def test_a_group_goes_on_without_a_host_who_has_gone(phone, hasty, connect):
    code, (ana, kofi, mei) = started(hasty[0], connect)
    sam = phone("Sam").enter(hasty[1], code)
    sam.tap("Join the game")
    ana.until(lambda room: len(room["seats"]) == 4)
    ana.do("start")
    ana.close()
    kofi.pick("rock")
    mei.pick("scissors")
    sam.tap("Rock", "Go on without Ana")
    sam.sees("the other picks stand")
    sam.sees_no("series for two")
    sam.tap("Yes, do it")
    sam.sees("Rock crushes scissors", "still in!")
    kofi.pick("scissors", round=2)
    sam.tap("Rock")
    sam.sees("You win!")
    kofi.until(lambda room: room["phase"] == "over")
    kofi.do("rematch")
    sam.in_phase("lobby")


def test_a_player_who_is_put_out_is_told_so_and_the_count_is_true(phone, hasty, connect, network):
    code, (ana, kofi, mei) = started(hasty[0], connect)
    line = network(hasty[1])
    sam = phone("Sam").enter(line, code)
    sam.tap("Join the game")
    ana.until(lambda room: len(room["seats"]) == 4)
    ana.do("start")
    screen = phone().enter(hasty[0], code, "/watch")
    ana.pick("paper")
    kofi.pick("paper")
    mei.pick("rock")
    sam.tap("Paper")
    sam.sees("still in!")
    screen.sees("3 still in")
    line.cut()
    ana.until(lambda room: room["seats"][3]["gone"])
    ana.do("free", seat=3)
    line.connected = True
    sam.sees("re out", "Sam had gone")
    screen.sees("2 still in")


def test_the_ninth_is_told_that_it_is_full_and_gets_the_next_game(phone, server, connect):
    code = server.new_room(mode="group")
    eight = [connect(server, code, f"Guest {letter}") for letter in "ABCDEFGH"]
    for player in eight:
        player.do("join")
    connect(server, code, "Mei").do("queue")
    sam = phone("Sam").enter(server, code)
    sam.sees("This game is full")
    sam.offers_no("Join the game")
    sam.tap("Play next")
    sam.sees("number 2 in the queue")
    eight[0].do("start")
    throw((eight[0], "paper"), *((player, "rock") for player in eight[1:]))
    eight[0].do("rematch")
    expect(sam.page.locator(".yours")).to_contain_text("Sam")


def test_a_run_of_reactions_never_lands_on_the_button_that_replaces_them(phone, server, connect):
    code, (ana, kofi, mei) = started(server, connect)
    ana.do("start")
    throw((ana, "paper"), (kofi, "rock"), (mei, "rock"))
    sam = phone("Sam").enter(server, code)
    sam.offers("Wow")
    # Tap the middle of the dock at every turn of the page, and ten times more once it has changed.
    sam.page.evaluate(
        """() => { window.drummed = (async () => {
            for (let left = 10; left; await new Promise((next) => setTimeout(next, 30))) {
                const buttons = document.querySelectorAll(".dock button");
                buttons[buttons.length >> 1].click();
                left -= buttons.length === 1;
            }
        })() }"""
    )
    ana.next("reaction")
    ana.do("rematch")
    sam.page.evaluate("drummed")
    sam.offers("Join the game")
    assert len(server.view(code)["seats"]) == 3


def test_a_tv_that_doubles_its_pixels_gets_the_big_layout_and_whole_names(phone, server, connect):
    name = "Wilhelmina Wollstone"
    code = server.new_room(best_of=1)
    screen = phone(size=DOUBLED_TV, device_scale_factor=2).enter(server, code, "/watch")
    screen.sees("Scan to join", f"127.0.0.1:{server.port}/{code}")
    throw((connect(server, code, name), "paper"), (connect(server, code, "Ana"), "rock"))
    screen.sees(f"{name} wins!", "Scan to watch")
    is_cut = "all => all.map((each) => each.scrollWidth > each.clientWidth)"
    assert screen.page.locator("bdi", has_text=name).evaluate_all(is_cut)[:2] == [False, False]


def test_the_winner_stays_on_and_the_queue_takes_the_other_seat(phone, server, challenge):
    code, ana = challenge(best_of=1, winner_stays=True)
    sam = phone("Sam").enter(server, code)
    sam.tap("Scissors")
    sam.sees("Ana wins!")
    mei = phone("Mei").enter(server, code)
    mei.tap("Play next")
    sam.sees("Next: Mei", "Ana: 1 in a row", "Next series in")
    sam.offers_no("Rematch")
    sam.tap("Let Mei play")
    ana.until(lambda room: room["phase"] == "playing" and room["notice"])

    sam.sees("Your seat went to the next in line")
    expect(sam.button("Rock")).to_have_count(0)
    sam.tap("Play next", "Leave the queue")
    ana.pick("rock")
    mei.tap("Scissors")
    mei.sees("Ana: 2 in a row")


def test_the_pick_clock_counts_down_and_a_late_player_loses_the_round(
    phone, clocked, clock, connect
):
    code = clocked.new_room(clock=30)
    ana = connect(clocked, code, "Ana")
    ana.pick("rock")
    sam = phone("Sam").enter(clocked, code)
    timer = sam.page.get_by_role("timer")
    expect(timer).to_be_hidden()
    sam.tap("Paper")
    sam.sees("Paper covers rock")
    ana.pick("rock", round=2)
    expect(timer).to_contain_text("s to pick")
    expect(timer).not_to_have_text(timer.inner_text())
    clock.skip_to(clocked.view(code)["deadline"])
    sam.sees("Time ran out", "Ana takes it")
    expect(sam.page.get_by_role("img", name="too late")).to_be_visible()
    expect(timer).to_be_hidden()
    sam.sees_no("Warning")
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
