"""A room's subscriptions, and the turns of which each has been told. They expire with its log.

A subscription's field names a player and their arrival, so it is of no use to whoever has the seat
next, nor to the same token if it sits down again. A turn's field adds the turn to that.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable

import msgspec
from msgspec import Struct

from ...core.room.messages import Subscription
from ...core.room.state import Player, Room
from ...core.room.turns import News
from ..stores.store import ATTACHMENTS, SITE, Map, Store

KEYS = Map(SITE, "push")
"""The site's private key. A subscription works only with the one for which it was made."""


class Subscriber(Struct, frozen=True):
    subscription: Subscription
    site: str
    """The address at which they play."""
    language: str | None = None


class Subscriptions:
    def __init__(self, code: str, store: Store) -> None:
        self._map = Map(code, ATTACHMENTS)
        self._store = store

    async def get(self, player: Player) -> Subscriber | None:
        stored = await self._store.get(self._map, _holder(player))
        try:
            return msgspec.json.decode(stored, type=Subscriber) if stored else None
        except ValueError:
            return None

    async def put(self, player: Player, subscriber: Subscriber) -> None:
        await self._store.attach(self._map.owner, _holder(player), msgspec.json.encode(subscriber))

    async def remove(self, player: Player) -> None:
        await self._store.remove(self._map, _holder(player))

    async def remove_unseated(self, read_room: Callable[[], Awaitable[Room]]) -> None:
        # In this order, or someone who has just sat down on another worker would lose theirs.
        if fields := await self._store.get_all(self._map):
            seated = {_holder(player) for player in (await read_room()).seats if player}
            await self._remove(field for field in fields if field.split(" ")[0] not in seated)

    async def take_turn(self, news: News) -> bool:
        """True for just one caller in each of a player's turns, on whichever worker."""
        field, mark = " ".join(map(str, (_holder(news.player), *news.turn))), secrets.token_bytes(8)
        if await self._store.attach(self._map.owner, field, mark, replace=False) != mark:
            return False
        # Read only now: if a later round has removed this turn's first mark, that round shows here.
        told = await self._rounds_told(news.player)
        latest = max(told.values(), default=news.round)
        await self._remove(field for field, round in told.items() if round < latest)
        return news.round == latest

    async def is_latest(self, news: News) -> bool:
        return all(round <= news.round for round in (await self._rounds_told(news.player)).values())

    async def _rounds_told(self, player: Player) -> dict[str, int]:
        fields, start = await self._store.get_all(self._map), f"{_holder(player)} "
        return {field: int(field.split(" ")[1]) for field in fields if field.startswith(start)}

    async def _remove(self, fields: Iterable[str]) -> None:
        await asyncio.gather(*(self._store.remove(self._map, field) for field in fields))


def _holder(player: Player) -> str:
    return f"{player.id}:{player.arrival}"
