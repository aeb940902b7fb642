"""A WebSocket that can be written to without waiting, and hung up on a client that doesn't read.

ASGI has neither, so `AsgiTransport` builds them on a task. A server that can do better offers its
own transport as a scope extension.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..limits.rates import FRAME_BYTES

EXTENSION = "roshambo.transport"
CLOSE_SECONDS = 1
TOO_BIG = 1009
_BACKLOG = 64
"""Frames that may wait for the server before the client counts as slow."""

Received = str | bytes | Mapping[str, Any]
"""A text frame, a frame that isn't text, or ASGI's event for a socket that has closed."""


class Transport(Protocol):
    on_drain: Callable[[], None] | None
    on_frame: Callable[[str | bytes], bool] | None
    """It may be offered a frame that `next_frame` is waiting for, and says whether it took it."""
    backed_up: bool

    @property
    def silence(self) -> float:
        """Seconds for which the client had said nothing, if that is why it was dropped."""

    def next_frame(self) -> Awaitable[Received]:
        """A frame of more than FRAME_BYTES closes the socket."""

    def write(self, text: bytes) -> None: ...

    def hang_up(self, code: int) -> None:
        """Close after what has been written, and end `next_frame`."""

    async def wait_closed(self) -> None: ...


def transport_of(websocket: WebSocket) -> Transport:
    offered = (websocket.scope.get("extensions") or {}).pop(EXTENSION, None)
    return offered["transport"] if offered else AsgiTransport(websocket)


class AsgiTransport:
    silence = 0.0

    def __init__(self, websocket: WebSocket) -> None:
        self.on_drain: Callable[[], None] | None = None
        self.on_frame: Callable[[str | bytes], bool] | None = None
        self._websocket = websocket
        self._unsent: deque[bytes] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._receiving: asyncio.Timeout | None = None
        self.backed_up = False
        self._close_code: int | None = None

    async def next_frame(self) -> Received:
        if (event := await self._receive())["type"] == "websocket.disconnect":
            return event
        frame: str | bytes = event["bytes"] if event.get("text") is None else event["text"]
        if len(frame.encode() if isinstance(frame, str) else frame) > FRAME_BYTES:
            raise WebSocketDisconnect(TOO_BIG)
        return frame

    def write(self, text: bytes) -> None:
        if self._close_code is None:
            self._unsent.append(text)
            self.backed_up |= len(self._unsent) >= _BACKLOG
            if not self._sending or self._sending.done():
                self._sending = asyncio.create_task(self._send())

    def hang_up(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            if self._receiving:
                self._receiving.reschedule(0)

    async def wait_closed(self) -> None:
        self.on_drain = None
        with contextlib.suppress(TimeoutError, *_CLOSED):
            async with asyncio.timeout(CLOSE_SECONDS):
                if self._sending:
                    await self._sending
                await self._websocket.close(self._close_code or 1000)

    async def _receive(self) -> Mapping[str, Any]:
        if self._close_code is None:
            try:
                async with asyncio.timeout(None) as self._receiving:
                    return await self._websocket.receive()
            except TimeoutError:
                pass
            finally:
                self._receiving = None
        return {"type": "websocket.disconnect"}

    async def _send(self) -> None:
        with contextlib.suppress(*_CLOSED):
            while self._unsent:
                await self._websocket.send_text(self._unsent.popleft().decode())
                if self.backed_up and not self._unsent:
                    self.backed_up = False
                    if self.on_drain:
                        self.on_drain()


_CLOSED = WebSocketDisconnect, RuntimeError
"""What Starlette and ASGI servers raise for a send after either side has closed."""
