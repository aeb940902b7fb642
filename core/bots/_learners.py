"""Two ways to learn which guesses to trust against the person at hand."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ._arrays import (
    ONE_HOT,
    PAYOFFS,
    SHIFTS,
    TINY,
    Floats,
    Rounds,
    fading_sums,
    floats,
    log_softmax,
    totals,
)

_REGRESSION_MEMORY = floats(0.9995)
_LEAST_EVIDENCE, _MOST_EVIDENCE = floats(-8), floats(8)
_LOG_TINY = np.log(TINY)


class Votes:
    """Blends of every rotation of some plans, each favouring those that have been winning.

    A *plan* is a column of chances of playing each gesture. It is scored by what it would have
    won, whatever was really played, so nothing here depends on a random draw.
    """

    def __init__(
        self,
        settings: Sequence[Sequence[float]],
        size: int,
        plans: int,
        head_start: float = 0,
        favour: float = 0,
    ) -> None:
        """A setting is how much of a score is kept each round, and how sharply it is followed.

        The first plan, unrotated, starts with `head_start` wins, and the logarithm of its weight is
        always raised by `favour`.
        """
        self._memory, self._sharpness = floats(settings).T[:, :, None]
        self._scores = np.zeros((len(settings), size * plans), np.float32)
        self._scores[:, 0] = head_start
        self._favour = favour / self._sharpness.T

    def observe(self, rounds: Rounds, plans: Floats) -> tuple[Floats, Floats]:
        """A column for each vote's plan, and a row of the best score in each."""
        steps, size, width = plans.shape
        payoffs, turn_back = _rotated(size)
        won = payoffs.take([other for _, other in rounds], axis=0) @ plans[:-1]
        weights = fading_sums(self._scores, self._memory, won.reshape(-1, 1, size * width))
        weights[:, :, 0] += self._favour
        leads = weights.max(axis=2, keepdims=True)
        weights -= leads
        weights *= self._sharpness
        np.exp(np.maximum(weights, _LOG_TINY, out=weights), out=weights)
        blends = weights.reshape(steps, -1, width) @ plans.swapaxes(1, 2)
        votes: Floats = turn_back @ blends.reshape(steps, -1, size * size).swapaxes(1, 2)
        votes /= totals(votes)
        return votes, leads.swapaxes(1, 2)


@cache
def _rotated(size: int) -> tuple[Floats, Floats]:
    """For a place moved up by a rotation: its payoff against each gesture, and where it lands."""
    lands = (np.arange(size)[:, None] + np.arange(size)) % size
    return PAYOFFS[size].T[:, lands].copy(), ONE_HOT[size][:, lands.ravel()].copy()


class Regressions:
    """Online softmax regressions of the person's next gesture on every rotation of the guesses.

    A weight is the sinh of its evidence, so the many useless guesses stay near zero while a good
    one grows exponentially.
    """

    def __init__(self, settings: Sequence[Sequence[float]], size: int, guesses: int) -> None:
        """A setting is a learning rate and the scale of the weights."""
        self._rates, self._scales = floats(settings).T[:, :, None]
        self._evidence = np.zeros((len(settings), size * guesses), np.float32)
        self._squares = np.zeros((1, guesses), np.float32)

    def observe(self, rounds: Rounds, guesses: Floats) -> Floats:
        """A column for each regression, of the logarithms of the person's chances."""
        steps, size, _ = guesses.shape
        # A guess that is seldom made takes larger steps when it is, as in AdaGrad.
        squares = fading_sums(self._squares, _REGRESSION_MEMORY, totals(np.square(guesses[:-1])))
        slopes = guesses[:-1] / np.sqrt(squares[1:] + 2)

        forecasts = np.empty((steps, len(self._rates), size), np.float32)
        evidence, rotations = self._evidence, SHIFTS[size].T
        for step, (_, other) in enumerate(rounds):
            forecasts[step] = forecast = self._forecast(guesses[step])
            misses = (ONE_HOT[size][other] - np.exp(forecast)) * self._rates
            evidence *= _REGRESSION_MEMORY
            evidence += np.dot(misses, slopes[step].take(rotations, axis=0).reshape(size, -1))
            np.minimum(evidence, _MOST_EVIDENCE, out=evidence)
            np.maximum(evidence, _LEAST_EVIDENCE, out=evidence)
        forecasts[-1] = self._forecast(guesses[-1])
        return forecasts.swapaxes(1, 2)

    def _forecast(self, guesses: Floats) -> Floats:
        size = len(guesses)
        inputs = guesses.take(SHIFTS[size].T, axis=0).reshape(size, -1)
        return log_softmax(np.dot(np.sinh(self._evidence), inputs.T) * self._scales)
