import pytest

from tests.support.games import Game


def test_there_is_no_clock_unless_the_room_asks():
    game = Game("sam", "ana").play("A")
    game.throw(sam="rock")
    assert game.view["deadline"] is None


def test_it_never_beats_a_host_who_has_not_been_back_since_the_guest_sat_down():
    game = Game(clock=10)
    game.throw(sam="rock")
    game.hidden.add("sam")
    game.throw(ana="paper")
    game.throw(ana="paper")
    game.wait(3600)
    assert (game.view["deadline"], game.seats("score")) == (None, [0, 1])

    game.throw(sam="scissors")
    game.throw(ana="paper")
    assert game.view["deadline"] == game.now + 10_000


@pytest.mark.parametrize("looks_first", [True, False])
def test_it_runs_against_a_host_who_is_looking_or_comes_to_look(looks_first):
    game = Game(clock=10)
    game.throw(sam="rock", ana="paper")
    game.hidden = set() if looks_first else {"sam"}
    game.throw(ana="paper")
    assert bool(game.view["deadline"]) == looks_first
    game.hidden.clear()
    game.wait(0)
    assert game.view["deadline"] == game.now + 10_000
    game.wait(10)
    assert (game.view["last"]["late"], game.view["winner"]) == ([0], 1)


def test_it_runs_against_a_guest_from_the_moment_that_they_sit_down():
    game = Game("sam", "ana", clock=10)
    game.throw(sam="rock")
    assert game.view["deadline"] == game.now + 10_000


@pytest.mark.parametrize("first", ["sam", "ana"])
def test_it_runs_from_the_first_round_of_a_rematch(first):
    game = Game("sam", "ana", clock=10, best_of=1).play("A")
    game.agree("rematch")
    game.throw(**{first: "rock"})
    assert game.view["deadline"] == game.now + 10_000


def test_it_runs_against_a_winner_who_stayed_and_then_left_the_page():
    game = Game("sam", "ana", clock=10, best_of=1, winner_stays=True)
    game.do("kofi", "queue")
    game.play("A").gone.add("sam")
    game.wait(8)
    game.throw(kofi="rock")
    game.wait(10)
    assert (game.view["last"]["why"], game.view["winner"]) == ("late", 1)


@pytest.mark.parametrize("seconds", [10, 30])
def test_whoever_has_not_picked_loses_the_round(seconds):
    game = Game("sam", "ana", clock=seconds).play("T")
    game.throw(ana="rock")
    assert game.view["deadline"] == game.now + seconds * 1000
    game.wait(seconds - 1)
    assert game.seats("score") == [0, 0]
    game.wait(1)
    last = game.view["last"]
    assert (last["picks"], last["late"], last["reason"]) == ([None, "rock"], [0], "Time ran out")
    assert (game.seats("score"), game.view["deadline"]) == ([0, 1], None)


def test_in_a_group_it_runs_from_the_first_pick_and_the_late_are_out():
    game = Game(*"abcd", mode="group", clock=10)
    game.do("a", "start")
    game.throw(a="rock")
    game.wait(6)
    game.throw(b="rock", c="rock")
    game.wait(4)
    assert (game.seats("out"), game.view["last"]["reason"]) == (
        [False] * 3 + [True],
        "Time ran out",
    )

    game.throw(a="paper", b="rock")
    game.wait(10)
    assert game.view["last"]["reason"] == "Paper covers rock. Time ran out"
    assert game.view["winner"] == 0


def test_it_stops_if_the_only_one_who_picked_is_removed():
    game = Game(*"abc", mode="group", clock=30)
    game.do("a", "start")
    game.throw(c="rock")
    game.gone.add("c")
    game.do("a", "free", seat=2)
    assert game.view["deadline"] is None
