"""Whether a pick had counted, when it is sent again because its answer was lost.

The view can't say, since the room may have played on by the time that its sender is back.
"""

from collections.abc import Iterator
from itertools import takewhile

from ..game import newest_first
from ..rules import Gesture
from . import messages as msg
from .state import Player, Room

_PickOrList = Gesture | tuple[Gesture, ...] | None
_Sealed = tuple[int, Player | None, _PickOrList]
"""A seat, who held it, and what they sealed."""


def has_counted(room: Room, sender: str, command: msg.Command) -> bool:
    sent: _PickOrList
    match command:
        case msg.Pick():
            sealed, sent = _picks_of(room, command.round), command.gesture
        case msg.Rematch() if command.gesture:
            sealed, sent = _picks_of(room, command.round + 1), command.gesture
        case msg.Picks():
            sealed, sent = _lists_of(room, command.round), command.gestures
        case _:
            return False
    named = command.seat if isinstance(command, msg.Pick) else None
    return any(
        player and player.id == sender and named in (None, seat) and pick == sent
        for seat, player, pick in sealed
    )


def _picks_of(room: Room, round: int) -> Iterator[_Sealed]:
    if round == room.round:
        yield from ((seat, room.seats[seat], pick.gesture) for seat, pick in room.picks.items())
    for throw in takewhile(lambda throw: throw.round >= round, newest_first(room.history)):
        if throw.round == round:
            for seat, pick in enumerate(throw.outcome.hands.picks):
                yield seat, throw.players[seat], pick


def _lists_of(room: Room, round: int) -> Iterator[_Sealed]:
    for result in newest_first(room.results):
        if (settled := result.series.settled) and settled.round == round:
            for seat, picks in enumerate(settled.picks):
                yield seat, result.players[seat], picks
