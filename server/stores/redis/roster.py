"""Who is in each room on the other workers.

Attendance counts only while its worker is on the roster. So one beat a second keeps all of a
worker's rooms alive, however many they are, and they all expire when it dies. A worker with no room
doesn't beat, since some hosts charge for each command.
"""

import asyncio
import secrets
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from ..store import Attendance, Follower
from .calls import Script
from .keys import Keys
from .primaries import Primaries

BEAT_INTERVAL = 1
WORKER_LIFE = 6
ATTENDANCE_LIFE = 24 * 3600
"""This clears up after a killed worker. A live one renews its attendance each hour."""

_BEAT = Script("beat")
_NOBODY = Attendance()


class _Room(Struct):
    here: Attendance = _NOBODY
    elsewhere: dict[bytes, Attendance] = {}
    heard: dict[bytes, Attendance] = {}
    """Messages since the hash was asked for, which may be newer than the answer."""


class Roster:
    def __init__(self, redis: Primaries, keys: Keys, followers: Mapping[str, Follower]) -> None:
        self.worker = secrets.token_hex(8).encode()
        self._redis = redis
        self._keys = keys
        self._followers = followers
        self._is_resting = True
        self._alive: set[bytes] = set()
        self._rooms: dict[str, _Room] = {}
        self._unwritten: set[str] = set()
        """Rooms whose attendance did not reach Redis, or was refused because it is full."""

    async def beat(self) -> bool:
        """Returns whether Redis still knew this worker."""
        missing, roster = await self._send_beat()
        self._take_roster(missing, roster)
        return not missing

    def rest(self) -> bool:
        """Stop beating if there is nothing to keep alive, and say whether that is so."""
        if not (self._rooms or self._unwritten):
            self._is_resting, self._alive = True, set()
        return self._is_resting and not self._unwritten

    async def sign_off(self) -> None:
        if self._alive:
            await self._redis.call("ZREM", self._keys.roster(), self.worker)

    def enter(self, code: str) -> None:
        if self._is_resting:
            self._send_beat().add_done_callback(self._take_first_beat)
        self._rooms[code] = _Room()
        self._fetch(code)

    def leave(self, code: str) -> None:
        self.announce(code, _NOBODY)
        del self._rooms[code]

    def announce(self, code: str, attendance: Attendance) -> None:
        if attendance != self._rooms[code].here:
            self._rooms[code].here = attendance
            self._write(code)

    def heard(self, code: str, worker: bytes, attendance: bytes) -> None:
        room = self._rooms[code]
        room.elsewhere[worker] = room.heard[worker] = _decode(attendance)
        self._alive.add(worker)
        self._tell(code)

    def renew(self, code: str) -> None:
        self._write(code)
        self._fetch(code)

    def _send_beat(self) -> asyncio.Future[Any]:
        self._is_resting = False
        keys = [self._keys.roster()]
        return self._redis.run(_BEAT, keys, self.worker, WORKER_LIFE, needs_replicas=False)

    def _take_first_beat(self, beat: asyncio.Future[Any]) -> None:
        if not beat.exception():
            self._take_roster(*beat.result())

    def _take_roster(self, missing: bool, roster: list[bytes]) -> None:
        # After an outage the others are missing too, until their next beat.
        alive = self._alive.union(roster) if missing else set(roster)
        changed, self._alive = self._alive ^ alive, alive
        if changed:
            for code, room in list(self._rooms.items()):
                if not changed.isdisjoint(room.elsewhere):
                    self._tell(code)
        unwritten, self._unwritten = self._unwritten, set()
        for code in unwritten:
            self._write(code)

    def _write(self, code: str) -> None:
        key = self._keys.attendance(code)
        here = self._rooms[code].here if code in self._rooms else _NOBODY
        encoded = msgspec.json.encode(here)
        try_again = partial(self._write_later, code)
        if here == _NOBODY:
            self._redis.send("HDEL", key, self.worker, if_lost=try_again)
        else:
            self._redis.send("HSET", key, self.worker, encoded, if_lost=try_again)
            self._redis.send("EXPIRE", key, ATTENDANCE_LIFE)
        message = b"attendance %s %s" % (self.worker, encoded)
        self._redis.publish(self._keys.channel(code), message, if_lost=try_again)

    def _write_later(self, code: str) -> None:
        self._unwritten.add(code)

    def _fetch(self, code: str) -> None:
        self._rooms[code].heard = {}
        # The callback runs before any later reply is acted on, so a first view is complete.
        reply = self._redis.call("HGETALL", self._keys.attendance(code))
        reply.add_done_callback(partial(self._fetched, code))

    def _fetched(self, code: str, reply: asyncio.Future[dict[bytes, bytes]]) -> None:
        if not reply.exception() and (room := self._rooms.get(code)):
            stored = {worker: _decode(each) for worker, each in reply.result().items()}
            stored.pop(self.worker, None)
            room.elsewhere = stored | room.heard
            self._tell(code)

    def _tell(self, code: str) -> None:
        present = {
            worker: attendance
            for worker, attendance in self._rooms[code].elsewhere.items()
            if worker in self._alive and attendance != _NOBODY
        }
        first = all(self.worker < worker for worker in present)
        self._followers[code].heard_attendance(present, first)


def _decode(attendance: bytes) -> Attendance:
    try:
        return msgspec.json.decode(attendance, type=Attendance)
    except ValueError:
        return _NOBODY
