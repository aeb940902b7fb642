"""The clock that clients, deadlines and absences go by. A test gives the hub one of its own."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    def now(self) -> int:
        """Milliseconds since 1970."""
        return time.time_ns() // 1_000_000

    def call_at(self, when: int, callback: Callable[[], object]) -> asyncio.TimerHandle:
        # A timer can fire a millisecond early, and would find nothing due.
        return asyncio.get_running_loop().call_later((when + 1 - self.now()) / 1000, callback)


class Timer:
    """One that can be set again, which replaces the time that it had."""

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self.at: int | None = None
        self._clock = clock
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None

    def set(self, at: int | None) -> None:
        if at != self.at:
            if self._handle:
                self._handle.cancel()
            self.at = at
            self._handle = None if at is None else self._clock.call_at(at, self.fire)

    def fire(self) -> None:
        """Call back now, if it is set."""
        if self.at is not None:
            self.set(None)
            self._callback()
