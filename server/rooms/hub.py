"""Finds a room by its code, and keeps it live while anyone is in it."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from random import SystemRandom
from typing import NoReturn

from ...core.codes import new_code, read_code
from ...core.decide import create
from ...core.refusals import Refusal
from ...core.rules import Rules
from .. import metrics
from ..background import Background
from ..settings import Settings
from ..stores.store import Store
from .computers import Computers
from .errors import NotFound
from .limits import ROOM_SOCKETS, Limits
from .live_room import ROOM, LiveRoom
from .log import Log
from .push.sender import PushSender
from .visitor import Visitor

log = logging.getLogger(__name__)

LINGER = 3.0
"""Seconds that a room stays live, and a poller online, so that the next request finds them."""
AUDIT = 30.0
"""A quiet room is checked this often: nothing is published when it expires."""


class Hub:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.limits = Limits(settings, store)
        self.background = Background()
        self.push = PushSender(settings.push_origins, store)
        self.stopping = asyncio.Event()
        """Whatever runs the process can set this, to end long polls at once."""
        self._store = store
        self._rooms: dict[str, LiveRoom] = {}
        self._holds: Counter[LiveRoom] = Counter()
        self._computers = Computers()

    async def __aenter__(self) -> "Hub":
        await self._store.open()
        self.background.keep_running(self._audit())
        return self

    async def __aexit__(self, *_: object) -> None:
        for live in self._rooms.values():
            live.close()
        await self.background.stop()
        await self.push.close()
        await self._store.close()
        self._computers.close()

    async def check_ready(self) -> None:
        if not (self.background.healthy and self._store.healthy):
            message = "One of this worker's tasks has died. Restart it."
            raise Refusal("unavailable", message, "task_died")
        await self._store.ping()

    async def create(self, rules: Rules, address: str) -> str:
        await self.limits.count("new rooms", address)
        code = new_code(SystemRandom())
        while not await Log(code, ROOM, self._store).begin(create(rules)):
            code = new_code(SystemRandom())
        metrics.rooms_made.inc()
        log.debug("Room %s was made (%s).", code, rules.mode)
        return code

    @contextlib.asynccontextmanager
    async def visit(
        self, text: str, address: str, player: str | None = None
    ) -> AsyncIterator[LiveRoom]:
        """`room`, for a caller who may be guessing codes.

        An address that is guessing is refused for real rooms too, or the refusals would tell it
        which are real. A seated player is not guessing, and may share the address with one.
        """
        if player is None:
            self.limits.check("unknown codes", address)
        async with contextlib.AsyncExitStack() as stack:
            try:
                live = await stack.enter_async_context(self.room(text))
            except Refusal as refusal:
                if refusal.code == "not_found":
                    await self.limits.count("unknown codes", address)
                raise
            if player is not None and live.room.seat_of(player) is None:
                self.limits.check("unknown codes", address)
            yield live

    @contextlib.asynccontextmanager
    async def room(self, text: str) -> AsyncIterator[LiveRoom]:
        """The room with this code, current as of the call."""
        live = self._hold(text)
        try:
            await live.check()
            yield live
        finally:
            asyncio.get_running_loop().call_later(LINGER, self._let_go, live)

    @contextlib.contextmanager
    def admit(self, live: LiveRoom, visitor: Visitor, linger: bool = False) -> Iterator[None]:
        """Have the visitor in the room, and show it the state."""
        if live.closed:
            raise NotFound
        # A crowd must not keep a player out, but a player can't be a crowd either.
        spare = 0 if live.room.seat_of(visitor.sender.player) is None else 64
        if live.visitors.count >= ROOM_SOCKETS + spare:
            message = f"A room is limited to {ROOM_SOCKETS:,} sockets a worker."
            raise Refusal("unavailable", message, "room_crowded")
        live.admit(visitor)
        try:
            yield
        finally:
            if linger:
                # The room is held too, or it could close first and never note the absence.
                self._holds[live] += 1
                asyncio.get_running_loop().call_later(LINGER, self._let_go, live, visitor)
            else:
                live.release(visitor)

    def _hold(self, text: str) -> LiveRoom:
        if not (code := read_code(text)):
            raise NotFound
        live = self._rooms.get(code)
        if live is None or live.closed:
            live = LiveRoom(
                code, self._store, self._computers, self.push, self.limits, self.background
            )
            self._rooms[code] = live
        self._holds[live] += 1
        return live

    def _let_go(self, live: LiveRoom, visitor: Visitor | None = None) -> None:
        if visitor:
            live.release(visitor)
        self._holds[live] -= 1
        if not self._holds[live]:
            del self._holds[live]
            live.close()
            if self._rooms.get(live.code) is live:
                del self._rooms[live.code]

    async def _audit(self) -> NoReturn:
        while True:
            await asyncio.sleep(AUDIT / 2)
            for live in list(self._rooms.values()):
                if not live.closed and time.monotonic() > live.checked_at + AUDIT / 2:
                    live.check_soon()
                    await asyncio.sleep(0.001)  # Spread out, so that play never queues behind it.
