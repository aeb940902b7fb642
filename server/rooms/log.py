"""A worker's copy of one log, of any game. The store is the truth, and this follows it."""

import asyncio
import logging
import time
from collections.abc import Callable
from random import Random
from typing import Any, Generic

from msgspec import Struct

from ...core.game import E, Game, S
from .. import metrics
from ..errors import NotFound
from ..stores.store import ID_LENGTH, NO_HEAD, Entry, Store, Unreadable
from ..throttled_log import ThrottledLog

logger = logging.getLogger(__name__)
_throttled = ThrottledLog()

_IDS = Random()  # Ids are public, and need only differ: this saves a system call a move.

PAGE = 100
_DAY = 24 * 3600
_PAGE_BYTES = 100_000
"""A long log of small entries is read in larger pages, to save trips to the store."""
_SLICE = 0.002
"""Seconds of replaying between turns of the event loop, so that a long room stalls no other."""


class Snapshot(Struct, Generic[S], frozen=True, gc=False):
    """A game's state as of some entry."""

    state: S
    head: str = NO_HEAD
    version: int = 0
    size: int = 0
    """The bytes of the log so far."""

    def after(self, entry: Entry, state: S) -> "Snapshot[S]":
        return Snapshot(state, entry.id, self.version + 1, self.size + ID_LENGTH + len(entry.data))


class Offer(Struct, gc=False):
    snapshot: Snapshot[Any]
    stored: asyncio.Future[bool]


class Log(Generic[S, E]):
    """Its coroutines must not overlap. `snapshot` only ever moves to a state that is stored."""

    def __init__(
        self,
        code: str,
        game: Game[S, E],
        store: Store,
        retention: float,
        long_work: asyncio.Lock | None = None,
    ) -> None:
        self.code = code
        self.game = game
        self.snapshot = Snapshot(game.empty(code))
        self.on_move: Callable[[], None] = lambda: None
        self._retention = retention
        self._long_work = long_work or asyncio.Lock()
        self._store = store
        self._redactions: set[str] = set()
        """The ids of the entries with no events. Each says that earlier ones were rewritten."""
        self._redactions_applied = 0

    def life_of(self, state: S) -> float:
        """Seconds to keep the log after its last entry."""
        return self._retention if self.game.is_worth_keeping(state) else min(self._retention, _DAY)

    async def begin(self, events: list[E]) -> bool:
        """Store a new log. Returns False if the code is taken."""
        entry = self._entry(events)
        self.snapshot = self._advance(self.snapshot, entry)
        return await self._store.append(
            self.code, NO_HEAD, entry, self.life_of(self.snapshot.state)
        )

    def offer(self, events: list[E], state: S) -> Offer:
        """Ask the store for the events that lead to `state`. Then `accept`, or else `recover`."""
        entry, before = self._entry(events), self.snapshot
        stored = self._store.append(self.code, before.head, entry, self.life_of(state))
        return Offer(before.after(entry, state), stored)

    def accept(self, offer: Offer) -> bool:
        if is_stored := not offer.stored.exception() and offer.stored.result():
            self._move_to(offer.snapshot)
        return is_stored

    async def recover(self, offer: Offer) -> bool:
        """Catch up, and say whether the entry is there. Raises what the store raised."""
        before = self.snapshot
        await offer.stored
        # It may have been stored all the same, and sent again because the reply was lost.
        if offer.snapshot.head in await self.catch_up():
            return True
        if self.snapshot.head == before.head:
            raise Unreadable  # Its head is not its last entry, so trying again would never end.
        metrics.conflicts.inc()
        return False

    async def catch_up(self) -> set[str]:
        """Move to the store's head, and give the ids of the entries on the way."""
        while True:
            ids: set[str] = set()
            snapshot: Snapshot[S] | None = await self._read_on(
                self.snapshot, ids
            ) or await self._rebuild(ids)
            applied = self._redactions_applied
            while snapshot and len(self._redactions) > applied:
                applied = len(self._redactions)
                snapshot = await self._read_on(Snapshot(self.game.empty(self.code)), ids)
            if not snapshot:
                raise NotFound
            if snapshot is self.snapshot or await self._store.confirm(
                self.code, snapshot.version - 1, snapshot.head
            ):
                self._redactions_applied = applied
                self._move_to(snapshot)
                return ids

    def hear(self, after: str, entry: Entry) -> bool:
        """Take a published entry, and say whether that leaves nothing missing."""
        if after == self.snapshot.head:
            try:
                snapshot = self._advance(self.snapshot, entry)
            except Unreadable:
                return False
            if len(self._redactions) == self._redactions_applied:
                self._move_to(snapshot)
        return entry.id == self.snapshot.head

    def _move_to(self, snapshot: Snapshot[S]) -> None:
        self.snapshot = snapshot
        self.on_move()

    async def _read_on(self, snapshot: Snapshot[S], ids: set[str]) -> Snapshot[S] | None:
        """The store's snapshot, or None if its log doesn't pass through this one."""
        page = PAGE
        while True:
            # Reading from one entry back shows whether the log still holds our head.
            entries = await self._store.read(self.code, max(snapshot.version - 1, 0), page)
            if not entries or (snapshot.version and entries[0].id != snapshot.head):
                return None
            began = time.perf_counter()
            for entry in entries[1:] if snapshot.version else entries:
                if time.perf_counter() > began + _SLICE:
                    await self._give_way()
                    began = time.perf_counter()
                snapshot = self._advance(snapshot, entry)
                ids.add(entry.id)
            if len(entries) < page:
                return snapshot
            page = max(PAGE, _PAGE_BYTES * snapshot.version // snapshot.size)
            await self._give_way()

    async def _give_way(self) -> None:
        async with self._long_work:
            await asyncio.sleep(0)

    async def _rebuild(self, ids: set[str]) -> Snapshot[S]:
        """The store has lost entries that this worker has shown."""
        start = Snapshot(self.game.empty(self.code))
        if not self.snapshot.version or (snapshot := await self._read_on(start, ids)) is None:
            raise NotFound
        if not (events := self.game.rewind(self.snapshot.state, snapshot.state)):
            return snapshot
        entry = self._entry(events)
        if await self._store.append(self.code, snapshot.head, entry, self.life_of(snapshot.state)):
            logger.warning(
                "Room %s: the store lost moves, so its open picks are dropped.", self.code
            )
            return self._advance(snapshot, entry)
        if await self._read_on(snapshot, ids) is snapshot:
            raise Unreadable
        return await self._rebuild(ids)

    def _advance(self, snapshot: Snapshot[S], entry: Entry) -> Snapshot[S]:
        state, evolve = snapshot.state, self.game.evolve
        try:
            if not (events := self.game.decode(entry.data)):
                self._redactions.add(entry.id)
            for event in events:
                state = evolve(state, event)
        except (ValueError, LookupError, TypeError) as error:
            # The error's own words could quote a sealed pick.
            kind = type(error).__name__
            _throttled.error(f"Room {self.code}: entry {snapshot.version} is unreadable ({kind}).")
            raise Unreadable from None
        return snapshot.after(entry, state)

    def _entry(self, events: list[E]) -> Entry:
        return Entry(f"{_IDS.getrandbits(4 * ID_LENGTH):016x}", self.game.encode(events))
