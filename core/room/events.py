"""What is stored. Later releases must read every name and field here: add, but never change.

Events record outcomes, so replaying them needs no clock, no presence and no mode.
"""

from typing import Literal

from ..game import BaseEvent
from ..rules import Gesture, Rules
from ..view import OfferKind

Departure = Literal["left", "freed", "replaced", "released"]


class Created(BaseEvent, frozen=True):
    rules: Rules
    lobby: bool = False
    language: str | None = None
    """Its maker's, for link previews."""
    names: tuple[str, ...] = ()


class Seated(BaseEvent, frozen=True):
    seat: int
    player: str
    name: str


class Renamed(BaseEvent, frozen=True):
    seat: int
    name: str


class Vacated(BaseEvent, frozen=True):
    seat: int
    why: Literal["left", "freed", "replaced"]
    voided: bool = False
    requeued: bool = False


class Promoted(BaseEvent, frozen=True):
    """The player in `seat` became the host."""

    seat: int


class Queued(BaseEvent, frozen=True):
    """For someone who is already in the queue, it changes their name."""

    player: str
    name: str


class Unqueued(BaseEvent, frozen=True):
    player: str


class Started(BaseEvent, frozen=True):
    """A group left its lobby."""


class Sealed(BaseEvent, frozen=True):
    seat: int
    gesture: Gesture
    nonce: str


class Revealed(BaseEvent, frozen=True):
    at: int
    winners: tuple[int, ...]
    point: int | None = None
    """The seat that scored."""
    counts: bool = True
    """Whether it used up a round."""
    late: tuple[int, ...] = ()
    out: tuple[int, ...] = ()


class Removed(BaseEvent, frozen=True):
    """A player who had gone was put out of a group's game."""

    seat: int


class Finished(BaseEvent, frozen=True):
    """The reveal before this settled the series."""

    winner: int | None


class Ended(BaseEvent, frozen=True):
    """The series stopped between reveals."""

    winner: int | None
    by: int | None = None


class Voided(BaseEvent, frozen=True):
    pass


class Offered(BaseEvent, frozen=True):
    kind: OfferKind
    seat: int


class Declined(BaseEvent, frozen=True):
    by: int | None = None


class Undone(BaseEvent, frozen=True):
    pass


class Restarted(BaseEvent, frozen=True):
    """A new series began."""

    lobby: bool = False
    new_tally: bool = False


class Timed(BaseEvent, frozen=True):
    deadline: int | None


class Rewound(BaseEvent, frozen=True):
    """The store lost events, so the open picks may have been shown."""

    round: int


class Released(BaseEvent, frozen=True):
    """The seat of a player who had gone was opened."""

    seat: int
    voided: bool = False


class Unseated(BaseEvent, frozen=True):
    """A player left a game of several, and the round goes on."""

    seat: int


class Rekeyed(BaseEvent, frozen=True):
    """The seat passed to a new token."""

    seat: int
    player: str


class Claimed(BaseEvent, frozen=True):
    """A spectator says that this seat is theirs."""

    seat: int
    player: str


class Unclaimed(BaseEvent, frozen=True):
    pass


class Returned(BaseEvent, frozen=True):
    """The seat was handed back to whoever claimed it. If it had a pick, a new round begins."""

    seat: int
    player: str


class Opened(BaseEvent, frozen=True):
    """The rematch offer got its first pick."""

    gesture: Gesture
    nonce: str


class Reclaimed(BaseEvent, frozen=True):
    """A browser took back the seat that had been handed to another."""

    seat: int
    player: str


class Cleared(BaseEvent, frozen=True):
    """A player lost their seat in a game of several, and the round goes on."""

    seat: int
    why: Literal["removed", "released", "freed"]


class Dropped(BaseEvent, frozen=True):
    """Someone who had gone lost their place in the queue."""

    player: str


class Abandoned(BaseEvent, frozen=True):
    """Nobody was left to finish a group's game, so it is void and the lobby opens."""


class Tallied(BaseEvent, frozen=True):
    """Those now seated have won here before."""

    wins: tuple[int, ...]


class Signed(BaseEvent, frozen=True):
    """The latest result takes this seat's name in place of a made-up one."""

    seat: int


class Listed(BaseEvent, frozen=True):
    """A seat sealed all of its hands at once."""

    seat: int
    gestures: tuple[Gesture, ...]
    nonce: str


class Ordered(BaseEvent, frozen=True):
    """The lists were played out."""

    order: tuple[int, ...]
    by_lot: tuple[tuple[int, ...], ...]


Event = (
    Created | Seated | Renamed | Vacated | Promoted | Queued | Unqueued | Started | Sealed
    | Revealed | Removed | Finished | Ended | Voided | Offered | Declined | Undone | Restarted
    | Timed | Rewound | Released | Unseated | Rekeyed | Claimed | Unclaimed | Returned | Opened
    | Reclaimed | Cleared | Dropped | Abandoned | Tallied | Signed | Listed | Ordered
)  # fmt: skip
