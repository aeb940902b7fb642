"""When to collect garbage, which stops every room for as long as it takes.

Python goes by the number of objects made less the number freed, which suits a server badly. A move
replaces its socket's objects and leaves that number alone, so young objects pile up: with 16,000
sockets, 0.15 s of them at a time. And full collections took longer still, to find nothing.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import NoReturn

TICK = 0.1
"""Seconds between collections of young objects."""
TICKS_TO_WEIGH = 100
_BURST, _NEVER = 5000, 2**31 - 1
_IDLE_WEIGHT = 500
"""An idle worker's heap, in sockets."""


async def collect(sockets: Callable[[], int]) -> NoReturn:
    """The young little and often. The old once the heap has doubled, other than by sockets."""
    # What start-up made lives for ever, so no collection need look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_BURST, 1, _NEVER)

    def heap_for_each_socket() -> float:
        return sys.getallocatedblocks() / (sockets() + _IDLE_WEIGHT)

    least = heap_for_each_socket()
    while True:
        for _ in range(TICKS_TO_WEIGH):
            await asyncio.sleep(TICK)
            gc.collect(1)
        least = min(least, now := heap_for_each_socket())
        if now > 2 * least:
            gc.collect()
            least = heap_for_each_socket()
