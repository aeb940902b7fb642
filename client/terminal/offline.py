"""A computer room in memory, decided by the same core as the server's."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

import msgspec
from msgspec.structs import replace

from ...core.bots import make_bot
from ...core.game import Decision, Presence, Sender
from ...core.habits import habits_page
from ...core.history import exchange, history_page, latest_throws
from ...core.messages import Identified, Join
from ...core.room.decide import awaits_computer, create, decide, seal_for_computer
from ...core.room.evolve import evolve
from ...core.room.messages import Command
from ...core.room.modes.computer import SEAT as COMPUTER_SEAT
from ...core.room.permissions import own_part
from ...core.room.state import Room, Spent
from ...core.room.view import view_of
from ...core.rules import Rules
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
        decision = Decision(evolve, self._room, int(self.now()), self._entropy, _PRESENCE)
        decide(decision, self._sender, command)
        for throw in latest_throws(decision.state, decision.state.throws):
            if pair := exchange(throw, COMPUTER_SEAT):
                self._bot.observe(*pair)
        # Budgets protect a server's store. Here there is none, so Endless really is.
        decision.state = replace(decision.state, throws=0, spent=Spent())
        if awaits_computer(decision.state):
            seal_for_computer(decision, self._bot.pick())
        self._room, self._version = decision.state, self._version + 1
        own = own_part(self._room, _PRESENCE, _PLAYER)
        return State(view_of(self._room, _PRESENCE, self._version, ""), own.you, may=tuple(own.may))
