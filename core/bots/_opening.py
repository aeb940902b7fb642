"""The first throws of Hard and Expert, which must not be open to a recipe learnt by heart."""

from collections.abc import Sequence

from ._simple import Strategy, payoff, uniform

_THROWS = 5
_WINS = 2
"""Ties can draw a best of 3 out, so the opening also lasts until one side has won this many."""

_REPLIES = {3: (28, 49, 16), 5: (196, 112, 539, 0, 176)}
"""By ring size, how often to play each step up the ring from the gesture that is expected.

This wins the most from that gesture while giving no gesture better odds than 7 to 4. After a
uniform first throw, even a player who knows the chances then wins under 66% of best-of-3 series.
"""


class Opening:
    """Takes from `strategy` only which gesture to expect, until the opening is over."""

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
