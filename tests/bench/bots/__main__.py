"""Measure the computer against its targets, and exit with 1 if it misses any."""

import sys
from itertools import pairwise, product
from pathlib import Path
from random import Random, SystemRandom
from statistics import fmean

import click

from roshambo.core.rules import RING
from scripts.fit_weights import read_games

from . import cost
from .competition import OPPONENTS, THROWS, expert_episode, greenberg_episode
from .estimates import Estimate
from .people import replay
from .report import console, progress, show
from .short_games import best_repeat, best_sequence, chances

LEVELS = ("easy", "medium", "hard", "expert")
PARTS = ("short", "programs", "people", "cost")
SEARCH_WIDTH = 27
SPANS = {"whole games": None, "first 30 throws": 30, "first 10 throws": 10}
CLOSEST = 6
REMATCHES = 4
"""How many times as many episodes the closest opponents get."""


def play(episode, names, episodes, rng, description):
    results = {name: [] for name in names}
    for name in progress(list(names) * episodes, description):
        results[name].append(episode(name, rng.getrandbits(31)))
    return results


def estimate_returns(results):
    return {name: Estimate.of([score for score, _ in runs]) for name, runs in results.items()}


def against_bots(episodes, rng):
    results = play(expert_episode, OPPONENTS, episodes, rng, "Expert")
    returns = estimate_returns(results)
    ranked = sorted(returns, key=returns.get)
    # The lowest of many noisy means is too low, so those opponents are measured afresh.
    rematches = play(expert_episode, ranked[:CLOSEST], REMATCHES * episodes, rng, "The closest")
    again = estimate_returns(rematches)
    yardstick = play(greenberg_episode, OPPONENTS, episodes, rng, "Greenberg")
    greenberg = {name: Estimate.of(scores) for name, scores in yardstick.items()}

    total = Estimate.across(returns.values())
    rows = []
    for name in ranked:
        remeasured = f"{again[name]:.1f}" if name in again else ""
        rows.append((name, f"{returns[name]:.1f}", remeasured, f"{greenberg[name]:.1f}"))
    rows.append(("All", f"{total:.1f}", "", f"{Estimate.across(greenberg.values()):.1f}"))
    show(("Opponent", "Expert", "Expert again", "Greenberg"), rows)

    yield total.mean >= 330, "Return at least 330", f"{total:.1f}"
    strongest = min(again, key=again.get)
    yield (
        all(score.mean + 2 * score.error >= -5 for score in again.values()),
        "No bot wins over 5, beyond two errors",
        f"{Estimate(-again[strongest].mean, again[strongest].error):+.1f} ({strongest})",
    )
    cpu = Estimate.of([1000 * spent / THROWS for runs in results.values() for _, spent in runs])
    yield cpu.mean <= 1, "At most 1 ms of CPU a move", f"{cpu:.3f}"


def in_short_games():
    rows, spreads, repeats, sequences = [], [], [], []
    for level, gestures in progress(list(product(LEVELS[2:], RING)), "Short games"):
        ring = RING[gestures]
        first, best = chances(level, len(ring)), best_sequence(level, len(ring), SEARCH_WIDTH)
        spreads.append(max(first) - min(first))
        repeats.append(best_repeat(level, len(ring)).won)
        sequences.append(best.won)
        start = " ".join(ring[throw] for throw in best.throws[:4])
        rows.append(
            (f"{level.title()}, {gestures}", f"{repeats[-1]:.1%}", f"{best.won:.1%}", start)
        )
    show(("Best of 3", "One gesture", "Best sequence", "It begins"), rows)
    yield max(spreads) == 0, "The first throw is uniform", f"{max(spreads):.1%} apart"
    yield max(repeats) <= 0.4, "One gesture wins at most 40%", f"{max(repeats):.1%}"
    yield max(sequences) <= 0.66, "No fixed sequence wins over 66%", f"{max(sequences):.1%}"


def against_people(games, rng):
    replays = {
        level: [replay(level, game, rng) for game in progress(games, f"People, {level}")]
        for level in LEVELS
    }
    columns = []
    for span, throws in SPANS.items():
        means = {level: [fmean(game[:throws]) for game in replays[level]] for level in LEVELS}
        columns.append([f"{Estimate.of(means[level]):+.3f}" for level in LEVELS])
        means["0"] = [0] * len(games)
        for lower, higher in pairwise(("0", *LEVELS[1:])):
            gap = Estimate.of([b - a for a, b in zip(means[lower], means[higher], strict=True)])
            yield gap.mean > 0, f"{higher.title()} above {lower.title()}, {span}", f"{gap:+.3f}"
    show(
        (f"{len(games)} held-out games", *map(str.capitalize, SPANS)),
        zip(map(str.title, LEVELS), *columns, strict=True),
    )


@click.command(help=__doc__)
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Recorded people, as scripts/fit_weights.py reads them.",
)
@click.option(
    "--episodes", type=click.IntRange(min=2), default=10, show_default=True, help="For each bot."
)
@click.option("--seed", type=int, help="Repeat an earlier run. Each run is otherwise fresh.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just these parts.")
def main(data, episodes, seed, only):
    held_out = read_games(data)[1] if data else None
    seed = SystemRandom().getrandbits(31) if seed is None else seed
    console.print(f"Seed {seed}, {episodes} episodes for each bot. ± is one standard error.\n")

    parts, targets = only or PARTS, []
    if "short" in parts:
        targets += in_short_games()
    if "programs" in parts:
        targets += against_bots(episodes, Random(seed))
    if "people" in parts and held_out:
        targets += against_people(held_out, Random(seed))
    elif "people" in parts:
        console.print("Not measured against people: that needs --data DIR.\n")
    if "cost" in parts:
        targets += cost.measure()

    show(
        ("Target", "Measured", ""),
        [(name, value, "met" if met else "[red]MISSED") for met, name, value in targets],
    )
    sys.exit(0 if all(met for met, *_ in targets) else 1)


if __name__ == "__main__":
    main()
