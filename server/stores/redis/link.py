"""One connection to Redis that carries everything, in order, and mends itself.

Commands and subscriptions share it (RESP3), so a subscription is in force for every command
sent after it, and there is no second link that can fail unnoticed.
"""

import asyncio
import contextlib
import logging
import re
import traceback
from collections import deque
from collections.abc import Callable
from hashlib import sha1
from importlib.resources import files
from typing import Any, NoReturn, cast

import hiredis
from msgspec import Struct
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from ...background import Background
from ...throttled_log import ThrottledLog
from ..store import Unavailable
from .address import RedisAddress

log = logging.getLogger(__name__)

CONNECT_TIMEOUT = 2.0
RETRY_INTERVAL = 0.25
GRACE = 0.5
"""Seconds for which commands wait on a broken link, in case it mends at once."""
TICK, SILENT_TICKS = 0.25, 8
"""A Redis that owes a reply and says nothing for this long is frozen. Counting ticks, not
seconds, keeps a stall in this worker from being blamed on Redis."""

_FAILURES = (exceptions.RedisError, hiredis.ReplyError, OSError)
_READ_BYTES = 65536

Argument = bytes | str | int

_pack = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


class _Call(Struct):
    packed: bytes
    reply: asyncio.Future[Any] | None
    resent: bool = False
    if_refused: Callable[[], None] | None = None
    push: list[bytes] | None = None
    """How the reply begins, if it comes as a push."""


