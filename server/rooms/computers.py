"""The computer's turn: a bounded cache of bots, each rebuilt from its room's history at need."""

import asyncio
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import SystemRandom

from msgspec import Struct

from ...core.bots import Bot, make_bot
from ...core.history import exchange, latest_throws
from ...core.modes.computer import SEAT
from ...core.room import Room, Throw
from ...core.rules import Gesture

CAPACITY = 256
_BATCH = 20
"""Throws taught in one turn on the thread, so that a long room doesn't keep a short one waiting."""


class _TrainedBot(Struct):
    bot: Bot
    throws: int = 0
    latest: Throw | None = None


class Computers:
    def __init__(self) -> None:
        self._bots: OrderedDict[str, _TrainedBot] = OrderedDict()
        self._thread = ThreadPoolExecutor(1, "computer")

    async def pick(self, room: Room) -> Gesture:
        """It is given only revealed rounds. Calls for one room must not overlap."""
        run = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        # Out of the cache while it learns, so that training that was cut short is never trusted.
        trained = self._bots.pop(room.code, None)
        if trained is None or not _knows_the_start(trained, room):
            trained = _TrainedBot(
                await run(make_bot, room.rules.level, room.rules.gestures, SystemRandom())
            )
        news = latest_throws(room, room.throws - trained.throws)
        for start in range(0, len(news), _BATCH):
            await run(_teach, trained, news[start : start + _BATCH])
        self._bots[room.code] = trained
        if len(self._bots) > CAPACITY:
            self._bots.popitem(last=False)
        return trained.bot.pick()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _knows_the_start(trained: _TrainedBot, room: Room) -> bool:
    """False if the store has lost rounds that the bot has learnt."""
    if trained.latest is None:
        return False
    unknown = room.throws - trained.throws
    return unknown >= 0 and latest_throws(room, unknown + 1)[0] == trained.latest


def _teach(trained: _TrainedBot, throws: list[Throw]) -> None:
    for throw in throws:
        if pair := exchange(throw, SEAT):
            trained.bot.observe(*pair)
        trained.throws, trained.latest = trained.throws + 1, throw
        # Hand the interpreter to the event loop, which would otherwise wait 5 ms for each turn.
        time.sleep(0)
