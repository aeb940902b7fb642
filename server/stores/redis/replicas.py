"""How many of a primary's replicas a write must reach before anyone may hear of it.

All of them, unless a number is set: nobody can tell which one a failover will promote.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from redis.asyncio.connection import AbstractConnection

from .address import RedisAddress, ask

log = logging.getLogger(__name__)

WAIT_MS = 1000
"""A replica that takes longer is missing. The link must not take the wait for a frozen Redis."""
PATIENCE = 5.0
"""Seconds before play goes on without a missing replica. It may be missing because it has been
promoted, and news of that can take three seconds to reach every Sentinel."""
_PROBE_MS = 50


class Replicas:
    def __init__(self, address: RedisAddress, wanted: int | None) -> None:
        self.needed = wanted or 0
        self.missing_since: float | None = None
        self._address = address
        self._is_automatic = wanted is None
        self._primary = ""
        self._can_count = False
        self._least_offset = 0
        """A replica that we went on without is still listed, and counts again once it is here."""

    async def greet(self, connection: AbstractConnection) -> None:
        """Count them before any write is sent."""
        role = await ask(connection, "ROLE")
        can_wait = await ask(connection, "WAIT", "0", "1") is not None
        self._can_count = role is not None and role[0] == b"master" and can_wait
        is_new = self._is_automatic and self._primary != self._address.primary
        if is_new:
            self.needed, self.missing_since, self._least_offset = 0, None, 0
        self._primary = self._address.primary
        if self._can_count:
            self._count(role)
            if is_new and not self.needed and self._address.can_fail_over:
                self._report()

    def note_missing(self) -> None:
        if self.missing_since is None:
            self.missing_since = time.monotonic()
            log.warning("Redis at %s is missing a replica, so moves are refused.", self._address)

    async def check(self, call: Callable[..., Awaitable[Any]]) -> bool:
        """Count them again. Gives whether moves were being refused, and now are not."""
        role = await call("ROLE" if self._can_count else "PING")
        if self._can_count:
            if role[0] != b"master":
                raise ConnectionError("it has become a replica")
            self._count(role)
        if self.missing_since is None:
            return False
        if (present := await call("WAIT", self.needed, _PROBE_MS)) < self.needed:
            is_overdue = time.monotonic() > self.missing_since + PATIENCE
            if not (self._is_automatic and is_overdue and await self._address.is_vouched_for()):
                return False
            self._least_offset = role[1] if self._can_count else 0
            self.needed = present
        self.missing_since = None
        self._report()
        return True

    def _count(self, role: list[Any]) -> None:
        present = sum(int(offset) >= self._least_offset for _, _, offset in role[2])
        if present < self.needed:
            self.note_missing()
        elif present > self.needed and self._is_automatic:
            self.needed = present
            self._report()

    def _report(self) -> None:
        if self.needed:
            replicas = "1 replica" if self.needed == 1 else f"{self.needed} replicas"
            log.info("Moves wait for %s of Redis at %s.", replicas, self._address)
        else:
            log.warning("Redis at %s has no replica. Play goes on without one.", self._address)
