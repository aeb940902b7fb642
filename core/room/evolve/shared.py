"""The table of effects, and the changes that several of them make."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from ...lookalikes import looks_of
from ...text import visible_part
from ...view import UndoAnswer
from ..events import Event
from ..state import Player, Room, Spent

E = TypeVar("E", bound=Event)

EFFECTS: dict[type, Callable[[Room, Any], Room]] = {}


def effect(function: Callable[[Room, E], Room]) -> Callable[[Room, E], Room]:
    """Register a function for the type of its `event`."""
    EFFECTS[function.__annotations__["event"]] = function
    return function


def next_round(room: Room, **changes: Any) -> Room:
    """Whatever belonged to the open round goes with it."""
    return replace(
        room,
        round=room.round + 1,
        picks={},
        lists={},
        offer=None,
        opening=None,
        declined=None,
        deadline=None,
        **changes,
    )


def with_seat(room: Room, seat: int, player: Player | None) -> Room:
    seats = *room.seats[:seat], player, *room.seats[seat + 1 :]
    by_id = {each.id: seat for seat, each in reversed([*enumerate(seats)]) if each}
    return replace(room, seats=seats, seat_by_id=by_id)


def acted(room: Room, seat: int | None) -> Room:
    """A player who does something is there, and has not lost the way to their seat."""
    if seat is not None and seat not in room.engaged:
        room = replace(room, engaged=room.engaged | {seat})
    if room.undo_answer and room.undo_answer.seat == seat:
        room = replace(room, undo_answer=None)
    return replace(room, claim=None) if room.claim and room.claim.seat == seat else room


def answered(room: Room, outcome: Literal["allowed", "declined", "lapsed"]) -> Room:
    """Note what came of a request to undo, if there is one."""
    if room.offer and room.offer.kind == "undo":
        return replace(room, undo_answer=UndoAnswer(room.offer.seat, outcome))
    return room


def spend(room: Room, budget: str, player: str | None = None) -> Room:
    def one_more(spent: Spent) -> Spent:
        return replace(spent, **{budget: getattr(spent, budget) + 1})

    spent_by = room.spent_by
    if player:
        spent_by = spent_by.insert(player, one_more(spent_by.get(player) or Spent()))
    return replace(room, spent=one_more(room.spent), spent_by=spent_by)


def tallied(room: Room, seat: int | None, change: int) -> Room:
    if seat is None:
        return room
    player = room.player(seat)
    return with_seat(room, seat, replace(player, wins=player.wins + change))


def relabelled(room: Room) -> Room:
    """Number each name that could be mistaken for an earlier one, for as long as it could."""
    people = [player for player in (*room.seats, *room.queue) if player]
    labels: dict[int, str] = {}
    taken: set[str] = set()
    # Names are handed out before numbers, so that no number copies someone's real name.
    for choices in (_name, _numbers):
        for player in sorted(people, key=lambda each: each.label != each.name):
            if id(player) not in labels:
                free = (label for label in choices(player) if taken.isdisjoint(looks_of(label)))
                if label := next(free, None):
                    labels[id(player)] = label
                    taken |= looks_of(label)

    def labelled(player: Player) -> Player:
        return replace(player, label=labels[id(player)])

    return replace(
        room,
        seats=tuple(player and labelled(player) for player in room.seats),
        queue=tuple(map(labelled, room.queue)),
    )


def _name(player: Player) -> Iterator[str]:
    if visible_part(player.name):  # A stored room may hold a blank one.
        yield player.name


def _numbers(player: Player) -> Iterator[str]:
    if player.label not in ("", player.name):
        yield player.label
    yield from (f"{player.name} ({number})" for number in count(2))
