"""Sends each command and subscription to the primary that has its key.

A Redis that is no cluster is the only primary. A cluster's map of slots is only a hint: a node that
is sent the wrong key says where it belongs.
"""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, NoReturn

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from ...background import Background
from ...settings import Settings
from ...throttled_log import ThrottledLog
from .address import RedisAddress
from .calls import FAILURES, Argument, Call, Script, pack, words_of
from .cluster import HostPort, read_place
from .durability import Durability
from .link import RETRY_INTERVAL, RedisLink

MAP_LIFE = 300
"""Seconds for which the map is trusted while nothing goes wrong."""
REDIRECTIONS = 8
CHANGED = b"changed"
"""The message that has a room's workers read it again."""
_TRY_AGAIN_AFTER = 0.05


class Primaries:
    def __init__(
        self,
        settings: Settings,
        is_server: bool,
        on_message: Callable[[bytes, bytes], None],
        on_gap: Callable[[str], None],
    ) -> None:
        """`on_gap` is given a channel whose messages may have been missed."""
        self.sharded = ""
        """How pub/sub's commands begin: "S" in a cluster, where PUBLISH would go to every node."""
        self._address = RedisAddress(settings)
        self._settings = settings
        self._is_server = is_server
        self._on_message = on_message
        self._on_gap = on_gap
        self._first = self._new_link(self._address)
        self._links: dict[HostPort | None, RedisLink] = {None: self._first}
        """The one to the URL's address has no place, and in a cluster lasts until the first map."""
        self._owners: list[RedisLink] = []
        """By slot, in a cluster."""
        self.subscribed_on: dict[str, RedisLink | None] = {}
        self._map_is_stale = asyncio.Event()
        self._is_mapped = asyncio.Event()
        self._background = Background()
        self._throttled = ThrottledLog()

    @property
    def links(self) -> list[RedisLink]:
        return list(self._links.values())

    @property
    def knows_every_primary(self) -> bool:
        return not (self._owners and None in self._links)

    @property
    def healthy(self) -> bool:
        return self._background.healthy and all(link.healthy for link in self.links)

    @property
    def is_idle(self) -> bool:
        return not self.subscribed_on

    async def open(self) -> None:
        """Try once, and keep trying in the background."""
        self._loop = asyncio.get_running_loop()
        self._first.start()
        await self._first.has_tried.wait()
        if self._owners:
            await self._is_mapped.wait()
            await asyncio.gather(*(link.has_tried.wait() for link in self.links))

    async def close(self) -> None:
        await self._background.stop()
        for link in self.links:
            for call in await link.close():
                call.fail()
        await self._address.close()

    def link_for(self, key: str) -> RedisLink:
        return self._owners[key_slot(key.encode())] if self._owners else self._first

    def call(self, command: str, key: str, *arguments: Argument) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self.link_for(key).submit(Call(pack((command, key, *arguments)), key, reply))
        return reply

    def run(
        self, script: Script, keys: list[str], *arguments: Argument, needs_replicas: bool = True
    ) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        packed = pack(("EVALSHA", script.sha, len(keys), *keys, *arguments))
        self.link_for(keys[0]).submit(Call(packed, keys[0], reply, script, needs_replicas))
        return reply

    def send(
        self, command: str, key: str, *rest: Argument, if_lost: Callable[[], None] | None = None
    ) -> None:
        """`call`, for a command whose reply nobody needs, and which may be lost."""
        self.link_for(key).submit(Call(pack((command, key, *rest)), key, if_lost=if_lost))

    def publish(
        self, channel: str, message: bytes, if_lost: Callable[[], None] | None = None
    ) -> None:
        self.send(f"{self.sharded}PUBLISH", channel, message, if_lost=if_lost)

    def subscribe(self, channel: str, redirections: int = 0) -> None:
        link = self.subscribed_on[channel] = self.link_for(channel)
        link.change_subscription(f"{self.sharded}SUBSCRIBE", channel, redirections)

    def unsubscribe(self, channel: str) -> None:
        if link := self.subscribed_on.pop(channel):
            link.change_subscription(f"{self.sharded}UNSUBSCRIBE", channel)

    # What the links report

    def on_resume(self, link: RedisLink) -> None:
        if self._address.is_cluster and not self._owners:
            self._owners, self.sharded = [link] * REDIS_CLUSTER_HASH_SLOTS, "S"
            self._background.keep_running(self._keep_mapping())
        for channel in [each for each, on in self.subscribed_on.items() if on is link]:
            self._subscribe_again(channel)

    def on_failure(self) -> None:
        self._map_is_stale.set()

    def on_push(self, link: RedisLink, push: list[Any]) -> None:
        if push[0] in (b"message", b"smessage"):
            self._on_message(push[1], push[2])
        elif push[0] == b"sunsubscribe" and self._owners:
            # Redis sends this unasked when a slot moves.
            if self.subscribed_on.get(channel := push[1].decode()) is link:
                self._subscribe_again(channel)
        elif push[0] not in (b"subscribe", b"ssubscribe", b"unsubscribe"):
            raise ConnectionError(f"it pushed {push[0]!r:.40} unasked")

    def on_redirect(self, link: RedisLink, call: Call, words: str) -> None:
        self.on_failure()
        kind, _, details = words.partition(" ")
        self._note_redirection(call)
        call.is_asked, target = kind == "ASK", None
        if kind in ("MOVED", "ASK"):
            slot, place = details.split(" ")
            target = self._link_to(read_place(place, link.address.host))
            if kind == "MOVED":
                self._owners[int(slot)] = target
        is_lost = call.redirections > REDIRECTIONS or kind == "CLUSTERDOWN"
        if call.is_subscription:
            if self.subscribed_on.get(call.key) is link:
                self.subscribed_on[call.key] = None  # Until the next map, if it is lost.
                if not is_lost:
                    self._subscribe_again(call.key, call.redirections)
        elif is_lost or (call.if_lost and kind != "ASK"):
            call.fail()
        elif target:
            target.submit(call)
        else:  # Only some of its keys have moved so far.
            self._loop.call_later(_TRY_AGAIN_AFTER, self._submit, call)

    # Following a cluster's changes

    def _note_redirection(self, call: Call) -> None:
        if call.channel and call.reply and not call.redirections:
            # It will publish on one node, and the room's workers may be listening on the other.
            call.reply.add_done_callback(lambda _: self.publish(call.channel, CHANGED))
        call.redirections, call.is_asked = call.redirections + 1, False

    def _submit(self, call: Call) -> None:
        self.link_for(call.key).submit(call)

    def _subscribe_again(self, channel: str, redirections: int = 0) -> None:
        self.subscribe(channel, redirections)
        if self.link_for(channel).connected:  # If not, it will resume.
            self._on_gap(channel)

    def _new_link(self, address: RedisAddress) -> RedisLink:
        return RedisLink(address, Durability(address, self._settings, self._is_server), self)

    def _link_to(self, place: HostPort) -> RedisLink:
        if not (link := self._links.get(place)):
            link = self._links[place] = self._new_link(self._address.at(place))
            link.start()
        return link

    async def _keep_mapping(self) -> NoReturn:
        while True:
            self._map_is_stale.clear()
            try:
                await self._adopt(await self._address.cluster.read_map())
            except FAILURES as error:
                self._throttled.error(f"No node gave the cluster's map ({words_of(error)}).")
                self.on_failure()
            self._is_mapped.set()
            await asyncio.sleep(RETRY_INTERVAL)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(MAP_LIFE):
                    await self._map_is_stale.wait()

    async def _adopt(self, ranges: list[tuple[range, HostPort]]) -> None:
        # Any node can say of a slot that nobody serves it.
        self._owners = [self._link_to(ranges[0][1])] * REDIS_CLUSTER_HASH_SLOTS
        for slots, place in ranges:
            self._owners[slots.start : slots.stop] = [self._link_to(place)] * len(slots)
        for channel, link in list(self.subscribed_on.items()):
            if link is not self.link_for(channel):
                self.unsubscribe(channel)
                self._subscribe_again(channel)
        for unlisted in self._links.keys() - {place for _, place in ranges}:
            link = self._links[unlisted]
            # One that answers is taking over its first slot, or was named by a newer redirection.
            is_down = link.has_tried.is_set() and not link.connected
            if unlisted is None or (is_down and link not in self._owners):
                await self._retire(self._links.pop(unlisted))

    async def _retire(self, link: RedisLink) -> None:
        for call in await link.close():
            self._note_redirection(call)
            if call.key and call.redirections <= REDIRECTIONS:
                self._submit(call)
            else:
                call.fail()
