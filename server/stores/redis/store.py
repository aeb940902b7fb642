"""The store's contract, in Redis commands."""

import asyncio
import contextlib
from collections.abc import Mapping, Sequence
from typing import NoReturn

from ...background import Background
from ...throttled_log import ThrottledLog
from ..store import ABSENCES, ID_LENGTH, Attendance, Entry, Follower, Map, Store, Unavailable
from .address import RedisAddress
from .keys import Keys
from .link import Argument, RedisLink, Script
from .roster import BEAT_INTERVAL, Roster

_APPEND, _ATTACH, _COUNT, _PUT = map(Script, ("append", "attach", "count", "put"))
_REWRITE = Script("rewrite")
_STORED_WITH_A_REFUSAL = 2
READS_AT_ONCE = 128
"""Redis drops a subscriber whose replies pile up, and every room is read after a reconnection."""
_BYTEWISE = "latin-1"
"""Even a damaged id goes back as it came, or no append could ever match it."""


class RedisStore(Store):
    def __init__(self, url: str, prefix: str) -> None:
        self._link = RedisLink(RedisAddress(url), self._connected, self._heard)
        self._keys = Keys(prefix)
        self._followers: dict[str, Follower] = {}
        self._appending: set[bytes] = set()
        """Redis sends a worker its own entries too, and taking them for news would cost a read."""
        self._roster = Roster(self._link, self._keys, self._followers)
        self._background = Background()
        self._reads = asyncio.Semaphore(READS_AT_ONCE)
        self._throttled = ThrottledLog()

    @property
    def available(self) -> bool:
        return self._link.connected

    @property
    def healthy(self) -> bool:
        return self._background.healthy and self._link.healthy

    async def open(self) -> None:
        await self._link.open()
        with contextlib.suppress(Unavailable):
            await self._roster.beat()
        self._background.keep_running(self._keep_beating())

    async def close(self) -> None:
        await self._background.stop()
        with contextlib.suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self._roster.resign(), 0.5)
        await self._link.close()

    async def append(self, code: str, head: str, entry: Entry, life: float) -> bool:
        stored, following = _stored(entry), int(code in self._followers)
        arguments = (
            head.encode(_BYTEWISE),
            stored,
            int(life * 1000),
            self._keys.news(code),
            following,
            self._keys.attachments(code),
        )
        self._appending.add(stored)
        try:
            outcome = await self._link.run(_APPEND, self._keys.log(code), *arguments)
        finally:
            self._appending.discard(stored)
        if outcome == _STORED_WITH_A_REFUSAL:
            self._throttled.error("Redis refused PEXPIRE, PUBSUB or PUBLISH. Check the user's ACL.")
        return bool(outcome)

    async def read(self, code: str, start: int, count: int) -> list[Entry]:
        async with self._reads:
            stored = await self._link.call("LRANGE", self._keys.log(code), start, start + count - 1)
        return [_entry(each) for each in stored]

    async def count(self, name: str, window: float, amount: int = 1) -> tuple[int, float]:
        key = self._keys.count(name)
        total, left = await self._link.run(_COUNT, key, int(window * 1000), amount)
        return total, left / 1000

    async def put(
        self, map: Map, field: str, value: bytes, life: float | None, replace: bool = True
    ) -> bytes:
        command, expiry = "HSET" if replace else "HSETNX", "" if life is None else int(life * 1000)
        stands: bytes = await self._link.run(
            _PUT, self._keys.map(map), command, field, value, expiry
        )
        return stands

    async def attach(
        self, code: str, field: str, value: bytes, replace: bool = True
    ) -> bytes | None:
        command, log = "HSET" if replace else "HSETNX", self._keys.log(code)
        stands: bytes | None = await self._link.run(
            _ATTACH, self._keys.attachments(code), command, field, value, log
        )
        return stands

    async def get(self, map: Map, field: str) -> bytes | None:
        value: bytes | None = await self._link.call("HGET", self._keys.map(map), field)
        return value

    async def get_all(self, map: Map) -> dict[str, bytes]:
        fields = await self._link.call("HGETALL", self._keys.map(map))
        return {field.decode(_BYTEWISE): value for field, value in fields.items()}

    async def remove(self, map: Map, field: str) -> None:
        await self._link.call("HDEL", self._keys.map(map), field)

    async def codes(self) -> list[str]:
        found: set[str] = set()
        cursor, pattern = b"0", self._keys.log("*")
        while True:
            wanted = "MATCH", pattern, "TYPE", "list", "COUNT", 1000
            cursor, keys = await self._link.call("SCAN", cursor, *wanted)
            found.update(map(self._keys.code_of, keys))
            if cursor == b"0":
                return sorted(found)

    async def life_of(self, code: str) -> float | None:
        left: int = await self._link.call("PTTL", self._keys.log(code))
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
        arguments += keys.news(code), keys.attachments(code)
        for position, entry in changes.items():
            arguments += position, _stored(entry)
        for entry in added:
            arguments += "", _stored(entry)
        return bool(await self._link.run(_REWRITE, keys.log(code), *arguments))

    async def delete(self, code: str) -> bool:
        keys = self._keys
        maps = keys.map(Map(code, ABSENCES)), keys.attachments(code), keys.attendance(code)
        existed = await self._link.call("EXISTS", keys.log(code))
        await self._link.call("DEL", keys.log(code), *maps)
        await self._link.call("PUBLISH", keys.news(code), "changed")
        return bool(existed)

    async def purge(self) -> None:
        """Redis rewrites its files when it or its operator chooses."""

    def follow(self, code: str, follower: Follower) -> None:
        self._followers[code] = follower
        self._link.subscribe(self._keys.news(code))
        self._roster.enter(code)

    def unfollow(self, code: str) -> None:
        self._roster.leave(code)
        self._link.unsubscribe(self._keys.news(code))
        del self._followers[code]

    def announce(self, code: str, attendance: Attendance) -> None:
        self._roster.announce(code, attendance)

    def announce_absences(self, code: str) -> None:
        self._link.send("PUBLISH", self._keys.news(code), b"absences %s" % self._roster.worker)

    def announce_look_away(self, code: str, player: str) -> None:
        news = b"look_away %s %s" % (self._roster.worker, player.encode())
        self._link.send("PUBLISH", self._keys.news(code), news)

    def react(self, code: str, reaction: str) -> None:
        news = b"reaction %s %s" % (self._roster.worker, reaction.encode())
        self._link.send("PUBLISH", self._keys.news(code), news)

    def tell(self, code: str, data: bytes) -> None:
        self._link.send(
            "PUBLISH", self._keys.news(code), b"told %s %s" % (self._roster.worker, data)
        )

    def _heard(self, channel: bytes, news: bytes) -> None:
        code = self._keys.code_of(channel)
        if not (follower := self._followers.get(code)):
            return
        match news.split(b" ", 2):
            case [b"entry", head, stored] if stored not in self._appending:
                follower.heard_entry(head.decode(_BYTEWISE), _entry(stored))
            case [b"changed"]:
                follower.missed_news()
            case [b"attendance", worker, attendance] if worker != self._roster.worker:
                self._roster.heard(code, worker, attendance)
            case [b"absences", worker] if worker != self._roster.worker:
                follower.heard_absences()
            case [b"look_away", worker, player] if worker != self._roster.worker:
                follower.heard_look_away(player.decode(_BYTEWISE))
            case [b"told", worker, data] if worker != self._roster.worker:
                follower.heard_news(data)
            case [b"reaction", worker, reaction] if worker != self._roster.worker:
                follower.heard_reaction(reaction.decode(_BYTEWISE))

    def _connected(self) -> None:
        for code in self._followers:
            self._link.subscribe(self._keys.news(code))
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._roster.renew()
        for follower in self._followers.values():
            follower.missed_news()

    async def _keep_beating(self) -> NoReturn:
        """The beat also shows a frozen Redis to the link, and an emptied one to the rooms."""
        beats = 0
        while True:
            await asyncio.sleep(BEAT_INTERVAL)
            beats += 1
            with contextlib.suppress(Unavailable):
                if not await self._roster.beat():
                    self._start_afresh()
                elif beats % 3600 == 0:
                    self._roster.renew()


def _stored(entry: Entry) -> bytes:
    return entry.id.encode(_BYTEWISE) + entry.data


def _entry(stored: bytes) -> Entry:
    return Entry(stored[:ID_LENGTH].decode(_BYTEWISE), stored[ID_LENGTH:])
