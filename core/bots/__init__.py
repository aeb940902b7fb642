"""The computer opponent, in four levels.

A bot has no way to receive an open pick. What it knows is a function of the revealed rounds
alone, so any worker that replays a room's history holds the same bot.
"""

from random import Random, SystemRandom
from typing import Protocol, get_args

from ..rules import RING, Gesture, GestureSet, Level
from ._simple import Easy, Hard, Medium, Opening, Strategy

__all__ = ["Bot", "make_bot"]


class Bot(Protocol):
    def pick(self) -> Gesture:
        """Draw a gesture for the next round. This doesn't change what the bot knows."""

    def observe(self, own: Gesture | str, other: Gesture | str) -> None:
        """Learn from one revealed round, whether or not `own` came from `pick`."""


def make_bot(level: Level, gestures: GestureSet = "classic", rng: Random | None = None) -> Bot:
    """Make a bot that knows nothing yet. It draws from `rng`, or the system's secure source."""
    _require("level", level, get_args(Level))
    _require("gestures", gestures, tuple(RING))
    ring = RING[gestures]
    return _Computer(_strategy(level, len(ring)), ring, SystemRandom() if rng is None else rng)


def _strategy(level: Level, size: int) -> Strategy:
    match level:
        case "easy":
            return Easy(size)
        case "medium":
            return Medium(size)
        case "hard":
            return Opening(Hard(size), size)
        case "expert":
            # Only Expert needs numpy, which is slow to import and large.
            from ._expert import Expert

            return Opening(Expert(size), size)


def _require(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


class _Computer:
    """Holds the gestures' names and the randomness, so that a strategy sees neither."""

    def __init__(self, strategy: Strategy, ring: tuple[Gesture, ...], rng: Random) -> None:
        self._strategy = strategy
        self._ring = ring
        self._rng = rng

    def pick(self) -> Gesture:
        return self._rng.choices(self._ring, self._strategy.chances())[0]

    def observe(self, own: Gesture | str, other: Gesture | str) -> None:
        self._strategy.observe(self._place(own), self._place(other))

    def _place(self, gesture: Gesture | str) -> int:
        _require("a gesture", gesture, self._ring)
        return self._ring.index(Gesture(gesture))
