"""A game in a few fields, for the list of someone's games. Like the view, it holds no secret."""

from msgspec import Struct

from .game import Presence
from .room.modes import mode_of
from .room.permissions import Permissions
from .room.state import Fate, Room
from .room.view import result_on_show, rules_view
from .view import Phase, Result, RulesView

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
    out: bool = False


class Unseated(Struct, frozen=True):
    """A game in which someone has lost their seat, or waits for one."""

    code: str
    rules: RulesView
    labels: list[str | None]
    fate: Fate | None
    place: int | None
    claimed: int | None
    may: list[str]
    """What they could send, if nobody else were online."""


def summary_for(room: Room, player: str) -> Summary | Unseated | None:
    """None for someone who only watched, or who chose to leave."""
    rules, labels = rules_view(room.rules), [each.label if each else None for each in room.seats]
    if (seat := room.seat_of(player)) is None:
        claimed = room.claim.seat if room.claim and room.claim.player == player else None
        part = room.fate_of(player), room.place_of(player), claimed
        if set(part) == {None}:
            return None
        may = Permissions(room, Presence(), player).own_part().may
        return Unseated(room.code, rules, labels, *part, may)
    return Summary(
        code=room.code,
        rules=rules,
        you=seat,
        phase=room.series.phase,
        labels=labels,
        scores=(room.series.scores[0], room.series.scores[1]),
        due=mode_of(room.rules).due(room),
        result=result_on_show(room),
        out=seat in room.series.out,
    )
