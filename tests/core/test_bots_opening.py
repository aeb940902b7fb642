"""Hard and Expert in a fresh room's first series. The figures are exact, not sampled."""

from random import Random

import pytest

from roshambo.core.bots._simple import payoff
from tests.bench.bots.short_games import best_repeat, best_sequence, chances

pytestmark = [
    pytest.mark.parametrize("level", ["hard", "expert"]),
    pytest.mark.parametrize("size", [3, 5]),
]


def best_odds(shares):
    """The most wins for each loss that any gesture gets from these chances."""
    size = len(shares)

    def share(throw, result):
        return sum(each for own, each in enumerate(shares) if payoff(throw, own, size) == result)

    return max(share(throw, 1) / share(throw, -1) for throw in range(size))


def test_the_first_throw_is_uniform(level, size):
    assert chances(level, size) == (1 / size,) * size


def test_repeating_one_gesture_wins_at_most_forty_percent(level, size):
    assert best_repeat(level, size).won <= 0.4


def test_the_best_sequence_found_wins_more_than_half_but_at_most_sixty_six_percent(level, size):
    assert 0.5 < best_sequence(level, size, width=2).won <= 0.66


def test_two_of_one_gesture_are_enough_to_be_countered(level, size):
    for throw in range(size):
        for own in range(size):
            shares = chances(level, size, ((own, throw), (0, throw)))
            assert sum(each * payoff(it, throw, size) for it, each in enumerate(shares)) > 0.35


def test_the_first_five_throws_give_no_gesture_better_odds_than_seven_to_four(level, size):
    rng = Random(1)
    for _ in range(30):
        history = tuple((rng.randrange(size), rng.randrange(size)) for _ in range(4))
        for throws in range(5):
            shares = chances(level, size, history[:throws])
            assert sum(shares) == pytest.approx(1)
            assert max(shares) < 0.6
            assert best_odds(shares) <= 7 / 4 + 1e-9


def test_the_opening_lasts_through_ties_until_a_side_has_won_twice(level, size):
    level_at_one_each = ((1, 0), (size - 1, 0), *[(0, 0)] * 8)
    assert best_odds(chances(level, size, level_at_one_each)) <= 7 / 4 + 1e-9
    shares = chances(level, size, (*level_at_one_each, (1, 0)))
    assert sum(each * payoff(own, 0, size) for own, each in enumerate(shares)) > 0.9
