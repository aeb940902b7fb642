"""A room played straight through `decide`, with no server."""

import copy
import json
import random

import msgspec
import pytest

from roshambo.core.game import Decision, Presence, Sender
from roshambo.core.history import history_page
from roshambo.core.refusals import Refusal
from roshambo.core.room import decide
from roshambo.core.room.evolve import evolve
from roshambo.core.room.game import RoomGame
from roshambo.core.room.messages import read_rules
from roshambo.core.room.state import Room
from roshambo.core.room.view import view_of
from roshambo.core.rules import Gesture

ROOM = RoomGame(lambda: {"Brave Fox", "Sly Owl"})
THROWS = {"A": ("paper", "rock"), "B": ("rock", "paper"), "T": ("rock", "rock")}


class Game:
    """Players are named by strings, and are online and looking unless listed otherwise."""

    def __init__(self, *players, **rules):
        self.now = 1_000_000
        self.hidden, self.offline, self.gone, self.long_gone = set(), set(), set(), set()
        self.entropy = random.Random(1)
        self.log = [decide.create(read_rules(json.dumps(rules).encode()))]
        self.room = evolve(Room("K7M2QX"), *self.log[0])
        for player in players:
            self.do(player, "join")

    @property
    def presence(self):
        members = {each.id for each in (*self.room.seats, *self.room.queue) if each}
        online = members - self.offline - self.gone
        gone = frozenset(self.gone & members)
        return Presence(
            frozenset(online), gone, 0, frozenset(online - self.hidden), gone & self.long_gone
        )

    @property
    def view(self):
        return _as_sent(view_of(self.room, self.presence, len(self.log), "head"))

    @property
    def history(self):
        return _as_sent(history_page(self.room, 0, 500))["rounds"]

    @property
    def is_overdue(self):
        due_at = ROOM.due_at(self.room, self.presence)
        return due_at is not None and due_at <= self.now and not ROOM.awaits_computer(self.room)

    def standing(self, player):
        return ROOM.own_part(self.room, self.presence, player)

    def copy(self):
        other = copy.copy(self)
        other.log = list(self.log)
        return other

    def seats(self, field):
        return [seat and seat[field] for seat in self.view["seats"]]

    def do(self, player, kind, **fields):
        frame = {"type": kind, "id": 1, "round": self.room.round} | fields
        return self._decide(ROOM.decide, Sender(player, player), ROOM.read(json.dumps(frame)))

    def refused(self, player, kind, **fields):
        """The code with which the command is refused."""
        with pytest.raises(Refusal) as caught:
            self.do(player, kind, **fields)
        return caught.value.code

    def reason(self, player, kind, **fields):
        """The reason for which the command is refused."""
        with pytest.raises(Refusal) as caught:
            self.do(player, kind, **fields)
        return caught.value.reason

    def throw(self, **gestures):
        for player, gesture in gestures.items():
            self.do(player, "pick", gesture=gesture)

    def play(self, throws):
        """A for a win by seat 0, B for one by seat 1, and T for a tie."""
        for throw in throws:
            for player, gesture in zip(self.room.seats, THROWS[throw], strict=True):
                self.do(player.id, "pick", gesture=gesture)
        return self

    def agree(self, kind):
        for player in self.room.seats:
            self.do(player.id, kind)

    def wait(self, seconds):
        self.now += int(seconds * 1000)
        while self.is_overdue:
            self._decide(ROOM.move_on)

    def computer_picks(self, gesture):
        self._decide(ROOM.seal_for_computer, Gesture(gesture))

    def _decide(self, step, *arguments):
        decision = Decision(evolve, self.room, self.now, self.entropy, self.presence)
        step(decision, *arguments)
        self.room = decision.state
        if decision.events:
            self.log.append(decision.events)
        return decision


def _as_sent(value):
    return json.loads(msgspec.json.encode(value))
