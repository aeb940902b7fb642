"""What carries frames to a game and back: a WebSocket, or plain HTTP where there can be none.

The first message sent must be a hello. Sending never fails: a lost transport raises in `receive`.
"""

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any, Self

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from ..core.messages import Hello, Identified, Look, Ping
from ..core.refusals import Refusal
from ._http import fetch, read_as
from ._links import Link

Outgoing = Hello | Ping | Look | Identified

_POLL_TIMEOUT = 30
"""Seconds. The server answers a poll within 20."""


class WebSocket:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    @classmethod
    async def open(cls, link: Link) -> Self:
        socket = await connect(
            link.socket,
            compression=None,
            proxy=None if link.nearby else True,
            ping_interval=None,
            close_timeout=1,
        )
        return cls(socket)

    async def send(self, message: Outgoing) -> None:
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(msgspec.json.encode(message), text=True)

    async def receive(self) -> str | bytes:
        return await self._socket.recv()

    def abort(self) -> None:
        self._socket.transport.abort()

    async def close(self) -> None:
        await self._socket.close()


class _Poll(msgspec.Struct):
    frames: list[msgspec.Raw]
    cursor: str


class Polling:
    """The same frames, over two POST routes."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._hello: Hello
        self._frames: asyncio.Queue[bytes | Exception] = asyncio.Queue()
        self._is_lost = False
        self._poller: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._answers = 0
        """How many commands have been answered with a state."""

    async def send(self, message: Outgoing) -> None:
        if self._is_lost:
            return
        if not isinstance(message, (Hello, Look)):
            self._start(self._command(message))
            return
        # Only a poll says who is looking, so a change takes a new one.
        hello = message if isinstance(message, Hello) else self._hello
        self._hello = replace(hello, looking=message.looking)
        if self._poller:
            self._poller.cancel()
        self._poller = self._start(self._poll())

    async def receive(self) -> bytes:
        if isinstance(frame := await self._frames.get(), Exception):
            raise frame
        return frame

    def abort(self, cause: Exception | None = None) -> None:
        self._is_lost = True
        self._frames.put_nowait(cause or ConnectionAbortedError())
        for task in self._tasks:
            task.cancel()

    async def close(self) -> None:
        self.abort()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _poll(self) -> None:
        cursor, path = None, f"api/rooms/{self._link.code}/poll{self._link.query}"
        while True:
            answers = self._answers
            body = {"token": self._hello.token, "cursor": cursor, "looking": self._hello.looking}
            reply = await fetch(self._link, path, body, timeout=_POLL_TIMEOUT)
            poll = read_as(_Poll, self._link, reply)
            async with self._one_at_a_time:
                # A command's answer may be newer than this state, so the next poll asks again.
                is_current = answers == self._answers
                for frame in poll.frames if is_current else poll.frames[:-1]:
                    self._frames.put_nowait(bytes(frame))
                cursor = poll.cursor if is_current else None

    async def _command(self, message: Outgoing) -> None:
        path = f"api/rooms/{self._link.code}/commands{self._link.query}"
        body = {"token": self._hello.token, "name": self._hello.name, "command": message}
        async with self._one_at_a_time:
            try:
                reply = await fetch(self._link, path, body)
                self._answers += isinstance(message, Identified)
            except Refusal as refusal:
                if not isinstance(message, Identified):
                    raise
                reply = msgspec.json.encode({"type": "error", "id": message.id} | vars(refusal))
            self._frames.put_nowait(reply)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and isinstance(error := task.exception(), Exception):
                self.abort(error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(finish)
        return task
