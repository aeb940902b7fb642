"""What every way to play shares: seats, sealing, and the pick clock."""

from abc import ABC, abstractmethod
from typing import Literal

from .. import events as ev
from ..decision import Decision
from ..outcomes import outcome_of
from ..refusals import Refusal
from ..room import Presence, Room, SealedPick
from ..rules import Rules

Departure = Literal["left", "freed", "replaced", "released"]


class Mode(ABC):
    """Each method records the events of a command that `Permissions` has allowed.

    So a command that the flags below rule out needs no method.
    """

    capacity: int
    has_lobby = False
    has_queue = False
    has_undo = False
    has_guests = True
    """Whether the other seats are other people's devices, which must be asked and can go."""
    shares_a_token = False

    # Seats

    def join(self, decision: Decision, player: str, name: str | None) -> int:
        seat = self.open_seat(decision.room)
        assert seat is not None
        decision.record(ev.Seated(seat, player, name or f"Player {seat + 1}"))
        return seat

    def open_seat(self, room: Room) -> int | None:
        return room.free_seat(self.capacity)

    def acting_seat(self, own: int, named: int | None) -> int:
        """The seat that a command is for, given its sender's and the one that it names."""
        if named not in (None, own):
            raise Refusal("not_allowed", "That is not your seat.", "not_your_seat")
        return own

    def leave(self, decision: Decision, seat: int) -> None:
        self.vacate(decision, seat, "left")

    def free(self, decision: Decision, by: int, seat: int) -> None:
        self.vacate(decision, seat, "freed")

    def release(self, decision: Decision, seat: int) -> None:
        self.vacate(decision, seat, "released")

    @abstractmethod
    def vacate(self, decision: Decision, seat: int, why: Departure) -> None: ...

    def hand_back(self, decision: Decision) -> None:
        """Withdrawing a pick opens a new round, so the others' picks are sealed again in it."""
        room = decision.room
        assert room.claim
        if room.opening and room.offer and room.offer.seat == room.claim.seat:
            decision.record(ev.Declined())
        decision.record(ev.Returned(room.claim.seat, room.claim.player))
        if room.claim.seat in room.picks:
            for seat, pick in room.picks.items():
                if seat != room.claim.seat:
                    self.seal(decision, seat, decision.sealed(pick.gesture))

    def enqueue(self, decision: Decision, player: str, name: str | None) -> None:
        raise NotImplementedError

    def owes_a_turn(self, room: Room, presence: Presence) -> bool:
        """Whether a seat is waiting for someone in the queue who is there to take it."""
        return False

    # Throws

    def seal(self, decision: Decision, seat: int, pick: SealedPick) -> None:
        decision.record(ev.Sealed(seat, pick.gesture, pick.nonce))
        room = decision.room
        if not self.waiting_for(room):
            self.reveal(decision)
        elif room.rules.clock and room.deadline is None and self.clock_runs(room):
            decision.record(ev.Timed(decision.now + room.rules.clock * 1000))

    def move_on(self, decision: Decision) -> None:
        """Settle a room that is overdue."""
        self.reveal(decision)

    def clock_runs(self, room: Room) -> bool:
        return True

    def awaits_computer(self, room: Room) -> bool:
        return False

    @abstractmethod
    def waiting_for(self, room: Room) -> list[int]:
        """The seats that have yet to pick."""

    def due(self, room: Room) -> list[int]:
        """Whose move it is."""
        return self.waiting_for(room) if room.series.phase == "playing" else []

    @abstractmethod
    def reveal(self, decision: Decision) -> None:
        """Judge the open round. Whoever has not picked is late."""

    # Series

    def target(self, rules: Rules) -> int | None:
        return None

    def undo(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    def end(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    def start(self, decision: Decision, seat: int) -> None:
        raise NotImplementedError

    @abstractmethod
    def rematch(self, decision: Decision, seat: int) -> None: ...


def departure(seat: int, why: Departure, voided: bool = False) -> ev.Vacated | ev.Released:
    return ev.Released(seat, voided) if why == "released" else ev.Vacated(seat, why, voided)


def sentence(room: Room, winners: tuple[int, ...], late: tuple[int, ...]) -> str:
    """What format 1 requires in `Revealed.reason`."""
    return outcome_of(room.gestures(), winners, late).reason
