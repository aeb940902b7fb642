"""A worker's copy of one log, of any kind of room. The store is the truth, and this follows it."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct

from .. import metrics
from ..errors import NotFound
from ..stores.store import ID_LENGTH, NO_HEAD, Entry, Store, Unreadable
from ..throttled_log import ThrottledLog

R = TypeVar("R")
E = TypeVar("E")

logger = logging.getLogger(__name__)
_throttled = ThrottledLog()

_IDS = Random()  # Ids are public, and need only differ: this saves a system call a move.

PAGE = 100
_PAGE_BYTES = 100_000
"""A long log of small entries is read in larger pages, to save trips to the store."""
_SLICE = 0.002
"""Seconds of replaying between turns of the event loop, so that a long room stalls no other."""


@dataclass(frozen=True)
class Kind(Generic[R, E]):
    """All that a log need know of its room, `R`, and of that room's events, `E`."""

    empty: Callable[[str], R]
    evolve: Callable[[R, E], R]
    encode: Callable[[list[E]], bytes]
    decode: Callable[[bytes], list[E]]
    life: Callable[[R], float]
    """Seconds to keep the log after its last entry."""
    rewind: Callable[[R, R], list[E]]
    """Given the room as shown and as stored after a loss, the events that mend it, if any."""


class Tip(Struct, Generic[R], frozen=True, gc=False):
    """A room as of some entry."""

    room: R
    head: str = NO_HEAD
    version: int = 0
    size: int = 0
    """The bytes of the log so far."""


class Log(Generic[R, E]):
    """Its coroutines must not overlap. `tip` only ever moves to a state that is stored."""

    def __init__(
        self,
        code: str,
        kind: Kind[R, E],
        store: Store,
        on_move: Callable[[R | None], None] = lambda _: None,
        long_work: asyncio.Lock | None = None,
    ) -> None:
        """`on_move` is given the room as it was, if it is this copy that has added to the log."""
        self.code = code
        self.tip = self._offered = Tip(kind.empty(code))
        self.written = 0
        """The bytes of the last entry that this copy made."""
        self._long_work = long_work or asyncio.Lock()
        self._kind = kind
        self._store = store
        self._on_move = on_move
        self._marks: set[str] = set()
        """The ids of the entries with no events. Each says that earlier ones were rewritten."""
        self._marks_heeded = 0

    async def begin(self, events: list[E]) -> bool:
        """Store a new log. Returns False if the code is taken."""
        entry = self._entry(events)
        life = self._kind.life(self._advance(self.tip, entry).room)
        return await self._store.append(self.code, NO_HEAD, entry, life)

    async def append(self, events: list[E], room: R) -> bool:
        """Store the events that lead to `room`. If another worker was first, catch up instead."""
        if await self.offer(events, room):
            self.accept()
            return True
        return await self.recover()

    def offer(self, events: list[E], room: R) -> asyncio.Future[bool]:
        """The first step of `append`. `accept` must follow a yes, and `recover` a no."""
        entry, tip = self._entry(events), self.tip
        self._offered = Tip(room, entry.id, tip.version + 1, tip.size + self.written)
        return self._store.append(self.code, tip.head, entry, self._kind.life(room))

    def accept(self) -> None:
        before, self.tip = self.tip, self._offered
        self._on_move(before.room)

    async def recover(self) -> bool:
        """It may have been stored all the same, and sent again because the reply was lost."""
        before = self.tip
        if self._offered.head in await self.catch_up():
            self._on_move(before.room)
            return True
        if self.tip.head == before.head:
            raise Unreadable  # Its head is not its last entry, so trying again would never end.
        metrics.conflicts.inc()
        return False

    async def catch_up(self) -> set[str]:
        """Move to the store's head, and give the ids of the entries on the way."""
        while True:
            ids: set[str] = set()
            tip: Tip[R] | None = await self._read_on(self.tip, ids) or await self._rebuild(ids)
            heeded = self._marks_heeded
            while tip and len(self._marks) > heeded:
                heeded = len(self._marks)
                tip = await self._read_on(Tip(self._kind.empty(self.code)), ids)
            if not tip:
                raise NotFound
            if tip is self.tip or await self._store.confirm(self.code, tip.version - 1, tip.head):
                self._marks_heeded = heeded
                self._move_to(tip)
                return ids

    def hear(self, after: str, entry: Entry) -> bool:
        """Take a published entry, and say whether that leaves nothing missing."""
        if after == self.tip.head:
            try:
                tip = self._advance(self.tip, entry)
            except Unreadable:
                return False
            if len(self._marks) == self._marks_heeded:
                self._move_to(tip)
        return entry.id == self.tip.head

    def _move_to(self, tip: Tip[R]) -> None:
        self.tip = tip
        self._on_move(None)

    async def _read_on(self, tip: Tip[R], ids: set[str]) -> Tip[R] | None:
        """The store's tip, or None if its log doesn't pass through this one."""
        page = PAGE
        while True:
            # Reading from one entry back shows whether the log still holds our head.
            entries = await self._store.read(self.code, max(tip.version - 1, 0), page)
            if not entries or (tip.version and entries[0].id != tip.head):
                return None
            began = time.perf_counter()
            for entry in entries[1:] if tip.version else entries:
                if time.perf_counter() > began + _SLICE:
                    await self._give_way()
                    began = time.perf_counter()
                tip = self._advance(tip, entry)
                ids.add(entry.id)
            if len(entries) < page:
                return tip
            page = max(PAGE, _PAGE_BYTES * tip.version // tip.size)
            await self._give_way()

    async def _give_way(self) -> None:
        async with self._long_work:
            await asyncio.sleep(0)

    async def _rebuild(self, ids: set[str]) -> Tip[R]:
        """The store has lost entries that this worker has shown."""
        start = Tip(self._kind.empty(self.code))
        if not self.tip.version or (tip := await self._read_on(start, ids)) is None:
            raise NotFound
        if not (events := self._kind.rewind(self.tip.room, tip.room)):
            return tip
        entry = self._entry(events)
        if await self._store.append(self.code, tip.head, entry, self._kind.life(tip.room)):
            logger.warning(
                "Room %s: the store lost moves, so its open picks are dropped.", self.code
            )
            return self._advance(tip, entry)
        if await self._read_on(tip, ids) is tip:
            raise Unreadable
        return await self._rebuild(ids)

    def _advance(self, tip: Tip[R], entry: Entry) -> Tip[R]:
        room, evolve = tip.room, self._kind.evolve
        try:
            if not (events := self._kind.decode(entry.data)):
                self._marks.add(entry.id)
            for event in events:
                room = evolve(room, event)
        except (ValueError, LookupError, TypeError) as error:
            # The error's own words could quote a sealed pick.
            kind = type(error).__name__
            _throttled.error(f"Room {self.code}: entry {tip.version} is unreadable ({kind}).")
            raise Unreadable from None
        return Tip(room, entry.id, tip.version + 1, tip.size + ID_LENGTH + len(entry.data))

    def _entry(self, events: list[E]) -> Entry:
        entry = Entry(_IDS.randbytes(ID_LENGTH // 2).hex(), self._kind.encode(events))
        self.written = ID_LENGTH + len(entry.data)
        return entry
