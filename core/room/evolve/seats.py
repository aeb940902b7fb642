"""Who sits where, who waits, and what they are called."""

from msgspec import UNSET
from msgspec.structs import replace

from ...view import Notice, NoticeKind
from .. import events as ev
from ..state import Claim, Fate, Former, Player, Room
from .shared import acted, effect, next_round, relabelled, spend, with_seat


@effect
def _seated(room: Room, event: ev.Seated) -> Room:
    place = room.place_of(event.player)
    label = "" if place is None else room.queue[place].label
    arrival, person = room.spent.arrivals, _person(room, event.player)
    player = Player(event.player, event.name, label, event.player, arrival, person=person)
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
    if event.why == "replaced":
        room = replace(room, engaged=frozenset(room.taken))
    if event.requeued:  # In one step, or a namesake would take their label.
        was = room.player(event.seat)
        queue = *room.queue, Player(was.id, was.name, was.label)
        room = spend(replace(room, queue=queue), "queueings", was.id)
    return _departed(room, event.seat, event.why, event.voided)


@effect
def _released(room: Room, event: ev.Released) -> Room:
    return _departed(room, event.seat, "released", event.voided)


@effect
def _unseated(room: Room, event: ev.Unseated) -> Room:
    return _emptied(room, event.seat, None)


@effect
def _cleared(room: Room, event: ev.Cleared) -> Room:
    return _emptied(room, event.seat, event.why)


@effect
def _promoted(room: Room, event: ev.Promoted) -> Room:
    return replace(room, host=event.seat)


@effect
def _queued(room: Room, event: ev.Queued) -> Room:
    if room.fate_of(event.player) == "dropped":
        room = _with_fate(room, event.player, None)
    queue = {each.id: each for each in (*room.queue, Player(event.player, event.name))}
    room = replace(room, queue=tuple(queue.values()))
    return relabelled(spend(room, "queueings", event.player))


@effect
def _unqueued(room: Room, event: ev.Unqueued) -> Room:
    return relabelled(replace(room, queue=_without(room.queue, event.player)))


@effect
def _dropped(room: Room, event: ev.Dropped) -> Room:
    return _with_fate(_unqueued(room, ev.Unqueued(event.player)), event.player, "dropped")


@effect
def _rekeyed(room: Room, event: ev.Rekeyed) -> Room:
    before = room.player(event.seat).id
    room = _no_longer_waiting(_with_fate(room, before, "moved"), event.player)
    while (seat := room.seat_of(before)) is not None:
        room = with_seat(room, seat, replace(room.player(seat), id=event.player))
    room = acted(room, event.seat)
    return spend(room, "renames", room.player(event.seat).origin)


@effect
def _claimed(room: Room, event: ev.Claimed) -> Room:
    return spend(replace(room, claim=Claim(event.seat, event.player)), "claims", event.player)


@effect
def _unclaimed(room: Room, event: ev.Unclaimed) -> Room:
    return replace(room, claim=None)


@effect
def _returned(room: Room, event: ev.Returned) -> Room:
    before = room.player(event.seat)
    player = replace(before, id=event.player, handovers=before.handovers + 1)
    return _passed(room, event.seat, player, "handed_back")


@effect
def _reclaimed(room: Room, event: ev.Reclaimed) -> Room:
    was = room.formers[event.player].player
    assert was
    player = replace(room.player(event.seat), id=event.player, handovers=was.handovers)
    return _passed(acted(room, event.seat), event.seat, player, "taken_back")


def _passed(room: Room, seat: int, player: Player, kind: NoticeKind) -> Room:
    room = _with_fate(
        room, room.player(seat).id, "handed_back" if kind == "handed_back" else "moved"
    )
    room = replace(
        _no_longer_waiting(with_seat(room, seat, player), player.id),
        engaged=room.engaged - {seat},
        notice=Notice(kind, player.label),
        series=replace(room.series, handed_back=True),
    )
    return relabelled(next_round(room) if seat in room.picks else room)


def _departed(room: Room, seat: int, why: ev.Departure, voided: bool) -> Room:
    notice, earlier = Notice(why, room.player(seat).label, voided), room.notice
    if earlier and earlier.name and earlier.kind == why == "replaced":
        others = () if earlier.others is UNSET else earlier.others
        notice = replace(notice, others=(*others, earlier.name))
    return next_round(_emptied(room, seat, None if why == "left" else why), notice=notice)


def _emptied(room: Room, seat: int, fate: Fate | None) -> Room:
    room = _with_fate(room, room.player(seat).id, fate)
    room, streak = with_seat(room, seat, None), room.earlier_streak
    room = replace(
        room,
        host=min(room.taken, default=None) if room.host == seat else room.host,
        earlier_streak=None if streak and streak.seat == seat else streak,
        engaged=room.engaged - {seat},
        lists={each: picks for each, picks in room.lists.items() if each != seat},
        claim=None if room.claim and room.claim.seat == seat else room.claim,
    )
    return relabelled(room)


def _no_longer_waiting(room: Room, player: str) -> Room:
    claim = None if room.claim and room.claim.player == player else room.claim
    formers = room.formers.discard(player)
    return replace(room, queue=_without(room.queue, player), claim=claim, formers=formers)


def _with_fate(room: Room, player_id: str, fate: Fate | None) -> Room:
    seat, former = room.seat_of(player_id), room.formers.get(player_id)
    player = room.player(seat) if seat is not None else former.player if former else None
    return replace(room, formers=room.formers.insert(player_id, Former(fate, player)))


def _person(room: Room, player_id: str) -> int:
    """Someone who comes back is who they were, unless their seat went on without them."""
    former = room.formers.get(player_id)
    was = former.player if former else None
    if was and all(room.player(seat).person != was.person for seat in room.taken):
        return was.person
    return room.spent.arrivals


def _without(queue: tuple[Player, ...], player_id: str) -> tuple[Player, ...]:
    return tuple(player for player in queue if player.id != player_id)