class RedisLink:
    """A command whose reply is lost is sent once more, so each must be safe to repeat."""

    def __init__(
        self,
        address: RedisAddress,
        on_connect: Callable[[], None],
        on_message: Callable[[bytes, bytes], None],
    ) -> None:
        self.connected = False
        self._address = address
        self._on_connect = on_connect
        self._on_message = on_message
        self._unsent: list[_Call] = []
        self._unanswered: deque[_Call] = deque()
        self._has_unsent = asyncio.Event()
        self._settled = asyncio.Event()
        self._grace: asyncio.TimerHandle | None = None
        self._silence = 0
        self._outage = ""
        self._throttled = ThrottledLog()
        self._background = Background()

    @property
    def healthy(self) -> bool:
        return self._background.healthy

    async def open(self) -> None:
        """Try once, and keep trying in the background."""
        self._loop = asyncio.get_running_loop()
        self._background.keep_running(self._keep_connected())
        await self._settled.wait()

    async def close(self) -> None:
        await self._background.stop()
        self._give_up()
        await self._address.close()

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        """Send a command with the rest of this loop turn's, and give its reply."""
        if not (self.connected or self._grace):
            raise Unavailable
        reply = self._loop.create_future()
        self._unsent.append(_Call(_pack(command), reply))
        self._has_unsent.set()
        return reply

    async def run(self, script: Script, key: str, *arguments: Argument) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, 1, key, *arguments)
        except exceptions.NoScriptError:
            return await self.call("EVAL", script.source, 1, key, *arguments)

    def send(self, *command: Argument, if_refused: Callable[[], None] | None = None) -> None:
        """For what `on_connect` will do again, if this is lost."""
        if self.connected:
            self._unsent.append(_Call(_pack(command), None, if_refused=if_refused))
            self._has_unsent.set()

    def subscribe(self, channel: str) -> None:
        """It lasts as long as the connection, which ends if it is refused."""
        self._change_subscription(b"subscribe", channel.encode())

    def unsubscribe(self, channel: str) -> None:
        self._change_subscription(b"unsubscribe", channel.encode())

    def _change_subscription(self, *command: bytes) -> None:
        if self.connected:
            self._unsent.append(_Call(_pack(command), None, if_refused=_hang_up, push=[*command]))
            self._has_unsent.set()

    async def _keep_connected(self) -> NoReturn:
        while True:
            began = self._loop.time()
            try:
                async with asyncio.timeout(CONNECT_TIMEOUT):
                    connection = await self._address.connect()
                await self._use(connection)
            except* Exception as failures:
                if (why := words_of(failures.exceptions[0])) != self._outage:
                    log.warning(
                        "Redis at %s is unreachable (%s). Still trying.", self._address, why
                    )
                self._outage = why
            self._settled.set()
            await asyncio.sleep(max(0, began + RETRY_INTERVAL - self._loop.time()))

    async def _use(self, connection: AbstractConnection) -> None:
        try:
            self._resume()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection))
                tasks.create_task(self._read(connection))
                tasks.create_task(self._watch_for_silence())
                tasks.create_task(self._watch_for_failover())
        finally:
            self._suspend()
            await connection.disconnect(nowait=True)

    def _resume(self) -> None:
        if self._outage:
            log.info("Redis at %s is reachable.", self._address)
        if self._grace:
            self._grace.cancel()
        self.connected, self._grace, self._silence, self._outage = True, None, 0, ""
        held, self._unsent = self._unsent, []
        try:
            self._on_connect()
        finally:
            self._unsent += held
        self._has_unsent.set()
        self._settled.set()

    def _suspend(self) -> None:
        self.connected = False
        calls, self._unsent = [*self._unanswered, *self._unsent], []
        self._unanswered.clear()
        for call in calls:
            if call.reply and not call.resent:
                self._unsent.append(_Call(call.packed, call.reply, resent=True))
            else:
                _fail(call, Unavailable())
        self._grace = self._loop.call_later(GRACE, self._give_up)

    def _give_up(self) -> None:
        if self._grace:
            self._grace.cancel()
        calls, self._unsent, self._grace = self._unsent, [], None
        for call in calls:
            _fail(call, Unavailable())

    async def _write(self, connection: AbstractConnection) -> None:
        # All of a loop turn's commands go in one write, which more than doubles the throughput.
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            if not connection.is_connected:
                return  # redis-py would connect again, without our subscriptions.
            calls, self._unsent = self._unsent, []
            self._unanswered += calls
            await connection.send_packed_command(b"".join([call.packed for call in calls]), False)

    async def _read(self, connection: AbstractConnection) -> None:
        # This is the one private name of redis-py's that we use. Its `read_response` gives None for
        # some pushes, as it does for an empty reply, and logs the rest, sealed picks and all.
        stream = cast(asyncio.StreamReader, connection._reader)
        replies = hiredis.Reader(protocolError=exceptions.InvalidResponse, notEnoughData=...)
        while data := await stream.read(_READ_BYTES):
            self._silence = 0
            replies.feed(data)
            while (reply := replies.gets()) is not ...:
                if isinstance(reply, hiredis.PushNotification):
                    self._pushed(reply)
                elif isinstance(reply, hiredis.ReplyError):
                    self._refused(reply)
                elif (waiting := self._unanswered.popleft().reply) and not waiting.done():
                    waiting.set_result(reply)
        raise ConnectionError("it closed the connection")

    def _pushed(self, push: list[Any]) -> None:
        if push[0] == b"message":
            self._on_message(push[1], push[2])
        elif self._unanswered and self._unanswered[0].push == push[:2]:
            self._unanswered.popleft()
        else:
            # It may have ended a subscription, and taking it for a reply would shift all the rest.
            raise ConnectionError(f"it pushed {push[0]!r:.40} unasked")

    def _refused(self, error: Exception) -> None:
        kind = str(error).partition(" ")[0]
        if kind in ("READONLY", "LOADING"):
            # It is no longer a primary that is ready, so look for one again.
            raise ConnectionError(str(error))
        call = self._unanswered.popleft()
        if kind == "NOSCRIPT":
            _fail(call, exceptions.NoScriptError())
            return
        self._throttled.error(f"Redis refused a command: {words_of(error)}.")
        _fail(call, Unavailable())
        if call.if_refused:
            call.if_refused()

    async def _watch_for_silence(self) -> None:
        while self._silence < SILENT_TICKS:
            await asyncio.sleep(TICK)
            self._silence += bool(self._unanswered)
        raise TimeoutError

    async def _watch_for_failover(self) -> None:
        moved = False
        while not moved:
            await asyncio.sleep(TICK)
            with contextlib.suppress(*_FAILURES):  # The primary may outlive its Sentinels.
                moved = await self._address.has_moved()
        raise ConnectionError("the primary has changed")


def _hang_up() -> None:
    raise ConnectionError("it refused a subscription")


def words_of(error: BaseException) -> str:
    if not isinstance(error, _FAILURES):
        # A fault of our own. Its message could quote anything, so only its place is given.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {place.filename}, line {place.lineno}"
    # Redis can go on to quote a command's arguments, which hold passwords and sealed picks.
    words = re.split(r", with args| script: ", str(error))[0].rstrip(".")
    if re.match(r"unknown command .HELLO", words):
        return "Redis 6 or later is needed"
    return words or "no answer"


def _fail(call: _Call, error: Exception) -> None:
    if call.reply and not call.reply.done():
        call.reply.set_exception(error)
