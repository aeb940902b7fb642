"""The one way out for a room's state. It is built field by field, so a new secret stays in."""

from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ..game import Presence, newest_first
from ..rules import Rules
from ..seals import seal
from ..view import (
    Claim,
    Finisher,
    Offer,
    Result,
    Reveal,
    RulesView,
    Seat,
    SeriesView,
    View,
    Waiting,
)
from . import state
from .modes import mode_of
from .modes.mode import Mode
from .modes.queueing import next_up
from .modes.settle import show_of
from .state import COMPUTER, Room, Throw


def view_of(room: Room, presence: Presence, version: int, head: str) -> View:
    series, rules = room.series, room.rules
    mode = mode_of(rules)
    return View(
        code=room.code,
        version=version,
        head=head,
        phase=series.phase,
        round=room.round,
        host=room.host,
        rules=rules_view(rules),
        seats=_seats(room, presence),
        last=_reveal(series.throws[0]) if series.throws else None,
        winner=series.winner,
        offer=_offer(room, room.offer) if room.offer else None,
        spectators=presence.spectators,
        series=_series(room, mode),
        deadline=room.deadline,
        queue=_queue(room, presence) if room.queue else [],
        streak=room.streak if rules.winner_stays else None,
        notice=room.notice,
        due=mode.due(room),
        next_up=next_up(room, presence) if room.queue else None,
        declined=Offer(room.declined.kind, room.declined.seat) if room.declined else None,
        claim=Claim(room.claim.seat) if room.claim else None,
        result=result_of(room, room.result) if room.result else None,
        undo_answer=room.undo_answer,
        settled=series.settled,
    )


def result_of(room: Room, result: state.Result) -> Result:
    series = result.series
    staying = {player.arrival for player in room.seats if player}
    return Result(
        series=series.number,
        seats=[
            Finisher(
                label=player.label,
                score=series.scores[seat],
                wins=player.wins,
                left=player.arrival not in staying,
            )
            if player
            else None
            for seat, player in enumerate(result.players)
        ],
        winner=series.winner,
        ended=series.ended,
        ended_by=result.ended_by,
        undo_used=series.undo_used,
        last=_reveal(series.throws[0]) if series.throws else None,
        recent=list(series.recent),
        handed_back=series.handed_back,
        settled=series.settled,
        show=show_of(series.settled, room.rules.finds) if series.settled else None,
    )


@lru_cache(maxsize=256)
def rules_view(rules: Rules) -> RulesView:
    return RulesView(
        mode=rules.mode,
        gestures=rules.gestures,
        best_of=rules.best_of,
        ties=rules.ties,
        level=rules.level if rules.mode == "computer" else None,
        clock=rules.clock,
        winner_stays=rules.winner_stays,
        stake=rules.stake,
        players=rules.players,
        finds=rules.finds if rules.players else None,
        quick=rules.quick,
    )


def _seats(room: Room, presence: Presence) -> list[Seat | None]:
    scores, out, sealed = room.series.scores, room.series.out, room.picks or room.lists
    seats: list[Seat | None] = [None] * len(room.seats)
    for seat, player in enumerate(room.seats):
        if player:
            online = player.id in presence.online or player.id == COMPUTER
            seats[seat] = Seat(
                name=player.name,
                score=scores[seat],
                seal=room.seal_of(seat) if seat in sealed else None,
                online=online,
                out=seat in out,
                gone=not online and player.id in presence.gone,
                wins=player.wins,
                label=player.label,
            )
    return seats


def _queue(room: Room, presence: Presence) -> list[Waiting]:
    return [Waiting(each.name, each.id in presence.online, each.label) for each in room.queue]


def _offer(room: Room, offer: state.Offer) -> Offer:
    # The rematch opens the next round, and the offer is dropped if anything else does.
    pick = room.opening
    sealed = seal(room.code, room.round + 1, offer.seat, pick.gesture, pick.nonce) if pick else None
    return Offer(offer.kind, offer.seat, sealed)


def _reveal(throw: Throw) -> Reveal:
    outcome = throw.outcome
    return Reveal(
        round=throw.round,
        picks=outcome.hands.picks,
        nonces=throw.nonces,
        winners=outcome.hands.winners,
        reason=outcome.reason,
        late=outcome.late,
        at=throw.at,
        why=outcome.why,
        point=throw.point,
        counts=throw.counts,
        out=throw.out,
    )


def _series(room: Room, mode: Mode) -> SeriesView:
    series = room.series
    return SeriesView(
        number=series.number,
        played=series.played,
        target=mode.target(room.rules),
        first=series.first,
        can_undo="undo" not in mode.lacks and series.undoable,
        undo_used=series.undo_used,
        ended=series.ended,
        recent=list(series.recent),
        winner_name=series.winner_name,
    )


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
