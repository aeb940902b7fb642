"""Who in a crowd is absent. Thousands are too many to track as a room's players are."""

from collections.abc import Callable, Iterable
from typing import Any

from .clock import Clock, Timer
from .log import Log
from .signals import Present, Signal
from .visitor import Visitors

INTERVAL = 2000
"""Milliseconds between the times that each worker says whom it has."""
CALLS = 4
"""Someone is absent after this many go unanswered."""


class RollCall:
    def __init__(
        self,
        log: Log[Any, Any],
        visitors: Visitors,
        clock: Clock,
        tell: Callable[[Signal], None],
        on_change: Callable[[], None],
    ) -> None:
        self.absent: frozenset[int] = frozenset()
        self.timer = Timer(clock, self._call)
        self._log, self._visitors, self._clock = log, visitors, clock
        self._tell, self._on_change = tell, on_change
        self._unanswered: dict[int, int] = {}
        if log.game.is_a_crowd:
            self.timer.set(clock.now() + INTERVAL)

    def hear(self, numbers: Iterable[int]) -> None:
        self._unanswered |= dict.fromkeys(numbers, 0)
        absent = frozenset(number for number, calls in self._unanswered.items() if calls >= CALLS)
        if absent != self.absent:
            self.absent = absent
            self._on_change()

    def _call(self) -> None:
        self.timer.set(self._clock.now() + INTERVAL)
        roll = self._log.game.roll(self._log.snapshot.state)
        self._unanswered = {number: self._unanswered.get(number, 0) + 1 for number in roll.values()}
        if here := [number for id, number in roll.items() if id in self._visitors.by_player]:
            self._tell(Present(here))
        self.hear(here)
