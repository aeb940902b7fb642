"""What the link of Settle it says, and that of Everyone plays."""

import pytest

from roshambo.server.languages import language_for, languages
from roshambo.server.previews.links import Link
from roshambo.server.previews.pictures.drawing import draw
from roshambo.server.previews.words import RoomPreviews, of_tournament
from tests.support.games import Game
from tests.support.halls import Knockout


def seen(game, page="play", series=0, tag="en"):
    link = Link(game.room.code, page, series)
    return RoomPreviews(language_for([tag]), game.room).of_link(link)


def question(hands, **rules):
    game = Game(**{"mode": "settle", "players": 3} | rules)
    for name, gesture in hands.items():
        game.do(name, "picks", gestures=[gesture] * 5)
    return game


def test_it_says_who_is_in_whatever_they_sealed():
    one, other = (
        seen(question({"Sam": "rock", "Ana": gesture}, stake="Who pays?"))
        for gesture in ("rock", "paper")
    )
    assert one == other
    assert one.title == "Who pays? · 2 of 3 are in"
    assert one.description.startswith("In so far: Sam, Ana.")
    assert [each.figure for each in one.content.places] == ["sealed", "sealed", "free"]


@pytest.mark.parametrize(
    ("finds", "title", "verdict"),
    [
        ("loser", "Who loses? → Sam", "Sam loses."),
        ("winner", "Who wins? → Ana", "Ana wins."),
        ("order", "In what order? → 1. Ana, 2. Sam", "Ana goes first."),
    ],
)
def test_it_gives_the_answer(finds, title, verdict):
    preview = seen(question({"Sam": "rock", "Ana": "paper"}, players=2, finds=finds))
    assert preview.title == title
    assert preview.description == f"{verdict} Rock paper scissors, five hands each."
    assert [(each.name, each.figure) for each in preview.content.places] == [
        ("Ana", "paper"),
        ("Sam", "rock"),
    ]


def test_after_again_it_asks_for_hands_and_the_results_link_keeps_the_answer():
    game = question({"Sam": "rock", "Ana": "rock"})
    game.do("Sam", "start")
    answer = seen(game)
    assert "the lot decides" in answer.description
    game.do("Sam", "rematch")
    game.do("Ana", "picks", gestures=["paper"] * 5)
    assert seen(game).title == "Who loses? · 1 of 3 is in"
    assert seen(game).description.startswith("Waiting for Sam. In so far: Ana.")
    assert seen(game, "result", 1) == answer
    assert seen(game, "result", 2) is None


@pytest.mark.slow
@pytest.mark.parametrize("tag", languages())
def test_each_language_words_and_draws_it(tag):
    game = question({"Sam": "rock"}, players=2, finds="order")
    waiting = seen(game, tag=tag)
    game.do("Ana", "picks", gestures=["rock"] * 5)
    for preview in (waiting, seen(game, tag=tag)):
        assert "{{" not in preview.title + preview.description
        assert draw(preview.content).startswith(b"\x89PNG")


def test_everyone_plays_counts_throws_and_not_who_is_left():
    hall = Knockout(4, format="everyone", throws=3)
    hall.start()
    preview = of_tournament(language_for([]), hall.state, Link(hall.state.code, "play"))
    assert preview.title == "Throw 1 of 3."
    assert preview.description.endswith("nobody is out.")
