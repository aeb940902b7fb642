"""Two people on two devices."""

from collections.abc import Iterator

from ...game import Presence
from ...rules import Rules, beats
from ...view import OfferKind
from .. import events as ev
from ..events import Departure
from ..state import Decision, Player, Result, Room, Series
from .mode import Mode, all_but, departure


class Duel(Mode):
    capacity = 2
    lacks = all_but("pick", "undo", "end", "rename", "free", "release", "claim", "notify")

    def waiting_for(self, room: Room) -> list[int]:
        first = [] if 0 in room.picks else [0]
        return first if 1 in room.picks else [*first, 1]

    def to_move(self, room: Room) -> list[int]:
        if room.offer:
            return [seat for seat in room.taken if seat != room.offer.seat]
        if room.series.phase != "playing":
            return []
        if len(room.seat_by_id) == 2:
            return self.waiting_for(room)
        return [seat for seat in room.taken if seat not in room.picks]

    def clock_runs(self, decision: Decision) -> bool:
        # Someone who is away sending the link must not lose by it.
        room = decision.state
        is_engaged = room.engaged.issuperset(self.waiting_for(room))
        return is_engaged or self.owes_a_clock(room, decision.presence)

    def owes_a_clock(self, room: Room, presence: Presence) -> bool:
        if not (room.rules.clock and room.picks) or len(room.taken) < 2:
            return False
        return all(room.player(seat).id in presence.looking for seat in self.waiting_for(room))

    def tallied(self, room: Room) -> Iterator[Result]:
        pair = _people(room.seats)
        return (each for each in super().tallied(room) if _people(each.players) == pair)

    def reveal(self, decision: Decision) -> None:
        room = decision.state
        late = tuple(self.waiting_for(room))
        point = 1 - late[0] if late else _judge(room)
        winners = () if point is None else (point,)
        counts = point is not None or room.rules.ties == "count"
        decision.record(ev.Revealed(decision.now, winners, point, counts, late))
        if _is_decided(room.rules, decision.state.series):
            self.finish(decision, ev.Finished(_leader(decision.state.series)))

    def end(self, decision: Decision, seat: int) -> None:
        by = seat if self.has_guests else None
        self.finish(decision, ev.Ended(_leader(decision.state.series), by))

    def finish(self, decision: Decision, result: ev.Finished | ev.Ended) -> None:
        decision.record(result)

    def target(self, rules: Rules) -> int | None:
        return None if rules.best_of is None else rules.best_of // 2 + 1

    def undo(self, decision: Decision, seat: int) -> None:
        if self._agree(decision, "undo", seat):
            decision.record(ev.Undone())

    def rematch(self, decision: Decision, seat: int) -> None:
        opening = decision.state.opening
        if self._agree(decision, "rematch", seat):
            decision.record(ev.Restarted())
            if opening:
                self.seal(decision, 1 - seat, opening)

    def vacate(self, decision: Decision, seat: int, why: Departure) -> None:
        # A finished series stands, or its loser could wipe it out by leaving.
        played = decision.state.series
        voided = played.phase == "playing" and played.contested
        if voided:
            decision.record(ev.Voided())
        decision.record(ev.Restarted(new_tally=True))
        decision.record(departure(seat, why, voided))

    def _agree(self, decision: Decision, kind: OfferKind, seat: int) -> bool:
        """Whether both players now want this. If not, it stands as an offer."""
        if offer := decision.state.offer:
            return offer.seat != seat
        must_ask = self.has_guests and len(decision.state.taken) == 2
        if must_ask:
            decision.record(ev.Offered(kind, seat))
        return not must_ask


def _is_decided(rules: Rules, series: Series) -> bool:
    if rules.best_of is None:
        return False
    # A replayed tie uses up no round, so this is also "the first to a majority".
    rounds_left = rules.best_of - series.played
    return rounds_left == 0 or abs(series.scores[0] - series.scores[1]) > rounds_left


def _leader(series: Series) -> int | None:
    first, second = series.scores[:2]
    return None if first == second else int(second > first)


def _people(seats: tuple[Player | None, ...]) -> set[int]:
    return {player.person for player in seats if player}


def _judge(room: Room) -> int | None:
    first, second = room.picks[0].gesture, room.picks[1].gesture
    return None if first == second else int(beats(second, first))
