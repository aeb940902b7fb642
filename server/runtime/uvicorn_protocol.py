"""uvicorn's WebSocket protocol, tuned, as the `Transport` of routes/sockets.py.

It builds on uvicorn's internals, so pyproject.toml holds uvicorn to one minor version.
docs/performance.md compares it with the stock protocol.
"""

import asyncio
import logging
import struct
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import OPEN

from ..limits.rates import CLOSE_SECONDS
from ..routes.asgi_transport import Received
from ..routes.sockets import EXTENSION

log = logging.getLogger(__name__)

_READ_AHEAD = 8
_FINAL, _FINAL_TEXT, _MASKED = 0x80, 0x81, 0x80
_HEADER = struct.Struct("!BBH").pack

# The code that follows a system call runs several times slower, since guards against Spectre make
# the processor forget its predictions. So a turn's reads all come first, and its writes last.
_unread: list[tuple["TunedProtocol", bytes]] = []
_unsent: list[tuple[asyncio.Transport, bytes]] = []


def _read_all() -> None:
    reads = _unread[:]
    _unread.clear()
    for socket, data in reads:
        try:
            socket.read(data)
        except Exception:
            log.exception("A frame could not be handled")
            socket.transport.abort()


def _write_all() -> None:
    writes = _unsent[:]
    _unsent.clear()
    for transport, frame in writes:
        if not transport.is_closing():
            transport.write(frame)


class _Inbox:
    """What uvicorn uses of asyncio.Queue, for one reader, at a tenth of its 3 KB."""

    __slots__ = ("_loop", "arrival", "waiting")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.waiting: list[Received] = []
        self._loop = loop
        self.arrival: asyncio.Future[Received] | None = None
        """Set while the reader is waiting, and so has handled every earlier frame."""

    def put_nowait(self, item: Received) -> None:
        arrival, self.arrival = self.arrival, None
        if arrival and not arrival.cancelled():
            arrival.set_result(item)
        else:
            self.waiting.append(item)

    def get(self) -> asyncio.Future[Received]:
        arrival = self._loop.create_future()
        if self.waiting:
            arrival.set_result(self.waiting.pop(0))
        else:
            self.arrival = arrival
        return arrival

    def empty(self) -> bool:
        return not self.waiting


_ALWAYS = asyncio.Event()
_ALWAYS.set()


class TunedProtocol(WebSocketsSansIOProtocol):
    # With more than 30 names in its dictionary, each socket would take a kilobyte more.
    __slots__ = (
        "_headers", "_heard_at", "_inbox", "_is_between_frames", "backed_up", "close_sent",
        "close_timer", "conn", "disconnected", "frames", "loop", "on_drain", "on_frame", "queue",
        "read_paused", "request", "response", "scope", "silence", "transport",
    )  # fmt: skip

    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self.on_drain: Callable[[], None] | None = None
        self.on_frame: Callable[[str | bytes], bool] | None = None
        self.writable = _ALWAYS  # uvicorn sends only the handshake, so it need never wait.
        self.backed_up = False
        self.silence = 0.0
        self._inbox = _Inbox(self.loop)
        self.queue = cast(asyncio.Queue[Any], self._inbox)
        self._is_between_frames = False
        self._heard_at = self.loop.time()

    def next_frame(self) -> asyncio.Future[Received]:
        if self.read_paused and self._inbox.empty():
            self.read_paused = False
            self.transport.resume_reading()
        return self._inbox.get()

    def write(self, text: bytes) -> None:
        """Send a text frame, with no task and no waiting."""
        if self.close_sent:
            return
        if not _unsent:
            self.loop.call_soon(_write_all)
        if 126 <= (size := len(text)) < 65536:
            # Every state is this size, and its header is quicker to write than to ask for.
            _unsent.append((self.transport, _HEADER(_FINAL_TEXT, 126, size) + text))
        else:
            _unsent.append((self.transport, Frame(Opcode.TEXT, text).serialize(mask=False)))

    def hang_up(self, code: int) -> None:
        """Close, even if the client has stopped reading, and end `next_frame`."""
        _write_all()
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
            self._is_between_frames, self._headers = True, self.scope["headers"]

    def data_received(self, data: bytes) -> None:
        if not _unread:
            self.loop.call_soon(_read_all)
        _unread.append((self, data))

    def read(self, data: bytes) -> None:
        """Commands are short whole frames, which are far quicker to unmask than to parse."""
        if self.transport.is_closing():
            return
        self._heard_at = self.loop.time()
        while self._is_between_frames:
            size = len(data)
            end = data[1] - _MASKED + 6 if size > 1 else 0
            if not (6 <= end < 132 and end <= size and data[0] >= _FINAL):
                self._is_between_frames = False  # The library's parser has this socket from now on.
                break
            if data[0] == _FINAL_TEXT:
                self._deliver(apply_mask(data[6:end], data[2:6]), True)
            else:
                super().data_received(data[:end])
            if end == size:
                return
            data = data[end:]
        super().data_received(data)

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and its headers were a fifth of a socket's memory.
        self.request.headers.clear()
        self.response.headers.clear()
        for headers in (self._headers, self.scope["headers"]):  # Starlette makes a copy.
            cast(list[Any], headers).clear()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        self._deliver(data, self.curr_msg_data_type == "text")

    def pause_writing(self) -> None:
        self.backed_up = True

    def resume_writing(self) -> None:
        self.backed_up = False
        if self.on_drain:
            self.on_drain()

    def keepalive_timeout(self) -> None:
        self.silence = self.loop.time() - self._heard_at
        super().keepalive_timeout()
        self._abort_soon()

    def shutdown(self) -> None:
        _write_all()
        if self.conn.state is OPEN or not self.handshake_complete:
            super().shutdown()
        self._abort_soon()

    def eof_received(self) -> None:
        _read_all()  # A client may send its last command and hang up at once.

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
            frame = data.decode() if is_text else data
        except UnicodeDecodeError:
            frame = data
        inbox = self._inbox
        if inbox.arrival and self.on_frame and self.on_frame(frame):
            return
        inbox.put_nowait(frame)
        if len(inbox.waiting) > _READ_AHEAD and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def _abort_soon(self) -> None:
        """`transport.close` waits for ever on a client that doesn't read."""
        if self.close_timer is None and not self.disconnected:
            self.close_timer = self.loop.call_later(CLOSE_SECONDS, self.transport.abort)
