"""Who is in each room on the other workers.

Attendance counts only while its worker is on the roster. So one beat a second keeps all of a
worker's rooms alive, however many they are, and they all expire when it dies.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Mapping
from functools import partial

import msgspec
from msgspec import Struct

from ..store import Attendance, Follower, Unavailable
from .keys import Keys
from .link import RedisLink, Script

BEAT_INTERVAL = 1
WORKER_LIFE = 6
ATTENDANCE_LIFE = 24 * 3600
"""This clears up after a killed worker. A live one renews its attendance each hour."""

_BEAT = Script("beat")
_NOBODY = Attendance()


class _Register(Struct):
    here: Attendance = _NOBODY
    elsewhere: dict[bytes, Attendance] = {}
    heard: dict[bytes, Attendance] = {}
    """News since the hash was asked for, which may be newer than the answer."""


class Roster:
    def __init__(self, link: RedisLink, keys: Keys, followers: Mapping[str, Follower]) -> None:
        self.worker = secrets.token_hex(8).encode()
        self._link = link
        self._keys = keys
        self._followers = followers
        self._alive: set[bytes] = set()
        self._registers: dict[str, _Register] = {}
        self._unwritten: set[str] = set()
        """Rooms whose attendance Redis refused, as it does when it is full."""

    async def beat(self) -> bool:
        """Returns whether Redis still knew this worker."""
        missing, roster = await self._link.run(_BEAT, self._keys.roster(), self.worker, WORKER_LIFE)
        changed, self._alive = self._alive.symmetric_difference(roster), set(roster)
        if changed:
            for code, register in list(self._registers.items()):
                if not changed.isdisjoint(register.elsewhere):
                    self._tell(code)
        for code in self._unwritten & self._registers.keys():
            self._write(code)
        self._unwritten.clear()
        return not missing

    async def resign(self) -> None:
        await self._link.call("ZREM", self._keys.roster(), self.worker)

    def enter(self, code: str) -> None:
        self._registers[code] = _Register()
        self._fetch(code)

    def leave(self, code: str) -> None:
        self.announce(code, _NOBODY)
        del self._registers[code]

    def announce(self, code: str, attendance: Attendance) -> None:
        if attendance != self._registers[code].here:
            self._registers[code].here = attendance
            self._write(code)

    def heard(self, code: str, worker: bytes, attendance: bytes) -> None:
        register = self._registers[code]
        register.elsewhere[worker] = register.heard[worker] = _decode(attendance)
        self._alive.add(worker)
        self._tell(code)

    def renew(self) -> None:
        for code in self._registers:
            self._write(code)
            self._fetch(code)

    def _write(self, code: str) -> None:
        key, here = self._keys.attendance(code), self._registers[code].here
        encoded = msgspec.json.encode(here)
        try_again = partial(self._unwritten.add, code)
        if here == _NOBODY:
            self._link.send("HDEL", key, self.worker, if_refused=try_again)
        else:
            self._link.send("HSET", key, self.worker, encoded, if_refused=try_again)
            self._link.send("EXPIRE", key, ATTENDANCE_LIFE)
        self._link.send(
            "PUBLISH", self._keys.news(code), b"attendance %s %s" % (self.worker, encoded)
        )

    def _fetch(self, code: str) -> None:
        self._registers[code].heard = {}
        with contextlib.suppress(Unavailable):
            # The callback runs before any later reply is acted on, so a first view is complete.
            reply = self._link.call("HGETALL", self._keys.attendance(code))
            reply.add_done_callback(partial(self._fetched, code))

    def _fetched(self, code: str, reply: asyncio.Future[dict[bytes, bytes]]) -> None:
        if not reply.exception() and (register := self._registers.get(code)):
            stored = {worker: _decode(each) for worker, each in reply.result().items()}
            stored.pop(self.worker, None)
            register.elsewhere = stored | register.heard
            self._tell(code)

    def _tell(self, code: str) -> None:
        present = {
            worker: attendance
            for worker, attendance in self._registers[code].elsewhere.items()
            if worker in self._alive and attendance != _NOBODY
        }
        first = all(self.worker < worker for worker in present)
        self._followers[code].heard_attendance(list(present.values()), first)


def _decode(attendance: bytes) -> Attendance:
    try:
        return msgspec.json.decode(attendance, type=Attendance)
    except ValueError:
        return _NOBODY
