"""The computer's turn: a bounded cache of bots, each rebuilt from its room's history at need."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from cachetools import TTLCache
from msgspec import Struct

from ...core.bots import Bot, make_bot
from ...core.history import exchange, latest_throws
from ...core.room.modes.computer import SEAT
from ...core.room.state import Room, Throw
from ...core.rules import Gesture

CAPACITY = 2500
IDLE_SECONDS = 600

_KNOWN_WHOLE = {"classic": 1024, "five": 640}
"""A bot knows all of a room with fewer throws than this. Five gestures take longer to learn."""
_STRIDE = 128
_BATCH = 64
"""Throws taught in one turn on the thread, so that a long room doesn't keep a short one waiting."""


class _TrainedBot(Struct):
    bot: Bot
    first: int
    """How many of the room's throws came before those that it knows."""
    throws: int
    latest: Throw | None = None


class Computers:
    def __init__(self) -> None:
        self._bots: TTLCache[str, _TrainedBot] = TTLCache(CAPACITY, IDLE_SECONDS)
        self._thread = ThreadPoolExecutor(1, "computer")
        # Loading numpy and the weights would otherwise stall every room at Expert's first pick.
        make_bot("expert").pick()

    async def pick(self, room: Room) -> Gesture:
        """It is given only revealed rounds. Calls for one room must not overlap."""
        # Out of the cache while it learns, so that training that was cut short is never trusted.
        trained, first = self._bots.pop(room.code, None), _first_known(room)
        if trained is None or trained.first != first or not _knows_the_start(trained, room):
            trained = _TrainedBot(make_bot(room.rules.level, room.rules.gestures), first, first)
        unlearnt = latest_throws(room, room.throws - trained.throws)
        if len(unlearnt) <= 1:  # Going to the thread would cost more than it spares the loop.
            gesture = _teach(trained, unlearnt)
        else:
            run = asyncio.get_running_loop().run_in_executor
            for start in range(0, len(unlearnt), _BATCH):
                gesture = await run(self._thread, _teach, trained, unlearnt[start : start + _BATCH])
        self._bots[room.code] = trained
        return gesture

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _first_known(room: Room) -> int:
    """A long room is slow enough to read, so its bot knows only the last one or two strides.

    A bot can't unlearn a throw, so the window moves a stride at a time, and the bot is made anew.
    """
    if room.throws < _KNOWN_WHOLE[room.rules.gestures]:
        return 0
    return (room.throws // _STRIDE - 1) * _STRIDE


def _knows_the_start(trained: _TrainedBot, room: Room) -> bool:
    """False if the store has lost rounds that the bot has learnt."""
    if trained.latest is None:
        return False
    unknown = room.throws - trained.throws
    return unknown >= 0 and latest_throws(room, unknown + 1)[0] == trained.latest


def _teach(trained: _TrainedBot, throws: list[Throw]) -> Gesture:
    """Gives its next pick, since a bot may put off the work of learning until it is asked."""
    for throw in throws:
        if pair := exchange(throw, SEAT):
            trained.bot.observe(*pair)
        trained.throws, trained.latest = trained.throws + 1, throw
    return trained.bot.pick()
