"""What sockets.py needs of a socket, built on a task, for ASGI servers other than our own."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..limits.rates import CLOSE_SECONDS, FRAME_BYTES

TOO_BIG = 1009
_BACKLOG = 64
"""Frames that may wait for the server before the client counts as slow."""

Received = str | bytes | Mapping[str, Any]
"""A text frame, a frame that isn't text, or ASGI's event for a socket that has closed."""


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
