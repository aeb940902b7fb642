"""Who sits where, who waits, and what they are called."""

from msgspec.structs import replace

from .. import events as ev
from ..labels import relabelled
from ..room import Claim, Notice, NoticeKind, Player, Room
from .shared import acted, effect, next_round, spend, with_seat


@effect
def _seated(room: Room, event: ev.Seated) -> Room:
    place = room.place_of(event.player)
    label = "" if place is None else room.queue[place].label
    player = Player(event.player, event.name, label, event.player, arrival=room.spent.arrivals)
    room = replace(
        _no_longer_waiting(with_seat(room, event.seat, player), event.player),
        host=event.seat if room.host is None else room.host,
        # Whoever sent a stranger the link may be away. The queue's turn is no surprise.
        engaged=frozenset({event.seat}) if place is None else room.engaged | {event.seat},
    )
    return relabelled(spend(room, "arrivals", event.player))


@effect
def _renamed(room: Room, event: ev.Renamed) -> Room:
    player = replace(room.player(event.seat), name=event.name, label="")
    room = acted(with_seat(room, event.seat, player), event.seat)
    return relabelled(spend(room, "renames", player.origin))


@effect
def _vacated(room: Room, event: ev.Vacated) -> Room:
    if event.why == "freed":
        room = replace(room, barred=room.barred | {room.player(event.seat).id})
    if event.why == "replaced":
        room = replace(room, engaged=frozenset(room.taken))
    return _departed(room, event.seat, event.why, event.voided)


@effect
def _released(room: Room, event: ev.Released) -> Room:
    return _departed(room, event.seat, "released", event.voided)


@effect
def _unseated(room: Room, event: ev.Unseated) -> Room:
    return _emptied(room, event.seat)


@effect
def _promoted(room: Room, event: ev.Promoted) -> Room:
    return replace(room, host=event.seat)


@effect
def _queued(room: Room, event: ev.Queued) -> Room:
    room = replace(room, queue=(*room.queue, Player(event.player, event.name)))
    return relabelled(spend(room, "queueings", event.player))


@effect
def _unqueued(room: Room, event: ev.Unqueued) -> Room:
    return relabelled(replace(room, queue=_without(room.queue, event.player)))


@effect
def _rekeyed(room: Room, event: ev.Rekeyed) -> Room:
    before = room.player(event.seat).id
    seats = tuple(
        replace(player, id=event.player) if player and player.id == before else player
        for player in room.seats
    )
    room = acted(replace(room, seats=seats), event.seat)
    return spend(room, "renames", room.player(event.seat).origin)


@effect
def _claimed(room: Room, event: ev.Claimed) -> Room:
    return spend(replace(room, claim=Claim(event.seat, event.player)), "claims", event.player)


@effect
def _unclaimed(room: Room, event: ev.Unclaimed) -> Room:
    return replace(room, claim=None)


@effect
def _returned(room: Room, event: ev.Returned) -> Room:
    player = replace(room.player(event.seat), id=event.player)
    room = _no_longer_waiting(with_seat(room, event.seat, player), event.player)
    room = replace(
        room, engaged=room.engaged - {event.seat}, notice=Notice("handed_back", player.label)
    )
    return relabelled(next_round(room) if event.seat in room.picks else room)


def _departed(room: Room, seat: int, kind: NoticeKind, voided: bool) -> Room:
    return next_round(_emptied(room, seat), notice=Notice(kind, room.player(seat).label, voided))


def _emptied(room: Room, seat: int) -> Room:
    room, streak = with_seat(room, seat, None), room.earlier_streak
    room = replace(
        room,
        host=min(room.taken, default=None) if room.host == seat else room.host,
        earlier_streak=None if streak and streak.seat == seat else streak,
        engaged=room.engaged - {seat},
        claim=None if room.claim and room.claim.seat == seat else room.claim,
    )
    return relabelled(room)


def _no_longer_waiting(room: Room, player: str) -> Room:
    claim = None if room.claim and room.claim.player == player else room.claim
    return replace(room, queue=_without(room.queue, player), claim=claim)


def _without(queue: tuple[Player, ...], player_id: str) -> tuple[Player, ...]:
    return tuple(player for player in queue if player.id != player_id)
