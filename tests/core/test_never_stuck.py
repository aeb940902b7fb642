"""Whoever has gone, those who are left can get to the next throw."""

import random
from itertools import combinations

from hypothesis import given, settings

from tests.support.walks import SEEDS, fields_for, in_every_mode, members, play, walk

WAYS_FORWARD = ("pick", "start", "rematch", "release", "join", "queue", "decline")
"""Leaving is not one: it would begin a new series in any room, however stuck."""
FRIENDS = ["friend 1", "friend 2"]


def reaches_a_throw(game, present, chance):
    """Friends come by the link only if there is a free seat, and nothing else to be done."""
    throws, waited, present, friends = game.room.throws, 0, list(present), list(FRIENDS)
    game.wait(0)
    for _ in range(80):
        if game.room.throws > throws:
            return True
        moves = (
            (person, kind)
            for kind in WAYS_FORWARD
            for person in present
            if kind in game.standing(person).may and is_useful(game, person, kind)
        )
        if move := next(moves, None):
            play(game, *move, **fields_for(game, *move, chance))
        elif friends and "join" in game.standing(friends[0]).may:
            present.append(friends.pop(0))
        elif (waited := waited + 5) <= 30:  # It takes the other half of a minute to be gone.
            game.wait(5)
        elif game.long_gone != game.gone:
            game.long_gone = game.gone
        else:
            break
    return False


def is_useful(game, person, kind):
    offer = game.room.offer
    return kind != "decline" or offer.kind == "undo"


@in_every_mode
@settings(max_examples=settings.default.max_examples // 12)
@given(seed=SEEDS)
def test_whoever_is_due_has_a_move_to_make(mode, seed):
    moves = {"pick", "undo", "rematch", "decline", "hand_back", "unclaim"}
    for game in walk(mode, seed):
        view = game.view
        assert view["due"] or not (view["claim"] or view["offer"])
        for seat in view["due"]:
            assert moves.intersection(game.standing(game.room.player(seat).id).may), view


@in_every_mode
@settings(max_examples=settings.default.max_examples // 12)
@given(seed=SEEDS)
def test_anyone_who_is_seated_or_queueing_has_a_way_forward(mode, seed):
    chance = random.Random(seed)
    for game in walk(mode, seed):
        everyone = sorted(members(game))
        sizes = range(1, len(everyone) + 1)
        groups = [group for size in sizes for group in combinations(everyone, size)]
        # Every set of up to three people, and a sample of the sets of more.
        for present in chance.sample(groups, min(len(groups), 7)):
            future = game.copy()
            future.offline, future.gone = set(), set(everyone) - set(present)
            future.long_gone = set()
            assert reaches_a_throw(future, present, chance), (present, game.view, future.view)
