"""Two people on one phone: one token holds both seats."""

from msgspec.structs import replace

from ...refusals import Refusal
from .. import events as ev
from ..state import Decision, Room
from .duel import Duel
from .mode import all_but


class Local(Duel):
    lacks = all_but("pick", "undo", "end", "rename")
    has_guests = False
    shares_a_token = True

    def join(self, decision: Decision, player: str, name: str | None) -> int:
        seat = super().join(decision, player, name)
        decision.record(ev.Seated(1, player, "Player 2"))
        return seat

    def acting_seat(self, own: int, named: int | None) -> int:
        if named not in (0, 1):
            message = "On one phone, say whose this is: `seat` is 0 or 1."
            raise Refusal("bad_message", message, "seat_not_named")
        return named

    def to_move(self, room: Room) -> list[int]:
        """They take turns."""
        waiting = super().to_move(room)
        return [room.series.first] if len(waiting) == 2 else waiting

    def leave(self, decision: Decision, seat: int) -> None:
        super().leave(decision, 1)
        decision.record(replace(decision.events[-1], seat=0))
