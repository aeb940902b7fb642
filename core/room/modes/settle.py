"""Settle it: each seals five hands in one visit, and they are played out when the last is in."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from ...game import NONCE_BYTES
from ...messages import check_gesture
from ...refusals import Refusal
from ...rules import Finds, Gesture, beats
from ...view import Settled, Show, Step
from .. import events as ev
from ..events import Departure
from ..state import Decision, Room
from .mode import Mode, all_but

HANDS = 5


class Settle(Mode):
    # Its players are nearly always away, so no seat can be claimed or released for that.
    lacks = all_but("picks", "start", "rename", "free", "notify")
    host_restarts = True

    def free_seat(self, room: Room) -> int | None:
        return room.free_seat(len(room.seats))

    def open_seat(self, room: Room) -> int | None:
        return super().open_seat(room) if room.series.phase == "playing" else None

    def vacate(self, decision: Decision, seat: int, why: Departure) -> None:
        """The round goes on, so that the others' hands stay sealed."""
        decision.record(ev.Unseated(seat) if why == "left" else ev.Cleared(seat, "freed"))

    def waiting_for(self, room: Room) -> list[int]:
        return [seat for seat in room.taken if seat not in room.lists]

    def seal_list(self, decision: Decision, seat: int, gestures: tuple[Gesture, ...]) -> None:
        if len(gestures) != HANDS:
            message = f"Send {HANDS} gestures, and not {len(gestures)}."
            raise Refusal("bad_message", message, "wrong_length")
        for gesture in gestures:
            check_gesture(gesture, decision.state.rules.gestures)
        if sealed := decision.state.lists.get(seat):
            if sealed.gestures != gestures:
                raise Refusal("already_picked", "Your hands are sealed, and can't be changed.")
            return
        decision.record(ev.Listed(seat, gestures, decision.entropy.randbytes(NONCE_BYTES).hex()))
        if len(decision.state.lists) == len(decision.state.seats):
            self.reveal(decision)

    def objection_to_start(self, room: Room) -> str | None:
        return "too_few_in" if len(room.lists) < 2 else None

    def start(self, decision: Decision, seat: int) -> None:
        self.reveal(decision)

    def reveal(self, decision: Decision) -> None:
        lists = [*map(decision.state.lists.get, range(len(decision.state.seats)))]
        *_, last = _steps([each.gestures if each else None for each in lists])
        nonces = ":".join(each.nonce for each in lists if each)

        def lot(seat: int) -> str:
            return sha256(f"{nonces}:{seat}".encode()).hexdigest()

        order = tuple(seat for level in last.levels for seat in sorted(level, key=lot))
        by_lot = tuple(tuple(level) for level in last.levels if len(level) > 1)
        decision.record(ev.Ordered(order, by_lot))

    def rematch(self, decision: Decision, seat: int) -> None:
        decision.record(ev.Restarted())


def show_of(settled: Settled, finds: Finds) -> Show:
    """The throws that it took to answer the question."""
    asked = {"winner": slice(1), "loser": slice(-1, None), "order": slice(None)}[finds]
    steps = []
    for step in _steps(settled.picks):
        steps.append(step)
        if is_answered := all(len(level) == 1 for level in step.levels[asked]):
            break
    return Show(steps, settled.order[asked], not is_answered)


def _steps(picks: Sequence[Sequence[Gesture] | None]) -> Iterator[Step]:
    """In each throw, those who are still level play each other, and are split by their scores."""
    lists = {seat: each for seat, each in enumerate(picks) if each}
    levels, seats = [list(lists)], range(len(picks))
    for throw in range(HANDS):
        beat = {
            seat: [other for other in level if beats(lists[seat][throw], lists[other][throw])]
            for level in levels
            if len(level) > 1
            for seat in level
        }
        scores = {
            seat: len(won) - sum(seat in by for by in beat.values()) for seat, won in beat.items()
        }
        levels = [part for level in levels for part in _split(level, scores)]
        yield Step([beat.get(seat, []) for seat in seats], [*map(scores.get, seats)], levels)


def _split(level: list[int], scores: Mapping[int, int]) -> Iterator[list[int]]:
    for score in sorted({scores.get(seat, 0) for seat in level}, reverse=True):
        yield [seat for seat in level if scores.get(seat, 0) == score]
