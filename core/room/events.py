"""What is stored. Later releases must read every name and field here: add, but never change.

Events record outcomes, so replaying them needs no clock, no presence and no mode. An entry has the
lowest format that can hold its events, so that an earlier release can share an ordinary room. A
new field is safe in an old event only if a reader that ignores it still gets the game right.
"""

from typing import ClassVar, Literal

import msgspec
from msgspec import Struct

from ..rules import Gesture, Rules

FORMATS = 1, 2, 4
"""Those that this release reads. Only tournaments have a third."""

OfferKind = Literal["undo", "rematch"]
Departure = Literal["left", "freed", "replaced", "released"]


class _Event(Struct, frozen=True, omit_defaults=True, gc=False, tag=str.lower):
    format: ClassVar[int] = 1


class StoredRules(Struct, frozen=True, forbid_unknown_fields=True):
    """Apart from `Rules`, so that a new option for requests can't slip into format 1."""

    mode: Literal["online", "local", "computer", "group"]
    gestures: Literal["classic", "five"]
    best_of: Literal[1, 3, 5, 7] | None
    ties: Literal["replay", "count"]
    level: Literal["easy", "medium", "hard", "expert"]
    clock: Literal[10, 30] | None
    winner_stays: bool
    stake: str | None

    @classmethod
    def of(cls, rules: Rules) -> "StoredRules":
        return cls(**{field: getattr(rules, field) for field in cls.__struct_fields__})

    def read(self) -> Rules:
        return Rules(**msgspec.structs.asdict(self))


class Created(_Event, frozen=True):
    rules: StoredRules
    lobby: bool = False
    language: str | None = None
    """Its maker's, for link previews."""


class Seated(_Event, frozen=True):
    seat: int
    player: str
    name: str


class Renamed(_Event, frozen=True):
    seat: int
    name: str


class Vacated(_Event, frozen=True):
    seat: int
    why: Literal["left", "freed", "replaced"]
    voided: bool = False


class Promoted(_Event, frozen=True):
    """The player in `seat` became the host."""

    seat: int


class Queued(_Event, frozen=True):
    player: str
    name: str


class Unqueued(_Event, frozen=True):
    player: str


class Started(_Event, frozen=True):
    """A group left its lobby."""


class Sealed(_Event, frozen=True):
    seat: int
    gesture: Gesture
    nonce: str


class Revealed(_Event, frozen=True):
    at: int
    winners: tuple[int, ...]
    reason: str
    """Written because format 1 requires it, and never read: `outcomes` works it out."""
    point: int | None = None
    """The seat that scored."""
    counts: bool = True
    """Whether it used up a round."""
    late: tuple[int, ...] = ()
    out: tuple[int, ...] = ()


class Removed(_Event, frozen=True):
    """A player who had gone was put out of a group's game."""

    seat: int


class Finished(_Event, frozen=True):
    """The reveal before this settled the series."""

    winner: int | None


class Ended(_Event, frozen=True):
    """The series stopped between reveals."""

    winner: int | None
    by: int | None = None


class Voided(_Event, frozen=True):
    pass


class Offered(_Event, frozen=True):
    kind: OfferKind
    seat: int


class Declined(_Event, frozen=True):
    by: int | None = None


class Undone(_Event, frozen=True):
    pass


class Restarted(_Event, frozen=True):
    """A new series began."""

    lobby: bool = False
    new_tally: bool = False


class Timed(_Event, frozen=True):
    deadline: int | None


class Rewound(_Event, frozen=True):
    """The store lost events, so the open picks may have been shown."""

    round: int


class _Format2(_Event, frozen=True):
    format: ClassVar[int] = 2


class Released(_Format2, frozen=True):
    """The seat of a player who had gone was opened."""

    seat: int
    voided: bool = False


class Unseated(_Format2, frozen=True):
    """A player who was out of a group's game left it, and the round goes on."""

    seat: int


class Rekeyed(_Format2, frozen=True):
    """The seat passed to a new token."""

    seat: int
    player: str


class Claimed(_Format2, frozen=True):
    """A spectator says that this seat is theirs."""

    seat: int
    player: str


class Unclaimed(_Format2, frozen=True):
    pass


class Returned(_Format2, frozen=True):
    """The seat was handed back to whoever claimed it. If it had a pick, a new round begins."""

    seat: int
    player: str


class Opened(_Format2, frozen=True):
    """The rematch offer got its first pick."""

    gesture: Gesture
    nonce: str


class _Format4(_Event, frozen=True):
    format: ClassVar[int] = 4


class Reclaimed(_Format4, frozen=True):
    """A browser took back the seat that had been handed to another."""

    seat: int
    player: str


class Cleared(_Format4, frozen=True):
    """A player who had gone lost their seat in a group's game, and the round goes on."""

    seat: int
    why: Literal["removed", "released"]


class Dropped(_Format4, frozen=True):
    """Someone who had gone lost their place in the queue."""

    player: str


class Abandoned(_Format4, frozen=True):
    """Nobody was left to finish a group's game, so it is void and the lobby opens."""


class Tallied(_Format4, frozen=True):
    """Those now seated have won here before."""

    wins: tuple[int, ...]


class Signed(_Format4, frozen=True):
    """The latest result takes this seat's name in place of a made-up one."""

    seat: int


Event = (
    Created | Seated | Renamed | Vacated | Promoted | Queued | Unqueued | Started | Sealed
    | Revealed | Removed | Finished | Ended | Voided | Offered | Declined | Undone | Restarted
    | Timed | Rewound | Released | Unseated | Rekeyed | Claimed | Unclaimed | Returned | Opened
    | Reclaimed | Cleared | Dropped | Abandoned | Tallied | Signed
)  # fmt: skip


class _Entry(Struct, gc=False):
    """The events of one decision, which are stored together or not at all."""

    format: int
    events: list[Event]


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Entry).decode


def encode_events(events: list[Event]) -> bytes:
    format = 1
    for event in events:
        if event.format > format:
            format = event.format
    return _encode(_Entry(format, events))


def decode_events(data: bytes) -> list[Event]:
    """Raises ValueError for a damaged entry, or one from a later release."""
    entry = _decode(data)
    if entry.format not in FORMATS:
        raise ValueError(f"the entry is in format {entry.format}, and this release reads {FORMATS}")
    return entry.events
