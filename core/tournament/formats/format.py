"""What a format does: it pairs players, settles a throw, and says how each one stands."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from ...game import SealedPick
from ...rules import Gesture, beats
from .. import events as ev

NOBODY = 0
"""Players are numbered from 1."""

Picks = Mapping[int, SealedPick]
Progress = ev.Drawn | ev.Paired | ev.Settled | ev.Woke
"""The events that a format records for itself."""
Status = Literal["playing", "waiting", "sitting_out", "away", "out", "finished", "champion"]


class Throw(Struct, frozen=True, gc=False):
    round: int
    picks: tuple[Gesture | None, Gesture | None]
    nonces: tuple[str | None, str | None]


class Match(Struct, frozen=True, gc=False):
    players: tuple[int, int]
    first_round: int
    throws: tuple[Throw, ...] = ()
    scores: tuple[int, int] = (0, 0)
    winner: int | None = None
    """None until it is finished, and NOBODY if neither won."""
    playoff: bool = False

    def thrown(self, picks: Picks, round: int) -> Self:
        one, other = picks.get(self.players[0]), picks.get(self.players[1])
        throw = Throw(
            round,
            (one.gesture if one else None, other.gesture if other else None),
            (one.nonce if one else None, other.nonce if other else None),
        )
        point = point_of(*throw.picks)
        scores = self.scores[0] + (point == 0), self.scores[1] + (point == 1)
        return replace(self, throws=(*self.throws, throw), scores=scores)


class Standing(Struct, frozen=True, gc=False):
    status: Status
    place: int | None
    points: int
    moved: int = 0
    """Places up since the throw before."""
    gained: int | None = None
    """Points from the latest throw, if they had a part in it."""
    beaten_by: int = NOBODY


class Side(NamedTuple):
    """A match as one of its players sees it."""

    match: Match
    near: int


class Favourite(NamedTuple):
    """Someone who is still in a bracket."""

    player: int
    fans: int
    stage: int


class Format(Protocol):
    """One game of a tournament, as far as it has got. It is immutable."""

    @property
    def players(self) -> Collection[int]: ...

    @property
    def left(self) -> int:
        """How many of them can still win."""

    @property
    def champion(self) -> int | None:
        """None until it is over, and NOBODY if nobody was left."""

    @property
    def throws_left(self) -> int:
        """Those for points that have yet to be revealed."""

    @property
    def takes_latecomers(self) -> bool: ...

    @property
    def bracket(self) -> "Bracket | None": ...

    # Deciding. `entered` are those who have joined and not left.

    def pairing(self, entered: Iterable[int], entropy: Random) -> list[Progress]:
        """What must be decided before a throw opens."""

    def settling(self, best_of: int, entered: Iterable[int], entropy: Random) -> list[Progress]:
        """What follows from a reveal."""

    # Evolving. A match that begins first throws in `round`.

    def after(self, event: Progress, round: int) -> Self: ...

    def thrown(self, picks: Picks, round: int) -> Self: ...

    def withdrawn(self, player: int, round: int, is_unplaced: bool) -> Self:
        """Itself, if that changes nothing for anyone else."""

    # Reading

    def live(self) -> Iterable[Match]: ...

    def finished(self) -> Sequence[Match]:
        """In the order that they finished."""

    def match_of(self, player: int) -> Match | None:
        """The unfinished one that they are in."""

    def standing(self, player: int) -> Standing: ...

    def favourite(self, player: int) -> Favourite | None:
        """Whom they follow in the bracket: themselves, while they are in it."""

    def last_throw(self, player: int) -> Side | None:
        """The match with the latest throw of theirs, or of whoever they follow."""


class Bracket(Protocol):
    """What the projector draws of a knockout, by position."""

    @property
    def crowds(self) -> Sequence[int]: ...

    @property
    def holders(self) -> Mapping[int, int]: ...

    @property
    def matches(self) -> Mapping[int, Match]: ...


def point_of(one: Gesture | None, other: Gesture | None) -> int | None:
    """Which side takes a throw. A missing pick loses to any other."""
    if one == other:
        return None
    return int(one is None or (other is not None and beats(other, one)))
