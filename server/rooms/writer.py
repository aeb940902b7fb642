"""The one way to commit: decide the commands that are waiting, and append them as one entry.

No worker owns a room. Each decides on its own copy, and if another was first to append, it catches
up and decides again. On one worker, only this moves that copy on, and it does one thing at a time.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from ...core.game import Decision, PickClock, Use
from ...core.refusals import Refusal
from ..background import Background
from ..errors import refusal_for
from ..stores.store import Entry, StoreError
from .clock import Clock, Timer
from .computers import Computers
from .entropy import ENTROPY
from .log import Log
from .presence import PresenceTracker
from .signals import Signal, Starving, TimeIsUp
from .timekeeper import Timekeeper
from .visitor import Visitor

logger = logging.getLogger(__name__)

BATCH = 500
LOSSES = 2
LONGEST_WAIT = 0.25
"""Seconds for which one request holds, in case its worker dies."""
_RETRY = 1000
"""Milliseconds before what is due is tried again, if the store refused it."""

AnyDecision = Decision[Any, Any]


class Move(Struct, gc=False):
    visitor: Visitor
    command: Any
    use: Use
    began: float
    answered: asyncio.Future[None]


class Fairness:
    """A slow worker could lose every race to append, so after a few it asks the others to wait."""

    def __init__(self) -> None:
        self.starving: dict[bytes, asyncio.Future[None]] = {}
        """The other workers that have asked. Each future ends when its worker has been served."""

    def hear(self, worker: bytes, is_starving: bool) -> None:
        if is_starving:
            self.starving.setdefault(worker, asyncio.get_running_loop().create_future())
        elif served := self.starving.pop(worker, None):
            served.set_result(None)

    async def give_way(self) -> None:
        await asyncio.wait(self.starving.values(), timeout=LONGEST_WAIT)
        self.starving.clear()


class Writer:
    def __init__(
        self,
        log: Log[Any, Any],
        presence: PresenceTracker,
        clock: Clock,
        computers: Computers,
        background: Background,
        tell: Callable[[Signal], None],
        on_stored: Callable[[Any, AnyDecision, Move | None], None],
        on_change: Callable[[], None],
        on_missing: Callable[[], None],
    ) -> None:
        """`on_stored` is given each decision of this worker's, and the state that it began with."""
        self.timekeeper = Timekeeper(clock, self._reach_deadline)
        self.fairness = Fairness()
        self.checked_at = 0.0
        """When the store last showed that this copy was current."""
        self._log, self._game = log, log.game
        self._presence = presence
        self._clock, self._timer = clock, Timer(clock, self.check)
        self._computers = computers
        self._background = background
        self._tell = tell
        self._on_stored, self._on_change, self._on_missing = on_stored, on_change, on_missing
        self._moves: list[Move] = []
        self._heard: list[tuple[str, Entry]] = []
        self._check: asyncio.Future[Refusal | None] | None = None
        self._last_answer: asyncio.Future[None] | None = None
        self._members_key = object()
        self._idle: asyncio.Future[None] | None = None
        self._is_running = self._is_closed = False
        log.on_move = self._follow

    def submit(self, visitor: Visitor, command: Any, use: Use) -> None:
        """The visitor will be answered, and is `pending` until then."""
        answered: asyncio.Future[None] = asyncio.Future()
        visitor.pending = self._last_answer = answered
        self._moves.append(Move(visitor, command, use, time.monotonic(), answered))
        self._wake()

    def hear(self, after: str, entry: Entry) -> None:
        self._heard.append((after, entry))
        self._wake()

    def check(self) -> asyncio.Future[Refusal | None]:
        """Catch up, by a read that begins after this call. All who ask until then share it."""
        if self._check is None:
            self._check = asyncio.Future()
            self._wake()
        return self._check

    def changed(self, not_before: int = 0) -> None:
        """Tell the visitors, and set the timer for whatever is next due."""
        if self._log.snapshot.version and not self._is_closed:
            self._on_change()
            due_at = self._due_at()
            self._timer.set(None if due_at is None else max(due_at, not_before))

    def close(self) -> None:
        self._is_closed = True
        self.timekeeper.follow(None)
        self._timer.set(None)
        self._wake()

    def _wake(self) -> None:
        if self._idle:
            self._idle.set_result(None)
            self._idle = None
        elif not self._is_running:
            self._is_running = True
            self._background.spawn(self._run())

    async def _run(self) -> None:
        """It waits while the room is open, since a task for each move would slow play."""
        while True:
            if self._heard:
                self._take_heard()
            if self._check:
                await self._read()
            if self._moves:
                await self._write()
            if not (self._heard or self._check or self._moves):
                if self._is_closed:
                    self._is_running = False
                    return
                self._idle = asyncio.Future()
                await self._idle

    def _take_heard(self) -> None:
        heard, self._heard = self._heard, []
        if all(self._log.hear(after, entry) for after, entry in heard):
            self.changed()
        else:
            self.check()

    async def _read(self) -> None:
        check, self._check = self._check, None
        assert check
        try:
            if not self._log.snapshot.version:
                await self._presence.absences.read()  # The first view must say who has gone.
            await self._log.catch_up()
            await self._settle()
        except Exception as error:
            check.set_result(self._failed(error))
        else:
            self.checked_at = time.monotonic()
            self.changed()
            check.set_result(None)

    async def _write(self) -> None:
        if self.fairness.starving:
            await self.fairness.give_way()
        moves = self._moves[:BATCH]
        try:
            state, outcomes = await self._commit(moves)
        except Exception as error:
            state, outcomes = None, [self._failed(error)] * len(moves)
        else:
            self.checked_at = time.monotonic()
        del self._moves[: len(outcomes)]
        for move, outcome in zip(moves, outcomes, strict=False):
            if isinstance(outcome, Refusal):
                move.visitor.refuse(outcome, move.command.id)
            else:
                self._on_stored(state, outcome, move)
                state = outcome.state
                if outcome.postponed:
                    move.command = outcome.postponed
                    self._moves.insert(0, move)
                    continue
                move.visitor.acknowledge(move.command.id)
            move.visitor.pending = None
            move.answered.set_result(None)
        if state is not None:
            self.changed()

    async def _commit(self, moves: list[Move]) -> tuple[Any, list[AnyDecision | Refusal]]:
        """Gives the state that they were decided on, and what became of the first few or all."""
        attempts = 0
        try:
            while True:
                if (attempts := attempts + 1) > LOSSES + 1:
                    self._tell(Starving(True))
                if attempts > 1 or self._check or self._timer.at is not None:
                    await self._settle()
                before = self._log.snapshot.state
                after, events, outcomes = self._decide(before, moves)
                if events:
                    if await self._log.append(events, after):
                        return before, outcomes
                elif attempts > 1:
                    return before, outcomes
                else:
                    # An answer that appends nothing is only as good as the copy it came from.
                    await self._log.catch_up()
        finally:
            if attempts > LOSSES + 1:
                self._tell(Starving(False))

    def _decide(
        self, state: Any, moves: list[Move]
    ) -> tuple[Any, list[Any], list[AnyDecision | Refusal]]:
        """It stops at a move that makes something due, which must be settled before the next."""
        game, now, presence = self._game, self._clock.now(), self._presence.current
        events: list[Any] = []
        outcomes: list[AnyDecision | Refusal] = []
        for move in moves:
            if (
                events
                and not game.pick_clock(state)
                and _has_come(game.due_at(state, presence), now)
            ):
                break
            decision = Decision(game.evolve, state, now, ENTROPY, presence)
            try:
                game.decide(decision, move.visitor.sender, move.command)
            except Refusal as refusal:
                outcomes.append(refusal)
            else:
                outcomes.append(decision)
                state = decision.state
                events += decision.events
        return state, events, outcomes

    # What falls due with nobody asking

    def _due_at(self) -> int | None:
        if self.timekeeper.running:
            return self.timekeeper.due_at()
        return self._game.due_at(self._log.snapshot.state, self._presence.current)

    async def _settle(self) -> None:
        while _has_come(self._due_at(), now := self._clock.now()):
            game, state = self._game, self._log.snapshot.state
            decision = Decision(game.evolve, state, now, ENTROPY, self._presence.current)
            if game.awaits_computer(state):
                game.seal_for_computer(decision, await self._computers.pick(state))
            elif self.timekeeper.running and not self.timekeeper.may_call_time:
                game.restart_clock(decision)
            else:
                game.move_on(decision)
            if await self._log.append(decision.events, decision.state):
                self._on_stored(state, decision, None)
            self._on_change()

    def _reach_deadline(self) -> None:
        assert self.timekeeper.running
        self._background.spawn(self._end_run(self.timekeeper.running))

    async def _end_run(self, run: PickClock) -> None:
        await asyncio.shield(self.check())  # Meanwhile the sockets are read.
        if self._last_answer:
            await asyncio.wait([self._last_answer])
        if self.timekeeper.time_is_up(run):
            self._tell(TimeIsUp(run.deadline))
            self.changed()

    def _follow(self) -> None:
        if not self._is_closed:
            state = self._log.snapshot.state
            self.timekeeper.follow(self._game.pick_clock(state))
            if (key := self._game.members_key(state)) != self._members_key:
                self._members_key = key
                self._presence.follow(*self._game.members(state))

    def _failed(self, error: Exception) -> Refusal:
        if isinstance(error, (Refusal, StoreError)):
            refusal = refusal_for(error)
        else:
            logger.error("A move failed", exc_info=error)
            refusal = Refusal("unavailable", "The server failed. Try again.", "server_fault")
        if refusal.code == "not_found":
            self._on_missing()
        self.timekeeper.interrupt()
        self.changed(not_before=self._clock.now() + _RETRY)
        return refusal


def _has_come(due_at: int | None, now: int) -> bool:
    return due_at is not None and due_at <= now
