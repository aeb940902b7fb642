"""Expert: it follows whichever plans have been winning, and plays at random when none has."""

from collections.abc import Sequence
from math import exp

import numpy as np

from ._arrays import PAYOFFS, Floats, Rounds, best, fading_sums, floats, log_softmax, side_by_side
from ._features import REGRESSIONS, VOTES, Features, fitted_network
from ._learners import Votes

_RUN = 32
"""The most rounds that wait to be learnt together, which bounds the arrays' size."""
_FIT_MEMORY, _FIT_SHARPNESS = floats(0.995), 0.4
_WORST_FIT = -9
"""A floor on the log-likelihood of one throw, so that one surprise can be lived down."""
_TRUST = floats([2] + [0] * REGRESSIONS)
"""In logarithms of a weight. The network is trusted most until a regression forecasts better."""
_VOTES = ((0.97, 0.4), (0.998, 0.2))
_BLEND_HEAD_START, _BLEND_FAVOUR = 5, 3
"""The blended forecast is usually the best plan, so luck alone shouldn't displace it."""
_HEAD_START = 10
"""In wins, over chance. A short series is over before scores mean much."""
_MOST_LEAD = 15
"""In wins. However well the votes have done, this many losses hand the match to chance."""
_SHARPNESS = 0.4


class Expert:
    def __init__(self, size: int) -> None:
        self._size = size
        self._waiting: list[tuple[int, int]] = []
        self._chances: Sequence[float] | None = None
        self._features = Features(size)
        self._fits = np.zeros((1, 1 + REGRESSIONS), np.float32)
        """The log-likelihood that each forecast has given to the person's recent throws."""
        self._votes = Votes(_VOTES, size, 1 + VOTES + REGRESSIONS, _BLEND_HEAD_START, _BLEND_FAVOUR)
        self._leads = [float(_HEAD_START)] * len(_VOTES)
        """How far each vote is ahead of chance."""

    def chances(self) -> Sequence[float]:
        if self._waiting or self._chances is None:
            self._chances = self._learn()
        return self._chances

    def observe(self, own: int, other: int) -> None:
        self._waiting.append((own, other))
        if len(self._waiting) == _RUN:
            self._chances = self._learn()

    def _learn(self) -> Sequence[float]:
        rounds, self._waiting = self._waiting, []
        inputs, votes, forecasts = self._features.observe(rounds)
        network, payoffs = fitted_network(), PAYOFFS[self._size]
        fitted = log_softmax(network.logits(inputs, network.units(inputs)))
        blend = self._blend_forecasts(rounds, side_by_side(fitted[:, :, None], forecasts))
        plans = best(side_by_side(payoffs @ side_by_side(blend, np.exp(forecasts)), votes))
        finalists, _ = self._votes.observe(rounds, plans)
        return self._blend_with_chance(rounds, best(finalists))

    def _blend_forecasts(self, rounds: Rounds, forecasts: Floats) -> Floats:
        """Likelihood tells a good forecast from a bad one much sooner than wins and losses do."""
        fits = forecasts[range(len(rounds)), [other for _, other in rounds]]
        fits = fading_sums(self._fits, _FIT_MEMORY, np.maximum(fits, _WORST_FIT)[:, None])
        weights = np.exp(log_softmax(_FIT_SHARPNESS * fits + _TRUST))
        blend: Floats = np.exp(forecasts) @ weights.swapaxes(1, 2)
        return blend

    def _blend_with_chance(self, rounds: Rounds, plans: Floats) -> Sequence[float]:
        payoffs = PAYOFFS[self._size].T.take([other for _, other in rounds], axis=0)
        for (won,) in (payoffs[:, None] @ plans[:-1]).tolist():
            leads = [lead + gain for lead, gain in zip(self._leads, won, strict=True)]
            excess = max(0, max(leads) - _MOST_LEAD)
            self._leads = [lead - excess for lead in leads]
        weights = [exp(_SHARPNESS * lead) for lead in self._leads]
        blend = plans[-1] @ weights + 1 / self._size
        chances: list[float] = (blend / (sum(weights) + 1)).tolist()
        return chances
