"""Everything that a room knows, secrets included. It is immutable: `evolve` makes the next one."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from rpds import HashTrieMap

from .. import game
from ..game import Chain, SealedPick
from ..rules import Gesture, Rules, reason
from ..seals import seal
from ..view import Hands, Notice, OfferKind, Phase, Settled, Streak, UndoAnswer
from .events import Event

Why = Literal["beaten", "tie", "all_beaten", "late", "beaten_and_late", "unopposed"]

_SENTENCES = {
    "tie": "Tie",
    "all_beaten": "Every gesture is beaten",
    "late": "Time ran out",
    "unopposed": "Nobody else is left",
}


class Outcome(Struct, frozen=True, gc=False):
    hands: Hands
    late: tuple[int, ...]
    why: Why
    reason: str
    """`why` as an English sentence."""


# Two people have few ways to throw, so a long history repeats the same objects.
@lru_cache(maxsize=1024)
def outcome_of(
    picks: tuple[Gesture | None, ...], winners: tuple[int, ...], late: tuple[int, ...]
) -> Outcome:
    shown = [gesture for gesture in Gesture if gesture in picks]
    best = [gesture for gesture in shown if any(picks[seat] == gesture for seat in winners)]
    sentences = [reason(best[0], beaten) for beaten in shown if best and beaten not in best]
    why: Why
    if sentences:
        why = "beaten_and_late" if late else "beaten"
        sentences += [_SENTENCES["late"]] * bool(late)
    else:
        undecided: Why = "tie" if len(shown) == 1 else "all_beaten"
        why = "late" if late else "unopposed" if winners else undecided
        sentences = [_SENTENCES[why]]
    return Outcome(Hands(picks, winners), late, why, ". ".join(sentences))


Fate = Literal["moved", "handed_back", "released", "freed", "removed", "replaced", "dropped"]

SEATS = 8
"""The most that any mode has."""
COMPUTER = "computer"
"""The computer's id as a player. No token hashes to it."""


class _Value(Struct, frozen=True, gc=False):
    """What is immutable can be in no cycle, so the garbage collector need not follow it."""


class SealedList(_Value, frozen=True):
    """Several picks under one seal."""

    gestures: tuple[Gesture, ...]
    nonce: str


class Player(_Value, frozen=True):
    id: str
    """The hash of the token."""
    name: str
    label: str = ""
    origin: str = ""
    """The id with which they sat down, which stays when the seat passes to a new token."""
    arrival: int = 0
    """Lower for whoever has been seated longer."""
    wins: int = 0
    person: int = 0
    """Their first `arrival`, which stays if they leave and sit down again."""
    handovers: int = 0
    """How many browsers have a better right to this seat, because it was handed on from them."""


class Former(_Value, frozen=True):
    """What is remembered of a token that had a seat, or a place in the queue."""

    fate: Fate | None
    """None if they chose to go."""
    player: Player | None
    """As they were when they last had a seat."""


class Throw(_Value, frozen=True):
    """One reveal, with the players who made it."""

    round: int
    series: int
    players: tuple[Player | None, ...]
    outcome: Outcome
    nonces: tuple[str | None, ...]
    at: int
    point: int | None
    counts: bool
    out: tuple[int, ...]
    closed_by: int | None = None
    """The seat that picked last, unless time ran out."""


class Series(_Value, frozen=True):
    """A series between two, or one game of a group."""

    number: int = 1
    phase: Phase = "playing"
    scores: tuple[int, ...] = (0,) * SEATS
    played: int = 0
    throws: "Chain[Throw]" = None
    """Those that stand: undo takes one off."""
    recent: tuple[Hands, ...] = ()
    """The last few of those, oldest first, kept ready for every view."""
    out: frozenset[int] = frozenset()
    winner: int | None = None
    winner_name: str | None = None
    """A group's winner can leave while the result is on show."""
    ended: bool = False
    undo_used: bool = False
    handed_back: bool = False
    settled: Settled | None = None

    @property
    def first(self) -> int:
        """Who picks first on one phone."""
        return (self.number - 1) % 2

    @property
    def contested(self) -> bool:
        """Whether anything has been revealed, even if it was undone."""
        return self.throws is not None or self.undo_used

    @property
    def undoable(self) -> bool:
        return self.throws is not None or self.ended


