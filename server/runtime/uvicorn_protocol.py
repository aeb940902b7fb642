"""uvicorn's WebSocket protocol, tuned, and offered to the application as its transport.

It builds on uvicorn's internals, so pyproject.toml holds uvicorn to one minor version.
docs/performance.md compares it with the stock protocol.
"""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import OPEN

from ..routes.transport import CLOSE_SECONDS, EXTENSION

_READ_AHEAD = 8
_FINAL, _FINAL_TEXT, _MASKED = 0x80, 0x81, 0x80
_TEXT_WITH_16_BIT_LENGTH = b"\x81\x7e"


class _Inbox:
    """What uvicorn uses of asyncio.Queue, for one reader, at a tenth of its 3 KB."""

    __slots__ = ("_arrival", "_events", "_loop")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._events: list[object] = []
        self._arrival: asyncio.Future[None] | None = None

    def put_nowait(self, event: object) -> None:
        self._events.append(event)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> object:
        if not self._events:
            self._arrival = self._loop.create_future()
            await self._arrival
        return self._events.pop(0)

    def qsize(self) -> int:
        return len(self._events)

    def empty(self) -> bool:
        return not self._events


class TunedProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self.on_drain: Callable[[], None] | None = None
        self.queue = cast(asyncio.Queue[Any], _Inbox(self.loop))
        self.silence = 0.0
        self._is_between_frames = False
        self._heard_at = self.loop.time()
        self._unsent: list[bytes] = []

    @property
    def backed_up(self) -> bool:
        return not self.writable.is_set()

    def write(self, text: bytes) -> None:
        """Send a text frame, with no task and no waiting."""
        if not self._unsent:
            # A turn's system calls go together: in among the game's code, they slow it.
            self.loop.call_soon(self._flush)
        if 126 <= len(text) < 2**16:
            # Every state is this size, and its header is quicker to write than to ask for.
            self._unsent += _TEXT_WITH_16_BIT_LENGTH, len(text).to_bytes(2), text
        else:
            self._unsent.append(Frame(Opcode.TEXT, text).serialize(mask=False))

    def hang_up(self, code: int) -> None:
        """Close, even if the client has stopped reading, and end the app's `receive`."""
        self._flush()
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.resume_reading()
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self._abort_soon()

    async def wait_closed(self) -> None:
        """The closing needs no task, so there is nothing to wait for."""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if self.response.status_code == 101:
            cast(dict[str, Any], self.scope)["extensions"][EXTENSION] = {"transport": self}
            self._is_between_frames = True

    def data_received(self, data: bytes) -> None:
        """Commands are short whole frames, which are far quicker to unmask than to parse."""
        self._heard_at = self.loop.time()
        while data and self._is_between_frames:
            size = data[1] - _MASKED if len(data) > 1 else -1
            if not (0 <= size < 126 and size + 6 <= len(data) and data[0] & _FINAL):
                self._is_between_frames = False  # The library's parser has this socket from now on.
                break
            frame, data = data[: size + 6], data[size + 6 :]
            if frame[0] == _FINAL_TEXT:
                self._deliver(apply_mask(frame[6:], frame[2:6]), is_text=True)
            else:
                super().data_received(frame)
        if data:
            super().data_received(data)

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and its headers were a seventh of a socket's memory.
        self.request.headers.clear()
        self.response.headers.clear()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        self._deliver(data, self.curr_msg_data_type == "text")

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_drain:
            self.on_drain()

    def keepalive_timeout(self) -> None:
        self.silence = self.loop.time() - self._heard_at
        super().keepalive_timeout()
        self._abort_soon()

    def shutdown(self) -> None:
        self._flush()
        if self.conn.state is OPEN or not self.handshake_complete:
            super().shutdown()
        self._abort_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # These are cycles. Without them a socket is freed at once, with no full collection.
        self.on_drain = None
        self.conn.parser.close()

    def _deliver(self, data: bytes, is_text: bool) -> None:
        # Unlike uvicorn's: broken UTF-8 logs no traceback, and reading isn't paused (two system
        # calls) for each frame.
        if self.close_sent or self.transport.is_closing():
            return
        try:
            content = {"text": data.decode()} if is_text else {"bytes": data}
        except UnicodeDecodeError:
            content = {"bytes": data}
        self.queue.put_nowait(cast(Any, {"type": "websocket.receive", **content}))
        if not self.read_paused and self.queue.qsize() > _READ_AHEAD:
            self.read_paused = True
            self.transport.pause_reading()

    def _flush(self) -> None:
        frames, self._unsent = b"".join(self._unsent), []
        if frames and self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(frames)

    def _abort_soon(self) -> None:
        """`transport.close` waits for ever on a client that doesn't read."""
        if self.close_timer is None and not self.disconnected:
            self.close_timer = self.loop.call_later(CLOSE_SECONDS, self.transport.abort)
