"""The one way to commit: decide the commands that are waiting, and append them as one entry.

No worker owns a room. Each decides on its own copy, and if another was first to append, it catches
up and decides again. On one worker, only this moves that copy on, and it does one thing at a time.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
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
from .log import Log, Offer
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
Outcomes = Sequence[AnyDecision | Refusal]


class Move(Struct, gc=False):
    visitor: Visitor
    command: Any
    use: Use
    began: float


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
        if self.starving:  # They may have been served before this began.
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
        self._followed = object()
        self._checked = 0
        """How many of the moves were already waiting when the latest read began."""
        self._losses = 0
        self._is_busy = self._is_closed = False
        log.on_move = self._follow

    def submit(self, visitor: Visitor, command: Any, use: Use) -> None:
        """The visitor will be answered, and is pending until then."""
        visitor.is_pending = True
        self._moves.append(Move(visitor, command, use, time.monotonic()))
        self._go_on()

    def hear(self, after: str, entry: Entry) -> None:
        self._heard.append((after, entry))
        self._go_on()

    def check(self) -> asyncio.Future[Refusal | None]:
        """Catch up, by a read that begins after this call. All who ask until then share it."""
        if self._check is None:
            self._check = asyncio.Future()
            self._go_on()
        return self._check

    def changed(self, not_before: int = 0) -> None:
        """Tell the visitors, and set the timer for whatever is next due."""
        if self._log.snapshot.version and not self._is_closed:
            self._on_change()
            if (due_at := self._due_at()) != self._timer.at or not_before:
                self._timer.set(None if due_at is None else max(due_at, not_before))

    def close(self) -> None:
        self._is_closed = True
        self.timekeeper.follow(None)
        self._timer.set(None)

    def _go_on(self) -> None:
        """Take the next step, unless one is under way. Only those that wait long have a task."""
        while not self._is_busy and (self._heard or self._check or self._moves):
            self._is_busy = True
            try:
                if self._heard:
                    self._take_heard()
                elif (self._check and not self._checked) or (
                    self._timer.at is not None and self._is_due()
                ):  # Reads and writes take turns.
                    self._then_go_on(self._read)
                elif self.fairness.starving:
                    self._then_go_on(self.fairness.give_way)
                else:
                    self._write()
            except Exception as error:
                self._abandon_step(error)

    def _then_go_on(self, step: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await step()
            except Exception as error:
                self._abandon_step(error)
            self._is_busy = False
            self._go_on()

        self._background.spawn(run())

    def _abandon_step(self, error: Exception) -> None:
        """A fault in this code must not leave a room stuck. Its moves are safe to send again."""
        self._answer(None, [_refusal_for(error)] * len(self._moves))
        self._is_busy = False

    def _take_heard(self) -> None:
        heard, self._heard = self._heard, []
        if all(self._log.hear(after, entry) for after, entry in heard):
            self.changed()
        else:
            self.check()
        self._is_busy = False

    async def _read(self) -> None:
        check, waiting, self._check = self._check, len(self._moves), None
        refusal = None
        try:
            if not self._log.snapshot.version:
                await self._presence.absences.read()  # The first view must say who has gone.
            await self._log.catch_up()
            await self._settle()
        except Exception as error:
            self._answer(None, [refusal := self._failed(error)] * waiting)
        else:
            self._checked, self.checked_at = waiting, time.monotonic()
            self.changed()
        if check:
            check.set_result(refusal)

    def _write(self) -> None:
        before = self._log.snapshot.state
        after, events, outcomes = self._decide(before)
        if events:
            offer = self._log.offer(events, after)
            offer.stored.add_done_callback(partial(self._written, offer, before, outcomes))
        elif self._checked:
            self._answer(before, outcomes[: self._checked])
            self._is_busy = False
        else:
            # An answer that appends nothing is only as good as the copy that it came from.
            self._then_go_on(self._read)

    def _written(self, offer: Offer, before: Any, outcomes: Outcomes, _: object) -> None:
        try:
            if self._log.accept(offer):
                self.checked_at = time.monotonic()
                self._answer(before, outcomes)
                self._is_busy = False
            else:
                self._then_go_on(partial(self._recover, offer, before, outcomes))
        except Exception as error:
            self._abandon_step(error)
        self._go_on()

    async def _recover(self, offer: Offer, before: Any, outcomes: Outcomes) -> None:
        try:
            if await self._log.recover(offer):
                self._answer(before, outcomes)
                return
            await self._settle()
        except Exception as error:
            self._answer(None, [self._failed(error)] * len(outcomes))
            return
        self._checked, self._losses = len(outcomes), self._losses + 1
        if self._losses > LOSSES:
            self._tell(Starving(True))

    def _answer(self, state: Any, outcomes: Outcomes) -> None:
        """These are for the first of the moves, which were decided on `state`."""
        if self._losses > LOSSES:
            self._tell(Starving(False))
        self._checked, self._losses = max(0, self._checked - len(outcomes)), 0
        postponed = []
        for outcome in outcomes:
            move = self._moves.pop(0)
            if isinstance(outcome, Refusal):
                move.visitor.refuse(outcome, move.command.id)
            else:
                self._on_stored(state, outcome, move)
                state = outcome.state
                if outcome.postponed:
                    move.command = outcome.postponed
                    postponed.append(move)
                    continue
                move.visitor.acknowledge(move.command.id)
            move.visitor.end_command()
        self._moves[:0] = postponed
        if state is not None:
            self.changed()

    def _decide(self, state: Any) -> tuple[Any, list[Any], Outcomes]:
        """It stops at a move that makes something due, which must be settled before the next."""
        game, now, presence = self._game, self._clock.now(), self._presence.current
        events: list[Any] = []
        outcomes: list[AnyDecision | Refusal] = []
        for move in self._moves[:BATCH]:
            if (
                events
                and not game.pick_clock(state)
                and _has_come(game.due_at(state, presence), now)
            ):
                break
            decision = Decision(game.evolve, state, now, ENTROPY, presence)
            try:
                game.decide(decision, move.visitor.sender, move.command)
            except Exception as error:
                outcomes.append(_refusal_for(error))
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

    def _is_due(self) -> bool:
        return _has_come(self._due_at(), self._clock.now())

    async def _settle(self) -> None:
        while self._is_due():
            game, state = self._game, self._log.snapshot.state
            decision = Decision(
                game.evolve, state, self._clock.now(), ENTROPY, self._presence.current
            )
            if game.awaits_computer(state):
                game.seal_for_computer(decision, await self._computers.pick(state))
            elif self.timekeeper.running and not self.timekeeper.may_call_time:
                game.restart_clock(decision)
            else:
                game.move_on(decision)
            offer = self._log.offer(decision.events, decision.state)
            await asyncio.wait([offer.stored])
            if self._log.accept(offer) or await self._log.recover(offer):
                self._on_stored(state, decision, None)
            self._on_change()

    def _reach_deadline(self) -> None:
        assert self.timekeeper.running
        self._background.spawn(self._end_run(self.timekeeper.running))

    async def _end_run(self, run: PickClock) -> None:
        await asyncio.shield(self.check())  # Meanwhile the sockets are read.
        if self._moves:
            await self._moves[-1].visitor.wait_answered()
        if self.timekeeper.time_is_up(run):
            self._tell(TimeIsUp(run.deadline))
            self.changed()

    def _follow(self) -> None:
        state = self._log.snapshot.state
        if (key := self._game.follow_key(state)) != self._followed and not self._is_closed:
            self._followed = key
            self.timekeeper.follow(self._game.pick_clock(state))
            self._presence.follow(*self._game.members(state))

    def _failed(self, error: Exception) -> Refusal:
        if (refusal := _refusal_for(error)).code == "not_found":
            self._on_missing()
        self.timekeeper.interrupt()
        self.changed(not_before=self._clock.now() + _RETRY)
        return refusal


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, (Refusal, StoreError)):
        return refusal_for(error)
    logger.error("A move failed", exc_info=error)
    return Refusal("unavailable", "The server failed. Try again.", "server_fault")


def _has_come(due_at: int | None, now: int) -> bool:
    return due_at is not None and due_at <= now
