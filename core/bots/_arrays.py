"""The arrays that Expert's parts pass between them, and the sums that they share.

A numpy call costs more than the arithmetic of one round, so each part learns a run of rounds in one
go. Its answer has a *step* for before each round and one for after the last, and is indexed by
step, gesture and column.

Products are taken step by step, so that rounding can't depend on how a history was split into runs.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._simple import payoff

Floats = NDArray[np.float32]
Places = NDArray[np.intp]
Rounds = Sequence[tuple[int, int]]
"""Each as the bot's and the person's places on the ring."""


def floats(values: ArrayLike) -> Floats:
    return np.array(values, np.float32)


TINY = floats(1e-15)
"""Keeps numbers from fading to subnormal ones, on which arithmetic is many times slower."""

_SIZES = 3, 5
ONE_HOT = {size: np.eye(size, dtype=np.float32) for size in _SIZES}
SHIFTS = {size: (np.arange(size) - np.arange(size)[:, None]) % size for size in _SIZES}
"""By ring size, the shift from each place to each other."""
PAYOFFS = {
    size: floats([[payoff(own, other, size) for other in range(size)] for own in range(size)])
    for size in _SIZES
}
_ONES = {size: np.ones((1, size), np.float32) for size in _SIZES}
_CENTRES = {size: ONE_HOT[size] - 1 / size for size in _SIZES}


def side_by_side(*parts: Floats) -> Floats:
    return np.concatenate(parts, axis=2)


def totals(columns: Floats) -> Floats:
    """The sum of each column. On arrays this small, a product is much quicker than `sum`."""
    return _ONES[columns.shape[1]] @ columns


def centred(columns: Floats) -> Floats:
    return _CENTRES[columns.shape[1]] @ columns


def best(gains: Floats) -> Floats:
    """For each column, even chances for the gestures that gain the most."""
    chances: Floats = (gains >= gains.max(axis=1, keepdims=True) - 1e-6).astype(np.float32)
    chances /= totals(chances)
    return chances


def log_softmax(rows: Floats) -> Floats:
    logarithms: Floats = rows - np.logaddexp.reduce(rows, axis=-1, keepdims=True)
    return logarithms


def fading_sums(total: Floats, memory: Floats, additions: Floats) -> Floats:
    """`total` at each step, as it fades and takes each addition. It is left at the last."""
    sums = np.empty((len(additions) + 1, *total.shape), np.float32)
    sums[0] = total
    for step, addition in enumerate(additions + TINY, start=1):
        total *= memory
        total += addition
        sums[step] = total
    return sums
