import asyncio
import gc
import sys
import weakref

import pytest

from roshambo.server.runtime import gc_tuning
from tests.support.processes import eventually


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    monkeypatch.setattr(gc_tuning, "TICK", 0)
    monkeypatch.setattr(gc_tuning, "TICKS_TO_WEIGH", 1)
    thresholds = gc.get_threshold()
    yield gc_tuning.collect
    gc.set_threshold(*thresholds)
    gc.unfreeze()


async def test_young_garbage_is_collected_though_nothing_more_is_made(collector):
    task = asyncio.create_task(collector(lambda: 0))
    await asyncio.sleep(0)
    gc.set_threshold(0)
    alive = weakref.ref(Cycle())
    await eventually(lambda: not alive(), "the collection")
    task.cancel()


async def test_old_garbage_waits_for_a_heap_that_has_outgrown_its_sockets(collector):
    sockets, asked = 0, []
    task = asyncio.create_task(collector(lambda: asked.append(1) or sockets))
    await eventually(lambda: asked, "the first look")
    cycle = Cycle()
    gc.collect()  # Now only a full collection will look at it.
    alive = weakref.ref(cycle)
    del cycle

    sockets, heap = 5000, [object() for _ in range(3 * sys.getallocatedblocks())]
    asked.clear()
    await eventually(lambda: len(asked) > 2, "another look")
    assert alive()

    sockets = 0
    await eventually(lambda: not alive(), "the collection")
    task.cancel()
    del heap
