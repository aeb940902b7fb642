"""Since when each offline player has been away. It is in the store, so all workers agree on it."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from ..background import Background
from ..stores.store import ABSENCES, Map, Store, Unavailable
from .log import Log
from .signals import AbsencesChanged, Signal


class _Change(NamedTuple):
    since: int | None
    """None for someone who is back."""
    is_a_guess: bool = False


class Absences:
    """A change shows here at once, and reaches the store when it can."""

    def __init__(
        self,
        log: Log[Any, Any],
        store: Store,
        background: Background,
        tell: Callable[[Signal], None],
        on_change: Callable[[], None],
    ) -> None:
        self.since: dict[str, int] = {}
        self._map = Map(log.code, ABSENCES)
        self._log = log
        self._store = store
        self._background = background
        self._tell = tell
        self._on_change = on_change
        self._unsaved: dict[str, _Change] = {}
        self._syncing = self._sync_again = False

    def note(self, player: str, since: int, is_a_guess: bool = False) -> None:
        """A guess gives way to a time that another worker has stored."""
        self.since[player], self._unsaved[player] = since, _Change(since, is_a_guess)
        self.sync_soon()

    def forget(self, player: str) -> None:
        del self.since[player]
        self._unsaved[player] = _Change(None)
        self.sync_soon()

    def sync_soon(self) -> None:
        self._sync_again = True
        if not self._syncing:
            self._syncing = True
            self._background.spawn(self._keep_syncing())

    async def read(self) -> None:
        stored = await self._store.get_all(self._map)
        times = {player: int(time) for player, time in stored.items() if time.isdigit()}
        for player, change in self._unsaved.items():
            if change.since is None:
                times.pop(player, None)
            elif not (change.is_a_guess and player in times):
                times[player] = change.since
        if times != self.since:
            self.since = times
            self._on_change()

    async def _keep_syncing(self) -> None:
        try:
            while self._sync_again:
                self._sync_again = False
                with contextlib.suppress(Unavailable):
                    await self._save()
                    await self.read()
        finally:
            self._syncing = False

    async def _save(self) -> None:
        if changes := dict(self._unsaved):
            await asyncio.gather(*(self._write(*each) for each in changes.items()))
            self._tell(AbsencesChanged())

    async def _write(self, player: str, change: _Change) -> None:
        if change.since is None:
            await self._store.remove(self._map, player)
        else:
            since, replace = b"%d" % change.since, not change.is_a_guess
            life = self._log.life_of(self._log.snapshot.state)
            await self._store.put(self._map, player, since, life, replace)
        if self._unsaved.get(player) is change:
            del self._unsaved[player]
