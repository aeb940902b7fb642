"""Picks, reveals, and taking them back."""

from itertools import islice

from msgspec.structs import replace

from .. import events as ev
from ..chain import newest_first
from ..outcomes import outcome_of
from ..room import COMPUTER, Notice, Room, SealedPick, Throw
from .shared import acted, effect, next_round, tallied

_RECENT = 8


@effect
def _sealed(room: Room, event: ev.Sealed) -> Room:
    picks = {**room.picks, event.seat: SealedPick(event.gesture, event.nonce)}
    ever_picked = room.ever_picked or room.player(event.seat).id != COMPUTER
    return replace(acted(room, event.seat), picks=picks, ever_picked=ever_picked)


@effect
def _revealed(room: Room, event: ev.Revealed) -> Room:
    picks = [room.picks.get(seat) for seat in range(len(room.seats))]
    gestures = tuple([pick.gesture if pick else None for pick in picks])
    throw = Throw(
        round=room.round,
        series=room.series.number,
        players=room.seats,
        outcome=outcome_of(gestures, event.winners, event.late),
        nonces=tuple([pick.nonce if pick else None for pick in picks]),
        at=event.at,
        point=event.point,
        counts=event.counts,
        out=event.out,
        closed_by=None if event.late else [None, *room.picks][-1],
    )
    series = replace(
        room.series,
        scores=_scored(room.series.scores, throw.point, +1),
        played=room.series.played + throw.counts,
        throws=(throw, room.series.throws),
        recent=(*room.series.recent, throw.outcome.hands)[-_RECENT:],
        out=room.series.out.union(event.out),
    )
    history = throw, room.history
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
        room = replace(room, results=room.results[1], result=None)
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
    room = tallied(room, room.series.winner, -1)
    return next_round(room, series=series, engaged=frozenset(room.taken))


@effect
def _timed(room: Room, event: ev.Timed) -> Room:
    return replace(room, deadline=event.deadline)


@effect
def _rewound(room: Room, event: ev.Rewound) -> Room:
    return replace(next_round(room), round=event.round, notice=Notice("rewound"))


def _scored(scores: tuple[int, int], seat: int | None, change: int) -> tuple[int, int]:
    return scores[0] + change * (seat == 0), scores[1] + change * (seat == 1)
