"""A computer room in memory, decided by the same core as the server's."""

import sys
import time
from random import SystemRandom

from msgspec.structs import replace

from ...core.bots import make_bot
from ...core.game import Decision, Presence, Sender
from ...core.habits import SeatHabits, habits_page
from ...core.history import PastRound, history_page
from ...core.messages import Identified, Join
from ...core.room.game import RoomGame
from ...core.room.messages import Command
from ...core.rules import Rules
from ...core.view import View
from .._room import Client
from .._states import Feed, State

_GAME = RoomGame()
_PLAYER = "player"
_PRESENCE = Presence(online=frozenset({_PLAYER}))


class OfflineClient(Client):
    """It has states, commands, a history and habits. With no connection, it has nothing else."""

    def __init__(self, rules: Rules, name: str | None) -> None:
        self._sender = Sender(_PLAYER, name)
        self._bot = make_bot(rules.level, rules.gestures)
        self._version = 0
        self._room = _GAME.empty("")
        for event in _GAME.create(replace(rules, mode="computer")):
            self._room = _GAME.evolve(self._room, event)
        self._states = Feed(self._apply(Join(0)))

    async def history(self, *, series: int | None = None, after: int = 0) -> list[PastRound]:
        return history_page(self._room, after, sys.maxsize, series).rounds

    async def habits(self, *, series: int | None = None) -> list[SeatHabits | None]:
        return habits_page(self._room, series).seats

    async def _send(self, command: Identified, done: object = None) -> None:
        assert isinstance(command, Command)
        self._states.publish(self._apply(command))

    def _apply(self, command: Command) -> State:
        now = int(time.time() * 1000)
        decision = Decision(_GAME.evolve, self._room, now, SystemRandom(), _PRESENCE)
        _GAME.decide(decision, self._sender, command)
        if _GAME.reveals(decision.state) > _GAME.reveals(self._room):
            self._teach(_GAME.view(decision.state, _PRESENCE, 0, ""))
        decision.state = _GAME.with_budgets_reset(decision.state)
        if _GAME.awaits_computer(decision.state):
            _GAME.seal_for_computer(decision, self._bot.pick())
        self._room, self._version = decision.state, self._version + 1
        view = _GAME.view(self._room, _PRESENCE, self._version, "")
        own = _GAME.own_part(self._room, _PRESENCE, _PLAYER)
        return State(view=view, seat=own.you, may=tuple(own.may), may_release=())

    def _teach(self, view: View) -> None:
        """The computer learns a round as any player does, from the reveal."""
        if view.last and (persons := view.last.picks[0]) and (own := view.last.picks[1]):
            self._bot.observe(own, persons)
