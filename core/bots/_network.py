"""A small neural network, fitted on people, that forecasts the person's next gesture.

It scores each gesture with the same weights, so what was fitted among three serves among five.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ._arrays import Floats


class Network(NamedTuple):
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
