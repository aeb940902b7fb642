"""One tournament on this worker. The commands that are waiting are appended as one entry."""

import asyncio
import contextlib
import math
from typing import NamedTuple

import msgspec

from ....core.messages import React
from ....core.refusals import Refusal
from ....core.tournament.decide import Decision, cheered_by, due_at
from ....core.tournament.events import Event, Rewound, decode_events, encode_events
from ....core.tournament.evolve import evolve
from ....core.tournament.messages import Command, Join, Leave, Message, Rename, read_message
from ....core.tournament.permissions import PLAYERS
from ....core.tournament.state import Tournament
from ... import metrics
from ...background import Background
from ...languages import language_for
from ...limits.rates import Limits
from ...limits.storage import TOURNAMENT_BYTES, Use
from ...stores.store import Store
from .. import clock
from ..entropy import ENTROPY
from ..live import Live
from ..log import Kind
from ..visitor import Visitor
from .broadcast import Broadcast
from .cheering import Cheering
from .fairness import Fairness
from .news import NEWS, Cheers, Starving

_LIFE = math.inf
"""The whole retention, even before anyone has joined: an organiser prints the QR code early."""
_BATCH = 500
_USES: dict[type, Use] = {Join: "arrival", Rename: "rename"}


def _rewind(shown: Tournament, stored: Tournament) -> list[Event]:
    return [] if stored.round > shown.round else [Rewound(shown.round + 1)]


TOURNAMENT: Kind[Tournament, Event] = Kind(
    Tournament, evolve, encode_events, decode_events, lambda _: _LIFE, _rewind
)


class _Waiting(NamedTuple):
    visitor: Visitor
    command: Command
    outcome: asyncio.Future[Refusal | None]


class LiveTournament(Live[Tournament, Event]):
    capacity = 2 * PLAYERS

    def __init__(self, code: str, store: Store, limits: Limits, background: Background) -> None:
        super().__init__(code, limits.retained(TOURNAMENT), store, background)
        self._storage = limits.storage
        self.broadcast = Broadcast(self._log, self.visitors, lambda: self.presence.current)
        self._cheering = Cheering(self.broadcast, self._tell)
        self._fairness = Fairness(self._tell)
        self._waiting: list[_Waiting] = []
        self.presence.counts_spectators = False
        self._is_appending = False

    def read(self, text: str | bytes) -> Message:
        return read_message(text)

    async def run(self, visitor: Visitor, message: Command | React) -> None:
        if isinstance(message, React):
            self._cheering.add(cheered_by(self.room, visitor.sender.player), message.reaction)
            visitor.acknowledge(message.id)
        else:
            if not isinstance(message, Leave):
                use, size = _USES.get(type(message), "move"), self._log.tip.size
                self._storage.check(use, visitor.address, self.code, size, TOURNAMENT_BYTES)
            outcome = asyncio.get_running_loop().create_future()
            self._waiting.append(_Waiting(visitor, message, outcome))
            if not self._is_appending:
                self._is_appending = True
                self._background.spawn(self._append_waiting())
            if refusal := await outcome:
                raise Refusal(refusal.code, refusal.message, refusal.reason)
        if visitor.awaits_answer:
            self.show(visitor)

    def knows(self, player: str) -> bool:
        return player in self.room.numbers or player == self.room.host

    def show(self, visitor: Visitor) -> None:
        self.broadcast.show(visitor)

    def pong(self, visitor: Visitor) -> bytes:
        # Most entries are not sent to most phones, and the pong's head would make them seem lost.
        self.show(visitor)
        return super().pong(visitor)

    def heard_news(self, data: bytes) -> None:
        with contextlib.suppress(msgspec.DecodeError):  # It may be from a later release.
            match NEWS.decode(data):
                case Cheers() as cheers:
                    self._cheering.hear(cheers)
                case Starving() as starving:
                    self._fairness.hear(starving)

    async def _append_waiting(self) -> None:
        try:
            while self._waiting:
                await self._fairness.give_way()
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                try:
                    await self._append_batch(batch)
                finally:
                    for each in batch:
                        each.outcome.cancel()  # Only if it was left unset.
        finally:
            self._is_appending = False

    async def _append_batch(self, batch: list[_Waiting]) -> None:
        refusals: dict[int, Refusal] = {}
        recorded: dict[int, list[Event]] = {}

        def decide_on(state: Tournament) -> Decision:
            attempt()
            refusals.clear()
            removed = language_for([state.language]).say("tournament.removed")
            decision = Decision(state, clock.now(), ENTROPY, removed)
            for index, (visitor, command, _) in enumerate(batch):
                try:
                    earlier = len(decision.events)
                    decision.run(visitor.sender, command, self.presence.current)
                    recorded[index] = decision.events[earlier:]
                except Refusal as refusal:
                    refusals[index] = refusal
            return decision

        try:
            with self._fairness.racing() as attempt:
                await self._commit(decide_on)
        except Refusal as refusal:
            refusals = dict.fromkeys(range(len(batch)), refusal)
        for index, (visitor, command, outcome) in enumerate(batch):
            if index not in refusals:
                visitor.acknowledge(command.id)
                if events := recorded[index]:
                    use = _USES.get(type(command), "move")
                    self._storage.charge(use, visitor.address, len(encode_events(events)))
            if not outcome.done():
                outcome.set_result(refusals.get(index))
        self._changed()

    def _tell(self, news: Cheers | Starving) -> None:
        self._store.tell(self.code, msgspec.json.encode(news))

    # The game's side of a live log

    def _due_in(self) -> float | None:
        time = due_at(self.room)
        return None if time is None else (time - clock.now()) / 1000

    async def _decide_due(self) -> Decision:
        decision = Decision(self.room, clock.now(), ENTROPY)
        decision.move_on()
        return decision

    def _pick_clock(self) -> clock.PickClock | None:
        deadline = self.room.deadline
        return None if deadline is None else clock.PickClock(deadline, self.room.options.clock)

    def _decide_fresh_clock(self) -> Decision:
        decision = Decision(self.room, clock.now(), ENTROPY)
        decision.restart_clock()
        return decision

    async def _finish_waiting(self) -> None:
        if self._waiting:
            await asyncio.wait([self._waiting[-1].outcome])

    def _moved(self, before: Tournament | None) -> None:
        # Only the host's presence matters to the rules, so no list of players is sent around.
        self.presence.follow({self.room.host}, set())
        if before and self.room.revealed_at != before.revealed_at:
            metrics.rounds.inc()

    def _show(self) -> None:
        self.broadcast.tell_of_changes()
