"""Who should be told of a move, and of what. Nothing here reads a gesture, so none can leak."""

from typing import Literal

from msgspec import Struct

from .modes import mode_of
from .modes.group import FEWEST
from .state import Player, Room

NewsKind = Literal[
    "your_move", "picked", "all_picked", "round_won", "round_lost", "round_tied", "still_in", "out",
    "won", "lost", "drawn", "group_won", "group_lost", "started", "undone",
    "rematch_offered", "undo_offered", "claimed", "joined", "left", "gathering", "can_start",
    "settled",
]  # fmt: skip

_APART_FROM_THE_PICK = {
    "rematch_offered", "undo_offered", "claimed", "left", "gathering", "can_start", "settled",
}  # fmt: skip
"""Each is worth telling even to someone who has already been told of this round."""


class News(Struct, frozen=True):
    """What one player should be told."""

    player: Player
    kind: NewsKind
    round: int
    name: str | None = None
    """The label of the other player whom it is about."""
    score: tuple[int, int] | None = None
    """This player's, and then the other's."""

    @property
    def turn(self) -> tuple[int, str]:
        """A player is told once for each value: a reveal and the pick that follows share one."""
        return self.round, self.kind if self.kind in _APART_FROM_THE_PICK else "pick"


def can_be_told(room: Room) -> bool:
    """Whether anyone here ever waits for a person on another device."""
    return mode_of(room.rules).has_guests


def news_of(before: Room, after: Room, actor: str | None) -> list[News]:
    """One item at most for each seated player but the actor, who is None if time ran out."""
    if not can_be_told(after):
        return []
    # A new token has not been here before, even if its seat has.
    stayed = {player.id for player in before.seats if player} - {actor}
    move = _Move(before, after)
    found = (move.news_for(seat) for seat in after.taken if after.player(seat).id in stayed)
    return [news for news in found if news]


class _Move:
    def __init__(self, before: Room, after: Room) -> None:
        mode = mode_of(after.rules)
        self._before, self._after = before, after
        self._was_due, self._due = mode.to_move(before), mode.to_move(after)
        self._is_group = mode.host_restarts

    def news_for(self, seat: int) -> News | None:
        room = self._after
        if not (kind := self._request(seat) or self._outcome(seat) or self._turn(seat)):
            return None
        scores = room.series.scores
        score = None if self._is_group else (scores[seat], scores[1 - seat])
        return News(room.player(seat), kind, room.round, self._name(kind, seat), score)

    def _request(self, seat: int) -> NewsKind | None:
        before, after = self._before, self._after
        if after.claim and after.claim != before.claim and after.claim.seat != seat:
            return "claimed"
        if after.offer and not before.offer:
            return "undo_offered" if after.offer.kind == "undo" else "rematch_offered"
        return None

    def _outcome(self, seat: int) -> NewsKind | None:
        before, after, series = self._before, self._after, self._after.series
        if series.phase == "over" and after.results is not before.results:
            if series.settled:
                return "settled"
            if self._is_group:
                return "group_won" if series.winner == seat else "group_lost"
            return "drawn" if series.winner is None else "won" if series.winner == seat else "lost"
        if after.throws == before.throws or not series.throws:
            return None
        throw = series.throws[0]
        if self._is_group:
            return "out" if seat in throw.out else "still_in" if seat in self._due else None
        if throw.point is None:
            return "round_tied"
        return "round_won" if throw.point == seat else "round_lost"

    def _turn(self, seat: int) -> NewsKind | None:
        before, after = self._before, self._after
        has_newcomer = after.spent.arrivals > before.spent.arrivals
        if after.rules.players:  # Nobody waits on anyone, so only a new start is worth telling.
            return "started" if after.round > before.round else None
        if after.series.phase == "lobby":
            if not has_newcomer or seat != after.host:
                return None
            return "can_start" if len(after.taken) >= FEWEST else "gathering"
        if seat not in self._due or after.offer:
            # Someone who has picked hears of a newcomer with the reveal, which is moments away.
            return None
        if len(after.taken) == 1:
            return "left" if len(before.taken) > 1 else None
        if self._due == [seat] and after.picks.keys() - before.picks.keys():
            if self._has_had_the_turn(seat):
                return None
            return "all_picked" if self._is_group else "picked"
        if has_newcomer:
            return "joined"
        if before.series.phase == "lobby" or after.series.number > before.series.number:
            return "started"
        if before.offer and before.offer.kind == "undo" and after.round > before.round:
            return "undone"
        return None if seat in self._was_due else "your_move"

    def _has_had_the_turn(self, seat: int) -> bool:
        """Whether someone else's pick opened this round. They saw that, or were told of it."""
        throws = self._after.series.throws
        if not throws or throws[0].round != self._after.round - 1:
            return False
        return throws[0].closed_by not in (seat, None)

    def _name(self, kind: NewsKind, seat: int) -> str | None:
        room = self._after
        if kind == "claimed" and room.claim:
            return room.player(room.claim.seat).label
        if kind == "left":
            return self._before.player(1 - seat).label
        if not self._is_group:
            return room.player(1 - seat).label if len(room.taken) == 2 else None
        if kind == "group_lost" and room.series.winner is not None:
            return room.player(room.series.winner).label
        if kind in ("gathering", "can_start"):
            return max(map(room.player, room.taken), key=lambda player: player.arrival).label
        return None
