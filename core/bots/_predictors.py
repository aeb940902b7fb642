"""A few hundred cheap guesses at the next round, in fixed memory.

A guess gives a number to each place on the ring. It may be a guess at either player's gesture:
Expert tries every rotation of it, which covers "they will counter my pattern".
"""

from collections import deque
from functools import cache

import numpy as np

from ._arrays import Floats, Rounds, centred, floats, side_by_side
from ._counts import COUNTS, Counts
from ._simple import payoff

_LATEST = 5
_FIRST_THROWS = 3
_WINDOW = 1000
"""How many rounds back to look for a repeat."""
_WHOLE_WINDOW = (1 << _WINDOW) - 1
_SETS = [[(1 << other, 1 << own) for own in range(5)] for other in range(5)]
"""Every round as two sets of one gesture, made once so that all bots share them."""
_LONGEST_MATCH = 24
_BOLDNESS = floats([length / (length + 4) for length in range(_LONGEST_MATCH + 1)])
"""A longer match gives a bolder guess."""
_MATCHES = 3
GUESSES = COUNTS + 2 * (_MATCHES + _LATEST + 3 + 2) + 2
"""After the counts come the simple guesses, as `_simple_guesses` lists them."""


class Predictors:
    def __init__(self, size: int) -> None:
        self._size = size
        self._counts = Counts(size)
        self._repeats = _Repeats(size)
        self._used = [0] * size, [0] * size
        self._latest = [0] * (2 * _LATEST)
        self._outcome: int | None = None

    def observe(self, rounds: Rounds) -> Floats:
        """A column for each predictor. It sums to zero, and is faint while the evidence is thin."""
        sets, lengths = [self._simple_guesses()], [self._repeats.lengths()]
        for own, other in rounds:
            self._advance(own, other)
            sets.append(self._simple_guesses())
            lengths.append(self._repeats.lengths())
        simple = _members(self._size).take(sets, axis=0).swapaxes(1, 2)
        simple[:, :, : 2 * _MATCHES] *= _BOLDNESS.take(lengths)[:, None]
        return centred(side_by_side(self._counts.observe(rounds), simple))

    def _advance(self, own: int, other: int) -> None:
        self._repeats.observe(own, other)
        self._used[0][other] += 1
        self._used[1][own] += 1
        self._latest = [1 << other, 1 << own, *self._latest[:-2]]
        self._outcome = payoff(other, own, self._size)

    def _simple_guesses(self) -> list[int]:
        """Each is a set of gestures, with a bit for each place on the ring."""
        sets = self._repeats.sequels() + self._latest
        # The latest gestures again, filed by outcome, so that a weight can mean "stays on a win".
        for outcome in (-1, 0, 1):
            sets += self._latest[:2] if outcome == self._outcome else (0, 0)
        for used in self._used:
            most, least, favourites, rarest = max(used), min(used), 0, 0
            for place, count in enumerate(used):
                favourites |= (count == most) << place
                rarest |= (count == least) << place
            sets += favourites, rarest
        # People favour rock, most of all at first.
        return [*sets, 1, sum(self._used[0]) < _FIRST_THROWS]


@cache
def _members(size: int) -> Floats:
    """For each set of gestures, which places are in it."""
    return floats(np.arange(1 << size)[:, None] >> np.arange(size) & 1)


class _Repeats:
    """The longest earlier match of their, my, and both our latest gestures.

    A set of earlier rounds is a whole number, with the newest round in its lowest bit.
    """

    def __init__(self, size: int) -> None:
        self._past: deque[tuple[int, int]] = deque(maxlen=_WINDOW)
        self._thrown = [0] * size, [0] * size
        """By player and gesture, the rounds in which it was thrown."""
        self._matches: list[list[int]] = [[] for _ in range(_MATCHES)]
        """For each kind, the rounds at which a match of length one ends, then of two, and so on."""

    def observe(self, own: int, other: int) -> None:
        theirs, mine = self._thrown[0][other], self._thrown[1][own]
        for kind, same in enumerate((theirs, mine, theirs & mine)):
            shorter = (same, *self._matches[kind][: _LONGEST_MATCH - 1])
            self._matches[kind] = [longer for ends in shorter if (longer := ends & same)]
        for thrown, gesture in zip(self._thrown, (other, own), strict=True):
            thrown[:] = [rounds << 1 & _WHOLE_WINDOW for rounds in thrown]
            thrown[gesture] |= 1
        self._past.appendleft(_SETS[other][own])

    def lengths(self) -> list[int]:
        """Of the match behind each of the sequels."""
        theirs, mine, both = map(len, self._matches)
        return [theirs, theirs, mine, mine, both, both]

    def sequels(self) -> list[int]:
        """What each player threw after the newest of the longest matches of each kind."""
        sets: list[int] = []
        for matches in self._matches:
            sets += self._past[(matches[-1] & -matches[-1]).bit_length() - 1] if matches else (0, 0)
        return sets