class Result(_Value, frozen=True):
    """A series as it finished, with the players who finished it."""

    series: Series
    players: tuple[Player | None, ...]
    ended_by: int | None

    @property
    def victor(self) -> Player | None:
        return None if self.series.winner is None else self.players[self.series.winner]


class Claim(_Value, frozen=True):
    seat: int
    player: str


class Offer(_Value, frozen=True):
    kind: OfferKind
    seat: int


class Spent(_Value, frozen=True):
    """How much of each budget, other than throws, the room has used."""

    offers: int = 0
    renames: int = 0
    arrivals: int = 0
    queueings: int = 0
    claims: int = 0


class Room(_Value, frozen=True):
    code: str
    rules: Rules = Rules()
    language: str | None = None
    names: tuple[str, ...] = ()
    """Made up for the seats, where players can't choose."""
    round: int = 1
    seats: tuple[Player | None, ...] = ()
    seat_by_id: Mapping[str, int] = {}
    """On one phone, the first of its two."""
    host: int | None = None
    picks: Mapping[int, SealedPick] = {}
    lists: Mapping[int, SealedList] = {}
    series: Series = Series()
    offer: Offer | None = None
    opening: SealedPick | None = None
    """The first pick that came with a rematch offer."""
    declined: Offer | None = None
    """The offer that the other player turned down in this round."""
    undo_answer: UndoAnswer | None = None
    """It stays until whoever asked moves again, so that they can't miss it."""
    claim: Claim | None = None
    engaged: frozenset[int] = frozenset()
    """The seats known to have been here since their opponent sat down. The clock runs on these."""
    result: Result | None = None
    """The one on show. It outlasts its players, until the next series is under way."""
    results: "Chain[Result]" = None
    deadline: int | None = None
    notice: Notice | None = None
    queue: tuple[Player, ...] = ()
    formers: "HashTrieMap[str, Former]" = HashTrieMap()
    earlier_streak: Streak | None = None
    """As it stood before this series, so that undo has nothing to correct."""
    history: "Chain[Throw]" = None
    throws: int = 0
    undone_rounds: "Chain[int]" = None
    voided_series: "Chain[int]" = None
    reopened_series: "Chain[int]" = None
    """Those whose result was undone, and that have not finished since."""
    spent: Spent = Spent()
    spent_by: "HashTrieMap[str, Spent]" = HashTrieMap()
    """Each player's own part of that, offers aside."""

    @property
    def taken(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player]

    @property
    def streak(self) -> Streak | None:
        winner, earlier = self.series.winner, self.earlier_streak
        if winner is None:
            return earlier
        return Streak(winner, earlier.wins + 1 if earlier and earlier.seat == winner else 1)

    def player(self, seat: int) -> Player:
        if not (player := self.seats[seat]):
            raise LookupError(f"seat {seat} is free")
        return player

    def gestures(self) -> tuple[Gesture | None, ...]:
        """The open round's, by seat."""
        gestures: list[Gesture | None] = [None] * len(self.seats)
        for seat, pick in self.picks.items():
            gestures[seat] = pick.gesture
        return tuple(gestures)

    def seal_of(self, seat: int) -> str | None:
        if pick := self.picks.get(seat):
            return seal(self.code, self.round, seat, pick.gesture, pick.nonce)
        if picks := self.lists.get(seat):
            return seal(self.code, self.round, seat, ",".join(picks.gestures), picks.nonce)
        return None

    def seat_of(self, player_id: str) -> int | None:
        return self.seat_by_id.get(player_id)

    def place_of(self, player_id: str) -> int | None:
        for place, player in enumerate(self.queue):
            if player.id == player_id:
                return place
        return None

    def fate_of(self, player_id: str) -> Fate | None:
        """How this token lost its seat or its place in the queue, unless it gave that up."""
        former = self.formers.get(player_id)
        if former and former.fate == "handed_back" and self.seat_taken_from(player_id) is None:
            return "moved"
        return former.fate if former else None

    def seat_taken_from(self, player_id: str) -> int | None:
        """The seat that was handed on from this token, for as long as it can be taken back."""
        former = self.formers.get(player_id)
        if former and former.fate == "handed_back" and (was := former.player):
            for seat, player in enumerate(self.seats):
                if player and player.arrival == was.arrival and player.handovers > was.handovers:
                    return seat
        return None

    def free_seat(self, capacity: int) -> int | None:
        taken = self.taken
        return next((seat for seat in range(capacity) if seat not in taken), None)


Decision = game.Decision[Room, Event]
