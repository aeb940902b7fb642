"""How much one socket, token or address may ask of the server. docs/settings.md lists them."""

import contextlib
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from typing import Literal, TypeVar

from ...core.refusals import Refusal
from ..background import Background
from ..errors import refusal_for
from ..settings import Settings
from ..stores.store import Store, StoreError
from .networks import count_name
from .storage import StorageBudget

V = TypeVar("V")

FRAME_BYTES = 4096
HELLO_SECONDS = 10
ROOM_SOCKETS = 10_000
FEW_SOCKETS = 16
"""The last tenth of a worker's or a room's places is for addresses that hold fewer than this."""
_REMEMBERED = 20_000

Counted = Literal["new rooms", "unknown codes", "QR codes", "game lists"]
PER_MINUTE: dict[Counted, int] = {
    "new rooms": 120,
    "unknown codes": 600,  # A whole venue can be behind one address, typos and all.
    "QR codes": 120,
    "game lists": 120,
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


class Pace:
    """One socket's allowance, or one token's over HTTP."""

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
        self._paces: OrderedDict[str, Pace] = OrderedDict()
        self._barred_until: OrderedDict[str, float] = OrderedDict()
        self._found: OrderedDict[str, None] = OrderedDict()

    def bucket(self, rate: float, burst: float) -> Bucket:
        return Bucket(rate, burst if self._enforced else math.inf)

    def room_reactions(self) -> Bucket:
        return self.bucket(10, 20)

    def pace_of(self, player: str) -> Pace:
        return _remember(self._paces, player, self._paces.get(player) or Pace(self))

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
        if (
            self._barred_until
            and self._barred_until.get(count_name(what, address), 0) > time.monotonic()
        ):
            raise _too_many(what)

    def note_found(self, address: str, code: str) -> None:
        if self._enforced:
            _remember(self._found, f"{address} {code}", None)

    def check_guess(self, address: str, code: str | None) -> None:
        if f"{address} {code}" not in self._found:
            self.check("unknown codes", address)

    async def count(self, what: Counted, address: str) -> None:
        """The count is in the store, so that it holds across workers."""
        if self._enforced:
            self.check(what, address)
            name = count_name(what, address)
            try:
                total, seconds_left = await self._store.count(name, 60)
            except StoreError as error:
                raise refusal_for(error) from None
            if total > PER_MINUTE[what]:
                _remember(self._barred_until, name, time.monotonic() + seconds_left)
                raise _too_many(what)


def _too_many(what: Counted) -> Refusal:
    message = f"One address is limited to {PER_MINUTE[what]} {what} a minute."
    return Refusal("rate_limited", message, f"too_many_{what.lower().replace(' ', '_')}")


def _remember(recent: OrderedDict[str, V], key: str, value: V) -> V:
    recent[key] = value
    recent.move_to_end(key)
    if len(recent) > _REMEMBERED:
        recent.popitem(last=False)
    return value
