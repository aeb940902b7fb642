"""Who is told of each move."""

from typing import get_args

import pytest

from roshambo.core.room.permissions import Permissions
from roshambo.core.room.turns import NewsKind, news_of
from roshambo.server.languages import language_for
from tests.support.games import Game

WORDS = language_for(["en"]).find("notifications")


def news(game, player, kind, **fields):
    before = game.room
    game.do(player, kind, **fields)
    found = news_of(before, game.room, player)
    for each in found:
        assert each.name or "{{name}}" not in str(WORDS[each.kind]), each
    return {each.player.id: each for each in found}


def told(game, player, kind, **fields):
    return {who: each.kind for who, each in news(game, player, kind, **fields).items()}


def told_after(game, seconds):
    before = game.room
    game.wait(seconds)
    return {each.player.id: each.kind for each in news_of(before, game.room, None)}


def test_a_pick_is_news_to_the_other_player_and_is_the_same_whatever_was_picked():
    rock, paper = (news(Game("ana", "ben"), "ben", "pick", gesture=g) for g in ("rock", "paper"))
    assert rock == paper
    assert [(who, each.kind, each.name) for who, each in rock.items()] == [("ana", "picked", "ben")]


@pytest.mark.parametrize(
    ("gesture", "kind", "score"),
    [
        ("paper", "round_lost", (0, 1)),
        ("scissors", "round_won", (1, 0)),
        ("rock", "round_tied", (0, 0)),
    ],
)
def test_a_reveal_gives_the_score_from_the_readers_side(gesture, kind, score):
    game = Game("ben", "ana")
    game.throw(ana="rock")
    [(who, each)] = news(game, "ben", "pick", gesture=gesture).items()
    assert (who, each.kind, each.score) == ("ana", kind, score)


def test_a_reveal_and_the_next_pick_by_the_same_player_are_one_turn():
    game = Game("ana", "ben", best_of=None)
    game.throw(ana="rock")
    for mover, waiter in [("ben", "ana"), ("ana", "ben")] * 2:
        assert told(game, mover, "pick", gesture="rock") == {waiter: "round_tied"}
        assert told(game, mover, "pick", gesture="rock") == {}


def test_whoever_revealed_a_round_and_left_is_told_of_the_next_pick():
    game = Game("ana", "ben")
    game.throw(ben="rock", ana="rock")
    assert told(game, "ben", "pick", gesture="rock") == {"ana": "picked"}


def test_joining_and_then_picking_are_one_turn():
    game = Game("ana")
    joined, picked = news(game, "ben", "join"), news(game, "ben", "pick", gesture="rock")
    assert (joined["ana"].kind, joined["ana"].turn) == ("joined", picked["ana"].turn)


def test_someone_who_has_picked_hears_of_a_newcomer_with_the_reveal():
    game = Game("ana")
    game.throw(ana="rock")
    assert told(game, "ben", "join") == {}
    assert told(game, "ben", "pick", gesture="paper") == {"ana": "round_lost"}


def test_the_end_of_a_series_and_a_rematch_are_told():
    game = Game("ana", "ben", best_of=1)
    game.throw(ana="rock")
    over = news(game, "ben", "pick", gesture="paper")["ana"]
    offer = news(game, "ben", "rematch", gesture="rock")["ana"]
    assert (over.kind, offer.kind) == ("lost", "rematch_offered")
    assert over.turn != offer.turn
    assert told(game, "ana", "rematch", gesture="scissors") == {"ben": "won"}
    game.do("ben", "rematch")
    assert told(game, "ana", "rematch") == {"ben": "started"}


def test_an_endless_series_can_end_in_a_draw():
    assert told(Game("ana", "ben", best_of=None).play("AB"), "ben", "end") == {"ana": "drawn"}


def test_an_undo_is_told_when_offered_and_when_answered():
    game = Game("ana", "ben").play("A")
    assert told(game, "ben", "undo") == {"ana": "undo_offered"}
    assert told(game, "ben", "decline") == {}
    game.do("ben", "undo")
    assert told(game, "ana", "decline") == {"ben": "your_move"}
    game.do("ben", "undo")
    assert told(game, "ana", "undo") == {"ben": "undone"}


def test_a_claim_is_told_to_those_who_can_answer_it():
    game = Game("ana", "ben")
    game.offline.add("ben")
    [(who, each)] = news(game, "kim", "claim", seat=1).items()
    assert (who, each.kind, each.name) == ("ana", "claimed", "ben")
    assert told(game, "ana", "hand_back") == {}


def test_leaving_is_news_but_a_new_name_or_token_is_not():
    game = Game("ana", "ben")
    assert told(game, "ben", "rename", name="Benjamin") == {}
    assert told(game, "ana", "rekey", token="a" * 32) == {}
    assert [each.name for each in news(game, "ben", "leave").values()] == ["Benjamin"]


def test_when_time_runs_out_both_are_told():
    game = Game("ana", "ben", clock=10).play("T")
    game.throw(ana="rock")
    assert told_after(game, 10) == {"ana": "round_won", "ben": "round_lost"}


def test_a_winner_who_stays_is_told_of_the_next_challenger():
    game = Game("ana", "ben", best_of=1, winner_stays=True).play("A")
    assert told(game, "kim", "queue") == {}
    assert told_after(game, 8) == {"ana": "joined"}


def test_a_group_is_told_from_its_lobby_to_its_winner():
    game = Game("a", mode="group")
    assert told(game, "b", "join") == {"a": "gathering"}
    assert told(game, "c", "join") == {"a": "can_start"}
    game.do("d", "join")
    assert told(game, "a", "start") == dict.fromkeys("bcd", "started")
    assert told(game, "a", "pick", gesture="rock") == {}
    game.throw(b="paper")
    assert told(game, "c", "pick", gesture="paper") == {"d": "all_picked"}
    assert told(game, "d", "pick", gesture="paper") == {
        "a": "out",
        "b": "still_in",
        "c": "still_in",
    }
    game.throw(b="paper")
    assert told(game, "d", "pick", gesture="rock") == {}
    assert told(game, "c", "pick", gesture="rock") == {
        "a": "group_lost",
        "b": "group_won",
        "d": "group_lost",
    }


@pytest.mark.parametrize(
    ("mode", "objection"),
    [
        ("online", None),
        ("group", None),
        ("local", "nobody_to_wait_for"),
        ("computer", "nobody_to_wait_for"),
    ],
)
def test_only_players_who_wait_for_other_devices_may_subscribe(mode, objection):
    game = Game("ana", mode=mode)
    ana, kim = (Permissions(game.room, game.presence, who) for who in ("ana", "kim"))
    assert (ana.objection("notify"), kim.objection("notify")) == (objection, "not_seated")
    assert ("notify" in ana.own_part().may) == (objection is None)
    assert "notify" not in kim.own_part().may


def test_every_kind_of_news_has_words():
    assert set(WORDS) == set(get_args(NewsKind))
