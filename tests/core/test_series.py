import copy
from itertools import product

import pytest

from tests.support.games import Game


def lead(throws):
    return throws.count("A") - throws.count("B")


def result(throws, best_of, ties):
    """A second opinion, reached another way: None while the series can still go either way."""
    if ties == "replay":
        return next((side for side in "AB" if throws.count(side) * 2 > best_of), None)
    endings = product("ABT", repeat=best_of - len(throws))
    leads = {lead(throws + "".join(ending)) for ending in endings}
    results = {"A" if each > 0 else "B" if each < 0 else "draw" for each in leads}
    return results.pop() if len(results) == 1 else None


def outcome(game):
    view = game.view
    return {0: "A", 1: "B", None: "draw"}[view["winner"]] if view["phase"] == "over" else None


@pytest.mark.parametrize("ties", ["replay", "count"])
@pytest.mark.parametrize("best_of", [1, 3, 5, 7])
def test_every_series_of_up_to_seven_throws_ends_when_it_should(best_of, ties):
    open_series = [("", Game("sam", "ana", best_of=best_of, ties=ties))]
    while open_series:
        throws, game = open_series.pop()
        assert outcome(game) == result(throws, best_of, ties), throws
        assert game.room.series.scores[:2] == (throws.count("A"), throws.count("B"))
        if outcome(game) is None and len(throws) < 7:
            open_series += [(throws + each, copy.copy(game).play(each)) for each in "ABT"]


@pytest.mark.parametrize(
    ("best_of", "throws", "expected"),
    [(3, "AT", None), (3, "ATT", "A"), (3, "ABT", "draw"), (3, "AA", "A"), (5, "AATT", "A")],
)
def test_counted_ties_use_up_rounds(best_of, throws, expected):
    assert outcome(Game("sam", "ana", best_of=best_of, ties="count").play(throws)) == expected


@pytest.mark.parametrize(("throws", "expected"), [("", "draw"), ("ABT", "draw"), ("BABBABB", "B")])
def test_endless_goes_on_until_end(throws, expected):
    game = Game("sam", "ana", best_of=None).play(throws)
    assert outcome(game) is None
    game.do("ana", "end")
    assert outcome(game) == expected
    assert game.refused("sam", "end") == "not_allowed"


def test_end_drops_a_sealed_pick_unrevealed():
    game = Game("sam", "ana", best_of=None)
    game.throw(sam="rock")
    game.do("ana", "end")
    assert (game.seats("seal"), game.view["last"], game.history) == ([None, None], None, [])


def test_only_endless_has_an_end():
    assert Game("sam", "ana").refused("sam", "end") == "not_allowed"
