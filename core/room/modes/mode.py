"""What every way to play shares: seats, sealing, and the pick clock."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping

from ...game import Presence, SealedPick, newest_first
from ...refusals import Refusal
from ...rules import Gesture, Rules
from .. import events as ev
from ..events import Departure
from ..state import Decision, Result, Room

_OPTIONAL = {
    "pick": "five_hands",
    "picks": "one_hand",
    "undo": "no_undo",
    "end": "not_endless",
    "start": "no_lobby",
    "queue": "no_queue",
    "rename": "made_up_names",
    "free": "no_guests",
    "release": "no_guests",
    "claim": "nobody_to_ask",
    "notify": "nobody_to_wait_for",
}


def all_but(*commands: str) -> Mapping[str, str]:
    """For `lacks`, given those of the optional commands that a mode has."""
    return {command: reason for command, reason in _OPTIONAL.items() if command not in commands}


class Mode(ABC):
    """Each method records the events of a command that `Permissions` has allowed.

    So a command that a mode lacks needs no method.
    """

    capacity: int
    lacks: Mapping[str, str]
    """The commands that it never takes, each with the key of its reason."""
    has_lobby = False
    host_restarts = False
    """Whether a rematch is the host's to call. Otherwise both players must want it."""
    has_guests = True
    """Whether the other seats are other people's devices, which must be asked."""
    shares_a_token = False

    # Seats

    def join(self, decision: Decision, player: str, name: str | None) -> int:
        seat = self.open_seat(decision.state)
        assert seat is not None
        self.seat(decision, ev.Seated(seat, player, name or f"Player {seat + 1}"))
        return seat

    def seat(self, decision: Decision, arrival: ev.Seated) -> None:
        """Nobody can wipe out a tally by leaving and sitting down again."""
        decision.record(arrival)
        seats = decision.state.seats
        won = Counter(each.victor.person for each in self.tallied(decision.state) if each.victor)
        wins = tuple(won[player.person] if player else 0 for player in seats)
        if wins != tuple(player.wins if player else 0 for player in seats):
            decision.record(ev.Tallied(wins))

    def tallied(self, room: Room) -> Iterator[Result]:
        """The results that count for those now seated."""
        return newest_first(room.results)

    def free_seat(self, room: Room) -> int | None:
        return room.free_seat(self.capacity)

    def open_seat(self, room: Room) -> int | None:
        """A free seat that can be taken now."""
        return self.free_seat(room)

    def acting_seat(self, own: int, named: int | None) -> int:
        """The seat that a command is for, given its sender's and the one that it names."""
        if named not in (None, own):
            raise Refusal("not_allowed", "That is not your seat.", "not_your_seat")
        return own

    def leave(self, decision: Decision, seat: int) -> None:
        self.vacate(decision, seat, "left")

    def free(self, decision: Decision, by: int, seat: int) -> None:
        self.vacate(decision, seat, "freed")

    def release(self, decision: Decision, by: int | None, seat: int) -> None:
        """`by` is None for someone in the queue."""
        self.vacate(decision, seat, "released")

    @abstractmethod
    def vacate(self, decision: Decision, seat: int, why: Departure) -> None: ...

    def claim(self, decision: Decision, player: str, seat: int) -> None:
        if decision.state.seat_taken_from(player) == seat:
            self._pass_seat(decision, ev.Reclaimed(seat, player))
            return
        decision.record(ev.Claimed(seat, player))
        # With nobody to ask, a claimant could as well take the free seat and say yes from there.
        if len(decision.state.taken) == 1:
            self.hand_back(decision)

    def hand_back(self, decision: Decision) -> None:
        claim = decision.state.claim
        assert claim
        self._pass_seat(decision, ev.Returned(claim.seat, claim.player))

    def _pass_seat(self, decision: Decision, change: ev.Returned | ev.Reclaimed) -> None:
        """Withdrawing a pick opens a new round, so the others' picks are sealed again in it."""
        room = decision.state
        if room.opening and room.offer and room.offer.seat == change.seat:
            decision.record(ev.Declined())
        decision.record(change)
        if change.seat in room.picks:
            for seat, pick in room.picks.items():
                if seat != change.seat:
                    self.seal(decision, seat, decision.sealed(pick.gesture))

    def enqueue(self, decision: Decision, player: str, name: str | None) -> None:
        raise NotImplementedError

    def unqueue(self, decision: Decision, player: str) -> None:
        decision.record(ev.Unqueued(player))

    def owes_a_turn(self, room: Room, presence: Presence) -> bool:
        """Whether a seat is waiting for someone in the queue who is there to take it."""
        return False

    # Throws

    def seal(self, decision: Decision, seat: int, pick: SealedPick) -> None:
        decision.record(ev.Sealed(seat, pick.gesture, pick.nonce))
        room = decision.state
        if not self.waiting_for(room):
            self.reveal(decision)
        elif room.rules.clock and room.deadline is None and self.clock_runs(decision):
            self.start_clock(decision)

    def seal_list(self, decision: Decision, seat: int, gestures: tuple[Gesture, ...]) -> None:
        raise NotImplementedError

    def start_clock(self, decision: Decision) -> None:
        assert decision.state.rules.clock
        decision.record(ev.Timed(decision.now + decision.state.rules.clock * 1000))

    def move_on(self, decision: Decision) -> None:
        """Settle a room that is overdue."""
        self.reveal(decision)

    def clock_runs(self, decision: Decision) -> bool:
        return True

    def owes_a_clock(self, room: Room, presence: Presence) -> bool:
        """Whether someone who was spared the clock has come to look."""
        return False

    def awaits_computer(self, room: Room) -> bool:
        return False

    @abstractmethod
    def waiting_for(self, room: Room) -> list[int]:
        """The seats that have yet to pick."""

    def due(self, room: Room) -> list[int]:
        """Whose move it is. Someone who is asking for their seat can make none."""
        if room.claim:
            return [seat for seat in room.taken if seat != room.claim.seat]
        return self.to_move(room)

    def to_move(self, room: Room) -> list[int]:
        """Whose move it is in the game itself."""
        return self.waiting_for(room) if room.series.phase == "playing" else []

    @abstractmethod
    def reveal(self, decision: Decision) -> None:
        """Judge the open round. Whoever has not picked is late."""

    # Series

    def target(self, rules: Rules) -> int | None:
        """The score that is sure to win."""
        return None

    def undo(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    def end(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    def start(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    @abstractmethod
    def rematch(self, decision: Decision, seat: int) -> None: ...

    # Who may

    def leads(self, room: Room, presence: Presence, seat: int | None) -> bool:
        """Whether this seat may give the host's commands."""
        return seat == room.host or room.host is None

    def objection_to_start(self, room: Room) -> str | None:
        raise NotImplementedError


def departure(seat: int, why: Departure, voided: bool = False) -> ev.Vacated | ev.Released:
    return ev.Released(seat, voided) if why == "released" else ev.Vacated(seat, why, voided)
