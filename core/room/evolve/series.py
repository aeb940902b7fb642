"""How a series begins and ends, and the offers that players make each other."""

from msgspec.structs import replace

from ...game import SealedPick
from ...view import Settled
from .. import events as ev
from ..state import Offer, Result, Room, Series
from .shared import acted, answered, effect, next_round, relabelled, spend, tallied


@effect
def _created(room: Room, event: ev.Created) -> Room:
    series = Series(phase="lobby" if event.lobby else "playing")
    seats = (None,) * (event.rules.players or 0)
    return Room(room.code, event.rules, event.language, event.names, seats=seats, series=series)


@effect
def _started(room: Room, event: ev.Started) -> Room:
    return replace(room, series=replace(room.series, phase="playing"), notice=None, result=None)


@effect
def _finished(room: Room, event: ev.Finished) -> Room:
    return _over(room, event.winner)


@effect
def _ordered(room: Room, event: ev.Ordered) -> Room:
    """The round stays, with its seals, so that whoever comes later can check them."""
    lists = [room.lists.get(seat) for seat in range(len(room.seats))]
    picks = tuple(each.gestures if each else None for each in lists)
    nonces = tuple(each.nonce if each else None for each in lists)
    settled = Settled(room.round, event.order, picks, nonces, event.by_lot)
    series = replace(room.series, settled=settled)
    return _over(replace(room, series=series, throws=room.throws + 1, notice=None), event.order[0])


@effect
def _ended(room: Room, event: ev.Ended) -> Room:
    room = answered(acted(room, event.by), "lapsed")
    room = replace(room, series=replace(room.series, ended=True))
    # End and undo can alternate for ever, so End is paid for like an offer.
    return next_round(spend(_over(room, event.winner, event.by), "offers"))


@effect
def _voided(room: Room, event: ev.Voided) -> Room:
    voided = (room.series.number, room.voided_series)
    return replace(room, voided_series=voided, earlier_streak=None)


@effect
def _abandoned(room: Room, event: ev.Abandoned) -> Room:
    notice = room.notice and replace(room.notice, voided=True)
    room = _restarted(_voided(room, ev.Voided()), ev.Restarted(lobby=True))
    return replace(room, notice=notice)


@effect
def _tallied(room: Room, event: ev.Tallied) -> Room:
    pairs = zip(room.seats, event.wins, strict=True)
    return replace(room, seats=tuple(each and replace(each, wins=wins) for each, wins in pairs))


@effect
def _signed(room: Room, event: ev.Signed) -> Room:
    assert room.results
    (before, earlier), signer = room.results, room.player(event.seat)
    players = tuple(
        replace(each, name=signer.name, label="") if each and each.person == signer.person else each
        for each in before.players
    )
    result = replace(before, players=relabelled(replace(room, seats=players, queue=())).seats)
    if result.victor and room.series.phase == "over":
        room = replace(room, series=replace(room.series, winner_name=result.victor.name))
    return replace(room, result=room.result and result, results=(result, earlier))


@effect
def _offered(room: Room, event: ev.Offered) -> Room:
    room = replace(acted(room, event.seat), offer=Offer(event.kind, event.seat), declined=None)
    return spend(room, "offers")


@effect
def _opened(room: Room, event: ev.Opened) -> Room:
    return replace(room, opening=SealedPick(event.gesture, event.nonce))


@effect
def _declined(room: Room, event: ev.Declined) -> Room:
    withdrawn = room.offer and event.by in (None, room.offer.seat)
    declined = None if withdrawn else room.offer
    room = room if withdrawn else answered(room, "declined")
    return replace(acted(room, event.by), offer=None, opening=None, declined=declined)


@effect
def _restarted(room: Room, event: ev.Restarted) -> Room:
    if event.new_tally:
        seats = tuple(player and replace(player, wins=0) for player in room.seats)
        room = replace(room, seats=seats)
    elif room.taken and not room.series.settled:
        # The players chose this, so they are there and have seen the result.
        room = replace(room, engaged=frozenset(room.taken), result=None)
    series = Series(room.series.number + 1, "lobby" if event.lobby else "playing")
    return next_round(
        room, series=series, earlier_streak=room.streak, notice=None, undo_answer=None
    )


def _over(room: Room, winner: int | None, ended_by: int | None = None) -> Room:
    name = None if winner is None else room.player(winner).name
    series = replace(room.series, phase="over", winner=winner, winner_name=name)
    room = tallied(room, winner, +1)
    if room.reopened_series and room.reopened_series[0] == series.number:
        room = replace(room, reopened_series=room.reopened_series[1])
    result = Result(series, room.seats, ended_by)
    return replace(room, series=series, result=result, results=(result, room.results))
