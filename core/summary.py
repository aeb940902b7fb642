"""A game in a few fields, for the list of someone's games. Like the view, it holds no secret."""

from msgspec import Struct

from .modes import mode_of
from .room import Phase, Room
from .view import Result, RulesView, result_of, rules_view

__all__ = ["Summary"]


class Summary(Struct, frozen=True):
    code: str
    rules: RulesView
    you: int
    phase: Phase
    labels: list[str | None]
    scores: tuple[int, int]
    due: list[int]
    result: Result | None


def summary_for(room: Room, player: str) -> Summary | None:
    """None unless this player has a seat."""
    if (seat := room.seat_of(player)) is None:
        return None
    return Summary(
        code=room.code,
        rules=rules_view(room.rules),
        you=seat,
        phase=room.series.phase,
        labels=[each.label if each else None for each in room.seats],
        scores=room.series.scores,
        due=mode_of(room.rules).due(room),
        result=result_of(room, room.result) if room.result else None,
    )
