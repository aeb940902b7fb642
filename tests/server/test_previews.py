"""What a room's link says, in each mode and phase."""

import contextlib
import random

import pytest
from msgspec.structs import replace

from roshambo.core.game import SealedPick
from roshambo.core.refusals import Refusal
from roshambo.core.room.modes import mode_of
from roshambo.core.rules import Gesture
from roshambo.server.languages import language_for
from roshambo.server.previews.links import Link
from roshambo.server.previews.pictures.drawing import draw
from roshambo.server.previews.words import RoomPreviews
from tests.support.games import Game


def preview_of(room, link):
    return RoomPreviews(language_for([]), room).of_link(link)


def seen(game, page="play"):
    return preview_of(game.room, Link(game.room.code, page))


def test_a_duel_says_whose_move_it_is_and_the_score():
    game = Game("Sam", "Ana")
    assert seen(game).title == "Sam against Ana. Both to move."
    game.play("B").throw(Ana="rock")
    assert seen(game).title == seen(game, "watch").title
    assert seen(game).title == "Sam’s move against Ana. Ana leads 1-0."
    assert [(each.figure, each.lit, each.score) for each in seen(game).content.places] == [
        ("choosing", True, 0),
        ("sealed", False, 1),
    ]
    game.throw(Sam="paper")
    game.do("Ana", "undo")
    assert seen(game).title == "Ana asks Sam for an undo. It’s 1-1."


def test_a_result_shows_the_last_hands_and_a_standing_offer():
    game = Game("Sam", "Ana").play("ABA")
    assert [each.figure for each in seen(game).content.places] == ["paper", "rock"]
    game.do("Ana", "rematch")
    assert seen(game).title == "Sam beat Ana 2-1. Ana wants a rematch."


def test_a_request_for_a_seat_is_the_other_players_move_even_after_the_end():
    game = Game("Sam", "Ana", best_of=1).play("B")
    game.offline.add("Ana")
    game.do("Ana again", "claim", seat=1)
    assert seen(game).title.startswith("Ana beat Sam 1-0. Sam’s move. Someone says they’re Ana")


def test_a_result_leads_until_someone_picks_again():
    game = Game("Sam", "Ana", best_of=1).play("B")
    before = seen(game).content
    game.do("Sam", "free", seat=1)
    assert (seen(game).title, seen(game).content) == ("Ana beat Sam 1-0.", before)
    assert seen(game).description.startswith("Sam challenges you.")
    game.throw(Sam="rock")
    assert seen(game).title == "Sam has picked. Your move."
    assert seen(game).description.startswith("Ana beat Sam 1-0.")


def test_the_computers_pick_does_not_hide_a_result():
    game = Game("Sam", mode="computer", best_of=1)
    game.computer_picks("paper")
    assert seen(game).title == "Sam’s move against Computer."
    game.throw(Sam="rock")
    game.do("Sam", "leave")
    game.do("Ana", "join")
    game.computer_picks("rock")
    assert seen(game).title == "Computer beat Sam 1-0."


def test_a_series_can_end_with_a_seat_still_free():
    game = Game("Sam", best_of=None)
    game.do("Sam", "end")
    assert seen(game).title == "Sam ended the series before anyone joined."


def test_on_one_phone_they_take_turns():
    game = Game("Sam", mode="local")
    assert seen(game).title == "Sam’s move against Player 2."
    game.do("Sam", "pick", seat=0, gesture="rock")
    assert seen(game).title == "Player 2’s move against Sam."


def test_a_group_names_the_last_to_move():
    game = Game("Sam", "Ana", "Mei", "Olu", mode="group")
    assert seen(game, "watch").title == "Watch Sam and friends play Odd one out."
    game.do("Sam", "start")
    game.throw(Sam="rock", Ana="paper", Mei="paper", Olu="paper")
    game.throw(Ana="rock")
    assert seen(game).title == "Mei and Olu to move in Odd one out."
    assert seen(game).description.startswith("3 of 4 are still in.")
    game.throw(Olu="rock")
    assert seen(game).title == "Mei’s move in Odd one out."


def test_names_that_look_alike_are_told_apart_and_keep_their_direction():
    game = Game()
    for player in "ab":
        game.do(player, "join", name="علي")
    assert seen(game).title == "\u2068علي\u2069 against \u2068علي (2)\u2069. Both to move."


@pytest.mark.parametrize(
    "rules",
    [
        {"best_of": 1, "clock": 10},
        {"best_of": None, "gestures": "five"},
        {"best_of": 1, "winner_stays": True},
        {"best_of": 1, "mode": "local"},
        {"best_of": 1, "mode": "computer"},
        {"mode": "group", "clock": 10},
    ],
    ids=str,
)
@pytest.mark.parametrize("steps", [300, pytest.param(1500, marks=pytest.mark.slow)])
def test_any_state_has_a_preview_that_no_sealed_pick_changes(rules, steps):
    game, chance, kinds_of_content = Game(**rules), random.Random(1), {}
    commands = ["pick"] * 6 + [
        "join",
        "leave",
        "start",
        "rematch",
        "undo",
        "end",
        "decline",
        "free",
        "queue",
    ]
    for _ in range(steps):
        gesture = chance.choice(["rock", "paper", "scissors"])
        command = chance.choice(commands)
        fields = {"gesture": gesture} if command in ("pick", "rematch") else {}
        if command == "free" or game.room.rules.mode == "local":
            fields["seat"] = chance.randrange(2)
        with contextlib.suppress(Refusal):
            game.do(chance.choice("ABCDE"), command, **fields)
        if mode_of(game.room.rules).awaits_computer(game.room):
            game.computer_picks(gesture)
        game.wait(chance.choice([0, 0, 0, 6]))
        room, other = game.room, SealedPick(Gesture.LIZARD, "another")
        twin = replace(room, picks=dict.fromkeys(room.picks, other), opening=room.opening and other)
        for link in (Link("", "play"), Link("", "watch"), Link("", "result", room.series.number)):
            preview = preview_of(room, link)
            assert preview == preview_of(twin, link)
            if preview and (content := preview.content):
                kinds_of_content[content.caption] = content
                assert content.layout == "group" or [each.seat for each in content.places] == [0, 1]
    assert game.room.results
    for content in kinds_of_content.values():
        assert draw(content).startswith(b"\x89PNG")
