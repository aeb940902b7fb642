"""The store's contract, in Redis commands."""

import asyncio
import contextlib
from collections.abc import Mapping, Sequence
from typing import NoReturn

from msgspec import Struct

from ...settings import Settings
from ..store import (
    ABSENCES,
    CALLER_LIFE,
    ID_LENGTH,
    Attendance,
    Entry,
    Follower,
    Map,
    Store,
    Unavailable,
)
from .calls import Argument, Call, Script, pack
from .keys import Keys
from .primaries import CHANGED, Primaries
from .roster import BEAT_INTERVAL, Roster

_COUNT, _PUT, _PAIR, _OFFER = Script("count"), Script("put"), Script("pair"), Script("offer")
_APPEND, _CONFIRM, _REWRITE = Script("append"), Script("confirm"), Script("rewrite")
READS_AT_ONCE = 128
"""Redis drops a subscriber whose replies pile up, and every room is read after a reconnection."""
_BYTEWISE = "latin-1"
"""Even a damaged id goes back as it came, or no append could ever match it."""
_BLANKS = (b"",) * 5
_BLANK_BYTES = len(pack(_BLANKS)) - len(b"*5\r\n")
_REST = b"$%d\r\n%s\r\n" * 3 + b"$1\r\n%d\r\n" * 2
"""For the head, the entry and the life, each after its length, and then two flags."""


class _Appender(Struct, gc=False):
    """The command that every move makes. Most of it is the same each time, and is packed once."""

    log: str
    channel: str
    start: bytes
    latest: bytes = b""
    """The id of this worker's last entry. Redis sends a worker its own entries too, and taking
    them for another's would cost a read."""
    renew_at: float = 0
    """When its attachments are next to be given the log's life."""

    @classmethod
    def of(cls, keys: Keys, code: str) -> "_Appender":
        log, channel = keys.log(code), keys.channel(code)
        whole = pack(("EVALSHA", _APPEND.sha, 1, log, channel, *_BLANKS))
        return cls(log, channel, whole[:-_BLANK_BYTES])

    def pack(self, head: bytes, entry: bytes, life: float, *flags: bool) -> bytes:
        """The flags are append.lua's last two arguments."""
        ms = b"%d" % (life * 1000)
        return self.start + _REST % (len(head), head, len(entry), entry, len(ms), ms, *flags)


