"""One connection to one primary, that carries everything in order, and reconnects.

Commands and subscriptions share it (RESP3), so a subscription is in force for every command
sent after it, and there is no second link that can fail unnoticed.
"""

import asyncio
import contextlib
import logging
from collections import deque
from functools import partial
from typing import Any, NoReturn, Protocol, cast

import hiredis
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from ...background import Background
from ...throttled_log import ThrottledLog
from ..store import Unavailable
from .address import CONNECT_TIMEOUT, RedisAddress, ask
from .calls import FAILURES, Argument, Call, pack, words_of
from .durability import WAIT_MS, Durability

log = logging.getLogger(__name__)

RETRY_INTERVAL = 0.25
GRACE = 0.5
"""Seconds for which commands wait on a broken link, in case it reconnects at once."""
TICK, SILENT_TICKS = 0.25, 8
"""A Redis that owes a reply and says nothing for this long is frozen. Counting ticks, not
seconds, keeps a stall in this worker from being blamed on Redis."""
EXAMINE_INTERVAL = 120
"""Seconds between checks of a primary's settings. An idle worker asks it nothing else."""

_READ_BYTES = 65536
_LOADS = 3
_NOT_A_PRIMARY = "READONLY", "LOADING", "UNBLOCKED", "ERR WAIT", "CLUSTERDOWN The cluster is down"
_REDIRECTIONS = "MOVED ", "ASK ", "TRYAGAIN ", "CLUSTERDOWN "
_ASKING, _ROLE, _PING = Call(pack(("ASKING",))), Call(pack(("ROLE",))), pack(("PING",))


class Listener(Protocol):
    @property
    def is_idle(self) -> bool:
        """Whether the worker has no room, and so nobody who would notice a failure."""

    def on_resume(self, link: "RedisLink") -> None:
        """Any subscription or message may have been lost before this."""

    def on_failure(self) -> None: ...

    def on_push(self, link: "RedisLink", push: list[Any]) -> None: ...

    def on_redirect(self, link: "RedisLink", call: Call, words: str) -> None: ...


