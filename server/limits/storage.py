"""How many bytes one room may hold, and one address may store. docs/settings.md lists them.

Bytes are added up in memory and reach the store's counts in lumps, so no move waits for this.
"""

import asyncio
import contextlib
import time
from collections import Counter
from hashlib import sha256
from typing import NoReturn

from ...core.game import Use
from ...core.refusals import Refusal
from ..background import Background
from ..stores.store import Store, StoreError

MIB = 2**20
ROOM_BYTES = 24 * MIB
TOURNAMENT_BYTES = 64 * MIB
ADDRESS_BYTES = 64 * MIB
RENAME_BYTES = 2 * MIB
ARRIVAL_BYTES = MIB // 4
"""From one address in one room. A tournament has no such limit: its whole hall may share one."""
SUBSCRIPTION_BYTES = 500
"""Besides its endpoint."""
LUMP = 8192
_DAY = 24 * 3600
_INTERVAL = 60
_ALL, _RENAMES = "bytes", "rename bytes"


def count_name(what: str, address: str) -> str:
    """The store holds no address in the clear."""
    return sha256(f"{what}:{address}".encode()).hexdigest()[:24]


class StorageBudget:
    """Only moves may use the second half of a budget, so that games under way can finish."""

    def __init__(self, store: Store, background: Background, counts_addresses: bool) -> None:
        self._store = store
        self._background = background
        self.counts_addresses = counts_addresses
        self._uncounted: Counter[tuple[str, str]] = Counter()
        self._barred: dict[tuple[str, str], float] = {}
        """Until when, by the kind of use and the address."""

    def check(
        self, use: Use, address: str, code: str = "", size: int = 0, is_a_crowd: bool = False
    ) -> None:
        """`size` is the room's bytes."""
        if use == "departure":
            return
        most = TOURNAMENT_BYTES if is_a_crowd else ROOM_BYTES
        if size >= (most if use == "move" else most // 2):
            message = f"This room has used up its {most / MIB:g} MiB. Make a new one."
            raise Refusal("limit_reached", message, "room_bytes_spent")
        if not self._barred:
            return
        if self._is_barred("move" if use == "move" else "arrival", address):
            what = f"{ADDRESS_BYTES / MIB:g} MiB of games, half of it for those under way,"
        elif use == "rename" and self._is_barred(_RENAMES, address):
            what = f"{RENAME_BYTES / MIB:g} MiB of new names"
        elif use == "arrival" and self._is_barred(code, address):
            what = f"{ARRIVAL_BYTES // 1024} KiB of arrivals in one room"
        else:
            return
        message = f"One address is limited to storing {what} a day."
        raise Refusal("limit_reached", message, "address_bytes_spent")

    def charge(
        self, use: Use, address: str, size: int, code: str = "", is_a_crowd: bool = False
    ) -> None:
        if self.counts_addresses:
            self._add((_ALL, address), size)
            if use == "rename":
                self._add((_RENAMES, address), size)
            elif use == "arrival" and code and not is_a_crowd:
                self._add((code, address), size)

    async def keep_counting(self) -> NoReturn:
        """Counts what has not yet made a lump."""
        while True:
            await asyncio.sleep(_INTERVAL)
            self._barred = {key: end for key, end in self._barred.items() if end > time.monotonic()}
            for key in list(self._uncounted):
                # Small sums in single rooms would leave a count in the store for every player.
                if (size := self._uncounted.pop(key, 0)) and key[0] in (_ALL, _RENAMES):
                    self._background.spawn(self._count(key, size))
                    await asyncio.sleep(0.001)

    def _add(self, key: tuple[str, str], size: int) -> None:
        self._uncounted[key] = size = self._uncounted[key] + size
        if size >= LUMP:
            del self._uncounted[key]
            self._background.spawn(self._count(key, size))

    async def _count(self, key: tuple[str, str], size: int) -> None:
        what, address = key
        limits = {
            _ALL: {"move": ADDRESS_BYTES, "arrival": ADDRESS_BYTES // 2},
            _RENAMES: {_RENAMES: RENAME_BYTES},
        }.get(what, {what: ARRIVAL_BYTES})
        with contextlib.suppress(StoreError):
            total, seconds_left = await self._store.count(count_name(what, address), _DAY, size)
            for use, limit in limits.items():
                if total >= limit:
                    self._barred[use, address] = time.monotonic() + seconds_left

    def _is_barred(self, use: str, address: str) -> bool:
        return self._barred.get((use, address), 0) > time.monotonic()
