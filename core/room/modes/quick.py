"""A duel between strangers, who can say nothing to each other in words."""

from ...game import Presence
from ..state import Decision, Room
from .duel import Duel
from .mode import all_but


class Quick(Duel):
    lacks = all_but("pick", "undo", "notify")

    def join(self, decision: Decision, player: str, name: str | None) -> int:
        room = decision.state
        return super().join(decision, player, room.names[len(room.taken)])

    def open_seat(self, room: Room) -> int | None:
        """Once two have met, anyone can find the room, so a seat that is given up stays empty."""
        return super().open_seat(room) if len(room.seats) < 2 else None

    def owes_a_clock(self, room: Room, presence: Presence) -> bool:
        """Nobody is away sending a link, so nobody is spared the clock."""
        return bool(room.picks) and len(room.taken) == 2
