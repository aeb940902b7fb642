"""A room's finished series."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ..game import newest_first
from ..view import Result, RulesView
from .state import Room
from .view import result_of, rules_view


class ResultsPage(Struct, frozen=True):
    rules: RulesView
    series: list[Result]
    next: int | None
    reopened: list[int]


def results_page(room: Room, before: int | None, limit: int) -> ResultsPage:
    """Newest first."""
    earlier = (
        result
        for result in newest_first(room.results)
        if before is None or result.series.number < before
    )
    found = [result_of(room, result) for result in islice(earlier, limit + 1)]
    following = found[limit - 1].series if len(found) > limit else None
    span = range(following or 0, before or room.series.number + 1)
    reopened = [number for number in newest_first(room.reopened_series) if number in span]
    return ResultsPage(rules_view(room.rules), found[:limit], following, reopened)


def find_result(room: Room, number: int) -> Result | None:
    """None until that series has finished, and for one that never did."""
    found = results_page(room, number + 1, 1).series
    return found[0] if found and found[0].series == number else None


def is_reopened(room: Room, number: int) -> bool:
    """Whether that series had a result, which undo took back."""
    return number in newest_first(room.reopened_series)


def result_on_show(room: Room) -> Result | None:
    """`room.result`, with the labels that its players have now, until the next series opens."""
    if (result := room.result) is None:
        return None
    if room.series.phase == "over":
        seated = {player.arrival: player for player in room.seats if player}
        players = tuple(each and seated.get(each.arrival, each) for each in result.players)
        result = replace(result, players=players)
    return result_of(room, result)
