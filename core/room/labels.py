"""Labels: names, numbered where one could be mistaken for another in the room."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ..lookalikes import looks_of
from ..text import visible_part
from .state import Player, Room


def relabelled(room: Room) -> Room:
    """Whoever had a name first keeps it plain, and a number stays for as long as it is needed."""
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
