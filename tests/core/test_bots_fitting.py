"""The script that fits Expert's network."""

from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from roshambo.core.bots._features import Features, Network, fitted_network
from scripts.fit_weights import main, read_games


def record(folder, rows):
    (folder / "games.csv").write_text("\n".join(["moves_a,moves_b", *rows]))


def test_it_learns_a_habit_in_the_shape_of_the_shipped_weights(tmp_path):
    rng = Random(1)
    cycles = [("RPS" * 5)[game % 3 :][:12] for game in range(12)]
    record(tmp_path, [f"{cycle},{''.join(rng.choices('RPS', k=12))}" for cycle in cycles])
    out = tmp_path / "weights.npz"
    result = CliRunner().invoke(main, [str(tmp_path), "--out", str(out)])
    assert "from 9 games with 3 more held out" in result.output

    with np.load(out) as weights:
        fitted = Network(**weights)
    assert [each.shape for each in fitted] == [each.shape for each in fitted_network()]
    for last in range(3):
        inputs = Features(3).observe([(0, last)]).inputs[-1]
        assert fitted.logits(inputs, fitted.units(inputs)).argmax() == (last + 1) % 3


def test_every_fourth_game_is_held_out_and_never_fitted_on(tmp_path):
    record(tmp_path, [f"{'R' * length},{'P' * length}" for length in range(1, 9)])
    fitted_on, held_out = read_games(tmp_path)
    assert [len(game) for game in fitted_on] == [2, 3, 4, 6, 7, 8]
    assert held_out == [[(1, 0)], [(1, 0)] * 5]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["RP,RP", "RP,R"], "game 2: moves_a and moves_b must be"),
        (["RX,RP"], "game 1: moves_a and moves_b must be"),
        (["RP"], "game 1: moves_a and moves_b must be"),
        (["RP,RP"], "needs at least 8 games in CSV files, not 1"),
    ],
)
def test_bad_recordings_get_a_clear_error_and_write_nothing(tmp_path, rows, message):
    record(tmp_path, rows)
    out = tmp_path / "weights.npz"
    result = CliRunner().invoke(main, [str(tmp_path), "--out", str(out)])
    assert result.exit_code == 1
    assert message in result.output
    assert not out.exists()
