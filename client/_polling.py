"""The same frames over two POST routes, for a network without WebSockets."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Self

from msgspec import Raw, Struct
from msgspec.structs import replace

from ..core.messages import Hello, Identified, Look
from ..core.refusals import Refusal
from ._errors import Unreachable
from ._http import read_as, refusal_in, request
from ._links import Link
from ._transports import Closed, Outgoing, Transport

_POLL_TIMEOUT = 30
"""Seconds. The server answers a poll within 20."""


class _News(Struct):
    frames: list[Raw]
    cursor: str


class Polling(Transport):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._hello: Hello
        self._frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._cause: BaseException | None = None
        self._has_greeted = False
        self._poller: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._answers = 0
        """How many commands have been answered with a state."""

    @classmethod
    async def open(cls, link: Link) -> Self:
        return cls(link)

    async def send(self, message: Outgoing) -> None:
        if self._cause:
            raise Closed from self._cause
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
        if (frame := await self._frames.get()) is None:
            raise Closed from self._cause
        return frame

    def abort(self) -> None:
        self._lose(Closed())

    async def _poll(self) -> None:
        cursor, path = None, f"api/rooms/{self._link.code}/poll"
        while True:
            answers = self._answers
            asked = {"token": self._hello.token, "cursor": cursor, "looking": self._hello.looking}
            status, reply = await request(self._link, path, asked, timeout=_POLL_TIMEOUT)
            if status != 200:
                error = refusal_in(self._link, path, status, reply)
                if isinstance(error, Refusal) and not self._has_greeted:
                    self._frames.put_nowait(reply)
                raise error
            news = read_as(_News, self._link, reply)
            async with self._one_at_a_time:
                # A command's answer may be newer than this state, so the next poll asks again.
                is_current = answers == self._answers
                for frame in news.frames if is_current else news.frames[:-1]:
                    self._frames.put_nowait(bytes(frame))
                cursor, self._has_greeted = news.cursor if is_current else None, True

    async def _command(self, message: Outgoing) -> None:
        path = f"api/rooms/{self._link.code}/commands"
        order = {"token": self._hello.token, "name": self._hello.name, "command": message}
        async with self._one_at_a_time:
            status, reply = await request(self._link, path, order)
            if status != 200:
                error = refusal_in(self._link, path, status, reply)
                # A refused ping has no id, and would be taken for the answer to a command.
                if isinstance(error, Unreachable) or not isinstance(message, Identified):
                    raise error
            self._answers += status == 200 and isinstance(message, Identified)
            self._frames.put_nowait(reply)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._lose(error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(finish)
        return task

    def _lose(self, cause: BaseException) -> None:
        self._cause = self._cause or cause
        self._frames.put_nowait(None)
        for task in self._tasks:
            task.cancel()
