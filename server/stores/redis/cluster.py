"""Asks a Redis Cluster's nodes which primary has each slot.

redis-py's cluster client keeps subscriptions and commands on separate connections, and can't hold
a reply back for the replicas. So only its way from a key to a slot is used.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from .calls import FAILURES, words_of

HostPort = tuple[str, int]

TIMEOUT = 1.0


class Cluster:
    def __init__(self, seeds: list[HostPort], ask: Callable[..., Awaitable[Any]]) -> None:
        """`ask` takes a node's place, and then a command."""
        self._seeds = seeds
        self._nodes = deque(seeds)
        self._ask = ask

    async def read_map(self) -> list[tuple[range, HostPort]]:
        """The nodes take turns to give it, since one that is cut off would never learn better."""
        why = ""
        for node in list(self._nodes):
            self._nodes.rotate(-1)
            try:
                async with asyncio.timeout(TIMEOUT):
                    rows = await self._ask(node, "CLUSTER", "SLOTS")
            except FAILURES as error:
                why = words_of(error)
            else:
                if rows:
                    return self.learn(rows, node[0])
                why = "no slot has a primary"
        raise ConnectionError(why)

    def learn(self, rows: list[Any], asked: str) -> list[tuple[range, HostPort]]:
        """Read a reply to CLUSTER SLOTS, from the host that was `asked`."""

        def place_of(node: list[Any]) -> HostPort:
            return (node[0] or b"").decode() or asked, node[1]

        known = {place_of(node) for row in rows for node in row[2:]}.union(self._seeds)
        kept = [node for node in self._nodes if node in known]
        self._nodes = deque([*kept, *known.difference(kept)])
        return [(range(row[0], row[1] + 1), place_of(row[2])) for row in rows]


def read_place(text: str, asked: str) -> HostPort:
    """A node leaves out a host that is the same as its own."""
    host, _, port = text.rpartition(":")
    return host or asked, int(port)
