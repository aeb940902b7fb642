"""Finds a room by its code, and keeps it live while anyone is in it."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from random import SystemRandom
from typing import Any, NoReturn

import msgspec

from ...core.codes import new_code, read_code
from ...core.game import player_id
from ...core.refusals import Refusal
from ...core.rules import Rules
from ...core.tournament.events import MadeUpNames
from ...core.tournament.messages import NewTournament
from .. import metrics
from ..background import Background
from ..errors import NotFound, refusal_for
from ..languages import Language
from ..limits.rates import ROOM_SOCKETS, Limits
from ..limits.slow_reads import SlowReads
from ..push.sender import PushSender
from ..settings import Settings
from ..stores.store import Store, StoreError
from .clock import Clock
from .computers import Computers
from .games import ROOM, TOURNAMENT, AnyGame, game_of
from .live_room import LiveRoom, Services
from .log import Log
from .quick import QuickMatch
from .visitor import Visitor

log = logging.getLogger(__name__)

AnyLive = LiveRoom[Any]

_KEY_BYTES = 400
"""About what a store spends on a room besides its entries."""
LINGER = 3000
"""Milliseconds that a room stays live, and a poller online, so that the next request finds them."""
PLAYER_SOCKETS = 16
"""What each player can have in a full room. A poll counts for as long as it lingers."""
AUDIT = 30.0
"""A quiet room is checked this often: nothing is published when it expires."""
STALL = 1.0
"""Seconds for which a worker may be held up, and still call time."""


class Hub:
    def __init__(self, settings: Settings, store: Store, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.background = Background()
        self.limits = Limits(settings, store, self.background)
        self.push = PushSender(settings.push_origins, store, settings.contact)
        self.slow_reads = SlowReads()
        self.quick = QuickMatch(self, store)
        self.stopping = asyncio.Event()
        """Whatever runs the process can set this, to end long polls at once."""
        self._store = store
        self._rooms: dict[str, AnyLive] = {}
        self._holds: Counter[AnyLive] = Counter()
        self._computers = Computers()
        self._services = Services(
            store, self.clock, self.limits, self._computers, self.push, self.background
        )
        self._pinging = asyncio.Lock()
        self._pings = self._last_good_ping = 0

    async def __aenter__(self) -> "Hub":
        await self._store.open()
        self.background.keep_running(self._audit())
        self.background.keep_running(self._note_stalls())
        self.background.keep_running(self.limits.storage.keep_counting())
        self.background.keep_running(self.quick.keep_listing())
        return self

    async def __aexit__(self, *_: object) -> None:
        for live in self._rooms.values():
            live.close()
        await self.background.stop()
        await self.push.close()
        await self._store.close()
        self._computers.close()
        self.slow_reads.close()

    async def check_ready(self) -> None:
        if not (self.background.healthy and self._store.healthy):
            message = "One of this worker's tasks has died. Restart it."
            raise Refusal("unavailable", message, "task_died")
        # A ping is a write, so all who are waiting share the next one.
        earlier = self._pings
        async with self._pinging:
            if self._last_good_ping <= earlier:
                self._pings += 1
                await self._store.ping()
                self._last_good_ping = self._pings

    async def create(
        self, rules: Rules, address: str, language: str | None = None, names: tuple[str, ...] = ()
    ) -> str:
        return await self._begin(ROOM, lambda _: ROOM.create(rules, language, names), address)

    async def create_tournament(
        self, request: NewTournament, address: str, language: Language
    ) -> str:
        names = msgspec.convert(language.find("page.madeUp"), MadeUpNames)

        def events(code: str) -> list[Any]:
            return TOURNAMENT.create(request, player_id(code, request.token), language.tag, names)

        return await self._begin(TOURNAMENT, events, address)

    @contextlib.asynccontextmanager
    async def visit(
        self, text: str, address: str, player: str | None = None
    ) -> AsyncIterator[AnyLive]:
        """`room`, for a caller who may be guessing codes.

        An address that is guessing is refused for real rooms too, or the refusals would tell it
        which are real. It learns nothing from a room that it has already found, and someone who
        has a part in a room is not guessing.
        """
        if player is None:
            self.limits.check_guess(address, read_code(text))
        try:
            live = await self._hold_current(text)
        except Refusal as refusal:
            if refusal.code == "not_found":
                await self.limits.count("unknown codes", address)
            raise
        try:
            if player is not None and not live.knows(player):
                self.limits.check_guess(address, live.code)
            self.limits.note_found(address, live.code)
            yield live
        finally:
            self._let_go_soon(live)

    @contextlib.asynccontextmanager
    async def room(self, text: str) -> AsyncIterator[AnyLive]:
        """The room with this code, current as of the call."""
        live = await self._hold_current(text)
        try:
            yield live
        finally:
            self._let_go_soon(live)

    @contextlib.contextmanager
    def admit(self, live: AnyLive, visitor: Visitor, linger: bool = False) -> Iterator[None]:
        """Have the visitor in the room, and show it the state."""
        if live.closed:
            raise NotFound
        # A crowd must not keep a player out, but a player can't be a crowd either.
        player, count = visitor.sender.player, live.visitors.count
        if not live.knows(player):
            is_full = count >= ROOM_SOCKETS
            if not is_full:
                self.limits.check_share(visitor.address, count, ROOM_SOCKETS)
        else:
            own = len(live.visitors.by_player.get(player, ()))
            is_full = count >= ROOM_SOCKETS and own >= PLAYER_SOCKETS
        if is_full:
            message = f"A room is limited to {ROOM_SOCKETS:,} sockets a worker."
            raise Refusal("unavailable", message, "room_crowded")
        live.admit(visitor)
        self.quick.note_visit(live)
        try:
            yield
        finally:
            if linger:
                # The room is held too, or it could close first and never note the absence.
                self._holds[live] += 1
                self._let_go_soon(live, visitor)
            else:
                live.release(visitor)

    async def _begin(self, game: AnyGame, events: Callable[[str], list[Any]], address: str) -> str:
        self.limits.storage.check("arrival", address)
        await self.limits.count("new rooms", address)
        code, retention = new_code(SystemRandom()), self.limits.retention
        while not await (begun := Log(code, game, self._store, retention)).begin(events(code)):
            code = new_code(SystemRandom())
        self.limits.storage.charge("arrival", address, begun.snapshot.size + _KEY_BYTES)
        metrics.rooms_made.inc()
        log.debug("Room %s was made.", code)
        return code

    async def _hold_current(self, text: str) -> AnyLive:
        live = await self._hold(text)
        try:
            await live.check()
        except BaseException:
            self._let_go_soon(live)
            raise
        return live

    async def _hold(self, text: str) -> AnyLive:
        if not (code := read_code(text)):
            raise NotFound
        if not (live := self._open(code)):
            try:
                first = await self._store.read(code, 0, 1)
            except StoreError as error:
                raise refusal_for(error) from None
            if not first:
                raise NotFound
            game = game_of(first[0].data)
            live = self._rooms[code] = self._open(code) or LiveRoom(code, game, self._services)
        self._holds[live] += 1
        return live

    def _open(self, code: str) -> AnyLive | None:
        live = self._rooms.get(code)
        return None if live is None or live.closed else live

    def _let_go_soon(self, live: AnyLive, visitor: Visitor | None = None) -> None:
        self.clock.call_at(self.clock.now() + LINGER, lambda: self._let_go(live, visitor))

    def _let_go(self, live: AnyLive, visitor: Visitor | None = None) -> None:
        if visitor:
            live.release(visitor)
        if live.writer.timekeeper.running and self._holds[live] == 1:
            # Only a worker that has watched a clock can call time, whoever comes and goes.
            self._let_go_soon(live)
            return
        self._holds[live] -= 1
        if not self._holds[live]:
            del self._holds[live]
            live.close()
            if self._rooms.get(live.code) is live:
                del self._rooms[live.code]

    async def _note_stalls(self) -> NoReturn:
        """It goes by the time of day, as deadlines do, so a machine that slept has stalled too."""
        while True:
            before = time.time()
            await asyncio.sleep(0.1)
            if time.time() > before + STALL or self.stopping.is_set():
                for live in self._rooms.values():
                    live.writer.timekeeper.interrupt()

    async def _audit(self) -> NoReturn:
        while True:
            await asyncio.sleep(AUDIT / 2)
            for live in list(self._rooms.values()):
                if not live.closed and time.monotonic() > live.writer.checked_at + AUDIT / 2:
                    live.writer.check()
                    await asyncio.sleep(0.001)  # Spread out, so that play never queues behind it.
