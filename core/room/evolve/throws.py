"""Picks, reveals, and taking them back."""

from itertools import islice

from msgspec.structs import replace

from ...game import SealedPick, newest_first
from ...view import Notice
from .. import events as ev
from ..state import Room, SealedList, Throw, outcome_of
from .shared import acted, answered, effect, next_round, tallied

_RECENT = 8


@effect
def _sealed(room: Room, event: ev.Sealed) -> Room:
    picks = {**room.picks, event.seat: SealedPick(event.gesture, event.nonce)}
    return replace(acted(room, event.seat), picks=picks)


@effect
def _listed(room: Room, event: ev.Listed) -> Room:
    return replace(room, lists={**room.lists, event.seat: SealedList(event.gestures, event.nonce)})


@effect
def _revealed(room: Room, event: ev.Revealed) -> Room:
    before, last_to_pick = room.series, None
    nonces: list[str | None] = [None] * len(room.seats)
    for last_to_pick, pick in room.picks.items():
        nonces[last_to_pick] = pick.nonce
    throw = Throw(
        round=room.round,
        series=before.number,
        players=room.seats,
        outcome=outcome_of(room.gestures(), event.winners, event.late),
        nonces=tuple(nonces),
        at=event.at,
        point=event.point,
        counts=event.counts,
        out=event.out,
        closed_by=None if event.late else last_to_pick,
    )
    series = replace(
        before,
        scores=_scored(before.scores, throw.point, +1),
        played=before.played + throw.counts,
        throws=(throw, before.throws),
        recent=(*before.recent, throw.outcome.hands)[-_RECENT:],
        out=before.out.union(event.out) if event.out else before.out,
    )
    history = throw, room.history
    if room.offer:
        room = answered(room, "lapsed")
    return next_round(
        room, series=series, history=history, throws=room.throws + 1, notice=None, result=None
    )


@effect
def _removed(room: Room, event: ev.Removed) -> Room:
    picks = {seat: pick for seat, pick in room.picks.items() if seat != event.seat}
    return replace(
        room,
        picks=picks,
        deadline=room.deadline if picks else None,
        series=replace(room.series, out=room.series.out | {event.seat}),
        notice=Notice("removed", room.player(event.seat).label),
    )


@effect
def _undone(room: Room, event: ev.Undone) -> Room:
    series = replace(
        room.series, phase="playing", winner=None, winner_name=None, ended=False, undo_used=True
    )
    if room.series.phase == "over" and room.results:
        reopened = series.number, room.reopened_series
        room = replace(room, results=room.results[1], result=None, reopened_series=reopened)
    if room.series.throws and not room.series.ended:
        throw, earlier = room.series.throws
        recent = islice(newest_first(earlier), _RECENT)
        series = replace(
            series,
            scores=_scored(series.scores, throw.point, -1),
            played=series.played - throw.counts,
            throws=earlier,
            recent=tuple(each.outcome.hands for each in recent)[::-1],
        )
        room = replace(room, undone_rounds=(throw.round, room.undone_rounds))
    room = tallied(answered(room, "allowed"), room.series.winner, -1)
    return next_round(room, series=series, engaged=frozenset(room.taken))


@effect
def _timed(room: Room, event: ev.Timed) -> Room:
    return replace(room, deadline=event.deadline)


@effect
def _rewound(room: Room, event: ev.Rewound) -> Room:
    return replace(next_round(room), round=event.round, notice=Notice("rewound"))


def _scored(scores: tuple[int, ...], seat: int | None, change: int) -> tuple[int, ...]:
    return scores if seat is None else (*scores[:seat], scores[seat] + change, *scores[seat + 1 :])
