"""The queue of spectators who want to play next."""

from ...game import Presence
from .. import events as ev
from ..state import Decision, Room
from .mode import Mode

LENGTH = 16


class Queueing(Mode):
    def enqueue(self, decision: Decision, player: str, name: str | None) -> None:
        room = decision.state
        if self.open_seat(room) is not None:
            self.join(decision, player, name)
        else:
            if len(room.queue) >= LENGTH:
                drop_gone(decision)
            decision.record(ev.Queued(player, name or f"Guest {room.spent.queueings + 1}"))

    def owes_a_turn(self, room: Room, presence: Presence) -> bool:
        return self.open_seat(room) is not None and next_up(room, presence) is not None

    def move_on(self, decision: Decision) -> None:
        if decision.state.deadline is None:
            self.seat_the_queue(decision)
        else:
            super().move_on(decision)

    def seat_the_queue(self, decision: Decision) -> None:
        while (seat := self.open_seat(decision.state)) is not None:
            if (place := next_up(decision.state, decision.presence)) is None:
                return
            player = decision.state.queue[place]
            self.seat(decision, ev.Seated(seat, player.id, player.name))


def next_up(room: Room, presence: Presence) -> int | None:
    """The place of the first who is there. Someone whose phone has just locked keeps theirs."""
    for place, player in enumerate(room.queue):
        if player.id in presence.online:
            return place
    return None


def drop_gone(decision: Decision) -> None:
    for player in decision.state.queue:
        if player.id in decision.presence.gone:
            decision.record(ev.Dropped(player.id))