class RedisLink:
    def __init__(self, address: RedisAddress, durability: Durability, listener: Listener) -> None:
        self.address = address
        self.durability = durability
        self.connected = False
        self.has_tried = asyncio.Event()
        """Set once the first try at connecting has ended, either way."""
        self._listener = listener
        self._unsent: list[Call] = []
        self._unanswered: deque[Call] = deque()
        self._unconfirmed: list[tuple[Call, Any]] = []
        """Answered by the primary, and held until its replicas have the writes."""
        self._wait: Call | None = None
        self._waited_for = 0
        self._counted_at = 0.0
        self._has_unsent = asyncio.Event()
        self._grace: asyncio.TimerHandle | None = None
        self._silence = 0
        self._outage = ""
        self._throttled = ThrottledLog()
        self._background = Background()

    @property
    def healthy(self) -> bool:
        return self._background.healthy

    @property
    def available(self) -> bool:
        return self.connected and self.durability.takes_moves

    @property
    def _refuses_moves(self) -> bool:
        return self.connected and not self.durability.takes_moves

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._grace = self.loop.call_later(CONNECT_TIMEOUT, self._give_up)
        self._background.keep_running(self._keep_connected())

    async def close(self) -> list[Call]:
        """Gives the calls that are still owed a reply."""
        await self._background.stop()
        left, self._unsent = self._unsent, []
        self._give_up()
        self.has_tried.set()
        return left

    def submit(self, call: Call) -> None:
        """Send it with the rest of this loop turn's."""
        can_be_sent = self.connected or (self._grace and call.reply)
        if not can_be_sent or (call.needs_replicas and self._refuses_moves):
            call.fail()
        else:
            if not self._unsent:
                self._has_unsent.set()
            if call.is_asked:
                self._unsent.append(_ASKING)
            self._unsent.append(call)

    def call(self, *command: Argument, may_be_refused: bool = False) -> asyncio.Future[Any]:
        """For a command that is about this primary, and not about a key."""
        reply = self.loop.create_future()
        self.submit(Call(pack(command), reply=reply, may_be_refused=may_be_refused))
        return reply

    def change_subscription(self, command: str, channel: str, redirections: int = 0) -> None:
        """It lasts as long as the connection, which ends if it is refused."""
        # It is answered by a push, which Redis can also send unasked. So a PING marks its end.
        packed = pack((command, channel)) + _PING
        self.submit(Call(packed, channel, is_subscription=True, redirections=redirections))

    async def _keep_connected(self) -> NoReturn:
        while True:
            began = self.loop.time()
            try:
                await self._connect_and_use()
            except* Exception as failures:
                if (why := words_of(failures.exceptions[0])) != self._outage:
                    log.warning("Redis at %s is unreachable (%s). Still trying.", self.address, why)
                self._outage = why
            if not self.has_tried.is_set():
                self._give_up()
                self.has_tried.set()
            self._listener.on_failure()
            await asyncio.sleep(max(0, began + RETRY_INTERVAL - self.loop.time()))

    async def _connect_and_use(self) -> None:
        async with contextlib.AsyncExitStack() as stack:
            async with asyncio.timeout(CONNECT_TIMEOUT):
                connection = await self.address.connect()
                stack.push_async_callback(connection.disconnect, nowait=True)
            async with asyncio.timeout(CONNECT_TIMEOUT):
                await self.durability.examine(partial(ask, connection))
            stack.callback(self._suspend)
            self._resume()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection))
                tasks.create_task(self._read(connection))
                tasks.create_task(self._watch_for_silence())
                tasks.create_task(self._watch_for_failover())
                tasks.create_task(self._watch_durability())

    def _resume(self) -> None:
        if self._outage:
            log.info("Redis at %s is reachable.", self.address)
        if self._grace:
            self._grace.cancel()
        self.connected, self._grace, self._silence, self._outage = True, None, 0, ""
        held, self._unsent = [call for call in self._unsent if call is not _ASKING], []
        try:
            self._listener.on_resume(self)
        finally:
            for call in held:
                self.submit(call)
        self._has_unsent.set()
        self.has_tried.set()

    def _suspend(self) -> None:
        calls = [*(call for call, _ in self._unconfirmed), *self._unanswered, *self._unsent]
        self.connected, self._unconfirmed, self._unsent, self._wait = False, [], [], None
        self._unanswered.clear()
        self._grace = self.loop.call_later(GRACE, self._give_up)
        for call in calls:
            if call.is_resent or not call.key:
                call.fail()
            else:
                call.is_resent = True
                self.submit(call)

    def _give_up(self) -> None:
        if self._grace:
            self._grace.cancel()
        calls, self._unsent, self._grace = self._unsent, [], None
        for call in calls:
            call.fail()

    async def _write(self, connection: AbstractConnection) -> None:
        # All of a loop turn's commands go in one write, which more than doubles the throughput.
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            if not connection.is_connected:
                return  # redis-py would connect again, without our subscriptions.
            calls, self._unsent = self._unsent, []
            if self.loop.time() >= self._counted_at + TICK or self.durability.key_to_set:
                calls[:0] = self._checks()
            if self._is_time_to_wait(calls):
                self._waited_for = self.durability.replicas
                calls.append(wait := Call(pack(("WAIT", self._waited_for, WAIT_MS))))
                self._wait = wait
            if calls:
                self._unanswered += calls
                await connection.send_packed_command(b"".join([c.packed for c in calls]), False)

    def _checks(self) -> list[Call]:
        """They go first, so that the replies to the writes meet a fresh count of the replicas."""
        if key := self.durability.key_to_set:
            self.durability.key_to_set = None
            return [Call(pack(("SET", key, 1)), may_be_refused=True)]
        self._counted_at = self.loop.time()
        return [_ROLE if self.durability.can_count else Call(_PING)]

    def _is_time_to_wait(self, calls: list[Call]) -> bool:
        """WAIT blocks the connection and covers all that went before, so one at a time will do."""
        if self._wait or not (self._unconfirmed or self.durability.replicas):
            return False
        return bool(self._unconfirmed) or any(call.needs_replicas for call in calls)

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
                    self._listener.on_push(self, reply)
                elif isinstance(reply, hiredis.ReplyError):
                    self._refused(reply)
                else:
                    self._answered(self._unanswered.popleft(), reply)
            if self._unconfirmed and not self._wait:
                self._has_unsent.set()
        raise ConnectionError("it closed the connection")

    def _answered(self, call: Call, reply: Any) -> None:
        if call.needs_replicas and self.durability.replicas:
            self._unconfirmed.append((call, reply))
        elif call is self._wait:
            self._confirm(reply)
        elif call is _ROLE:
            self.durability.count(reply)
        elif call.reply and not call.reply.done():
            call.reply.set_result(reply)

    def _confirm(self, replicas: int) -> None:
        held, self._unconfirmed, self._wait = self._unconfirmed, [], None
        if replicas < self._waited_for:
            self.durability.note_missing()
        for call, reply in held:
            if replicas < self._waited_for:
                call.fail()
            elif call.reply and not call.reply.done():
                call.reply.set_result(reply)

    def _refused(self, error: Exception) -> None:
        words, call = str(error), self._unanswered[0]
        if words.startswith(_NOT_A_PRIMARY):
            raise ConnectionError(words)
        if not call.is_subscription:
            self._unanswered.popleft()
        if words.startswith("STORED "):
            self._throttled.error(f"Redis refused {words.removeprefix('STORED ')}.")
            self._answered(call, 1)
        elif call.may_be_refused and not words.startswith("BUSY"):
            self._answered(call, None)
        elif self.address.is_cluster and words.startswith(_REDIRECTIONS):
            self._listener.on_redirect(self, call, words)
        elif call.script and words.startswith("NOSCRIPT") and call.loads < _LOADS:
            call.loads += 1
            self.submit(Call(pack(("SCRIPT", "LOAD", call.script.source))))
            self.submit(call)
        else:
            self._throttled.error(f"Redis refused a command: {words_of(error)}.")
            call.fail()
            if call.is_subscription:
                raise ConnectionError("it refused a subscription")
            if call is self._wait:
                self._confirm(0)

    async def _watch_for_silence(self) -> None:
        while self._silence < SILENT_TICKS:
            await asyncio.sleep(TICK)
            self._silence += bool(self._unanswered)
        raise TimeoutError

    async def _watch_for_failover(self) -> None:
        moved = False
        while not moved:
            await asyncio.sleep(TICK)
            with contextlib.suppress(*FAILURES):  # The primary may outlive its Sentinels.
                moved = not self._listener.is_idle and await self.address.has_moved()
        raise ConnectionError("the primary has changed")

    async def _watch_durability(self) -> NoReturn:
        durability, examined_at = self.durability, self.loop.time()
        ask_here = partial(self.call, may_be_refused=True)
        while True:
            await asyncio.sleep(TICK)
            took_moves, now = durability.takes_moves, self.loop.time()
            with contextlib.suppress(Unavailable):
                if now > examined_at + (EXAMINE_INTERVAL if durability.is_safe else 1):
                    examined_at = now
                    await durability.examine(ask_here)
                if durability.lacks_replicas:
                    await durability.recount_replicas(ask_here)
            if not durability.takes_moves:
                self._listener.on_failure()
            elif not took_moves:
                self._listener.on_resume(self)
            if now > self._counted_at + 1 and not self._listener.is_idle:
                self._has_unsent.set()  # A quiet room's primary may have frozen, or been replaced.
