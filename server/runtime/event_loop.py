"""uvloop, made to accept connections in batches as asyncio does.

It takes one in each turn of the loop, so a worker with long turns would leave callers waiting.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import uvloop

from ..background import Background
from ..throttled_log import ThrottledLog

_BATCH = 256
_PAUSE = 0.1


class Loop(uvloop.Loop):
    async def create_server(  # type: ignore[override]
        self, factory: Callable[[], asyncio.Protocol], *, sock: socket.socket, **_: Any
    ) -> "_Acceptor":
        """Only as uvicorn calls it: without TLS, for a socket that is listening."""
        return _Acceptor(self, factory, sock)


class _Acceptor:
    def __init__(
        self, loop: Loop, factory: Callable[[], asyncio.Protocol], listener: socket.socket
    ) -> None:
        self._loop: asyncio.AbstractEventLoop = loop
        self._factory = factory
        self._listener = listener
        self._is_closed = False
        self._background = Background()
        self._throttled = ThrottledLog()
        listener.setblocking(False)
        self._listen()

    def close(self) -> None:
        self._is_closed = True
        self._loop.remove_reader(self._listener.fileno())

    async def wait_closed(self) -> None:
        """uvicorn has already waited for the connections."""

    def _listen(self) -> None:
        if not self._is_closed:
            self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(_BATCH):
            try:
                connection, _ = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:
                # Out of files, the listener would stay readable and the loop would spin.
                self._throttled.error(f"A connection could not be accepted ({error.strerror}).")
                self._loop.remove_reader(self._listener.fileno())
                self._loop.call_later(_PAUSE, self._listen)
                return
            self._background.spawn(self._adopt(connection))

    async def _adopt(self, connection: socket.socket) -> None:
        try:
            transport, _ = await self._loop.connect_accepted_socket(self._factory, connection)
        except OSError:
            connection.close()  # The caller has already hung up.
            return
        if self._is_closed and not transport.is_closing():
            # uvicorn tells its connections to stop just once, and this one may have missed it.
            cast(Any, transport.get_protocol()).shutdown()
