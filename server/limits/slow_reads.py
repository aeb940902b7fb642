"""Answers that take long to work out, such as a long room's habits, kept out of the way of play."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from ...core.refusals import Refusal

CAPACITY = 8 * 2**20
"""Bytes of answers that a worker keeps."""
WAITING = 256
"""Different answers that one address may be waiting for."""
_REST = 4
"""A thread that computes takes the interpreter from the games, so it rests this much longer."""
_OVERHEAD = 500


class SlowReads:
    def __init__(self, most_waiting: int = WAITING, rest: int = _REST) -> None:
        self._most_waiting, self._rest = most_waiting, rest
        self._thread = ThreadPoolExecutor(1, "slow reads")
        self._kept = LRUCache[Hashable, bytes](CAPACITY, lambda answer: len(answer) + _OVERHEAD)
        self._making: dict[Hashable, asyncio.Task[bytes]] = {}
        self._waiting: Counter[str] = Counter()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._rested_at = 0.0

    async def get(self, key: Hashable, work: Callable[[], bytes], address: str) -> bytes:
        """`key` names all that the answer depends on, or is None for one that must not be kept.

        `work` runs on a thread, so it may read only what is immutable.
        """
        if key in self._kept:
            return self._kept[key]
        if not (making := self._making.get(key)):
            if self._waiting[address] >= self._most_waiting:
                message = f"One address is limited to {self._most_waiting} reports at once."
                raise Refusal("rate_limited", message, "too_many_reports")
            self._waiting[address] += 1
            making = asyncio.create_task(self._make(key, work, address))
            if key is not None:
                self._making[key] = making
        return await asyncio.shield(making)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _make(self, key: Hashable, work: Callable[[], bytes], address: str) -> bytes:
        try:
            # Addresses take turns, so that nobody waits behind all of another's requests.
            async with self._locks[address]:
                loop = asyncio.get_running_loop()
                answer = await loop.run_in_executor(self._thread, self._paced, work)
        finally:
            self._making.pop(key, None)
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address], self._locks[address]
        if key is not None and len(answer) + _OVERHEAD <= CAPACITY:
            self._kept[key] = answer
        return answer

    def _paced(self, work: Callable[[], bytes]) -> bytes:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        began = time.thread_time()
        answer = work()
        self._rested_at = time.monotonic() + self._rest * (time.thread_time() - began)
        return answer
