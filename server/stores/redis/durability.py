"""Whether one primary may take moves now, and how many of its replicas each must reach.

All of them, unless a number is set: nobody can tell which one a failover will promote.
"""

import logging
from typing import Any

from ...settings import Finding, Settings
from .address import RedisAddress
from .calls import Ask
from .safety import fewest_replicas, findings_on, offsets_in, read_setup

log = logging.getLogger(__name__)

WAIT_MS = 1000
"""A replica that takes longer is missing. The link must not take the wait for a frozen Redis."""
_PROBE_MS = "50"


class Durability:
    def __init__(self, address: RedisAddress, settings: Settings, is_server: bool) -> None:
        """An operator's command checks the settings for itself, and must get rooms out of any."""
        self.replicas = settings.redis_replicas or 0
        """How many a write must reach before anyone may hear of it."""
        self.is_safe = self.can_count = self.lacks_replicas = False
        self.key_to_set: str | None = None
        """A key to set before the next write, so that every worker knows it has had a replica."""
        self._address = address
        self._settings = settings
        self._is_server = is_server
        self._is_automatic = settings.redis_replicas is None
        self._findings: list[Finding] = []
        self._primary = ""
        self._unset_key: str | None = None
        self._least_offset = 0
        """A replica that we went on without is still listed, and counts again once it is here."""

    @property
    def takes_moves(self) -> bool:
        return self.is_safe and not self.lacks_replicas

    async def examine(self, ask: Ask) -> None:
        """Call it before a connection's first write. A cluster's entry node is only for its map."""
        if self._address.is_entry_node:
            return
        setup = await read_setup(ask, self._address, self._settings)
        # A Redis that was emptied has lost its key, but this worker still knows.
        is_remembered = self._is_automatic and self.replicas > 0
        has_had_one = setup.is_known_replicated or is_remembered or bool(offsets_in(setup.role))
        if has_had_one and setup.replicated_key:
            await ask("SET", setup.replicated_key, "1")
        setup = setup._replace(is_known_replicated=has_had_one)
        self._note([*findings_on(setup, self._address, self._settings)] if self._is_server else [])
        self._unset_key = None if has_had_one else setup.replicated_key
        self.can_count = setup.can_wait and setup.role is not None
        if is_new := self._primary != self._address.primary:
            self._primary, self._least_offset, self.replicas = self._address.primary, 0, 0
        self._wait_for(fewest_replicas(setup, self._settings))
        if setup.role and self.can_count:
            self.count(setup.role)
        if (
            is_new
            and self._is_automatic
            and self.replicas
            and await self._address.is_being_replaced()
        ):
            self.replicas += 1  # The one that is being promoted may have left already.
            self.note_missing()

    def count(self, role: list[Any]) -> None:
        """Take note of a reply to ROLE."""
        if role[0] != b"master":
            raise ConnectionError("it has become a replica")
        present = sum(offset >= self._least_offset for offset in offsets_in(role))
        if present and self._unset_key:
            self.key_to_set, self._unset_key = self._unset_key, None
        if present < self.replicas:
            self.note_missing()
        elif self._is_automatic:
            self._wait_for(present)

    def note_missing(self) -> None:
        if self._is_server and not self.lacks_replicas:
            log.warning(
                "Redis at %s is missing a replica, so moves are refused. If it is to have none "
                "from now on, set --redis-replicas 0.",
                self._address,
            )
        self.lacks_replicas = True

    async def recount_replicas(self, ask: Ask) -> None:
        """Go on with those that are there, if any is, unless one left to become the primary."""
        role = await ask("ROLE")
        if (present := await ask("WAIT", str(self.replicas), _PROBE_MS) or 0) < self.replicas:
            if not (self._is_automatic and present) or await self._address.is_being_replaced():
                return
            self.replicas, self._least_offset = present, role[1] if role else 0
        self.lacks_replicas = False
        self._report()

    def _wait_for(self, replicas: int) -> None:
        if replicas > self.replicas:
            self.replicas = replicas
            self._report()

    def _report(self) -> None:
        replicas = "1 replica" if self.replicas == 1 else f"{self.replicas} replicas"
        if self._is_server:
            log.info("Moves wait for %s of Redis at %s.", replicas, self._address)

    def _note(self, findings: list[Finding]) -> None:
        for finding in findings:
            if finding in self._findings:
                continue
            if finding.is_unsafe:
                log.error("Moves are refused. %s", finding.message)
            else:
                log.warning("%s", finding.message)
        is_safe = not any(finding.is_unsafe for finding in findings)
        if is_safe and self._findings and not self.is_safe:
            log.info("Redis at %s can now keep games, and takes moves.", self._address)
        self._findings, self.is_safe = findings, is_safe
