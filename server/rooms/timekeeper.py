"""Says when a pick clock has fairly run out, so that no fault of the server's makes anyone late.

At the deadline, each worker that was not interrupted deals with the picks that it has been sent,
and tells the others that its time is up. One that has had the room since the clock began calls time
once it has heard that from every worker that had a visitor meanwhile. If none has after `GRACE`,
any worker starts the clock again.
"""

from collections.abc import Callable, Collection

from ...core.game import PickClock
from .clock import Clock, Timer

GRACE = 1500
"""Milliseconds."""


class Timekeeper:
    def __init__(self, clock: Clock, on_deadline: Callable[[], object]) -> None:
        self.running: PickClock | None = None
        self._clock = clock
        self._loaded_at, self._interrupted_at = clock.now(), 0
        self._timer = Timer(clock, on_deadline)
        self._is_up_here = False
        self._present: Collection[bytes] = ()
        self._involved: Collection[bytes] = ()
        self._up: Collection[bytes] = ()
        """Other workers: with a visitor now, with one during this run, and whose time is up."""

    @property
    def may_call_time(self) -> bool:
        if not (self.running and self._is_up_here):
            return False
        has_watched = max(self._loaded_at, self._interrupted_at) <= self.running.began
        return has_watched and all(worker in self._up for worker in self._involved)

    def due_at(self) -> int:
        """When time must be called, or the clock started again."""
        assert self.running
        return self.running.deadline + (0 if self.may_call_time else GRACE)

    def follow(self, running: PickClock | None) -> None:
        if running == self.running:
            return
        self.running, self._is_up_here, self._involved, self._up = running, False, self._present, ()
        self._timer.set(running.deadline if running else None)

    def interrupt(self) -> None:
        """Until now, a pick may not have been able to reach the store through this worker."""
        self._interrupted_at = self._clock.now()

    def time_is_up(self, run: PickClock) -> bool:
        """Call it once the picks that were waiting are stored. Gives whether to tell the others."""
        if is_fair := run == self.running and self._interrupted_at <= run.began:
            self._is_up_here = True
        return is_fair

    def heard_visitors_on(self, workers: Collection[bytes]) -> None:
        self._present = workers
        if self.running:
            self._involved = {*self._involved, *workers}

    def heard_time_is_up(self, worker: bytes, deadline: int) -> None:
        if self.running and self.running.deadline == deadline:
            self._up = {*self._up, worker}
            self._timer.fire()  # Or a machine whose time is behind would always be too late.
