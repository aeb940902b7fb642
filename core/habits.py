"""What a player's revealed picks give away."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, exp, lgamma, log
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from .game import newest_first
from .history import exchange
from .refusals import Refusal
from .room.state import Player, Room, Throw
from .rules import GESTURES, Gesture, GestureSet, beats

__all__ = ["Habits", "Move", "Moves", "Outcome", "SeatHabits", "habits_of"]

Move = Literal["stay", "up", "down"]
Outcome = Literal["win", "loss", "tie"]
_Choice = TypeVar("_Choice")

_OUTCOMES: tuple[Outcome, ...] = ("win", "loss", "tie")
_ENOUGH_THROWS = 10
# The most often that any one finding may be made of a player who picks at random.
_FALSE_ALARMS = 0.05


class Moves(Struct, frozen=True):
    """What a player did next. `up` is to a gesture that beats their last one."""

    stay: int
    up: int
    down: int
    habit: Move | None
    needed: int = 0
    """How many more moves it takes to tell. Until then, even one made every time could be luck."""


class Habits(Struct, frozen=True):
    throws: int
    enough: bool
    """False when there are too few throws to tell. Nothing is then named as a habit."""
    gestures: dict[Gesture, int]
    favourite: Gesture | None
    after: dict[Outcome, Moves]
    needed: int = 0
    """How many more throws would be `enough`."""


class SeatHabits(Habits, frozen=True):
    """A player's habits in a room, and which rounds they count."""

    undone: int = 0
    """How many of `throws` were undone. They were seen all the same."""
    late: int = 0
    """The rounds that are left out of `throws`, because a player ran out of time."""


class HabitsPage(Struct, frozen=True):
    seats: list[SeatHabits | None]


def habits_page(room: Room, series: int | None = None) -> HabitsPage:
    """For those now seated, or for those who finished `series`, counted up to its end."""
    players, throws = room.seats, list(newest_first(room.history))[::-1]
    if series is not None:
        finished = (each for each in newest_first(room.results) if each.series.number == series)
        if not (result := next(finished, None)):
            raise Refusal("not_found", f"Series {series} has no result.", "no_such_series")
        players, throws = result.players, [each for each in throws if each.series <= series]
    return HabitsPage(
        [
            _habits_in(room, throws, seat, player) if player else None
            for seat, player in enumerate(players)
        ]
    )


def _habits_in(room: Room, throws: Sequence[Throw], seat: int, player: Player) -> SeatHabits:
    undone_rounds = set(newest_first(room.undone_rounds))
    exchanges, undone, late = [], 0, 0
    for throw in throws:
        # They may have had the other seat before. On one phone, both seats have one origin.
        for then in (seat, 1 - seat):
            if (sitter := throw.players[then]) and sitter.origin == player.origin:
                if pair := exchange(throw, then):
                    exchanges.append(pair)
                    undone += throw.round in undone_rounds
                else:
                    late += 1
                break
    habits = habits_of(exchanges, room.rules.gestures)
    return SeatHabits(**asdict(habits), undone=undone, late=late)


def habits_of(throws: Sequence[tuple[Gesture, Gesture]], gestures: GestureSet) -> Habits:
    """Read one player's habits from pairs of their pick and the other's, oldest first."""
    if gestures not in GESTURES:
        raise ValueError(f"gestures must be one of {', '.join(GESTURES)}, not {gestures!r}")
    allowed = GESTURES[gestures]
    if strays := [pick for throw in throws for pick in throw if pick not in allowed]:
        raise ValueError(f"a gesture must be one of {', '.join(allowed)}, not {strays[0]!r}")

    enough = len(throws) >= _ENOUGH_THROWS
    picks = Counter(own for own, _ in throws)
    moves: dict[Outcome, Counter[Move]] = {outcome: Counter() for outcome in _OUTCOMES}
    for (own, other), (following, _) in pairwise(throws):
        moves[_outcome(own, other)][_move(own, following)] += 1

    each = 1 / len(allowed)
    # Among five gestures there are two ways up, two ways down, and still one way to stay.
    by_chance: dict[Move, float] = {"stay": each, "up": (1 - each) / 2, "down": (1 - each) / 2}
    return Habits(
        throws=len(throws),
        enough=enough,
        gestures={gesture: picks[gesture] for gesture in allowed},
        favourite=_standout(picks, dict.fromkeys(allowed, each)) if enough else None,
        after={outcome: _moves(made, by_chance, enough) for outcome, made in moves.items()},
        needed=max(0, _ENOUGH_THROWS - len(throws)),
    )


def _moves(made: Counter[Move], by_chance: Mapping[Move, float], enough: bool) -> Moves:
    habit = _standout(made, by_chance) if enough else None
    fewest = ceil(log(_FALSE_ALARMS / len(by_chance), max(by_chance.values())))
    needed = 0 if habit else max(0, fewest - made.total())
    return Moves(made["stay"], made["up"], made["down"], habit, needed)


def _outcome(own: Gesture, other: Gesture) -> Outcome:
    return "tie" if own == other else "win" if beats(own, other) else "loss"


def _move(last: Gesture, following: Gesture) -> Move:
    return "stay" if following == last else "up" if beats(following, last) else "down"


def _standout(counts: Counter[_Choice], by_chance: Mapping[_Choice, float]) -> _Choice | None:
    """The one choice made too often for luck, allowing for every choice having been tried."""
    luck = {
        choice: _at_least(counts[choice], counts.total(), chance)
        for choice, chance in by_chance.items()
    }
    first, second, *_ = sorted(luck, key=lambda choice: (luck[choice], -counts[choice]))
    level = (counts[first], by_chance[first]) == (counts[second], by_chance[second])
    return first if luck[first] * len(luck) <= _FALSE_ALARMS and not level else None


def _at_least(hits: int, tries: int, chance: float) -> float:
    """The binomial tail, in logarithms so that a long match can't overflow it."""
    orders, hit, miss = lgamma(tries + 1), log(chance), log(1 - chance)
    return sum(
        exp(orders - lgamma(k + 1) - lgamma(tries - k + 1) + k * hit + (tries - k) * miss)
        for k in range(hits, tries + 1)
    )
