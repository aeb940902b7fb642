"""What everyone may see of a room. docs/protocol.md describes each field."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .rules import Finds, Gesture, GestureSet, Level, ModeName, Ties

__all__ = [
    "Claim",
    "Finisher",
    "Hands",
    "Notice",
    "Offer",
    "Result",
    "Reveal",
    "RulesView",
    "Seat",
    "SeriesView",
    "Settled",
    "Show",
    "Step",
    "Streak",
    "UndoAnswer",
    "View",
    "Waiting",
]

Phase = Literal["lobby", "playing", "over"]
NoticeKind = Literal[
    "left", "freed", "released", "replaced", "removed", "handed_back", "taken_back", "rewound"
]
OfferKind = Literal["undo", "rematch"]


class Hands(Struct, frozen=True, gc=False):
    """What was shown in one throw, by seat, and who won it."""

    picks: tuple[Gesture | None, ...]
    winners: tuple[int, ...]


class UndoAnswer(Struct, frozen=True, gc=False):
    seat: int
    """Who asked."""
    outcome: Literal["allowed", "declined", "lapsed"]


class Streak(Struct, frozen=True, gc=False):
    seat: int
    wins: int


class Notice(Struct, frozen=True, gc=False):
    kind: NoticeKind
    name: str | None = None
    voided: bool = False
    others: tuple[str, ...] | UnsetType = UNSET
    """Those who were replaced along with `name`."""


class RulesView(Struct, frozen=True, omit_defaults=True, gc=False):
    mode: ModeName
    gestures: GestureSet
    best_of: int | None
    ties: Ties
    level: Level | None = None
    clock: int | None = None
    winner_stays: bool = False
    stake: str | None = None
    players: int | None = None
    finds: Finds | None = None
    quick: bool = False


class Seat(Struct, frozen=True, gc=False):
    name: str
    score: int
    seal: str | None
    online: bool
    out: bool
    gone: bool
    wins: int
    label: str


class Reveal(Struct, frozen=True, gc=False):
    round: int
    picks: tuple[Gesture | None, ...]
    nonces: tuple[str | None, ...]
    winners: tuple[int, ...]
    reason: str
    late: tuple[int, ...]
    at: int
    why: str
    point: int | None
    counts: bool
    out: tuple[int, ...]


class Offer(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: OfferKind
    seat: int
    seal: str | None = None


class Claim(Struct, frozen=True, gc=False):
    seat: int


class Finisher(Struct, frozen=True, gc=False):
    label: str
    score: int
    wins: int
    left: bool


class Settled(Struct, frozen=True, gc=False):
    round: int
    order: tuple[int, ...]
    picks: tuple[tuple[Gesture, ...] | None, ...]
    nonces: tuple[str | None, ...]
    by_lot: tuple[tuple[int, ...], ...]


class Step(Struct, frozen=True, gc=False):
    """One throw of Settle it."""

    beat: list[list[int]]
    """By seat, the seats that it beat."""
    scores: list[int | None]
    """By seat. None for one that was level with nobody."""
    levels: list[list[int]]
    """The sets of seats that are level after it, best first."""


class Show(Struct, frozen=True, gc=False):
    """How the question was answered."""

    steps: list[Step]
    answer: tuple[int, ...]
    by_lot: bool


class Result(Struct, frozen=True, gc=False):
    series: int
    seats: list[Finisher | None]
    winner: int | None
    ended: bool
    ended_by: int | None
    undo_used: bool
    last: Reveal | None
    recent: list[Hands]
    handed_back: bool
    settled: Settled | None
    show: Show | None


class SeriesView(Struct, frozen=True, gc=False):
    number: int
    played: int
    target: int | None
    first: int
    can_undo: bool
    undo_used: bool
    ended: bool
    recent: list[Hands]
    winner_name: str | None


class Waiting(Struct, frozen=True, gc=False):
    name: str
    online: bool
    label: str


class View(Struct, frozen=True, gc=False):
    code: str
    version: int
    head: str
    phase: Phase
    round: int
    host: int | None
    rules: RulesView
    seats: list[Seat | None]
    last: Reveal | None
    winner: int | None
    offer: Offer | None
    spectators: int
    series: SeriesView
    deadline: int | None
    queue: list[Waiting]
    streak: Streak | None
    notice: Notice | None
    due: list[int]
    next_up: int | None
    declined: Offer | None
    claim: Claim | None
    result: Result | None
    undo_answer: UndoAnswer | None
    settled: Settled | None
