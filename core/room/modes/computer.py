"""One person against the computer, which always seals first."""

from .. import budgets
from .. import events as ev
from ..state import COMPUTER, Decision, Room
from .duel import Duel
from .mode import all_but

SEAT = 1


class Computer(Duel):
    capacity = 1
    lacks = all_but("pick", "undo", "end", "rename")
    has_guests = False

    def join(self, decision: Decision, player: str, name: str | None) -> int:
        seat = super().join(decision, player, name)
        if decision.state.seat_of(COMPUTER) is None:
            decision.record(ev.Seated(SEAT, COMPUTER, "Computer"))
        else:
            # It has been minding the room since the last person left.
            decision.record(ev.Promoted(seat))
        return seat

    def awaits_computer(self, room: Room) -> bool:
        return (
            SEAT not in room.picks
            and len(room.taken) == 2
            and room.series.phase == "playing"
            and room.throws < budgets.THROWS
        )
