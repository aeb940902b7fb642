"""A pick that is sent again is told whether it counted, however far the game has moved on."""

import pytest

from roshambo.core.refusals import Refusal
from tests.support.games import Game
from tests.support.halls import Knockout

ROCKS, PAPERS = ["rock"] * 5, ["paper"] * 5


def counted(game, player, kind="pick", round=1, **fields):
    with pytest.raises(Refusal) as caught:
        game.do(player, kind, round=round, **fields)
    return caught.value.counted


def test_only_the_pick_that_was_played_has_counted():
    game = Game("sam", "ana", best_of=None).play("ABB")
    assert counted(game, "sam", gesture="paper")
    assert counted(game, "sam", gesture="rock", round=2)
    assert not counted(game, "sam", gesture="rock")
    assert not counted(game, "fan", gesture="paper")
    assert not counted(game, "sam", gesture="rock", round=5)


def test_a_pick_that_was_dropped_has_not_counted():
    game = Game("sam", "ana", best_of=None).play("A")
    game.throw(sam="paper")
    game.agree("undo")
    assert not counted(game, "sam", gesture="paper", round=2)


def test_it_has_counted_though_the_seat_is_now_another_players():
    game = Game("sam", "ana", winner_stays=True, best_of=1)
    game.do("kim", "queue")
    game.play("A").wait(8)
    assert counted(game, "ana", gesture="rock")
    assert not counted(game, "kim", gesture="rock")


def test_on_one_phone_it_has_counted_for_its_own_seat():
    game = Game("sam", mode="local")
    game.do("sam", "pick", gesture="rock", seat=0)
    game.do("sam", "pick", gesture="paper", seat=1)
    assert counted(game, "sam", gesture="paper", seat=1)
    assert not counted(game, "sam", gesture="paper", seat=0)


def test_the_pick_that_came_with_a_rematch_has_counted_while_sealed_and_after():
    game = Game("sam", "ana", best_of=1).play("A")
    game.do("ana", "rematch")
    game.do("sam", "rematch", gesture="rock")
    for _ in range(2):
        assert counted(game, "sam", "rematch", gesture="rock", round=2)
        assert not counted(game, "sam", "rematch", gesture="paper", round=2)
        assert not counted(game, "ana", "rematch", gesture="scissors", round=2)
        game.throw(ana="rock")


def test_five_hands_have_counted_though_it_is_being_settled_again():
    game = Game(mode="settle", players=2, finds="loser")
    game.do("sam", "picks", gestures=ROCKS)
    game.do("ana", "picks", gestures=PAPERS)
    game.do("sam", "rematch")
    assert counted(game, "ana", "picks", gestures=PAPERS)
    assert not counted(game, "ana", "picks", gestures=ROCKS)


@pytest.mark.parametrize("options", [{}, {"format": "everyone", "throws": 3}])
def test_in_a_tournament_it_has_counted_though_the_others_have_played_on(options):
    hall = Knockout(8, **options).start()
    (_, loser), (_, late), *_ = pairs = hall.pairs
    hands = [hand for a, b in pairs for hand in ((a, "paper"), (b, "rock")) if hand[0] != late]
    hall.throw(*hands)
    hall.wait(10)
    hall.throw(*((each, "paper") for pair in hall.pairs for each in pair if each != loser))
    hall.wait(10)
    assert hall.me(loser).last.round == 2
    assert counted(hall, loser, gesture="rock")
    assert not counted(hall, loser, gesture="paper")
    assert not counted(hall, late, gesture="rock")
