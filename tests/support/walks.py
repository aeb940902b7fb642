"""Random rooms, reached by commands, absences and the passing of time."""

import contextlib
import random

import pytest
from hypothesis import strategies as st

from roshambo.core.refusals import Refusal
from roshambo.core.room.decide import awaits_computer
from roshambo.core.rules import GESTURES
from tests.support.games import Game

MODES = {
    "duel": {"mode": "online"},
    "winner stays": {"mode": "online", "winner_stays": True},
    "one phone": {"mode": "local"},
    "computer": {"mode": "computer"},
    "group": {"mode": "group"},
}
in_every_mode = pytest.mark.parametrize("mode", MODES)
SEEDS = st.integers(0, 2**32)

ON_A_SEAT = ("free", "release", "claim")
COMMANDS = (
    *("join", "queue", "unqueue", "pick", "undo", "rematch", "decline", "end", "start", "leave"),
    *("rename", "rekey", "hand_back", "unclaim", "notify", *ON_A_SEAT),
)
_OFTEN = {"pick": 12, "join": 6, "start": 4, "rematch": 4, "queue": 3, "hand_back": 3}


def walk(mode, seed, steps=60):
    """Yields one game, after each of its steps."""
    chance = random.Random(seed)
    rules = MODES[mode] | {
        "best_of": chance.choice([1, 3, None]),
        "ties": chance.choice(["replay", "count"]),
        "clock": None if mode in ("one phone", "computer") else chance.choice([None, 10]),
    }
    people = "abcdefghijk"[: chance.choice([4, 5, 11] if mode == "group" else [3, 5])]
    game = Game(*people[: chance.choice([0, 3, 8]) * (mode == "group")], **rules)
    for _ in range(steps):
        everyone = sorted({*people, *members(game)})
        if chance.random() < 0.15:
            game.gone, game.offline = (set(chance.sample(everyone, n)) for n in _counts(chance))
            game.hidden, game.long_gone = (set(chance.sample(everyone, 2)) for _ in "ab")
            game.wait(chance.choice([0, 5, 30]))
        elif here := [each for each in everyone if each not in game.gone | game.offline]:
            moves = [(person, kind) for person in here for kind in game.standing(person).may]
            weights = [_OFTEN.get(kind, 1) * (kind != "react") + 1e-9 for _, kind in moves]
            person, kind = chance.choices(moves, weights)[0]
            # The seat is any, so some of these are refused.
            with contextlib.suppress(Refusal):
                play(game, person, kind, **fields_for(game, person, kind, chance))
        yield game


def _counts(chance):
    return chance.choice([0, 1, 2]), chance.choice([0, 1])


def members(game):
    """The people who are seated or in the queue."""
    everyone = (*game.room.seats, *game.room.queue)
    return {player.id for player in everyone if player} - {"computer"}


def fields_for(game, person, kind, chance):
    """What a client would send with this command."""
    standing, room = game.standing(person), game.room
    if kind in ON_A_SEAT:
        return {"seat": chance.choice(getattr(standing, f"may_{kind}") or [0])}
    whose = (game.view["due"] or [0])[0] if room.rules.mode == "local" else None
    gesture = chance.choice(GESTURES[room.rules.gestures])
    with_a_pick = room.offer or (room.rules.mode != "group" and chance.random() < 0.5)
    with_a_pick = with_a_pick and game.view["next_up"] is None
    return {
        "pick": {"gesture": gesture, "seat": whose},
        "rematch": {"gesture": gesture if with_a_pick else None},
        "rename": {"name": chance.choice(["Anna", "anna", "Ben", "Sly Owl"]), "seat": whose},
        "rekey": {"token": f"{chance.getrandbits(128):032x}"},
        "notify": {"subscription": None},
    }.get(kind, {})


def play(game, person, kind, **fields):
    """A command, and then what a server would do at once."""
    if kind != "react":
        if pick := game.do(person, kind, **fields).postponed:
            game.computer_picks("rock")
            game.do(person, "pick", gesture=pick.gesture)
        if awaits_computer(game.room):
            game.computer_picks("rock")
        game.wait(0)
