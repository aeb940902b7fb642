"""How much one socket, token or address may ask of the server. docs/settings.md lists them."""

import contextlib
import math
import time
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from cachetools import LRUCache, TLRUCache

from ...core.refusals import Refusal
from ..background import Background
from ..errors import refusal_for
from ..settings import Settings
from ..stores.store import Store, StoreError
from .storage import StorageBudget, count_name

FRAME_BYTES = 4096
HELLO_SECONDS = 10
CLOSE_SECONDS = 1
ROOM_SOCKETS = 10_000
FEW_SOCKETS = 16
"""The last tenth of a worker's or a room's places is for addresses that hold fewer than this."""
_REMEMBERED = 20_000

Counted = Literal["new rooms", "unknown codes", "QR codes", "game lists", "pairings"]
PER_MINUTE: dict[Counted, int] = {
    "new rooms": 120,
    "unknown codes": 600,  # A whole venue can be behind one address, typos and all.
    "QR codes": 120,
    "game lists": 120,
    "pairings": 120,
}


class Bucket:
    """Allows `rate` a second, and up to `burst` at once."""

    __slots__ = ("_burst", "_level", "_time", "rate")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate = rate
        self._burst = self._level = burst
        self._time = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._time) * self.rate)
        self._time = now
        if self._level < 1:
            return False
        self._level -= 1
        return True


class Allowance:
    """One socket's, or one token's over HTTP."""

    __slots__ = ("_commands", "_reactions")

    def __init__(self, limits: "Limits") -> None:
        self._commands = limits.bucket(20, 40)
        self._reactions = limits.bucket(2, 5)

    def command(self) -> None:
        if not self._commands.take():
            message = "Commands are limited to 20 a second, 40 at once."
            raise Refusal("rate_limited", message, "too_many_commands")

    def reaction(self) -> None:
        if not self._reactions.take():
            message = "Reactions are limited to 2 a second, 5 at once."
            raise Refusal("rate_limited", message, "too_many_reactions")


class Limits:
    def __init__(self, settings: Settings, store: Store, background: Background) -> None:
        self.storage = StorageBudget(store, background, settings.rate_limits)
        self.retention = settings.retention_days * 24 * 3600
        self._enforced = settings.rate_limits
        self._store = store
        self._max_sockets = settings.max_sockets or math.inf
        self.sockets = 0
        self._held: Counter[str] = Counter()
        self._barred: TLRUCache[Any, float] = TLRUCache(_REMEMBERED, lambda _, ttl, now: now + ttl)
        self._found = LRUCache[tuple[str, str | None], None](_REMEMBERED)
        self.allowance_of = lru_cache(_REMEMBERED)(lambda player: Allowance(self))

    def bucket(self, rate: float, burst: float) -> Bucket:
        return Bucket(rate, burst if self._enforced else math.inf)

    def room_reactions(self) -> Bucket:
        return self.bucket(10, 20)

    @contextlib.contextmanager
    def socket(self, address: str) -> Iterator[None]:
        """A place for a socket or a long poll."""
        if self.sockets >= self._max_sockets:
            message = f"This worker is limited to {self._max_sockets:,} sockets."
            raise Refusal("unavailable", message, "worker_full")
        self.check_share(address, self.sockets, self._max_sockets)
        self.sockets += 1
        self._held[address] += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._held[address] -= 1
            if not self._held[address]:
                del self._held[address]

    def check_share(self, address: str, taken: int, places: float) -> None:
        """One address may bring a whole hall, but not take the last places from everyone else."""
        if self._enforced and taken >= 0.9 * places and self._held[address] >= FEW_SOCKETS:
            message = f"Few places are left, so one address is limited to {FEW_SOCKETS} sockets."
            raise Refusal("unavailable", message, "address_crowded")

    def check(self, what: Counted, address: str) -> None:
        """Refuse an address that has used up its minute, without asking the store."""
        if (what, address) in self._barred:
            raise _too_many(what)

    def note_found(self, address: str, code: str) -> None:
        if self._enforced:
            self._found[address, code] = None

    def check_guess(self, address: str, code: str | None) -> None:
        if (address, code) not in self._found:
            self.check("unknown codes", address)

    async def count(self, what: Counted, address: str) -> None:
        """The count is in the store, so that it holds across workers."""
        if self._enforced:
            self.check(what, address)
            try:
                total, seconds_left = await self._store.count(count_name(what, address), 60)
            except StoreError as error:
                raise refusal_for(error) from None
            if total > PER_MINUTE[what]:
                self._barred[what, address] = seconds_left
                raise _too_many(what)


def _too_many(what: Counted) -> Refusal:
    message = f"One address is limited to {PER_MINUTE[what]} {what} a minute."
    return Refusal("rate_limited", message, f"too_many_{what.lower().replace(' ', '_')}")
