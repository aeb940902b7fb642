"""What players are called. No two labels can be mistaken for each other."""

from itertools import count
from zlib import crc32

from ..lookalikes import looks_of
from .state import Edition, Tournament


def made_up_name(tournament: Tournament, player: int) -> str:
    """Every pair comes up before any repeats, and neighbours share neither word."""
    moods, animals = tournament.names.moods, tournament.names.animals
    laps, pairs = divmod(player - 1, len(moods) * len(animals))
    turn, mood = divmod(pairs, len(moods))
    animal = (turn + mood + crc32(tournament.code.encode())) % len(animals)
    name = tournament.names.name.replace("{{mood}}", moods[mood]).replace(
        "{{animal}}", animals[animal]
    )
    return f"{name} {laps + 1}" if laps else name


def label_for(tournament: Tournament, player: int, name: str | None) -> str:
    """A name that is taken gets its player's number, so a thousand Annas need no search."""
    label = name = name or made_up_name(tournament, player)
    numbers = count(max(player, 2))
    while any(tournament.looks.get(look, player) != player for look in looks_of(label)):
        label = f"{name} ({next(numbers)})"
    return label


def label_of(tournament: Tournament, player: int, game: Edition | None = None) -> str:
    """In that game, or else now. A removed player's name leaves every game with them."""
    if (entrant := tournament.entrants[player]).status == "removed":
        return entrant.label
    if (game or tournament.options).made_up_names:
        return made_up_name(tournament, player)
    return (game or tournament).entrants[player].label


def label_on_show(tournament: Tournament, player: int) -> str:
    """A name that changes after the end is for the next game."""
    has_played = tournament.phase == "over" and player in tournament.draw.players
    return label_of(tournament, player, tournament.finished[-1] if has_played else None)
