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
        options |= {"socket_timeout": None, "retry": Retry(NoBackoff(), 0)}
        self._clients = deque(Redis(host=host, port=port, **options) for host, port in places)

    async def primary(self) -> tuple[str, int]:
        """It keeps to the Sentinel that answered last, since two can disagree for a moment."""
        why = ""
        for _ in range(len(self._clients)):
            try:
                if place := await self._ask(self._clients[0]):
                    return place[0].decode(), int(place[1])
                why = "it doesn't know that service"
            except (exceptions.RedisError, OSError) as error:
                why = str(error) or "no answer"
            # The order lasts, so that a try that runs out of time has still made progress.
            self._clients.rotate(-1)
        raise ConnectionError(f"no Sentinel named a primary: {why}")

    async def close(self) -> None:
        for client in self._clients:
            await client.aclose()

    async def _ask(self, client: Redis) -> Any:
        question = "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.service
        async with asyncio.timeout(TIMEOUT):
            return await client.execute_command(*question)  # type: ignore[no-untyped-call]
