"""Pairs strangers, and finds a duel of theirs to watch.

The store's lists lapse unless a worker renews them, so a dead worker leaves nothing to clean up.
They can be seconds old, so a room is looked at before anyone is sent to it.
"""

import asyncio
import contextlib
from contextlib import AbstractAsyncContextManager
from hashlib import sha256
from itertools import islice
from random import sample
from typing import Any, Literal, NoReturn, Protocol

from ...core.game import player_id
from ...core.refusals import Refusal
from ...core.room.state import Room
from ...core.rules import Rules
from ..languages import Language
from ..stores.store import Store, Unavailable
from .live_room import LiveRoom

LISTED_FOR = 7.0
"""Seconds for which a room stays on offer, or is kept for a partner who is on the way."""
RENEW_EVERY = 2.0
_SECOND_LOOK = 1.2
"""Seconds. Someone who seems to have left may be reloading, or on a worker that was idle until a
moment ago, which this one learns of at its next beat."""
_RULES = Rules(clock=10, quick=True)
_SHOWN = 8
"""How many duels a worker lists for watchers, and how many it looks at for one."""

_Prospect = Literal["playing", "waiting", "none"]


class Rooms(Protocol):
    """What this needs of the hub."""

    async def create(
        self, rules: Rules, address: str, language: str, names: tuple[str, ...]
    ) -> str: ...

    def room(self, text: str) -> AbstractAsyncContextManager[LiveRoom[Any]]: ...


class QuickMatch:
    def __init__(self, rooms: Rooms, store: Store) -> None:
        self._rooms = rooms
        self._store = store
        self._duels: dict[str, LiveRoom[Room]] = {}
        """Those that have had a visitor on this worker, oldest first."""

    def note_visit(self, live: LiveRoom[Any]) -> None:
        if _is_quick(live):
            self._duels[live.code] = live

    async def pair(self, token: str, address: str, language: Language) -> str:
        """The code of the duel that this token should join."""
        caller = sha256(f"quick:{token}".encode()).hexdigest()[:32]
        known = own = spare = ""
        while not (code := await self._store.pair(caller, known, own, LISTED_FOR)) or code != own:
            if not code:
                own = spare = spare or await self._rooms.create(
                    _RULES, address, language.tag, _two_names(language)
                )
            elif (prospect := await self._prospect(code, token)) == "playing":
                break
            else:
                known, own = code, code if prospect == "waiting" else ""
        if spare and spare != code:  # Someone came while it was being made.
            await self._store.delete(spare)
        return code

    async def find_live(self) -> str | None:
        """The code of a duel with both players online."""
        if own := self._newest(1):
            return own[0]
        for code in await self._store.paired(_SHOWN):
            if (live := await self._look_at(code)) and _has_two_online(live):
                return code
        return None

    async def keep_listing(self) -> NoReturn:
        while True:
            await asyncio.sleep(RENEW_EVERY)
            self._duels = {code: live for code, live in self._duels.items() if not live.closed}
            waiting = [code for code, live in self._duels.items() if _waits_here(live)]
            if (playing := self._newest(_SHOWN)) or waiting:
                with contextlib.suppress(Unavailable):
                    await self._store.offer(waiting, playing, LISTED_FOR)

    def _newest(self, count: int) -> list[str]:
        playing = filter(_has_two_online, reversed(self._duels.values()))
        return [live.code for live in islice(playing, count)]

    async def _prospect(self, code: str, token: str) -> _Prospect:
        """What this token can expect in a room."""
        if not (live := await self._look_at(code)):
            return "none"
        player = player_id(code, token)
        if len(live.state.seats) == 1 and live.state.taken and _lacks_someone(live, player):
            await asyncio.sleep(_SECOND_LOOK)
        if _lacks_someone(live, player):
            return "none"
        if len(live.state.seats) < 2:
            return "waiting"
        return "playing" if live.knows(player) and live.state.series.phase == "playing" else "none"

    async def _look_at(self, code: str) -> LiveRoom[Room] | None:
        try:
            async with self._rooms.room(code) as live:
                return live if _is_quick(live) else None
        except Refusal as refusal:
            if refusal.reason in ("no_such_room", "unreadable"):
                return None
            raise


def _is_quick(live: LiveRoom[Any]) -> bool:
    return isinstance(live.state, Room) and live.state.rules.quick


def _lacks_someone(live: LiveRoom[Room], caller: str) -> bool:
    present = {caller, *live.presence.online}
    return not all(each and each.id in present for each in live.state.seats)


def _waits_here(live: LiveRoom[Room]) -> bool:
    seats = live.state.seats
    return len(seats) == 1 and seats[0] is not None and seats[0].id in live.visitors.by_player


def _has_two_online(live: LiveRoom[Room]) -> bool:
    return not live.closed and len(live.presence.online) == 2


def _two_names(language: Language) -> tuple[str, ...]:
    parts = language.find("page.madeUp")
    return tuple(
        parts["name"].replace("{{mood}}", mood).replace("{{animal}}", animal)
        for mood, animal in zip(sample(parts["moods"], 2), sample(parts["animals"], 2), strict=True)
    )
