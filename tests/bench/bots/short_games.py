"""How often a fixed sequence of throws wins a fresh room's best of 3, with ties replayed.

Every reply is followed with its chance, so nothing here is sampled.
"""

from functools import cache
from typing import NamedTuple

from roshambo.core.bots import _strategy
from roshambo.core.bots._simple import payoff

History = tuple[tuple[int, int], ...]
"""Each round as the bot's and the person's places on the ring."""

_NEGLIGIBLE = 1e-4
"""A series less likely than this is followed no further, and is counted as the person's."""


@cache
def chances(level: str, size: int, history: History = ()) -> tuple[float, ...]:
    strategy = _strategy(level, size)
    for own, other in history:
        strategy.observe(own, other)
    return tuple(strategy.chances())


class _Series(NamedTuple):
    chance: float = 1
    history: History = ()
    wins: int = 0
    losses: int = 0


class Line(NamedTuple):
    """The person's throws so far, and where they lead."""

    throws: tuple[int, ...] = ()
    won: float = 0
    undecided: tuple[_Series, ...] = (_Series(),)

    def then(self, throw: int, level: str, size: int) -> "Line":
        won, undecided = self.won, []
        for series in self.undecided:
            for own, share in enumerate(chances(level, size, series.history)):
                chance, result = series.chance * share, payoff(throw, own, size)
                wins, losses = series.wins + (result > 0), series.losses + (result < 0)
                if losses == 2:
                    continue
                if wins == 2 or chance < _NEGLIGIBLE:
                    won += chance
                else:
                    undecided.append(_Series(chance, (*series.history, (own, throw)), wins, losses))
        return Line((*self.throws, throw), won, tuple(undecided))

    def promise(self) -> float:
        """What it would win if the rest were left to luck."""
        shares = (each.chance * (2 + each.wins - each.losses) / 4 for each in self.undecided)
        return self.won + sum(shares)


def best_repeat(level: str, size: int) -> Line:
    lines = []
    for throw in range(size):
        line = Line()
        while line.undecided:
            line = line.then(throw, level, size)
        lines.append(line)
    return max(lines, key=Line.promise)


def best_sequence(level: str, size: int, width: int) -> Line:
    """A beam search, which keeps the `width` most promising lines after each throw."""
    lines = [Line()]
    while lines[0].undecided:
        longer = [line.then(throw, level, size) for line in lines for throw in range(size)]
        lines = sorted(longer, key=Line.promise, reverse=True)[:width]
    return lines[0]
