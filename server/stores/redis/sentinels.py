"""Asks Redis Sentinel where the primary is.

redis-py's own client names a new primary only once the failover has ended. Until then the old one
may go on taking writes, all of which are lost.
"""

import asyncio
from collections import deque
from typing import Any

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

TIMEOUT = 0.5


class Sentinels:
    def __init__(self, places: list[tuple[str, int]], service: str, **options: Any) -> None:
        self.service = service
        # On Python 3.11, redis-py's own time-out can swallow a task's cancellation.
        options |= {"protocol": 3, "socket_timeout": None, "retry": Retry(NoBackoff(), 0)}
        self._clients = deque(Redis(host=host, port=port, **options) for host, port in places)

    async def primary(self) -> tuple[str, int]:
        """It keeps to the Sentinel that answered last, since two can disagree for a moment."""
        why = ""
        for _ in range(len(self._clients)):
            try:
                if place := await self._ask(self._clients[0], "GET-MASTER-ADDR-BY-NAME"):
                    return place[0].decode(), int(place[1])
                why = "it doesn't know that service"
            except (exceptions.RedisError, OSError) as error:
                why = str(error) or "no answer"
            # The order lasts, so that a try that runs out of time has still made progress.
            self._clients.rotate(-1)
        raise ConnectionError(f"no Sentinel named a primary: {why}")

    async def is_replacing(self, place: tuple[str, int]) -> bool:
        """Only the Sentinel that leads a failover knows of it from the start, so all are asked."""
        if not (records := await self._records()):
            return False
        newest = max(records, key=lambda each: (int(each[b"config-epoch"]), _is_under_way(each)))
        is_named = (newest[b"ip"].decode(), int(newest[b"port"])) == place
        # Until a failover ends, its leader's record names the old primary.
        return is_named if _is_under_way(newest) else not is_named

    async def know_a_replica(self) -> bool:
        """They remember one that is down, and would promote it."""
        return any(int(record[b"num-slaves"]) for record in await self._records())

    async def close(self) -> None:
        for client in self._clients:
            await client.aclose()

    async def _records(self) -> list[dict[bytes, bytes]]:
        asked = (self._ask(client, "MASTER") for client in self._clients)
        answers = await asyncio.gather(*asked, return_exceptions=True)
        return [answer for answer in answers if isinstance(answer, dict)]

    async def _ask(self, client: Redis, question: str) -> Any:
        command = "SENTINEL", question, self.service
        async with asyncio.timeout(TIMEOUT):
            return await client.execute_command(*command)  # type: ignore[no-untyped-call]


def _is_under_way(record: dict[bytes, bytes]) -> bool:
    return b"failover_in_progress" in record[b"flags"]
