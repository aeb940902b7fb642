"""A tournament's hosts, and who is really in its lobby."""

import pytest

from roshambo.core.game import Presence, player_id
from roshambo.core.tournament.board import board_of
from tests.support.halls import Knockout

TOKENS = "a" * 32, "b" * 32
SECOND, OTHER = (player_id("K7M2QX", token) for token in TOKENS)


@pytest.fixture(params=["knockout", "everyone"])
def hall(request):
    return Knockout(4, format=request.param, throws=3)


def test_a_second_host_has_the_controls_until_the_first_takes_them_back(hall):
    hall.do("host", "share_host", token=TOKENS[0])
    assert hall.do("host", "share_host", token=TOKENS[0]) == []
    hall.do(SECOND, "start")
    assert (hall.me(SECOND).host, hall.view.second_host) == (True, True)
    assert hall.reason(SECOND, "share_host", token=None) == "second_host"
    hall.do("host", "share_host", token=None)
    assert (hall.reason(SECOND, "pause"), hall.view.second_host) == ("not_host", False)


def test_players_go_on_by_themselves_only_once_both_hosts_have_gone(hall):
    hall.do("host", "share_host", token=TOKENS[0])
    hall.start().do("host", "pause")
    hall.presence = Presence(gone=frozenset({"host"}))
    assert hall.reason("p1", "resume") == "not_host"
    hall.presence = Presence(gone=frozenset({"host", SECOND}))
    assert hall.do("p1", "resume")


def test_a_host_who_moves_to_another_device_takes_their_place_as_a_player(hall):
    hall.do("host", "join")
    hall.do("host", "rekey", token=TOKENS[1])
    assert [(me.host, me.player) for me in map(hall.me, (OTHER, "host"))] == [
        (True, 5),
        (False, None),
    ]


def test_a_second_host_who_already_plays_keeps_their_place_and_spends_the_link(hall):
    hall.do(OTHER, "join")
    hall.do("host", "share_host", token=TOKENS[0])
    hall.do(SECOND, "rekey", token=TOKENS[1])
    assert [(me.host, me.player) for me in map(hall.me, (OTHER, SECOND))] == [
        (True, 5),
        (False, None),
    ]


def test_a_locked_phone_is_not_shown_in_the_lobby_but_is_drawn(hall):
    hall.presence = Presence(absent=frozenset({2}))
    assert (hall.view.here, hall.view.players) == (3, 4)
    assert [each.player for each in board_of(hall.state, hall.presence).arrivals] == [4, 3, 1]
    assert hall.start().view.players == 4


def test_another_game_is_for_those_who_are_still_there(hall):
    hall.start().play_out()
    hall.do("host", "rematch")
    hall.presence = Presence(absent=frozenset({1, 2, 3}))
    assert (hall.view.players, hall.reason("host", "start")) == (1, "too_few")
    hall.do("new", "join")
    assert sorted(*hall.start().pairs) == ["p4", "p5"]
    assert "join" in hall.may("p1")


def test_a_fan_whose_player_leaves_follows_someone_who_is_still_in():
    hall = Knockout(8).start()
    (winner, fan), *others = hall.pairs
    hall.throw(
        (winner, "paper"), (fan, "rock"), *((each, "rock") for pair in others for each in pair)
    )
    hall.do(winner, "leave")
    assert hall.me(fan).following.player.label in others[0]
    assert hall.me(fan).last.picks == ("rock", "paper")
