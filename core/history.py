"""What a room has revealed: for people to check, and for the computer to learn from."""

from itertools import islice, takewhile

from msgspec import Struct

from .game import newest_first
from .room.state import Room, Throw, Why
from .rules import Gesture
from .seals import seal

__all__ = ["PastRound"]


class PastRound(Struct, frozen=True):
    round: int
    series: int
    names: list[str | None]
    labels: list[str | None]
    picks: tuple[Gesture | None, ...]
    nonces: tuple[str | None, ...]
    seals: list[str | None]
    winners: tuple[int, ...]
    reason: str
    why: Why
    at: int
    undone: bool
    voided: bool


class Page(Struct, frozen=True):
    rounds: list[PastRound]
    next: int | None


def history_page(room: Room, after: int, limit: int, series: int | None = None) -> Page:
    later = takewhile(lambda throw: throw.round > after, newest_first(room.history))
    throws = [throw for throw in later if series in (None, throw.series)][::-1]
    undone, voided = set(newest_first(room.undone_rounds)), set(newest_first(room.voided_series))
    rounds = [
        _past_round(room.code, throw, throw.round in undone, throw.series in voided)
        for throw in throws[:limit]
    ]
    return Page(rounds, rounds[-1].round if len(throws) > limit else None)


def latest_throws(room: Room, count: int) -> list[Throw]:
    """Oldest first, with those that were undone: they have been seen all the same."""
    return list(islice(newest_first(room.history), count))[::-1]


def exchange(throw: Throw, seat: int) -> tuple[Gesture, Gesture] | None:
    """What a seat threw in a game for two, and what it met; None if either was late."""
    own, other = throw.outcome.hands.picks[seat], throw.outcome.hands.picks[1 - seat]
    return (own, other) if own and other else None


def _past_round(code: str, throw: Throw, undone: bool, voided: bool) -> PastRound:
    hands = throw.outcome.hands
    return PastRound(
        round=throw.round,
        series=throw.series,
        names=[player.name if player else None for player in throw.players],
        labels=[player.label if player else None for player in throw.players],
        picks=hands.picks,
        nonces=throw.nonces,
        seals=[
            seal(code, throw.round, seat, pick, nonce) if pick and nonce else None
            for seat, (pick, nonce) in enumerate(zip(hands.picks, throw.nonces, strict=True))
        ],
        winners=hands.winners,
        reason=throw.outcome.reason,
        why=throw.outcome.why,
        at=throw.at,
        undone=undone,
        voided=voided,
    )
