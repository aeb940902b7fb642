"""The clock that clients, deadlines and absences go by."""

import time
from typing import NamedTuple


class PickClock(NamedTuple):
    """One run of it. Whoever has not picked by the deadline is late."""

    deadline: int
    seconds: int

    @property
    def began(self) -> int:
        return self.deadline - 1000 * self.seconds


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000
