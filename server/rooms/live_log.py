"""Keeps a log current and adds to it: decide, append, and decide again if another worker was first.

No worker owns a room. Each decides on its own copy, and the store's append settles who was first.
Nothing here knows the game: a kind of room is a `Kind` and a subclass.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from ...core.refusals import Refusal
from ..background import Background
from ..errors import refusal_for
from ..stores.store import Entry, Follower, Store, StoreError
from .clock import PickClock
from .lock import Lock
from .log import Kind, Log
from .timekeeper import Timekeeper

R = TypeVar("R")
E = TypeVar("E")

_RETRY = 1.0
"""Seconds before what is due is tried again, if the store refused it."""


class Decided(Protocol[R, E]):
    events: list[E]
    room: R


D = TypeVar("D", bound=Decided)  # type: ignore[type-arg]


class LiveLog(Follower, ABC, Generic[R, E]):
    def __init__(self, code: str, kind: Kind[R, E], store: Store, background: Background) -> None:
        self.code = code
        self.closed = False
        self.checked_at = 0.0
        """When the store last showed that this copy was current."""
        self.timekeeper = Timekeeper(lambda run: background.spawn(self._end_run(run)))
        self._log = Log(code, kind, store, self._note_move, background.long_work)
        self._store = store
        self._background = background
        self._lock = Lock()
        self._next_check: asyncio.Future[Refusal | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        store.follow(code, self)

    @property
    def room(self) -> R:
        return self._log.tip.room

    @property
    def head(self) -> str:
        """It changes whenever `room` does."""
        return self._log.tip.head

    async def check(self) -> None:
        """Bring the room up to date with a read that begins after this call."""
        if refusal := await asyncio.shield(self.check_soon()):
            raise Refusal(refusal.code, refusal.message, refusal.reason)

    def check_soon(self) -> asyncio.Future[Refusal | None]:
        """All who ask before the next read begins share it, however many are arriving."""
        if self._next_check is None:
            self._next_check = asyncio.get_running_loop().create_future()
            self._background.spawn(self._check(self._next_check))
        return self._next_check

    def close(self) -> None:
        self.closed = True
        self._set_alarm(None)
        self.timekeeper.follow(None)
        self._store.unfollow(self.code)

    def heard_entry(self, after: str, entry: Entry) -> None:
        if self._lock.is_held:
            # Usually our own append's reply came in the same read, and is about to be handled.
            asyncio.get_running_loop().call_soon(self._take_entry, after, entry)
        else:
            self._take_entry(after, entry)

    def heard_time_is_up(self, worker: bytes, deadline: int) -> None:
        self.timekeeper.heard_time_is_up(worker, deadline)
        self._changed()

    def missed_news(self) -> None:
        self.timekeeper.interrupt()
        self.check_soon()

    # What a kind of room provides

    @abstractmethod
    def _due_in(self) -> float | None:
        """Seconds until the room must move on with nobody asking, or None if it never must."""

    @abstractmethod
    async def _decide_due(self) -> Decided[R, E]: ...

    def _pick_clock(self) -> PickClock | None:
        """While one runs, the timekeeper says when the room is due, and `_due_in` is not asked."""
        return None

    def _decide_fresh_clock(self) -> Decided[R, E]:
        raise NotImplementedError

    async def _finish_waiting(self) -> None:
        """Wait for the commands that have come, but have not yet asked to be committed."""

    @abstractmethod
    def _show(self) -> None:
        """Tell the visitors of the room as it now stands."""

    def _moved(self, before: R | None) -> None:
        """The log has been read or added to, and nobody has been told yet.

        `before` is given on just the one worker that made the move.
        """

    async def _read(self) -> None:
        await self._log.catch_up()

    # What it is given

    async def _commit(self, decide: Callable[[R], D]) -> D:
        """Decide until the decision is stored, or raise a Refusal. Call `_changed` afterwards."""
        async with self._lock:
            try:
                while True:
                    await self._settle()
                    try:
                        decision = decide(self.room)
                    except Refusal:
                        # An answer that appends nothing is only as good as the copy it came from.
                        if await self._log.catch_up():
                            continue
                        raise
                    if decision.events:
                        if await self._log.append(decision.events, decision.room):
                            return decision
                    elif not await self._log.catch_up():
                        return decision
            except (Refusal, StoreError) as error:
                raise self._failed(error) from None

    async def _recover(self, offer: asyncio.Future[bool]) -> bool:
        """Whether an offer that got no yes was stored after all. It releases the lock."""
        try:
            return await offer or await self._log.recover()
        except (Refusal, StoreError) as error:
            raise self._failed(error) from None
        finally:
            self._lock.release()

    def _changed(self, not_before: float = 0) -> None:
        if self._log.tip.version and not self.closed:
            self._show()
            if (due_in := self._next_due_in()) is not None:
                self._set_alarm(max(due_in, not_before))
            elif self._alarm:
                self._set_alarm(None)

    def _next_due_in(self) -> float | None:
        return self.timekeeper.due_in() if self.timekeeper.running else self._due_in()

    def _is_due(self) -> bool:
        return (due_in := self._next_due_in()) is not None and due_in <= 0

    async def _end_run(self, run: PickClock) -> None:
        await asyncio.shield(self.check_soon())  # Meanwhile the sockets are read.
        await self._finish_waiting()
        async with self._lock:
            if self.timekeeper.time_is_up(run):
                self._store.say_time_is_up(self.code, run.deadline)
                self._changed()

    async def _settle(self) -> None:
        while self._is_due():
            if self.timekeeper.running and not self.timekeeper.may_call_time:
                decision = self._decide_fresh_clock()
            else:
                decision = await self._decide_due()
            await self._log.append(decision.events, decision.room)
            self._show()

    def _note_move(self, before: R | None) -> None:
        if before is not None:
            self.checked_at = time.monotonic()
        if not self.closed:
            self.timekeeper.follow(self._pick_clock())
        self._moved(before)

    async def _check(self, outcome: asyncio.Future[Refusal | None]) -> None:
        try:
            async with self._lock:
                self._next_check = None
                await self._read()
                await self._settle()
                self.checked_at = time.monotonic()
                self._changed()
            outcome.set_result(None)
        except (Refusal, StoreError) as error:
            outcome.set_result(self._failed(error))
        finally:
            outcome.cancel()  # Only if it was left unset: nobody must wait on it for ever.

    def _take_entry(self, after: str, entry: Entry) -> None:
        if not self._lock.is_held and self._log.hear(after, entry):
            self._changed()
        else:
            self.check_soon()

    def _failed(self, error: Refusal | StoreError) -> Refusal:
        if isinstance(error, StoreError):
            self.timekeeper.interrupt()
        refusal = refusal_for(error)
        if refusal.code == "not_found" and not self.closed:
            self.close()
        self._changed(not_before=_RETRY if refusal.code == "unavailable" else 0)
        return refusal

    def _set_alarm(self, delay: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if delay is not None:
            # A timer can fire a millisecond early, and would find nothing due.
            self._alarm = asyncio.get_running_loop().call_later(delay + 0.001, self.check_soon)
