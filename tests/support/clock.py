"""A server's clock that runs as usual, and that a test can also move ahead."""

import asyncio
import signal
from functools import partial
from pathlib import Path

from roshambo.server.rooms.clock import Clock
from roshambo.server.runtime import worker


class SkippingClock(Clock):
    def __init__(self):
        self.ahead = 0
        self._calls = set()

    def now(self):
        return super().now() + self.ahead

    def call_at(self, when, callback):
        return _Call(self._calls, partial(super().call_at, when), callback)

    def skip(self, milliseconds):
        self.ahead += milliseconds
        for call in self._calls:
            call.loop.call_soon_threadsafe(call.set_again)


class _Call:
    def __init__(self, pending, set_timer, callback):
        self.loop = asyncio.get_running_loop()
        self._pending, self._set_timer, self._callback = pending, set_timer, callback
        pending.add(self)  # First, since a signal can skip between any two lines.
        self._timer = set_timer(self._run)

    def set_again(self):
        if self in self._pending:
            self._timer.cancel()
            self._timer = self._set_timer(self._run)

    def cancel(self):
        self._timer.cancel()
        self._pending.discard(self)

    def _run(self):
        self._pending.discard(self)
        self._callback()


def follow(file):
    """In a server's process: be as far ahead as the file says, and read it again on SIGUSR1."""

    def catch_up(*_):
        clock.skip(int(Path(file).read_text()) - clock.ahead)

    clock = SkippingClock()
    signal.signal(signal.SIGUSR1, catch_up)
    catch_up()
    worker.make_app = partial(worker.make_app, clock=clock)
