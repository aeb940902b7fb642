"""Odd one out: three to eight throw at once, until one is left."""

from collections.abc import Collection

from ...game import NO_EFFECT, Presence
from ...rules import Gesture, beats
from .. import events as ev
from ..events import Departure
from ..state import SEATS, Decision, Room
from .mode import all_but, departure
from .queueing import Queueing

FEWEST = 3


class Group(Queueing):
    capacity = SEATS
    lacks = all_but("pick", "start", "queue", "rename", "free", "release", "claim", "notify")
    has_lobby = host_restarts = True

    def leads(self, room: Room, presence: Presence, seat: int | None) -> bool:
        return room.host is None or seat == room.host or room.player(room.host).id in presence.gone

    def open_seat(self, room: Room) -> int | None:
        return super().open_seat(room) if room.series.phase == "lobby" else None

    def objection_to_start(self, room: Room) -> str | None:
        if room.series.phase == "playing":
            return NO_EFFECT
        return "too_few" if len(room.taken) < FEWEST else None

    def start(self, decision: Decision, seat: int) -> None:
        _take_over(decision, seat)
        decision.record(ev.Started())

    def waiting_for(self, room: Room) -> list[int]:
        return [seat for seat in _still_in(room) if seat not in room.picks]

    def reveal(self, decision: Decision) -> None:
        room = decision.state
        late = tuple(self.waiting_for(room))
        safe = judge({pick.gesture for pick in room.picks.values()})
        stay = tuple(sorted(seat for seat, pick in room.picks.items() if pick.gesture in safe))
        out = tuple(seat for seat in _still_in(room) if seat not in stay)
        winners = stay if out or len(stay) == 1 else ()
        decision.record(ev.Revealed(decision.now, winners, late=late, out=out))
        if len(stay) == 1:
            decision.record(ev.Finished(stay[0]))

    def rematch(self, decision: Decision, seat: int) -> None:
        _take_over(decision, seat)
        room = decision.state
        self._return_to_lobby(decision)
        self._rotate(decision, set(room.taken) - {seat, room.series.winner})

    def leave(self, decision: Decision, seat: int) -> None:
        series = decision.state.series
        if series.phase == "playing" and seat in series.out:
            decision.record(ev.Unseated(seat))
        else:
            super().leave(decision, seat)

    def free(self, decision: Decision, by: int, seat: int) -> None:
        _take_over(decision, by)
        if decision.state.series.phase == "playing":
            decision.record(ev.Removed(seat))
            self._after_a_departure(decision)
        else:
            super().free(decision, by, seat)

    def release(self, decision: Decision, by: int | None, seat: int) -> None:
        series = decision.state.series
        if series.phase != "playing":
            super().release(decision, by, seat)
        elif by is None:
            # Putting a player out would decide the game, and that is for its players to do.
            decision.record(ev.Released(seat))
            self._abandon(decision)
        elif seat in series.out:
            decision.record(ev.Cleared(seat, "released"))
        else:
            decision.record(ev.Removed(seat))
            decision.record(ev.Cleared(seat, "removed"))
            self._after_a_departure(decision)

    def vacate(self, decision: Decision, seat: int, why: Departure) -> None:
        decision.record(departure(seat, why))
        if decision.state.series.phase == "playing":
            self._after_a_departure(decision)
        elif not decision.state.taken:
            # Nobody is left to call the rematch.
            self._return_to_lobby(decision)
        else:
            self.seat_the_queue(decision)

    def _after_a_departure(self, decision: Decision) -> None:
        """One fewer may leave nobody to wait for. Even the last one in must throw to win."""
        if not _still_in(decision.state):
            self._abandon(decision)
        elif not self.waiting_for(decision.state):
            self.reveal(decision)

    def _abandon(self, decision: Decision) -> None:
        decision.record(ev.Abandoned())
        self.seat_the_queue(decision)

    def _return_to_lobby(self, decision: Decision) -> None:
        # The queue keeps those who are away: a phone locks while its owner waits out a game.
        decision.record(ev.Restarted(lobby=True))
        self.seat_the_queue(decision)

    def _rotate(self, decision: Decision, seats: Collection[int]) -> None:
        """Those who are away, and then the longest seated, change places with the queue."""
        online = decision.presence.online
        players = {seat: decision.state.player(seat) for seat in seats}
        order = sorted(seats, key=lambda seat: (players[seat].id in online, players[seat].arrival))
        leaving = order[: sum(player.id in online for player in decision.state.queue)]
        for seat in leaving:
            decision.record(ev.Vacated(seat, "replaced", requeued=True))
            self.seat_the_queue(decision)


def judge(shown: Collection[Gesture]) -> Collection[Gesture]:
    """Which of the gestures shown stay in."""
    unbeaten = {best for best in shown if not any(beats(other, best) for other in shown)}
    return unbeaten or shown


def _take_over(decision: Decision, seat: int) -> None:
    """A player who gives the commands of a host who has gone becomes the host."""
    if seat != decision.state.host:
        decision.record(ev.Promoted(seat))


def _still_in(room: Room) -> list[int]:
    return [seat for seat in room.taken if seat not in room.series.out]
