"""Two workers take turns at once, with each held up at every step in turn."""

import asyncio
import itertools

import pytest

from roshambo.core.room.turns import News
from roshambo.server.push.subscriptions import Subscriptions
from roshambo.server.stores.sqlite.store import SqliteStore
from roshambo.server.stores.store import ATTACHMENTS, NO_HEAD, Entry, Map
from tests.support.games import Game

ANA = Game("ana").room.player(0)
STEPS = list(itertools.product(range(4), repeat=2))


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path)
    await store.open()
    await store.append("ROOM", NO_HEAD, Entry("a" * 16, b"{}"), 60)
    yield store
    await store.close()


class SlowStore:
    """The real store, which after some calls waits until it is resumed."""

    def __init__(self, store, calls):
        self._store, self._calls = store, calls
        self.stopped, self.resumed = asyncio.Event(), asyncio.Event()

    def __getattr__(self, name):
        async def call(*arguments, **named):
            self._calls -= 1
            if self._calls < 0:
                self.stopped.set()
                await self.resumed.wait()
            return await getattr(self._store, name)(*arguments, **named)

        return call


def take(store, round):
    return Subscriptions("ROOM", store).take_turn(News(ANA, "picked", round))


async def race(store, rounds, steps):
    """Each goes as far as its steps, and then each finishes. Gives who took their turn."""
    workers = []
    for round, calls in zip(rounds, steps, strict=True):
        slow = SlowStore(store, calls)
        task = asyncio.create_task(take(slow, round))
        task.add_done_callback(lambda _, slow=slow: slow.stopped.set())
        await slow.stopped.wait()
        workers.append((slow, task))
    taken = {}
    for round, (slow, task) in zip(rounds, workers, strict=True):
        slow.resumed.set()
        taken[round] = taken.get(round, 0) + await task
    return taken


@pytest.mark.parametrize("steps", STEPS)
async def test_one_of_two_workers_takes_a_turn(steps, store):
    assert await take(store, 1)
    assert await race(store, (2, 2), steps) == {2: 1}


@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("rounds", [(1, 2), (2, 1)])
async def test_a_turn_is_not_taken_again_while_the_next_one_clears_it_away(rounds, steps, store):
    assert await take(store, 1)
    assert await race(store, rounds, steps) == {1: 0, 2: 1}
    assert len(await store.get_all(Map("ROOM", ATTACHMENTS))) == 1
