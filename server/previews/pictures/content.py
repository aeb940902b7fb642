"""Everything that a picture shows. Drawing is given nothing else, so it can't leak a pick."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ....core.room.modes import mode_of
from ....core.room.modes.computer import SEAT as COMPUTER_SEAT
from ....core.room.state import Room
from ....core.rules import Finds, Gesture, Rules
from ....core.view import Result

Figure = Gesture | Literal["choosing", "sealed", "free", "out"]


class Caption(Struct, frozen=True):
    key: str
    """Under `section`."""
    seat: int | None = None
    """Whose name takes the place of `{{name}}`."""
    count: int | None = None
    remarks: tuple[str, ...] = ()
    """The keys of some of the page's own lines, to follow it."""
    total: int | None = None
    section: str = "links.captions"


class Place(Struct, frozen=True):
    seat: int
    name: str | None
    """None for the computer and for a free seat."""
    figure: Figure
    lit: bool = False
    """Whether this is the winner, or someone whose move it is."""
    score: int = 0
    rank: int | None = None


class Content(Struct, frozen=True):
    language: str
    layout: Literal["duel", "group"]
    places: tuple[Place, ...]
    caption: Caption
    winner: int | None = None

    @property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:16]


def name_of(rules: Rules, seat: int, label: str) -> str | None:
    """None for the computer, which each language names for itself."""
    return None if rules.mode == "computer" and seat == COMPUTER_SEAT else label


def content_of_play(language: str, room: Room, caption: Caption, watching: bool) -> Content:
    mode, series = mode_of(room.rules), room.series
    due = mode.due(room) if len(room.taken) > 1 else []
    places = []
    for seat in room.taken:
        figure: Figure = (
            "out" if seat in series.out else "sealed" if seat in room.picks else "choosing"
        )
        name = name_of(room.rules, seat, room.player(seat).label)
        places.append(Place(seat, name, figure, seat in due, series.scores[seat]))
    if (free := mode.open_seat(room)) is not None:
        places.append(Place(free, None, "free", lit=not watching))
    return _content(language, room.rules, places, caption)


def content_of_result(language: str, rules: Rules, result: Result, caption: Caption) -> Content:
    # The hands before an End decided nothing, and would be read as if they had.
    shown = dict(enumerate(result.last.picks)) if result.last and not result.ended else {}
    places = []
    for seat, each in enumerate(result.seats):
        if each:
            won = seat == result.winner
            # A series can end before any throw, or with a player out or too late to pick.
            figure: Figure = shown.get(seat) or ("choosing" if won or not shown else "out")
            places.append(Place(seat, name_of(rules, seat, each.label), figure, won, each.score))
    if len(places) == 1 and rules.mode != "group":
        places.append(Place(1 - places[0].seat, None, "free"))
    return _content(language, rules, places, caption, result.winner)


def content_of_question(language: str, room: Room, caption: Caption) -> Content:
    """Settle it, with a card for each of those who are expected."""
    places = (
        Place(seat, None, "free")
        if player is None
        else Place(seat, player.label, "sealed")
        if seat in room.lists
        else Place(seat, player.label, "choosing", lit=True)
        for seat, player in enumerate(room.seats)
    )
    return Content(language, "group", tuple(places), caption)


def content_of_answer(language: str, finds: Finds, result: Result, caption: Caption) -> Content:
    """Settle it, from first to last, with the hand that each threw last."""
    settled, show = result.settled, result.show
    assert settled
    assert show
    places = []
    for rank, seat in enumerate(settled.order, 1):
        player, hands = result.seats[seat], settled.picks[seat]
        assert player
        assert hands
        throws = sum(step.scores[seat] is not None for step in show.steps)
        place = Place(seat, player.label, hands[throws - 1], lit=seat == show.answer[0])
        places.append(replace(place, rank=rank) if finds == "order" else place)
    winner = show.answer[0] if finds == "winner" else None
    return Content(language, "group", tuple(places), caption, winner)


def _content(
    language: str, rules: Rules, places: list[Place], caption: Caption, winner: int | None = None
) -> Content:
    by_seat = tuple(sorted(places, key=lambda place: place.seat))
    return Content(language, "group" if rules.mode == "group" else "duel", by_seat, caption, winner)
