"""uvicorn's HTTP protocol, with the limits that it lacks. docs/settings.md lists them.

It builds on uvicorn's internals, so pyproject.toml holds uvicorn to one minor version.
"""

import asyncio
import contextlib
import sys
from collections import OrderedDict
from typing import Any, ClassVar

import httptools
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)
from websockets import http11

HEAD_BYTES = 32 * 1024
HEAD_SECONDS = 10
READ_SECONDS = 30
PIPELINE = 64
_LINGER_SECONDS = 2

# A handshake is parsed again by websockets, whose own limits would refuse a large cookie.
http11.MAX_LINE_LENGTH = http11.MAX_NUM_HEADERS = HEAD_BYTES


class LimitedProtocol(HttpToolsProtocol):
    most_connections: ClassVar[int] = sys.maxsize
    _idle: ClassVar[OrderedDict["LimitedProtocol", None]] = OrderedDict()
    """This worker's connections that are owed no answer, the longest waiting first."""

    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self._unparsed = 0
        self._discarding_input = False
        self._answering: RequestResponseCycle | None = None
        self._head_timer: asyncio.TimerHandle | None = None
        self._read_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self.most_connections and self._idle:
            # Idle connections must not use up the files that a newcomer needs.
            self._idle.popitem(last=False)[0].transport.abort()
        self._idle[self] = None
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_tracking()
        self._stop_answering()  # uvicorn tells only the last request of a pipeline.

    def data_received(self, data: bytes) -> None:
        if self._discarding_input:
            return
        self._unset_keepalive_if_required()
        if self in self._idle:
            self._expect_head()
        # httptools gathers a header or a trailer of any length before it calls back.
        self._unparsed += len(data)
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            if not self._discarding_input:
                self._refuse(400, "That is not a valid HTTP request.")
        if self._unparsed > HEAD_BYTES and not self._discarding_input:
            self._refuse_head()

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        if len(self.url) + sum(len(name + value) + 4 for name, value in self.headers) > HEAD_BYTES:
            self._refuse_head()
        elif len(self.pipeline) >= PIPELINE:
            # HTTP has a client send again what was left unanswered at a close.
            self._discarding_input, self.cycle.keep_alive = True, False
        if self._discarding_input:
            raise httptools.HttpParserError  # Nothing else stops the parser.
        if not self.parser.should_upgrade() or self._should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
            if self.cycle.response_complete and not self.timeout_keep_alive_task:
                # The answer went before the body had all come, and the connection is now idle.
                self._stop_expecting_head()
                self.timeout_keep_alive_task = self.loop.call_later(
                    self.timeout_keep_alive, self.timeout_keep_alive_handler
                )

    def on_response_complete(self) -> None:
        self._answering = None
        self._idle[self] = None
        self._watch_reading()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_reading()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        self._idle.pop(self, None)
        self._stop_expecting_head()
        self._unset_keepalive_if_required()
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: bytes) -> bytes:
        """Gives what has yet to be parsed."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            plain = [header for header in self.headers if header[0] != b"upgrade"]
            if self._should_upgrade() and not self._answering:
                self._stop_tracking()
                self._unset_keepalive_if_required()
                self.handle_websocket_upgrade()
                del self.parser  # It is a cycle, which would last until a full collection.
            elif len(plain) == len(self.headers):
                self._refuse(400, "This is not a proxy.")
            else:
                # `curl --http2` asks to upgrade, and httptools then skips the request's body.
                method, version = self.parser.get_method(), self.parser.get_http_version().encode()
                lines = [b"%s %s HTTP/%s" % (method, self.url, version), *map(b": ".join, plain)]
                self.parser = httptools.HttpRequestParser(self)
                return b"\r\n".join([*lines, b"", data[upgrade.args[0] :]])
        return b""

    def _refuse_head(self) -> None:
        self._refuse(431, f"A request's address and headers are limited to {HEAD_BYTES >> 10} KiB.")

    def _refuse(self, status: int, words: str) -> None:
        self._discarding_input = True
        if self._answering and not self.cycle.more_body:
            self.cycle.keep_alive = False  # What came before the fault is still answered.
            return
        if self._answering and (self.pipeline or self._answering.response_started):
            self.transport.abort()
            return
        self._stop_answering()
        head = f"content-type: text/plain\r\ncontent-length: {len(words) + 1}\r\nconnection: close"
        self.transport.write(STATUS_LINE[status] + f"{head}\r\n\r\n{words}\n".encode())
        # Closing on unread data would reset the connection, and the client would lose the answer.
        with contextlib.suppress(OSError):
            self.transport.write_eof()
        self._stop_expecting_head()
        self._head_timer = self.loop.call_later(_LINGER_SECONDS, self.transport.abort)

    def _stop_answering(self) -> None:
        if self._answering:
            self._answering.disconnected = True
            self._answering.message_event.set()
        self.pipeline.clear()

    def _expect_head(self) -> None:
        if not self._head_timer:
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _stop_expecting_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None

    def _watch_reading(self) -> None:
        """`transport.close` would wait for ever on a client that doesn't read."""
        if not self._read_timer and (unsent := self.transport.get_write_buffer_size()):
            self._read_timer = self.loop.call_later(READ_SECONDS, self._check_reading, unsent)

    def _check_reading(self, unsent: int) -> None:
        self._read_timer = None
        if self.transport.get_write_buffer_size() == unsent:
            self.transport.abort()
        else:
            self._watch_reading()

    def _stop_tracking(self) -> None:
        self._idle.pop(self, None)
        self._stop_expecting_head()
        if self._read_timer:
            self._read_timer.cancel()
