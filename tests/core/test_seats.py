"""Seats that are opened, passed to a new token or handed back, and their results."""

import pytest

from roshambo.core.decide import player_id
from roshambo.core.results import find_result
from tests.support.games import Game

TOKEN = "5eed" * 8


@pytest.mark.parametrize(("here", "gone", "seat"), [("sam", "ana", 1), ("ana", "sam", 0)])
def test_either_player_opens_the_seat_of_one_who_has_gone_and_bars_nobody(here, gone, seat):
    game = Game("sam", "ana").play("A")
    game.offline.add(gone)
    assert game.reason(here, "release", seat=seat) == "not_gone"
    game.gone.add(gone)
    assert game.standing(here).may_release == [seat]
    game.do(here, "release", seat=seat)
    assert (game.view["seats"][seat], game.view["host"]) == (None, 1 - seat)
    game.do(gone, "join")
    assert game.room.seat_of(gone) == seat


def test_someone_who_was_freed_is_told_so_and_offered_no_seat():
    game = Game("sam", "ana", winner_stays=True)
    game.do("sam", "free", seat=1)
    standing = game.standing("ana")
    assert (standing.may, standing.no_seat) == (["react"], "barred")


def test_a_new_token_takes_the_seat_and_the_old_one_learns_nothing_of_its_pick():
    game = Game("sam", "ana")
    game.do("ana", "rekey", token=TOKEN)
    game.do(player_id("K7M2QX", TOKEN), "pick", gesture="rock")
    answers = {game.reason("ana", "pick", gesture=each) for each in ("rock", "paper", "scissors")}
    assert answers == {"seats_taken"}


def test_a_seat_cannot_pass_to_a_token_that_is_already_in_the_room():
    game = Game("sam", player_id("K7M2QX", TOKEN))
    assert game.reason("sam", "rekey", token=TOKEN) == "token_in_use"


def test_on_one_phone_both_seats_pass_to_the_new_token():
    game = Game("sam", mode="local")
    game.do("sam", "rekey", token=TOKEN)
    assert {player.id for player in game.room.seats} == {player_id("K7M2QX", TOKEN)}


def test_a_seat_is_handed_back_with_its_score_and_without_its_pick():
    game = Game("sam", "ana", best_of=5).play("B")
    game.throw(ana="rock")
    assert game.reason("ana again", "claim", seat=1) == "still_online"
    game.offline.add("ana")
    game.do("ana again", "claim", seat=1)
    game.do("sam", "hand_back")
    assert (game.seats("score"), game.seats("seal")) == ([0, 1], [None, None])
    assert (game.view["notice"]["kind"], len(game.history)) == ("handed_back", 1)
    assert (game.room.seat_of("ana again"), game.room.seat_of("ana")) == (1, None)


def test_a_claim_lapses_when_the_seats_player_moves():
    game = Game("sam", "ana")
    game.offline.add("ana")
    game.do("stranger", "claim", seat=1)
    game.throw(ana="rock")
    assert game.reason("sam", "hand_back") == "no_claim"


@pytest.mark.parametrize("how", [("ana", "leave"), ("sam", "free"), ("sam", "release")])
def test_a_result_stays_on_show_until_the_next_series_has_a_reveal(how):
    game = Game("sam", "ana", best_of=1).play("A")
    result = find_result(game.room, 1)
    game.gone.add("ana")
    game.do(*how, seat=1)
    game.throw(kofi="rock")
    shown = game.view["result"]
    assert (shown["winner"], [seat["label"] for seat in shown["seats"]]) == (0, ["sam", "ana"])
    game.throw(sam="rock")
    assert game.view["result"] is None
    later = find_result(game.room, 1)
    assert (later.winner, later.last) == (result.winner, result.last)


def test_a_rematch_offer_carries_a_sealed_first_pick():
    game = Game("sam", "ana", best_of=1).play("A")
    game.do("ana", "rematch", gesture="scissors")
    assert game.view["offer"]["seal"]
    assert "scissors" not in str(game.view)
    assert game.reason("ana", "rematch", gesture="rock") == "already_picked"
    game.do("sam", "rematch", gesture="paper")
    assert (game.view["last"]["picks"], game.seats("wins")) == (["paper", "scissors"], [1, 1])


def test_a_declined_offer_takes_its_pick_with_it():
    game = Game("sam", "ana", best_of=1).play("A")
    game.do("ana", "rematch", gesture="scissors")
    game.do("sam", "decline")
    assert game.view["declined"] == {"kind": "rematch", "seat": 1}
    game.agree("rematch")
    assert game.seats("seal") == [None, None]


def test_an_answer_to_an_offer_that_was_withdrawn_makes_no_new_offer():
    game = Game("sam", "ana").play("A")
    game.do("ana", "undo")
    game.do("ana", "decline")
    assert game.reason("sam", "undo", accept=True) == "offer_withdrawn"
