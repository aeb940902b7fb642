"""A duel between strangers."""

import pytest

from roshambo.core.refusals import Refusal
from roshambo.core.rules import Rules
from tests.support.games import ROOM, Game


@pytest.fixture
def game():
    game = Game()
    [created] = ROOM.create(Rules(clock=10, quick=True), "en", ("Brave Fox", "Sly Owl"))
    game.room = ROOM.evolve(game.room, created)
    return game


def test_nothing_that_a_stranger_types_is_shown(game):
    game.do("sam", "join", name="Rude")
    game.do("ana", "pick", gesture="rock", name="Ruder")
    assert game.seats("name") == ["Brave Fox", "Sly Owl"]
    assert game.reason("sam", "rename", name="Rude") == "made_up_names"


def test_the_clock_runs_once_there_are_two_even_if_one_looks_away(game):
    game.do("sam", "join")
    game.hidden = {"sam"}
    game.throw(ana="rock")
    game.wait(10)
    assert game.view["last"]["late"] == [0]


def test_a_watcher_can_take_no_seat_that_a_player_has_given_up(game):
    for player, kind in [("sam", "join"), ("sam", "leave"), ("ana", "join"), ("ben", "join")]:
        game.do(player, kind)
    assert game.reason("ana", "free", seat=1) == "no_guests"
    game.do("ben", "leave")
    assert game.refused("eve", "join") == "room_full"


def test_only_the_server_makes_one():
    with pytest.raises(Refusal, match="/api/quick"):
        Game(quick=True)
