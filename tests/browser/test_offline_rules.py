"""web/js/offline/ against core/, which plays seeded games for it to reproduce."""

import itertools
import subprocess
from pathlib import Path
from random import Random

import msgspec

from roshambo.core.bots import make_bot
from roshambo.core.game import Decision, Presence, Sender
from roshambo.core.refusals import Refusal
from roshambo.core.room.game import RoomGame
from roshambo.core.rules import RING, Rules

REPLAY = Path(__file__).with_name("units") / "replay_offline.js"
NAMES = "Sam", "Ana", "ana", "Mei"
# The device's result goes by the names of the moment, as a room's does for made-up ones.
GAME = RoomGame(made_up_names=lambda: (*NAMES, "Computer"))
PRESENCE = Presence(online=frozenset({"player"}))
ON_THE_DEVICE = "pick", "undo", "rematch", "end", "rename"
UNREAD = {"head", "version", "reason", "can_undo", "winner_name", "settled", "show"}
"""The fields that no screen of these modes reads."""


class Dice(Random):
    """It notes what the JavaScript must be given: each nonce, and each draw with its chances."""

    def __init__(self, seed):
        super().__init__(seed)
        self.nonces, self.draws = [], []

    def randbytes(self, size):
        self.nonces.append((drawn := super().randbytes(size)).hex())
        return drawn

    def choices(self, ring, chances):
        [place] = super().choices(range(len(ring)), chances)
        self.draws.append({"chances": chances, "place": place})
        return [ring[place]]


def as_read(value):
    if isinstance(value, dict):
        return {key: as_read(each) for key, each in value.items() if key not in UNREAD}
    return [as_read(each) for each in value] if isinstance(value, list | tuple) else value


class Table:
    def __init__(self, rules, seed):
        self.dice, self.room = Dice(seed), GAME.empty("")
        self.bot = make_bot(rules.level, rules.gestures, self.dice)
        for event in GAME.create(rules):
            self.room = GAME.evolve(self.room, event)
        self.give({"type": "join", "name": "Sam"})

    def give(self, command):
        """Gives the reason if it is refused."""
        decision = Decision(GAME.evolve, self.room, 1000, self.dice, PRESENCE)
        message = GAME.read(msgspec.json.encode(command | {"id": 1}))
        try:
            GAME.decide(decision, Sender("player", None), message)
        except Refusal as refusal:
            return refusal.reason
        if decision.state.throws > self.room.throws:
            theirs, own = GAME.view(decision.state, PRESENCE, 0, "").last.picks
            self.bot.observe(own, theirs)
        if GAME.awaits_computer(decision.state):
            GAME.seal_for_computer(decision, self.bot.pick())
        self.room = decision.state
        return None

    def state(self):
        own = GAME.own_part(self.room, PRESENCE, "player")
        view = as_read(msgspec.to_builtins(GAME.view(self.room, PRESENCE, 0, "")))
        return {"you": own.you, "may": [c for c in own.may if c in ON_THE_DEVICE], "room": view}


def played(rules, seed):
    table, person, steps = Table(rules, seed), Random(seed), []
    first = table.state()
    tastes = [person.choice([0, 1, 8]) + 0.01 for _ in RING[rules.gestures]]
    for _ in range(80):
        [kind] = person.choices(ON_THE_DEVICE, [14, 1, 6, 1, 1])
        command = {"type": kind}
        if kind == "rename":
            command["name"] = person.choice(NAMES)
        else:
            command["round"] = table.room.round - (person.random() < 0.05 and table.room.round > 1)
        if kind == "pick":
            [command["gesture"]] = person.choices(RING[rules.gestures], tastes)
        if kind in ("pick", "rename") and rules.mode == "local":
            command["seat"] = person.randrange(2)
        steps.append({"command": command, "refusal": table.give(command), "state": table.state()})
    return {"first": first, "steps": steps, "nonces": table.dice.nonces, "draws": table.dice.draws}


def test_the_device_reproduces_every_state_and_every_chance_of_the_computer():
    opponents = [("local", "easy"), *(("computer", level) for level in ("easy", "medium", "hard"))]
    every = itertools.product(opponents, RING, (1, 3, 7, None), ("replay", "count"))
    games = [
        played(Rules(mode, gestures, best_of, ties, level, stake="Tea" * (seed % 2) or None), seed)
        for seed, ((mode, level), gestures, best_of, ties) in enumerate(every)
    ]
    run = subprocess.run(["node", REPLAY], input=msgspec.json.encode(games), capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    assert int(run.stdout) == sum(len(game["steps"]) for game in games)
