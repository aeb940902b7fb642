"""Easy, Medium and Hard, and the first throws of Expert. A gesture is its place on the ring."""

from collections.abc import Sequence
from typing import Protocol

_FEWEST_THROWS = 5
_CLEAR_LEAD = 2
"""How many standard deviations above an even share make a gesture a favourite."""
_MEMORY = 0.98
"""How much of Hard's count is kept at each use, so that it follows a change of habit."""


class Strategy(Protocol):
    def chances(self) -> Sequence[float]:
        """How likely each gesture is to be played next."""

    def observe(self, own: int, other: int) -> None:
        """Learn from one revealed round."""


def payoff(own: int, other: int, size: int) -> int:
    """1 if `own` wins, -1 if it loses and 0 for a tie."""
    lead = (own - other) % size
    return 0 if lead == 0 else 1 if lead <= size // 2 else -1


class Easy:
    """Plays at random."""

    def __init__(self, size: int) -> None:
        self._size = size

    def chances(self) -> Sequence[float]:
        return uniform(self._size)

    def observe(self, own: int, other: int) -> None:
        pass


class Medium:
    """Counters the person's favourite gesture, once there is a clear one."""

    def __init__(self, size: int) -> None:
        self._counts = [0] * size

    def chances(self) -> Sequence[float]:
        size, throws, most = len(self._counts), sum(self._counts), max(self._counts)
        clear = (size * most - throws) ** 2 > _CLEAR_LEAD**2 * throws * (size - 1)
        if throws < _FEWEST_THROWS or not clear:
            return uniform(size)
        return _best_replies([count == most for count in self._counts])

    def observe(self, own: int, other: int) -> None:
        self._counts[other] += 1


class Hard:
    """Learns how far round the ring the person moves after a win, a loss and a tie."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._shifts = {outcome: [0.0] * size for outcome in (-1, 0, 1)}
        self._last: tuple[int, int] | None = None

    def chances(self) -> Sequence[float]:
        if self._last is None:
            return uniform(self._size)
        gesture, outcome = self._last
        shifts = self._shifts[outcome]
        if not any(shifts):  # Until this outcome has had a sequel, the others stand in for it.
            shifts = [sum(counts) for counts in zip(*self._shifts.values(), strict=True)]
        return _best_replies([shifts[place - gesture] for place in range(self._size)])

    def observe(self, own: int, other: int) -> None:
        if self._last is not None:
            gesture, outcome = self._last
            self._shifts[outcome] = [count * _MEMORY for count in self._shifts[outcome]]
            self._shifts[outcome][other - gesture] += 1
        self._last = other, payoff(other, own, self._size)


def uniform(size: int) -> list[float]:
    return [1 / size] * size


def _best_replies(counts: Sequence[float]) -> list[float]:
    """Even chances for the gestures that do best against `counts`."""
    size = len(counts)
    gains = [
        sum(count * payoff(own, other, size) for other, count in enumerate(counts))
        for own in range(size)
    ]
    best = [gain == max(gains) for gain in gains]
    return [is_best / sum(best) for is_best in best]


_THROWS = 5
_WINS = 2
"""Ties can draw a best of 3 out, so the opening also lasts until one side has won this many."""

_REPLIES = {3: (28, 49, 16), 5: (196, 112, 539, 0, 176)}
"""By ring size, how often to play each step up the ring from the gesture that is expected.

This wins the most from that gesture while giving no gesture better odds than 7 to 4. After a
uniform first throw, even a player who knows the chances then wins under 66% of best-of-3 series.
"""


class Opening:
    """No recipe must beat the first throws, so `strategy` says only which gesture to expect."""

    def __init__(self, strategy: Strategy, size: int) -> None:
        self._strategy = strategy
        self._size = size
        self._throws = 0
        self._outcomes = {-1: 0, 0: 0, 1: 0}
        self._thrown: set[int] = set()

    def chances(self) -> Sequence[float]:
        if self._throws == 0:
            return uniform(self._size)
        if self._throws >= _THROWS and max(self._outcomes[-1], self._outcomes[1]) >= _WINS:
            return self._strategy.chances()
        reply, expected = _REPLIES[self._size], self._expected()
        total = sum(reply) * len(expected)
        chances = [
            sum(reply[own - other] for other in expected) / total for own in range(self._size)
        ]
        if self._throws == 1:
            # After one round Expert expects everyone to move on, which rewards one who doesn't.
            return [(chance + 1 / self._size) / 2 for chance in chances]
        return chances

    def observe(self, own: int, other: int) -> None:
        self._throws += 1
        self._outcomes[payoff(own, other, self._size)] += 1
        self._thrown.add(other)
        self._strategy.observe(own, other)

    def _expected(self) -> list[int]:
        # Most people move on, so what was fitted on them is slow to see one who never does.
        if self._throws >= 2 and len(self._thrown) == 1:
            return list(self._thrown)
        chances = self._strategy.chances()
        gains = [
            sum(chance * payoff(own, other, self._size) for own, chance in enumerate(chances))
            for other in range(self._size)
        ]
        return [other for other, gain in enumerate(gains) if gain >= max(gains) - 1e-6]
