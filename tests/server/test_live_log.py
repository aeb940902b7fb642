"""A kind of room that is no game at all, to show that the log's machinery knows nothing of one."""

import asyncio
import json
import secrets
from dataclasses import dataclass

import pytest

from roshambo.server.background import Background
from roshambo.server.rooms.entropy import ENTROPY
from roshambo.server.rooms.live_log import LiveLog
from roshambo.server.rooms.lock import Lock
from roshambo.server.rooms.log import Kind, Log
from roshambo.server.settings import Settings
from roshambo.server.stores.redis.store import RedisStore
from tests.support.processes import eventually

TICKETS = Kind(
    empty=lambda code: (),
    evolve=lambda tickets, ticket: (*tickets, ticket),
    encode=lambda events: json.dumps(events).encode(),
    decode=json.loads,
    life=lambda tickets: 60,
    rewind=lambda shown, stored: [],
)


@dataclass
class Issued:
    events: list
    room: tuple


def issue(tickets):
    return Issued([len(tickets)], (*tickets, len(tickets)))


class Counter(LiveLog):
    """It hands out numbered tickets, and issues number 21 by itself."""

    shown = None

    async def take(self):
        issued = await self._commit(issue)
        self._changed()
        return issued.events[0]

    def _due_in(self):
        return 0 if len(self.room) == 21 else None

    async def _decide_due(self):
        return issue(self.room)

    def _show(self):
        self.shown = self.room


async def test_two_workers_race_for_tickets_and_settle_what_is_due_once(redis):
    prefix, background = secrets.token_hex(4), Background()
    stores = [RedisStore(Settings(redis=redis.url, redis_prefix=prefix)) for _ in range(2)]
    for store in stores:
        await store.open()
    assert await Log("DESK", TICKETS, stores[0]).begin([0])
    counters = [Counter("DESK", TICKETS, store, background) for store in stores]
    for counter in counters:
        await counter.check()

    taken = await asyncio.gather(*(counter.take() for counter in counters * 10))
    assert sorted(taken) == list(range(1, 21))
    await eventually(lambda: all(each.shown == tuple(range(22)) for each in counters), "ticket 21")

    for counter, store in zip(counters, stores, strict=True):
        counter.close()
        await store.close()
    await background.stop()


@pytest.mark.parametrize("cancelled_after_its_turn_came", [False, True])
async def test_the_lock_goes_in_order_and_past_a_task_that_was_cancelled(
    cancelled_after_its_turn_came,
):
    lock, served = Lock(), []

    async def take(number):
        async with lock:
            served.append(number)

    lock.is_held = True
    tasks = [asyncio.create_task(take(number)) for number in range(4)]
    await asyncio.sleep(0)
    steps = [tasks[0].cancel, lock.release]
    for step in steps[::-1] if cancelled_after_its_turn_came else steps:
        step()
    await asyncio.wait(tasks)
    assert (served, lock.is_held) == ([1, 2, 3], False)


def test_entropy_that_is_read_ahead_is_whole_and_never_repeats():
    for size in (16, 100, 5000):
        taken = {ENTROPY.randbytes(size) for _ in range(1000)}
        assert (len(taken), {len(each) for each in taken}) == (1000, {size})
