"""What Expert costs a real worker on Redis: cold rooms, and many rooms at once."""

import asyncio
import json
import resource
import secrets
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random, SystemRandom
from statistics import median, quantiles
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

from roshambo.core.codes import new_code
from roshambo.core.game import player_id
from roshambo.core.rules import GESTURES, GestureSet, Level
from roshambo.server.rooms.games import ROOM
from tests.bench.speed.machine import cpu_seconds, resident_bytes
from tests.support.games import Game
from tests.support.processes import Redis, Server

from .report import Target, progress, show

LENGTHS = 100, 1023, 9983
"""The last two are where a bot has the most to learn: in any room, and in the longest ones."""
OPENINGS = 5
CROWDS = 200, 2000
CROWD_THROWS = 50
_TOKEN = secrets.token_hex(16)
_PERSON = "the person's id"


class _Person:
    """One connection to a computer room."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._round = 0

    @classmethod
    async def enter(cls, server: Server, code: str) -> Self:
        url = f"ws://127.0.0.1:{server.port}/ws/{code}"
        person = cls(await connect(url, proxy=None, ping_interval=None, open_timeout=60))
        await person._ask(type="hello", token=_TOKEN)
        return person

    async def throw(self) -> None:
        await self._ask(type="pick", id=self._round, round=self._round, gesture="rock")

    async def _ask(self, **frame: Any) -> None:
        """Send a frame, and wait until the computer has sealed its pick for a later round."""
        await self.socket.send(json.dumps(frame))
        while True:
            room = json.loads(await self.socket.recv())["room"]
            if room["round"] > self._round and room["seats"][1]["seal"]:
                self._round = room["round"]
                return


@cache
def _log(level: Level, gestures: GestureSet, throws: int) -> list[bytes]:
    game, rng = (
        Game(_PERSON, mode="computer", level=level, gestures=gestures, best_of=None),
        Random(1),
    )
    for _ in range(throws):
        game.computer_picks(rng.choice(GESTURES[gestures]))
        game.do(_PERSON, "pick", gesture=rng.choice(GESTURES[gestures]))
    return [ROOM.encode(events) for events in game.log]


def _store(redis: Redis, level: Level, gestures: GestureSet, throws: int) -> str:
    """Put a room in Redis that no worker has seen, and give its code."""
    code = new_code(SystemRandom())
    person = _PERSON.encode(), player_id(code, _TOKEN).encode()
    log = _log(level, gestures, throws)
    entries = [secrets.token_hex(8).encode() + entry.replace(*person) for entry in log]
    redis.call("RPUSH", f"roshambo:{{{code}}}:log", *entries)
    return code


async def _open_cold(server: Server, code: str) -> tuple[float, float]:
    """The milliseconds until the computer's seal is shown, and the worker's CPU in them."""
    began, cpu = time.monotonic(), cpu_seconds(server.process.pid)
    person = await _Person.enter(server, code)
    spent = 1000 * (time.monotonic() - began), 1000 * (cpu_seconds(server.process.pid) - cpu)
    await person.socket.close()
    return spent


async def _cold_rooms(server: Server, redis: Redis) -> list[Target]:
    rows, slowest = [], 0.0
    for throws in progress(LENGTHS, "Cold rooms"):
        row = [f"{throws:,}"]
        for kind in (("easy", "classic"), ("expert", "classic"), ("expert", "five")):
            runs = [await _open_cold(server, _store(redis, *kind, throws)) for _ in range(OPENINGS)]
            wait, cpu = map(median, zip(*runs, strict=True))
            row.append(f"{wait:.0f} ({cpu:.0f})")
            slowest = max(slowest, wait)
        rows.append(row)
    show(("Cold room, ms (CPU)", "Easy", "Expert", "Expert, five"), rows)
    return [Target(slowest <= 300, "A cold room answers within 300 ms", f"{slowest:.0f}")]


async def _waits_beside(person: _Person, work: asyncio.Future[Any]) -> list[float]:
    waits = []
    while not work.done():
        began = time.monotonic()
        await person.throw()
        waits.append(1000 * (time.monotonic() - began))
        await asyncio.sleep(0.005)
    await work
    return waits


async def _other_room(server: Server, redis: Redis) -> list[Target]:
    person = await _Person.enter(server, _store(redis, "easy", "classic", 0))
    codes = [_store(redis, "expert", "classic", LENGTHS[1]) for _ in range(20)]
    alone = await _waits_beside(person, asyncio.ensure_future(asyncio.sleep(2)))
    beside = await _waits_beside(
        person, asyncio.gather(*(_open_cold(server, code) for code in codes))
    )
    await person.socket.close()
    slow = [quantiles(waits, n=20)[-1] for waits in (alone, beside)]
    show(
        ("Another room's throw, ms", "Median", "95th percentile"),
        [
            ("Alone", f"{median(alone):.1f}", f"{slow[0]:.1f}"),
            (f"Beside {len(codes)} cold rooms", f"{median(beside):.1f}", f"{slow[1]:.1f}"),
        ],
    )
    delay = slow[1] - slow[0]
    return [Target(delay <= 50, "Cold rooms delay another by under 50 ms", f"{delay:.1f}")]


async def _crowds(server: Server, redis: Redis) -> list[Target]:
    pid, people, rows, costs = server.process.pid, [], [], []
    empty = resident_bytes(pid)
    for crowd in CROWDS:
        for _ in progress(range(crowd - len(people)), f"{crowd:,} rooms"):
            code = _store(redis, "expert", "classic", CROWD_THROWS)
            people.append(await _Person.enter(server, code))
        # Each room in turn, which is the worst order for a cache.
        turns, cpu = people * (max(CROWDS) // crowd), cpu_seconds(pid)
        for person in turns:
            await person.throw()
        costs.append(1000 * (cpu_seconds(pid) - cpu) / len(turns))
        rows.append(
            (f"{crowd:,}", f"{costs[-1]:.2f}", f"{(resident_bytes(pid) - empty) / 1e6:.0f}")
        )
    await asyncio.gather(*(person.socket.close() for person in people))
    show(("Live Expert rooms", "CPU a throw, ms", "More memory, MB"), rows)
    ratio = costs[-1] / costs[0]
    return [Target(ratio <= 1.5, f"No cliff up to {CROWDS[-1]:,} rooms", f"{ratio:.2f} times")]


def measure() -> Iterator[Target]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for part in (_cold_rooms, _other_room, _crowds):
        with (
            tempfile.TemporaryDirectory() as folder,
            Redis(Path(folder, "redis")) as redis,
            Server(Path(folder, "server"), redis=redis.url) as server,
        ):
            yield from asyncio.run(part(server, redis))
