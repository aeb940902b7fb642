"""Winner stays on: when a series ends, the loser's seat goes to the queue."""

from ...game import Presence
from .. import events as ev
from ..events import Departure
from ..state import Decision, Room
from .duel import Duel
from .mode import all_but
from .queueing import Queueing, drop_gone, next_up

PAUSE = 8000
"""Milliseconds for everyone to see the last reveal and the result before the seats change."""


class WinnerStays(Queueing, Duel):
    lacks = all_but("pick", "undo", "end", "queue", "rename", "free", "release", "claim", "notify")

    def finish(self, decision: Decision, result: ev.Finished | ev.Ended) -> None:
        super().finish(decision, result)
        _time_the_change(decision)

    def enqueue(self, decision: Decision, player: str, name: str | None) -> None:
        super().enqueue(decision, player, name)
        if decision.state.offer and decision.state.offer.kind == "rematch":
            decision.record(ev.Declined())
        _time_the_change(decision)

    def unqueue(self, decision: Decision, player: str) -> None:
        super().unqueue(decision, player)
        room = decision.state
        if room.series.phase == "over" and room.deadline is not None and not room.queue:
            decision.record(ev.Timed(None))

    def owes_a_turn(self, room: Room, presence: Presence) -> bool:
        if room.series.phase == "over":
            return next_up(room, presence) is not None
        return super().owes_a_turn(room, presence)

    def move_on(self, decision: Decision) -> None:
        if decision.state.series.phase != "over":
            super().move_on(decision)
        elif not self._play_on(decision):
            decision.record(ev.Timed(None))

    def rematch(self, decision: Decision, seat: int) -> None:
        # The two who are seated can't keep the queue waiting by agreeing to go again.
        if not self._play_on(decision):
            super().rematch(decision, seat)

    def vacate(self, decision: Decision, seat: int, why: Departure) -> None:
        super().vacate(decision, seat, why)
        self.seat_the_queue(decision)

    def _play_on(self, decision: Decision) -> bool:
        """Start the next series, if anyone is there waiting for it."""
        if next_up(decision.state, decision.presence) is None:
            return False
        drop_gone(decision)
        if (winner := decision.state.series.winner) is None:
            decision.record(ev.Restarted())
        else:
            self.vacate(decision, 1 - winner, "replaced")
        return True


def _time_the_change(decision: Decision) -> None:
    room = decision.state
    if room.series.phase == "over" and room.queue and room.deadline is None:
        decision.record(ev.Timed(decision.now + PAUSE))
