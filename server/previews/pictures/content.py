"""Everything that a picture shows. Drawing is given nothing else, so it can't leak a pick."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from ....core.room.modes import mode_of
from ....core.room.modes.computer import SEAT as COMPUTER_SEAT
from ....core.room.state import Room
from ....core.rules import Gesture, Rules
from ....core.view import Result

Figure = Gesture | Literal["choosing", "sealed", "free", "out"]


class Caption(Struct, frozen=True):
    key: str
    """Under `links.captions`."""
    seat: int | None = None
    """Whose name takes the place of `{{name}}`."""
    count: int | None = None
    remarks: tuple[str, ...] = ()
    """The keys of some of the page's own lines, to follow it."""


class Place(Struct, frozen=True):
    seat: int
    name: str | None
    """None for the computer and for a free seat."""
    figure: Figure
    lit: bool = False
    """Whether this is the winner, or someone whose move it is."""
    score: int = 0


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
    shown = dict(enumerate(result.last.picks)) if result.last else {}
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


def _content(
    language: str, rules: Rules, places: list[Place], caption: Caption, winner: int | None = None
) -> Content:
    by_seat = tuple(sorted(places, key=lambda place: place.seat))
    return Content(language, "group" if rules.mode == "group" else "duel", by_seat, caption, winner)
