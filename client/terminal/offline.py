"""A computer room in memory, decided by the same core as the server's."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

import msgspec
from msgspec.structs import replace

from ...core.bots import make_bot
from ...core.habits import habits_page
from ...core.history import exchange, history_page, latest_throws
from ...core.messages import Command, Identified, Join
from ...core.room.decide import Sender, awaits_computer, create, decide, decide_computer
from ...core.room.evolve import evolve
from ...core.room.modes.computer import SEAT as COMPUTER_SEAT
from ...core.room.permissions import Permissions
from ...core.room.state import Presence, Room, Spent
from ...core.rules import Rules
from ...core.view import view_of
from .._backend import Backend, State, T
from .._streams import Node

_PLAYER = "player"
_PRESENCE = Presence(online=frozenset({_PLAYER}))
_REPORTS: dict[str, Callable[..., object]] = {"history": history_page, "habits": habits_page}


class OfflineRoom(Backend[State]):
    def __init__(self, rules: Rules, name: str | None) -> None:
        super().__init__()
        self._sender = Sender(_PLAYER, name)
        self._entropy = SystemRandom()
        self._bot = make_bot(rules.level, rules.gestures)
        self._version = 0
        self._room = Room("")
        for event in create(replace(rules, mode="computer")):
            self._room = evolve(self._room, event)
        self.latest = Node(self._carry_out(Join(0)))

    async def send(self, command: Identified) -> None:
        assert isinstance(command, Command)
        self.publish(self._carry_out(command))

    async def report(self, name: str, shape: type[T], **query: Any) -> T:
        return msgspec.convert(_REPORTS[name](self._room, **query), shape)

    def _carry_out(self, command: Command) -> State:
        now = int(self.now())
        room = decide(self._room, self._sender, command, now, self._entropy, _PRESENCE).room
        for throw in latest_throws(room, room.throws):
            if pair := exchange(throw, COMPUTER_SEAT):
                self._bot.observe(*pair)
        # Budgets protect a server's store. Here there is none, so Endless really is.
        room = replace(room, throws=0, spent=Spent())
        if awaits_computer(room):
            room = decide_computer(room, self._bot.pick(), now, self._entropy).room
        self._room, self._version = room, self._version + 1
        standing = Permissions(room, _PRESENCE, _PLAYER).standing()
        view = view_of(room, _PRESENCE, self._version, "")
        return State(view, standing.you, may=tuple(standing.may))
