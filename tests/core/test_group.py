from itertools import combinations

import pytest

from roshambo.core.rules import Gesture
from tests.core.test_rules import WINS
from tests.support.games import Game


def started(players="abcd", **rules):
    game = Game(*players, mode="group", **rules)
    game.do(players[0], "start")
    return game


def test_every_set_of_gestures_shown_is_judged_by_the_rule():
    for size in range(1, 6):
        for shown in combinations(Gesture, size):
            picks = [shown[seat % size] for seat in range(8)]
            game = started("abcdefgh", gestures="five")
            game.throw(**dict(zip("abcdefgh", picks, strict=True)))
            best = [
                one
                for one in shown
                if any((one, other) in WINS for other in shown)
                and not any((other, one) in WINS for other in shown)
            ]
            assert game.seats("out") == [bool(best) and pick not in best for pick in picks]
            assert game.view["last"]["winners"] == [n for n in range(8) if picks[n] in best]


def test_a_reason_names_each_gesture_beaten():
    game = started("abc", gestures="five")
    game.throw(a="lizard", b="rock", c="scissors")
    assert game.view["last"]["reason"] == "Rock crushes scissors. Rock crushes lizard"


def test_only_the_host_starts_and_only_with_three():
    game = Game("a", "b", mode="group")
    assert game.refused("a", "start") == game.refused("a", "pick", gesture="rock") == "not_allowed"
    game.do("c", "join")
    assert game.refused("b", "start") == "not_allowed"
    game.do("a", "start")
    assert game.do("a", "start").events == []
    assert game.view["phase"] == "playing"


def test_those_who_are_out_watch_until_the_last_one_in_wins():
    game = started()
    game.throw(a="rock", b="paper", c="paper", d="rock")
    assert game.refused("a", "pick", gesture="rock") == game.refused("b", "undo") == "not_allowed"
    game.throw(b="rock", c="paper")
    assert game.view["last"]["picks"] == [None, "rock", "paper", None]
    assert (game.view["winner"], game.seats("wins")) == (2, [0, 0, 1, 0])


def test_the_hosts_rematch_returns_everyone_to_the_lobby_with_late_arrivals():
    game = started("abc")
    assert game.refused("late", "join") == "room_full"
    game.do("late", "queue")
    game.throw(a="rock", b="paper", c="rock")
    assert game.refused("b", "rematch") == "not_allowed"
    game.do("a", "rematch")
    assert (game.view["phase"], game.view["queue"]) == ("lobby", [])
    assert (game.seats("name"), game.seats("out")) == (["a", "b", "c", "late"], [False] * 4)


def test_during_a_game_only_a_player_who_has_gone_can_be_removed_and_the_picks_stand():
    game = started()
    game.throw(a="rock", b="paper", c="paper")
    game.offline.add("d")
    assert game.refused("a", "free", seat=3) == "not_allowed"
    game.gone.add("d")
    game.do("a", "free", seat=3)
    assert game.view["last"]["picks"] == ["rock", "paper", "paper", None]
    assert game.seats("out") == [True, False, False, True]


@pytest.mark.parametrize("command", [("c", "leave"), ("a", "free")])
def test_the_last_one_in_still_has_to_throw(command):
    game = started("abc")
    game.throw(a="rock", b="paper", c="paper")
    game.gone.add("c")
    game.do(*command, seat=2)
    assert (game.view["phase"], game.view["due"]) == ("playing", [1])
    game.throw(b="rock")
    assert (game.view["winner"], game.view["last"]["why"]) == (1, "unopposed")


def test_a_game_whose_last_two_have_both_gone_has_no_winner():
    game = started("abc")
    game.throw(a="rock", b="paper", c="paper")
    game.gone |= {"b", "c"}
    game.do("a", "release", seat=1)
    assert game.view["winner"] is None
    game.do("a", "release", seat=2)
    assert (game.view["phase"], game.room.results) == ("lobby", None)
    assert game.view["notice"]["voided"]
    assert game.history[0]["voided"]


def test_the_queue_can_put_nobody_out_and_gets_a_new_game_once_all_are_long_gone():
    game = started("abc")
    game.throw(a="rock", b="paper")
    game.gone |= set("abc")
    game.do("stranger", "queue")
    assert game.reason("stranger", "release", seat=2) == "not_long_gone"
    game.long_gone = game.gone
    game.do("stranger", "release", seat=2)
    assert (game.view["phase"], game.seats("name")) == ("lobby", ["a", "b", "stranger"])
    assert (game.history, game.room.results, game.view["notice"]["voided"]) == ([], None, True)


def test_a_winner_who_leaves_is_still_named_until_the_rematch():
    game = started("abc")
    game.throw(a="rock", b="paper", c="rock")
    game.do("b", "leave")
    assert (game.view["winner"], game.view["series"]["winner_name"]) == (1, "b")
    game.do("a", "rematch")
    assert game.view["series"]["winner_name"] is None


def test_another_player_carries_on_once_the_host_has_gone():
    game = Game(*"abcd", mode="group")
    game.gone.add("a")
    game.do("c", "free", seat=0)
    game.do("c", "start")
    assert (game.view["host"], game.seats("name")) == (2, [None, "b", "c", "d"])


def test_a_room_that_everyone_left_opens_its_lobby_again():
    game = started("abc")
    for player in "abc":
        game.do(player, "leave")
    game.do("new", "join")
    assert (game.view["phase"], game.view["host"]) == ("lobby", 0)
