"""Guesses from what each player did next, the other times that a context was as it is now."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ._arrays import SHIFTS, Floats, Places, Rounds, floats, totals

# The streams that contexts read. `Counts._advance` fills them in this order.
_THEIRS, _MINE, _OUTCOME, _THEIR_SHIFT, _MY_SHIFT, _PARITY = _STREAMS = range(6)
_DEPTH = 5
"""How many rounds of each stream are kept."""

_Mark = tuple[int, int]
"""A stream, and how many rounds before the latest to read it."""


class _Context(NamedTuple):
    marks: list[_Mark]
    origin: _Mark | None = None
    """Count shifts from this gesture, so that a habit seen with rock carries over to paper."""

    def rounds_needed(self) -> int:
        marks = self.marks if self.origin is None else [*self.marks, self.origin]
        needs = (back + (2 if stream in (_THEIR_SHIFT, _MY_SHIFT) else 1) for stream, back in marks)
        return max(needs, default=0)


def _last(rounds: int, *streams: int) -> list[_Mark]:
    return [(stream, back) for back in range(rounds) for stream in streams]


_CONTEXTS = [
    *(_Context(_last(rounds, _THEIRS)) for rounds in range(6)),
    *(_Context(_last(rounds, _MINE)) for rounds in range(1, 5)),
    *(_Context(_last(rounds, _THEIRS, _MINE)) for rounds in range(1, 4)),
    _Context([(_THEIRS, 1)]),
    _Context([(_MINE, 1)]),
    _Context(_last(1, _PARITY)),
    *(_Context(_last(rounds, _THEIR_SHIFT), (_THEIRS, 0)) for rounds in range(4)),
    *(_Context(_last(rounds, _OUTCOME), (_THEIRS, 0)) for rounds in range(1, 3)),
    *(_Context(_last(rounds, _OUTCOME, _THEIR_SHIFT), (_THEIRS, 0)) for rounds in range(1, 3)),
    *(_Context(_last(rounds, _MY_SHIFT), (_MINE, 0)) for rounds in range(3)),
    _Context(_last(1, _OUTCOME, _MY_SHIFT), (_MINE, 0)),
    _Context(_last(1, _PARITY), (_THEIRS, 0)),
    _Context([], (_THEIRS, 1)),
    _Context([], (_MINE, 1)),
]
_ROUNDS_NEEDED = np.array([context.rounds_needed() for context in _CONTEXTS])
_MEMORIES = floats([0, 0.7, 0.93, 0.998])
"""How much of a context's counts is kept each time that it comes round."""
_MOST_ROWS = {3: 733, 5: 127}
"""By ring size, a prime. A context with more cases than this shares rows between them."""
COUNTS = 2 * len(_CONTEXTS) * len(_MEMORIES)
_UNIT = 128
"""The table is most of a bot's memory, so it has 16-bit integers, with this many to a count."""


class _Layout(NamedTuple):
    """Where the counts are in a table. It is the same for every bot of one ring size."""

    digits: Floats
    """Multiplied by the streams, these give every context's case and origin at once."""
    first_rows: Places
    memories: Floats
    additions: Floats
    """What a row gains, by the bot's gesture, the person's and the origin."""


@cache
def _layout(size: int) -> _Layout:
    digits = np.zeros((2, _DEPTH, len(_STREAMS), len(_CONTEXTS)), np.float32)
    for index, (marks, origin) in enumerate(_CONTEXTS):
        for digit, (stream, back) in enumerate(marks):
            digits[0, back, stream, index] = size**digit
        if origin is not None:
            stream, back = origin
            digits[1, back, stream, index] = 1
    rows = [min(size ** len(context.marks), _MOST_ROWS[size]) for context in _CONTEXTS]
    # The half makes the table round to the nearest.
    additions = np.full((size, size, size, size, 2, len(_MEMORIES)), 0.5, np.float32)
    for own, other, place in product(range(size), repeat=3):
        for player, gesture in enumerate((other, own)):
            additions[own, other, place, gesture - place, player] += _UNIT
    return _Layout(
        digits.reshape(2, -1, len(_CONTEXTS)),
        np.cumsum([0, *rows]),
        np.tile(_MEMORIES, (len(_CONTEXTS), 2 * size)),
        additions.reshape(size, size, size, -1),
    )


class Counts:
    def __init__(self, size: int) -> None:
        self._size = size
        self._rounds = 0
        self._streams = [0] * (_DEPTH * len(_STREAMS))
        layout = _layout(size)
        # A row is by shift from the origin, player and memory.
        self._table = np.zeros((layout.first_rows[-1], layout.memories.shape[1]), np.uint16)

    def observe(self, rounds: Rounds) -> Floats:
        """A column for each context, player and memory. It is faint while the counts are small."""
        size, table, layout, first = self._size, self._table, _layout(self._size), self._rounds
        streams = floats([self._streams, *(self._advance(*each) for each in rounds)])
        cases, origins = (streams @ layout.digits).astype(np.intp)
        rows = layout.first_rows[:-1] + cases % _MOST_ROWS[size]
        shifts = SHIFTS[size].take(origins, axis=0)

        counts = np.empty((*rows.shape, table.shape[1]), np.float32)
        for step, (own, other) in enumerate(rounds):
            addition = layout.additions[own, other].take(origins[step], axis=0)
            if first + step < _DEPTH:
                addition[first + step < _ROUNDS_NEEDED] = 0
            counts[step] = table.take(rows[step], axis=0)
            addition += counts[step] * layout.memories
            table[rows[step]] = addition
        counts[-1] = table.take(rows[-1], axis=0)

        cells = shifts + np.arange(0, size * rows.size, size).reshape(*rows.shape, 1)
        by_gesture = counts.reshape(size * rows.size, -1).take(cells.swapaxes(1, 2), axis=0)
        shares: Floats = by_gesture.reshape(len(rows), size, -1)
        shares /= totals(shares) + _UNIT
        return shares

    def _advance(self, own: int, other: int) -> list[int]:
        """The streams after one more round, with the newest round first."""
        self._rounds += 1
        before = self._streams
        shifts = other - before[_THEIRS], own - before[_MINE]
        latest = other, own, other - own, *shifts, self._rounds % 2
        self._streams = [mark % self._size for mark in latest] + before[: -len(_STREAMS)]
        return self._streams
