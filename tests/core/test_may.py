"""`may` and `decide` agree with each other, and with the rules as the tests restate them."""

import random

import pytest
from hypothesis import given, settings

from roshambo.core.room.permissions import permissions_key, role_of
from tests.support.restated import NOTHING, expected, outcome
from tests.support.walks import (
    COMMANDS,
    ON_A_SEAT,
    SEEDS,
    fields_for,
    in_every_mode,
    members,
    walk,
)


@in_every_mode
@settings(max_examples=settings.default.max_examples // 12)
@given(seed=SEEDS)
def test_a_command_is_accepted_if_it_is_in_may_or_refused_for_the_expected_reason(mode, seed):
    chance = random.Random(seed)
    for game in walk(mode, seed):
        person = chance.choice(sorted({*members(game), *game.room.formers, "a", "stranger"}))
        standing = game.standing(person)
        for kind in COMMANDS:
            fields = fields_for(game, person, kind, chance)
            is_offered = kind in standing.may
            if kind in ON_A_SEAT:
                seats = getattr(standing, f"may_{kind}")
                assert is_offered == bool(seats)
                fields["seat"] = chance.choice([*seats, 0, 1, 2])
                is_offered = fields["seat"] in seats
            reason = expected(game, person, kind, fields["seat"] if kind in ON_A_SEAT else None)
            came = outcome(game, person, kind, fields)
            assert is_offered == (reason is None), (kind, reason)
            # The same pick or name again changes nothing, and a subscription is not an event.
            may_be_a_repeat = reason == "already_picked" or kind in ("rename", "notify")
            assert came == reason or (came == NOTHING and may_be_a_repeat), kind


@in_every_mode
@settings(max_examples=settings.default.max_examples // 12)
@given(seed=SEEDS)
def test_a_standing_depends_only_on_the_key_and_the_role(mode, seed):
    """The server's cache of standings relies on this."""
    key, known = None, {}
    for game in walk(mode, seed):
        if (now := permissions_key(game.room, game.presence)) != key:
            key, known = now, {}
        for person in {*members(game), *game.room.formers, *"abcde", "stranger"}:
            standing = game.standing(person)
            role = role_of(game.room, person)
            assert known.setdefault(role, standing) == standing


@pytest.mark.parametrize("mode", ["duel", "winner stays", "group"])
def test_random_rooms_use_every_command_that_their_mode_has(mode):
    offered = {
        kind
        for seed in range(6)
        for game in walk(mode, seed)
        for person in {*members(game), "stranger"}
        for kind in game.standing(person).may
    }
    lacks = {"duel": {"start", "queue", "unqueue"}, "winner stays": {"start"}}
    assert set(COMMANDS) - offered == lacks.get(mode, {"undo", "decline", "end"})
