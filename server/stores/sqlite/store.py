"""The store's contract, on SQLite."""

import asyncio
import contextlib
import math
import sqlite3
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from cachetools import TLRUCache

from ...throttled_log import ThrottledLog
from ..store import Entry, Store, Unavailable, Unreadable
from .database import Database
from .files import is_busy
from .pairing import Pairing

P = ParamSpec("P")
T = TypeVar("T")

SWEEP_INTERVAL = 60
WATCH_INTERVAL = 1
"""Seconds between checks of whether an operator's command has written."""


def _queued(
    query: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate["SqliteStore", P], Coroutine[Any, Any, T]]:
    """The store's method for one of the database's."""

    async def method(store: "SqliteStore", /, *args: P.args, **named: P.kwargs) -> T:
        return await store._run(lambda: query(store._database, *args, **named))

    return method


class SqliteStore(Store):
    """Runs the SQL on a thread. What piles up during one commit shares the next one."""

    def __init__(self, folder: Path, is_server: bool = True, only_reads: bool = False) -> None:
        super().__init__()
        self._database = Database(folder, is_server, only_reads)
        self._is_server = is_server
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._busy = False
        self._counts: TLRUCache[str, Any] = TLRUCache(math.inf, lambda _, count, now: count[1])
        """Each with the time at which it ends."""
        self._pairing = Pairing()
        self._throttled = ThrottledLog()

    async def open(self) -> None:
        if self._is_server:
            self._background.keep_running(self._sweep())
            self._background.keep_running(self._watch())

    async def close(self) -> None:
        await self._background.stop()
        self._thread.shutdown()
        self._database.close()

    def append(self, code: str, head: str, entry: Entry, life: float) -> asyncio.Future[bool]:
        return self._run(lambda: self._database.append(code, head, entry, life))

    async def read(self, code: str, start: int, count: int) -> list[Entry]:
        if (entries := await self._run(lambda: self._database.read(code, start, count))) is None:
            self._throttled.error(f"Room {code}: its log has entries missing.")
            raise Unreadable
        return entries

    async def count(self, name: str, window: float, amount: int = 1) -> tuple[int, float]:
        now = time.monotonic()
        count, ends = self._counts.get(name, (0, now + window))
        self._counts[name] = count + amount, ends
        return count + amount, ends - now

    async def pair(self, caller: str, known: str, own: str, life: float) -> str:
        return self._pairing.pair(caller, known, own, life)

    async def offer(self, waiting: Sequence[str], paired: Sequence[str], life: float) -> None:
        self._pairing.offer(waiting, paired, life)

    async def paired(self, count: int) -> list[str]:
        return self._pairing.paired(count)

    put = _queued(Database.put)
    attach = _queued(Database.attach)
    get = _queued(Database.get)
    get_all = _queued(Database.get_all)
    remove = _queued(Database.remove)
    codes = _queued(Database.codes)
    life_of = _queued(Database.life_of)
    rewrite = _queued(Database.rewrite)
    delete = _queued(Database.delete)

    async def purge(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._database.purge)
        except (OSError, sqlite3.Error) as error:
            raise self._failed(error) from None

    def _run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, result))
        if not self._busy:
            self._busy = True
            self._background.spawn(self._work())
        return result

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                jobs = [job for job, _ in batch]
                outcomes = await loop.run_in_executor(self._thread, self._run_batch, jobs)
                for (_, result), outcome in zip(batch, outcomes, strict=True):
                    if result.cancelled():
                        continue
                    if isinstance(outcome, Unavailable):
                        result.set_exception(outcome)
                    else:
                        result.set_result(outcome)
        finally:
            self._busy = False

    def _run_batch(self, jobs: list[Callable[[], Any]]) -> list[Any]:
        try:
            with self._database.write_lock:
                return self._transact(jobs)
        except OSError as error:
            return [self._failed(error) for _ in jobs]

    def _transact(self, jobs: list[Callable[[], Any]], may_wait: bool = True) -> list[Any]:
        try:
            try:
                return self._database.transact("BEGIN", jobs)
            except sqlite3.Error as error:
                if not (may_wait and is_busy(error)):
                    raise
                # Another process is writing, and SQLite waits only if it is asked from the start.
                return self._database.transact("BEGIN IMMEDIATE", jobs)
        except sqlite3.Error as error:
            if len(jobs) > 1:
                # A write to a full disk, or one damaged room, must not fail the others.
                return [self._transact([job], may_wait=False)[0] for job in jobs]
            return [self._failed(error)]

    def _failed(self, error: Exception) -> Unavailable:
        self._throttled.error(f"SQLite failed: {error}.")
        return Unavailable()

    async def _watch(self) -> NoReturn:
        seen = None
        while True:
            with contextlib.suppress(Unavailable):
                if (version := await self._run(self._database.version)) != seen:
                    seen = version
                    for follower in self._followers.values():
                        follower.missed_updates()
            await asyncio.sleep(WATCH_INTERVAL)

    async def _sweep(self) -> NoReturn:
        while True:
            with contextlib.suppress(Unavailable):
                while await self._run(self._database.sweep):
                    pass
            await asyncio.sleep(SWEEP_INTERVAL)
