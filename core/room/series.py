"""When a series between two is over, and who has won it."""

from ..rules import Rules
from .state import Series


def target(rules: Rules) -> int | None:
    """The score that is sure to win."""
    return None if rules.best_of is None else rules.best_of // 2 + 1


def is_settled(rules: Rules, series: Series) -> bool:
    if rules.best_of is None:
        return False
    # A replayed tie uses up no round, so this is also "the first to a majority".
    rounds_left = rules.best_of - series.played
    return rounds_left == 0 or abs(series.scores[0] - series.scores[1]) > rounds_left


def leader(series: Series) -> int | None:
    first, second = series.scores
    return None if first == second else int(second > first)