class RedisStore(Store):
    def __init__(self, settings: Settings, is_server: bool = True) -> None:
        super().__init__()
        self._redis = Primaries(settings, is_server, self._heard, self._missed)
        self._keys = Keys(settings.redis_prefix)
        self._appenders: dict[str, _Appender] = {}
        self._roster = Roster(self._redis, self._keys, self._followers)
        self._reads = asyncio.Semaphore(READS_AT_ONCE)

    def is_available(self, code: str) -> bool:
        return self._redis.link_for(self._keys.log(code)).available

    @property
    def healthy(self) -> bool:
        return super().healthy and self._redis.healthy

    async def open(self) -> None:
        await self._redis.open()
        self._background.keep_running(self._keep_beating())

    async def close(self) -> None:
        await self._background.stop()
        with contextlib.suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self._roster.sign_off(), 0.5)
        await self._redis.close()

    async def ping(self) -> None:
        if not all(link.available for link in self._redis.links):
            raise Unavailable
        await super().ping()

    def append(self, code: str, head: str, entry: Entry, life: float) -> asyncio.Future[bool]:
        to = self._appenders.get(code) or _Appender.of(self._keys, code)
        link = self._redis.link_for(to.log)
        to.latest = entry.id.encode(_BYTEWISE)
        is_listening = self._redis.subscribed_on.get(to.channel) is link
        after, stored = head.encode(_BYTEWISE), to.latest + entry.data
        packed = to.pack(after, stored, life, is_listening, link.address.is_cluster)
        reply = link.loop.create_future()
        link.submit(Call(packed, to.log, reply, _APPEND, needs_replicas=True, channel=to.channel))
        # append.lua can't declare this key, or a room without it would be refused while its slot
        # moves. So it is renewed from here, often enough to last nearly as long as the log.
        if (now := link.loop.time()) >= to.renew_at:
            to.renew_at = now + life / 10_000
            self._renew_attachments(code, life)
        return reply

    async def confirm(self, code: str, position: int, id: str) -> bool:
        if not self._waits_for_replicas(code):
            return True
        keys = [self._keys.log(code)]
        return bool(await self._redis.run(_CONFIRM, keys, position, id.encode(_BYTEWISE)))

    async def read(self, code: str, start: int, count: int) -> list[Entry]:
        async with self._reads:
            stored = await self._redis.call(
                "LRANGE", self._keys.log(code), start, start + count - 1
            )
        return [_entry(each) for each in stored]

    async def count(self, name: str, window: float, amount: int = 1) -> tuple[int, float]:
        total, left = await self._redis.run(
            _COUNT, [self._keys.count(name)], int(window * 1000), amount, needs_replicas=False
        )
        return total, left / 1000

    async def put(
        self, map: Map, field: str, value: bytes, life: float | None, replace: bool = True
    ) -> bytes:
        command, expiry = "HSET" if replace else "HSETNX", "" if life is None else int(life * 1000)
        stands: bytes = await self._redis.run(
            _PUT, [self._keys.map(map)], command, field, value, expiry
        )
        return stands

    async def attach(
        self, code: str, field: str, value: bytes, replace: bool = True
    ) -> bytes | None:
        keys = [self._keys.attachments(code), self._keys.log(code)]
        command = "HSET" if replace else "HSETNX"
        stands: bytes | None = await self._redis.run(_PUT, keys, command, field, value)
        return stands

    async def get(self, map: Map, field: str) -> bytes | None:
        value: bytes | None = await self._redis.call("HGET", self._keys.map(map), field)
        return value

    async def get_all(self, map: Map) -> dict[str, bytes]:
        fields = await self._redis.call("HGETALL", self._keys.map(map))
        return {field.decode(_BYTEWISE): value for field, value in fields.items()}

    async def remove(self, map: Map, field: str) -> None:
        await self._redis.call("HDEL", self._keys.map(map), field)

    async def pair(self, caller: str, known: str, own: str, life: float) -> str:
        keys = [self._keys.waiting(), self._keys.paired(), self._keys.caller(caller)]
        lives = int(life * 1000), CALLER_LIFE * 1000
        code: bytes | None = await self._redis.run(_PAIR, keys, known, own, *lives)
        return code.decode(_BYTEWISE) if code else ""

    async def offer(self, waiting: Sequence[str], paired: Sequence[str], life: float) -> None:
        keys = [self._keys.waiting(), self._keys.paired()]
        await self._redis.run(_OFFER, keys, int(life * 1000), len(waiting), *waiting, *paired)

    async def paired(self, count: int) -> list[str]:
        codes = await self._redis.call("ZREVRANGE", self._keys.paired(), 0, count - 1)
        return [code.decode(_BYTEWISE) for code in codes]

    async def codes(self) -> list[str]:
        found: set[str] = set()
        wanted = "MATCH", self._keys.log("*"), "TYPE", "list", "COUNT", 1000
        if not self._redis.knows_every_primary:
            raise Unavailable
        for link in self._redis.links:
            cursor = None
            while cursor != b"0":
                cursor, keys = await link.call("SCAN", cursor or 0, *wanted)
                found.update(map(self._keys.code_of, keys))
        return sorted(found)

    async def life_of(self, code: str) -> float | None:
        left: int = await self._redis.call("PTTL", self._keys.log(code))
        return left / 1000 if left >= 0 else None

    async def rewrite(
        self,
        code: str,
        head: str,
        changes: Mapping[int, Entry],
        added: Sequence[Entry],
        life: float | None = None,
    ) -> bool:
        keys, expiry = self._keys, "" if life is None else int(life * 1000)
        arguments: list[Argument] = [head.encode(_BYTEWISE), expiry]
        for position, entry in changes.items():
            arguments += position, _stored(entry)
        for entry in added:
            arguments += "", _stored(entry)
        if is_done := bool(await self._redis.run(_REWRITE, [keys.log(code)], *arguments)):
            if life is not None:
                self._renew_attachments(code, life)
            await self._say_changed(code)
        return is_done

    async def delete(self, code: str) -> bool:
        keys = self._keys
        maps = keys.map(Map(code, ABSENCES)), keys.attachments(code), keys.attendance(code)
        existed = await self._redis.call("EXISTS", keys.log(code))
        await self._redis.call("DEL", keys.log(code), *maps)
        await self._say_changed(code)
        return bool(existed)

    async def purge(self) -> None:
        """Redis rewrites its files when it or its operator chooses."""

    def follow(self, code: str, follower: Follower) -> None:
        self._followers[code], self._appenders[code] = follower, _Appender.of(self._keys, code)
        self._redis.subscribe(self._appenders[code].channel)
        self._roster.enter(code)

    def unfollow(self, code: str) -> None:
        self._roster.leave(code)
        self._redis.unsubscribe(self._keys.channel(code))
        del self._followers[code], self._appenders[code]

    def announce(self, code: str, attendance: Attendance) -> None:
        self._roster.announce(code, attendance)

    def publish(self, code: str, data: bytes) -> None:
        self._redis.publish(self._keys.channel(code), b"signal %s %s" % (self._roster.worker, data))

    def _renew_attachments(self, code: str, life: float) -> None:
        self._redis.send("PEXPIRE", self._keys.attachments(code), int(life * 1000))

    async def _say_changed(self, code: str) -> None:
        with contextlib.suppress(Unavailable):  # A worker that isn't told finds out when it reads.
            await self._redis.call(
                f"{self._redis.sharded}PUBLISH", self._keys.channel(code), CHANGED
            )

    def _waits_for_replicas(self, code: str) -> bool:
        return self._redis.link_for(self._keys.log(code)).durability.replicas > 0

    def _heard(self, channel: bytes, message: bytes) -> None:
        code = self._keys.code_of(channel)
        if not (follower := self._followers.get(code)):
            return
        match message.split(b" ", 2):
            case [b"entry", head, stored] if stored[:ID_LENGTH] != self._appenders[code].latest:
                if self._waits_for_replicas(code):
                    self._background.spawn(self._pass_on(code, head, stored))
                else:
                    follower.heard_entry(head.decode(_BYTEWISE), _entry(stored))
            case [b"changed"]:
                follower.missed_updates()
            case [b"attendance", worker, attendance] if worker != self._roster.worker:
                self._roster.heard(code, worker, attendance)
            case [b"signal", worker, data] if worker != self._roster.worker:
                follower.heard_signal(worker, data)

    async def _pass_on(self, code: str, head: bytes, stored: bytes) -> None:
        """An entry is published as it is written, which is before any replica has it."""
        entry, is_confirmed = _entry(stored), False
        with contextlib.suppress(Unavailable):
            is_confirmed = await self.confirm(code, -1, entry.id)
        if follower := self._followers.get(code):
            if is_confirmed:
                follower.heard_entry(head.decode(_BYTEWISE), entry)
            else:
                follower.missed_updates()

    def _missed(self, channel: str) -> None:
        self._start_afresh(self._keys.code_of(channel.encode()))

    def _start_afresh(self, code: str) -> None:
        self._roster.renew(code)
        self._followers[code].missed_updates()

    async def _keep_beating(self) -> NoReturn:
        """The beat also shows an emptied Redis to the rooms."""
        beats = 0
        while True:
            await asyncio.sleep(BEAT_INTERVAL)
            if self._roster.rest():
                continue
            beats += 1
            with contextlib.suppress(Unavailable):
                if not await self._roster.beat():
                    for code in list(self._followers):
                        self._start_afresh(code)
                elif beats % 3600 == 0:
                    for code in self._followers:
                        self._roster.renew(code)


def _stored(entry: Entry) -> bytes:
    return entry.id.encode(_BYTEWISE) + entry.data


def _entry(stored: bytes) -> Entry:
    return Entry(stored[:ID_LENGTH].decode(_BYTEWISE), stored[ID_LENGTH:])
