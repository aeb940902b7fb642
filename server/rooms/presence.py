"""Who is online, looking or gone in a room, from this worker's visitors and the other workers'."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from ...core.game import Presence
from .. import metrics
from ..background import Background
from ..stores.store import ABSENCES, Attendance, Map, Store, Unavailable
from .clock import Clock, Timer
from .log import Log
from .pacing import Pacer
from .roll_call import RollCall
from .signals import AbsencesChanged, Signal
from .visitor import Visitors

GONE_AFTER, LONG_GONE_AFTER = 30_000, 300_000
"""Milliseconds from when a player was last heard."""
_NOBODY: frozenset[str] = frozenset()
_NAMED_SPECTATORS = 16
"""Other workers know this many by id, so one who takes a seat is never shown as offline."""


class PresenceTracker:
    """Its cost depends on the seats, the queue and the pollers, never on a crowd of sockets."""

    def __init__(
        self,
        log: Log[Any, Any],
        visitors: Visitors,
        store: Store,
        clock: Clock,
        background: Background,
        tell: Callable[[Signal], None],
        on_change: Callable[[], None],
    ) -> None:
        self.absences = Absences(log, store, background, tell, self.recount)
        self.roll_call = RollCall(log, visitors, clock, tell, self.recount)
        self.current = Presence()
        self.not_looking: set[str] = set()
        """The seated and queueing players who have no page in view, on any worker."""
        self._looking_here: set[str] = set()
        self._log = log
        self._store = store
        self._visitors = visitors
        self._on_change = on_change
        self._seated: set[str] | None = None
        self.members: set[str] = set()
        self._elsewhere: Sequence[Attendance] = ()
        self._named_elsewhere = self._looking_elsewhere = _NOBODY
        self._last_heard: dict[str, int] = {}
        self._is_first = True
        self._closed = self._in_metrics = False
        self._clock, self._timer = clock, Timer(clock, self.recount)
        self._tell_soon = Pacer(self._tell)

    def follow(self, members: set[str], seated: set[str]) -> None:
        """Only the members' absences are kept. Anyone who is not seated is a spectator."""
        if (members, seated) != (self.members, self._seated):
            self.members, self._seated = members, seated
            self._count()

    def left(self, player: str, silence: float) -> None:
        if player in self.members:
            last_heard = self._clock.now() - int(1000 * silence)
            self._last_heard[player] = max(last_heard, self._last_heard.get(player, 0))
        self.recount(just_left=player)

    def hear(self, elsewhere: Sequence[Attendance], is_first: bool) -> None:
        if elsewhere or self._elsewhere:
            self._elsewhere, self._is_first = elsewhere, is_first
            self._named_elsewhere = self._looking_elsewhere = _NOBODY
            for each in elsewhere:
                self._named_elsewhere |= set(each.players)
                self._looking_elsewhere |= set(each.players).difference(each.not_looking)
            self.recount()

    def recount(self, just_left: str | None = None) -> None:
        """Tell everyone, but at a pace that keeps 1,000 arrivals from making a million frames."""
        if self._seated is not None and not self._closed:
            self._count(just_left)
            self._tell_soon.ask()

    def close(self) -> None:
        self._closed = True
        self._timer.set(None)
        self.roll_call.timer.set(None)
        self._update_metrics()

    def _count(self, just_left: str | None = None) -> None:
        if self._seated is None or self._closed:
            return
        here, now = self._visitors.by_player, self._clock.now()
        away = self._named_elsewhere.difference(here)
        online = frozenset(player for player in self.members if player in here or player in away)
        looking_here = set(filter(self._visitors.is_looking, online))
        if online != self.current.online or looking_here != self._looking_here:
            self._looking_here = looking_here
            self._announce()
        self.not_looking = self.members - looking_here - self._looking_elsewhere
        self._note_absences(self.members - online, just_left, now)
        gone, long_gone = self._away_for(GONE_AFTER, now), self._away_for(LONG_GONE_AFTER, now)
        spans = GONE_AFTER, LONG_GONE_AFTER
        times = (since + span for since in self.absences.since.values() for span in spans)
        self._timer.set(min((time for time in times if time > now), default=None))
        everyone = len(here) + len(away) + sum(each.others for each in self._elsewhere)
        spectators = everyone - len(self._seated & online)
        looking = online - self.not_looking
        presence = Presence(online, gone, spectators, looking, long_gone, self.roll_call.absent)
        if presence != self.current:
            self.current = presence
        self._update_metrics()

    def _away_for(self, span: int, now: int) -> frozenset[str]:
        away = (player for player, since in self.absences.since.items() if since + span <= now)
        return frozenset(away) or _NOBODY

    def _note_absences(self, offline: set[str], just_left: str | None, now: int) -> None:
        absences = self.absences
        for player in absences.since.keys() - offline:
            absences.forget(player)
        self._last_heard = {p: time for p, time in self._last_heard.items() if p in self.members}
        for player in offline:
            since, heard = absences.since.get(player), self._last_heard.get(player, 0)
            if since is None and player != just_left:
                # Their worker died, or will say better in a moment.
                absences.note(player, now, is_a_guess=True)
            elif heard > (since or 0):
                absences.note(player, heard)

    def _tell(self) -> float:
        if not self._closed:
            self._count()
            self._announce()
            self._on_change()
        return 0.1 + self._visitors.count / 2000

    def _announce(self) -> None:
        here = self._visitors.by_player
        named = {player for player in self.members if player in here}
        named.update(islice(here, _NAMED_SPECTATORS))
        not_looking = tuple(filterfalse(self._visitors.is_looking, sorted(named)))
        if not self._log.game.is_a_crowd:
            # A poller lingers on each worker that it has asked, and only its id shows it to be one.
            named.update(self._visitors.pollers)
        players = tuple(sorted(named))
        self._store.announce(
            self._log.code, Attendance(players, len(here) - len(named), not_looking)
        )

    def _update_metrics(self) -> None:
        """A room on several workers is counted by one of them."""
        counts = self._visitors.count > 0 and self._is_first and not self._closed
        if counts != self._in_metrics:
            metrics.rooms.inc(counts - self._in_metrics)
            self._in_metrics = counts


class _Change(NamedTuple):
    since: int | None
    """None for someone who is back."""
    is_a_guess: bool = False


class Absences:
    """Since when each offline player has been away. It is stored, so that all workers agree."""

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
