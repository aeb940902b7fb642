"""One room's notifications. A move only starts a task here, and never waits for it."""

import contextlib
from collections.abc import Awaitable, Callable

from msgspec.json import encode

from ...core.refusals import Refusal
from ...core.room.messages import Notify
from ...core.room.state import Player, Room
from ...core.room.turns import News, can_be_told, news_of
from ..background import Background
from ..errors import refusal_for
from ..languages import language_for
from ..stores.store import Store, StoreError
from .sender import PushSender
from .subscriptions import Subscriber, Subscriptions


class Notifier:
    def __init__(
        self,
        code: str,
        store: Store,
        sender: PushSender,
        not_looking: Callable[[], set[str]],
        background: Background,
        read_room: Callable[[], Awaitable[Room]],
    ) -> None:
        self._code = code
        self._subscriptions = Subscriptions(code, store)
        self._sender = sender
        self._not_looking = not_looking
        self._background = background
        self._read_room = read_room

    async def subscribe(self, player: Player, notify: Notify, site: str) -> None:
        """A seat has one subscription, so this replaces any other. Raises a Refusal."""
        try:
            if notify.subscription is None:
                await self._subscriptions.remove(player)
                return
            await self._sender.check(notify.subscription)
            subscriber = Subscriber(notify.subscription, site, notify.language)
            await self._subscriptions.put(player, subscriber)
            # What bounds the room's map, even if the removal after a departure was missed.
            await self._subscriptions.remove_unseated(self._read_room)
        except StoreError as error:
            raise refusal_for(error) from None

    def moved(self, before: Room, after: Room, actor: str | None) -> None:
        """Call it on the one worker that made the move."""
        if not_looking := self._not_looking():
            for news in news_of(before, after, actor):
                if news.player.id in not_looking:
                    self._background.spawn(self._tell(news))
        if after.seats is not before.seats and can_be_told(after) and _ids(before) - _ids(after):
            self._background.spawn(self._remove_unseated())

    async def _tell(self, news: News) -> None:
        subscriptions, player = self._subscriptions, news.player

        async def is_wanted() -> bool:
            return (
                player.id in self._not_looking()
                and await subscriptions.get(player) == subscriber
                and await subscriptions.is_latest(news)
            )

        with contextlib.suppress(StoreError):  # The store has logged it.
            subscriber = await subscriptions.get(player)
            if subscriber and await subscriptions.take_turn(news):
                payload = payload_of(self._code, news, subscriber.language)
                outcome = await self._sender.send(
                    subscriber.subscription, subscriber.site, self._code, payload, is_wanted
                )
                if outcome == "gone" and await subscriptions.get(player) == subscriber:
                    await subscriptions.remove(player)

    async def _remove_unseated(self) -> None:
        with contextlib.suppress(StoreError, Refusal):
            await self._subscriptions.remove_unseated(self._read_room)


def payload_of(code: str, news: News, tag: str | None) -> bytes:
    """What a notification says, in the form that web/sw.js shows."""
    language, (own, theirs) = language_for([tag]), news.score or (0, 0)
    name = news.name or ""
    title, body = (
        language.say(f"notifications.{news.kind}.{part}", name=name, own=own, theirs=theirs)
        for part in ("title", "body")
    )
    shown = {"title": title, "body": body, "lang": language.tag, "dir": language.direction}
    return encode(shown | {"tag": code, "url": f"r/{code}"})


def _ids(room: Room) -> set[str]:
    return {player.id for player in room.seats if player}
