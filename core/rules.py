"""The gestures, what beats what, and the rules that a room is made with."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

__all__ = [
    "GESTURES",
    "RING",
    "Finds",
    "Gesture",
    "GestureSet",
    "Level",
    "Rules",
    "Ties",
    "beats",
    "reason",
]


class Gesture(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"
    LIZARD = "lizard"
    SPOCK = "spock"

    @property
    def label(self) -> str:
        """The gesture as it is written inside a sentence."""
        return "Spock" if self is Gesture.SPOCK else self.value


GestureSet = Literal["classic", "five"]
Level = Literal["easy", "medium", "hard", "expert"]
Ties = Literal["replay", "count"]
ModeName = Literal["online", "local", "computer", "group", "settle"]
Finds = Literal["loser", "winner", "order"]

GESTURES: dict[GestureSet, tuple[Gesture, ...]] = {
    "classic": (Gesture.ROCK, Gesture.PAPER, Gesture.SCISSORS),
    "five": tuple(Gesture),
}
"""Each set, in the order that people say it."""

RING: dict[GestureSet, tuple[Gesture, ...]] = {
    "classic": GESTURES["classic"],
    "five": (Gesture.ROCK, Gesture.SPOCK, Gesture.PAPER, Gesture.LIZARD, Gesture.SCISSORS),
}
"""Each set as a circle, in which a gesture beats the half that comes before it."""

_VERBS = {
    (Gesture.ROCK, Gesture.SCISSORS): "crushes",
    (Gesture.ROCK, Gesture.LIZARD): "crushes",
    (Gesture.PAPER, Gesture.ROCK): "covers",
    (Gesture.PAPER, Gesture.SPOCK): "disproves",
    (Gesture.SCISSORS, Gesture.PAPER): "cut",
    (Gesture.SCISSORS, Gesture.LIZARD): "decapitate",
    (Gesture.LIZARD, Gesture.PAPER): "eats",
    (Gesture.LIZARD, Gesture.SPOCK): "poisons",
    (Gesture.SPOCK, Gesture.SCISSORS): "smashes",
    (Gesture.SPOCK, Gesture.ROCK): "vaporizes",
}
_REASONS = {
    (winner, loser): f"{winner.capitalize()} {verb} {loser.label}"
    for (winner, loser), verb in _VERBS.items()
}


def beats(one: Gesture, other: Gesture) -> bool:
    return (one, other) in _VERBS


def reason(winner: Gesture, loser: Gesture) -> str:
    """Say why `winner` beats `loser`: "Paper covers rock"."""
    if not beats(winner, loser):
        raise ValueError(f"{winner} does not beat {loser}")
    return _REASONS[winner, loser]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """What is chosen when a room is made, and holds for its life."""

    mode: ModeName = "online"
    gestures: GestureSet = "classic"
    best_of: Literal[1, 3, 5, 7] | None = 3
    """None is Endless."""
    ties: Ties = "replay"
    level: Level = "easy"
    clock: Literal[10, 30] | None = None
    """Seconds to pick, from a round's first sealed pick."""
    winner_stays: bool = False
    stake: str | None = None
    players: Annotated[int, Meta(ge=2, le=8)] | None = None
    """How many it is settled among."""
    finds: Finds = "loser"
    quick: bool = False
    """A duel between strangers. Only the server makes one."""
