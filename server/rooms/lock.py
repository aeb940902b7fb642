"""asyncio's lock, but one that a callback can take."""

import asyncio
from collections import deque


class Lock:
    """It passes to those who wait in the order that they came."""

    __slots__ = ("_waiting", "is_held")

    def __init__(self) -> None:
        self.is_held = False
        """Whoever finds it false may set it, and so holds the lock."""
        self._waiting: deque[asyncio.Future[None]] | None = None

    async def __aenter__(self) -> None:
        if not self.is_held:
            self.is_held = True
            return
        self._waiting = self._waiting or deque()
        self._waiting.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                return
        self.is_held, self._waiting = False, None
