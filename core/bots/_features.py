"""All that Expert has worked out about the person at hand, and the fitted network that reads it.

The weights follow the order of the inputs, so run scripts/fit_weights.py after a change.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ._arrays import PAYOFFS, Floats, Rounds, best, centred, fading_sums, floats, side_by_side
from ._learners import Regressions, Votes
from ._predictors import GUESSES, Predictors
from ._simple import payoff

_VOTES = ((0.7, 2.5), (0.92, 1.3), (0.993, 0.45))
_LEAD_SCALES = floats([1 - memory for memory, _ in _VOTES])
_REGRESSIONS = ((0.6, 0.01), (2.7, 0.002))
VOTES, REGRESSIONS = len(_VOTES), len(_REGRESSIONS)
_TREND_MEMORIES = floats([0, 0.6, 0.85, 0.96])[:, None]


class Reading(NamedTuple):
    inputs: Floats
    """The same columns for each gesture, and for either ring."""
    votes: Floats
    """A column for each vote, of its plan."""
    forecasts: Floats
    """A column for each regression, of the logarithms of the person's chances."""


class Features:
    def __init__(self, size: int) -> None:
        self._size = size
        self._predictors = Predictors(size)
        self._votes = Votes(_VOTES, size, GUESSES)
        self._regressions = Regressions(_REGRESSIONS, size, GUESSES)
        self._trends = _Trends(size)

    def observe(self, rounds: Rounds) -> Reading:
        size, payoffs = self._size, PAYOFFS[self._size]
        guesses = self._predictors.observe(rounds)
        votes, leads = self._votes.observe(rounds, best(payoffs @ guesses))
        forecasts = self._regressions.observe(rounds, guesses)

        columns = side_by_side(guesses, 2 * centred(votes), 2 * np.tanh(centred(forecasts) / 2))
        overall = side_by_side(self._trends.observe(rounds), leads * _LEAD_SCALES)
        # A gesture's own value and its payoff against the others stand for all the rotations.
        inputs = side_by_side(columns, payoffs @ columns, overall.repeat(size, axis=1))
        return Reading(inputs, votes, forecasts)


class _Trends:
    """How often of late the person has lost, tied and won, and moved down, stayed and moved up."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._last: int | None = None
        self._shares = np.zeros((len(_TREND_MEMORIES), 6), np.float32)

    def observe(self, rounds: Rounds) -> Floats:
        seen = np.zeros((len(rounds), 1, 6), np.float32)
        for step, (own, other) in enumerate(rounds):
            seen[step, 0, 1 + payoff(other, own, self._size)] = 0.5
            if self._last is not None:
                seen[step, 0, 4 + payoff(other, self._last, self._size)] = 0.5
            self._last = other
        shares = fading_sums(self._shares, _TREND_MEMORIES, seen * (1 - _TREND_MEMORIES))
        return shares.reshape(len(shares), 1, -1)


class Network(NamedTuple):
    """It scores each gesture with the same weights, so a fit among three serves among five."""

    hidden: Floats
    bias: Floats
    output: Floats
    direct: Floats

    def units(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden + self.bias, 0)

    def logits(self, inputs: Floats, units: Floats) -> Floats:
        return units @ self.output + inputs @ self.direct


@cache
def fitted_network() -> Network:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as weights:
        return Network(*(weights[name].astype(np.float32) for name in Network._fields))
