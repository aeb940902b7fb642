"""What players are called. No two labels can be mistaken for each other."""

from itertools import count
from zlib import crc32

from ..labels import looks_of
from .state import Tournament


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


def label_of(tournament: Tournament, player: int) -> str:
    """A player is often removed for their name, so it leaves the screens with them."""
    entrant = tournament.entrants[player]
    is_hidden = tournament.options.made_up_names or entrant.status == "removed"
    return made_up_name(tournament, player) if is_hidden else entrant.label
