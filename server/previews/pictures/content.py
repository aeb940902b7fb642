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
from ...languages import Language

Figure = Gesture | Literal["choosing", "sealed", "free", "out"]


class Caption(Struct, frozen=True):
    sentence: str
    seat: int | None = None
    """Whose name takes the place of `{{name}}`."""
    right_to_left: bool = False


class Place(Struct, frozen=True):
    seat: int
    name: str
    stand_in: str
    """What to write if the fonts can't draw the name."""
    figure: Figure
    lit: bool = False
    """Whether this is the winner, or someone whose move it is."""
    score: int = 0


class Content(Struct, frozen=True):
    layout: Literal["duel", "group"]
    places: tuple[Place, ...]
    caption: Caption
    winner: int | None = None

    @property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:16]


def shown_name(language: Language, rules: Rules, seat: int, label: str) -> str:
    is_the_computer = rules.mode == "computer" and seat == COMPUTER_SEAT
    return language.say("page.modes.computer") if is_the_computer else label


def content_of_play(language: Language, room: Room, caption: Caption, watching: bool) -> Content:
    mode, series = mode_of(room.rules), room.series
    due = mode.due(room) if len(room.taken) > 1 else []
    places = []
    for seat in room.taken:
        figure: Figure = (
            "out" if seat in series.out else "sealed" if seat in room.picks else "choosing"
        )
        score = series.scores[seat]
        name = shown_name(language, room.rules, seat, room.player(seat).label)
        places.append(_place(language, seat, name, figure, seat in due, score))
    if (free := mode.open_seat(room)) is not None:
        name = language.say("links.freeSeat" if watching else "links.you")
        places.append(_place(language, free, name, "free", lit=not watching))
    return Content(_layout(room.rules), _by_seat(places), caption)


def content_of_result(
    language: Language, rules: Rules, result: Result, caption: Caption
) -> Content:
    shown = dict(enumerate(result.last.picks)) if result.last else {}
    places = []
    for seat, each in enumerate(result.seats):
        if each:
            won = seat == result.winner
            # A series can end before any throw, or with a player out or too late to pick.
            figure: Figure = shown.get(seat) or ("choosing" if won or not shown else "out")
            name = shown_name(language, rules, seat, each.label)
            places.append(_place(language, seat, name, figure, won, each.score))
    if len(places) == 1 and rules.mode != "group":
        places.append(
            _place(language, 1 - places[0].seat, language.say("links.freeSeat"), "free", lit=False)
        )
    return Content(_layout(rules), _by_seat(places), caption, result.winner)


def _place(
    language: Language, seat: int, name: str, figure: Figure, lit: bool, score: int = 0
) -> Place:
    return Place(seat, name, language.say("links.player", number=seat + 1), figure, lit, score)


def _by_seat(places: list[Place]) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.seat))


def _layout(rules: Rules) -> Literal["duel", "group"]:
    return "group" if rules.mode == "group" else "duel"
