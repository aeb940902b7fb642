"""Does something soon, but no more often than the crowd can bear."""

import asyncio
from collections.abc import Callable


class Pacer:
    def __init__(self, action: Callable[[], float]) -> None:
        """The action gives the seconds to wait before it may run again."""
        self._action = action
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._quiet_until = 0.0

    def ask(self) -> None:
        if not self._timer:
            self._timer = self._loop.call_at(max(self._quiet_until, self._loop.time()), self._run)

    def _run(self) -> None:
        self._timer = None
        self._quiet_until = self._loop.time() + self._action()
