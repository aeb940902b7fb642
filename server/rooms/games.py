"""The games that this server runs, with the words that they need from its languages."""

from functools import cache
from typing import Any

from ...core.game import Game
from ...core.room.game import RoomGame
from ...core.tournament.game import TournamentGame
from ..languages import language_for, languages

AnyGame = Game[Any, Any]


@cache
def _made_up_names() -> frozenset[str]:
    parts = (language.find("page.madeUp") for language in languages().values())
    return frozenset(
        part["name"].replace("{{mood}}", mood).replace("{{animal}}", animal)
        for part in parts
        for mood in part["moods"]
        for animal in part["animals"]
    )


ROOM = RoomGame(_made_up_names)
TOURNAMENT = TournamentGame(lambda tag: language_for([tag]).say("tournament.removed"))


def game_of(first_entry: bytes) -> AnyGame:
    return TOURNAMENT if first_entry.startswith(b'{"kind":"tournament"') else ROOM
