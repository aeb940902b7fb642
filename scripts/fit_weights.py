"""Fit Expert's network, on recordings of people.

    python scripts/fit_weights.py DIR

DIR holds CSV files with a game in each row: `moves_a` is the person and `moves_b` their opponent,
as strings of R, P and S. Every fourth game is held out, for `make bench-bots` to measure on.
"""

import csv
from pathlib import Path
from typing import Any

import click
import numpy as np

from roshambo.core.bots._arrays import ONE_HOT, Floats, floats, log_softmax
from roshambo.core.bots._features import Features, Network

Game = list[tuple[int, int]]
"""Each round as the opponent's and the person's places on the classic ring."""

_LETTERS = "RPS"
_WEIGHTS = Path(__file__).parents[1] / "core" / "bots" / "weights.npz"
_HOLD_OUT_EVERY = 4
_UNITS = 64
_PASSES, _BATCH, _FEWEST_BATCHES = 10, 256, 20
_RATE, _DECAY = 0.002, 1.2


def read_games(folder: Path) -> tuple[list[Game], list[Game]]:
    """The games to fit on, and the games held out."""
    games = []
    for path in sorted(folder.glob("*.csv")):
        with path.open(newline="", encoding="utf-8-sig", errors="replace") as file:
            for number, row in enumerate(csv.DictReader(file), start=1):
                person, opponent = row.get("moves_a") or "", row.get("moves_b") or ""
                if not person or len(person) != len(opponent) or {*person, *opponent} - {*_LETTERS}:
                    raise click.ClickException(
                        f"{path}, game {number}: "
                        "moves_a and moves_b must be equally long strings of R, P and S"
                    )
                places = map(_LETTERS.index, opponent), map(_LETTERS.index, person)
                games.append(list(zip(*places, strict=True)))
    if len(games) < 2 * _HOLD_OUT_EVERY:
        raise click.ClickException(
            f"{folder} needs at least {2 * _HOLD_OUT_EVERY} games in CSV files, not {len(games)}"
        )
    fitted_on = [game for index, game in enumerate(games) if index % _HOLD_OUT_EVERY]
    return fitted_on, games[::_HOLD_OUT_EVERY]


def fit(games: list[Game]) -> Network:
    """Minimise the cross-entropy of the person's next gesture, by Adam with weight decay."""
    inputs, answers, stress = _examples(games)
    rng = np.random.default_rng(0)
    width = inputs.shape[2]
    network = Network(
        hidden=floats(rng.normal(0, 0.03, (width, _UNITS))),
        bias=np.zeros(_UNITS, np.float32),
        output=floats(rng.normal(0, 0.1, _UNITS)),
        direct=np.zeros(width, np.float32),
    )
    means, squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    each_pass = max(len(inputs) // _BATCH, _FEWEST_BATCHES)
    batches = [
        batch
        for _ in range(_PASSES)
        for batch in np.array_split(rng.permutation(len(inputs)), min(each_pass, len(inputs)))
    ]
    for step, batch in enumerate(batches, start=1):
        slopes = _slopes(network, inputs[batch], answers[batch], stress[batch])
        rate = _RATE * (1 - step / len(batches))
        for weights, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
            weights -= rate * (mean / (1 - 0.9**step) / spread + _DECAY * weights)
    return network


def _examples(games: list[Game]) -> tuple[Floats, Floats, Floats]:
    """For each throw: what the network would have read, what was thrown, and how much it counts."""
    size = len(_LETTERS)
    inputs = np.concatenate([Features(size).observe(game).inputs[:-1] for game in games])
    answers = ONE_HOT[size][[person for game in games for _, person in game]]
    # Most series are short, so the first throws count the most.
    stress = floats([[1 + 20 / (number + 5)] for game in games for number in range(len(game))])
    return inputs, answers, stress / stress.mean()


def _slopes(network: Network, inputs: Floats, answers: Floats, stress: Floats) -> Network:
    rows = inputs.reshape(answers.size, -1)
    units = network.units(rows)
    chances = np.exp(log_softmax(network.logits(rows, units).reshape(answers.shape)))
    errors = ((chances - answers) * stress / len(answers)).ravel()
    unit_errors = errors[:, None] * network.output * (units > 0)
    return Network(rows.T @ unit_errors, unit_errors.sum(axis=0), errors @ units, errors @ rows)


@click.command(help="Fit Expert's network, on the games in DIR.")
@click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default=_WEIGHTS,
    help="Where to write them, if not over the package's own.",
)
def main(folder: Path, out: Path) -> None:
    games, held_out = read_games(folder)
    weights: dict[str, Any] = {
        name: values.astype(np.float16) for name, values in fit(games)._asdict().items()
    }
    with out.open("wb") as file:
        np.savez(file, **weights)
    click.echo(f"Wrote {out}, from {len(games)} games with {len(held_out)} more held out.")


if __name__ == "__main__":
    main()
