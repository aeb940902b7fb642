"""What players are called. No two labels can be mistaken for each other."""

from itertools import count
from zlib import crc32

from ..labels import looks_of
from .state import Tournament

_MOODS = [
    "Agile",
    "Bold",
    "Brave",
    "Breezy",
    "Bright",
    "Calm",
    "Cheery",
    "Clever",
    "Cosy",
    "Dapper",
    "Daring",
    "Eager",
    "Fancy",
    "Gentle",
    "Giddy",
    "Grand",
    "Happy",
    "Jazzy",
    "Jolly",
    "Keen",
    "Lively",
    "Lucky",
    "Merry",
    "Mighty",
    "Nifty",
    "Noble",
    "Plucky",
    "Proud",
    "Quick",
    "Quiet",
    "Shiny",
    "Sly",
    "Snappy",
    "Sunny",
    "Swift",
    "Tidy",
    "Wise",
    "Witty",
    "Zany",
    "Zesty",
]
_ANIMALS = [
    "Badger",
    "Bear",
    "Bison",
    "Camel",
    "Crab",
    "Crane",
    "Dingo",
    "Dolphin",
    "Eagle",
    "Falcon",
    "Ferret",
    "Finch",
    "Fox",
    "Gecko",
    "Hare",
    "Heron",
    "Ibis",
    "Koala",
    "Lemur",
    "Lion",
    "Llama",
    "Lynx",
    "Marmot",
    "Moose",
    "Newt",
    "Otter",
    "Owl",
    "Panda",
    "Parrot",
    "Penguin",
    "Puffin",
    "Raven",
    "Robin",
    "Seal",
    "Swan",
    "Tapir",
    "Tiger",
    "Toucan",
    "Walrus",
    "Yak",
    "Zebra",
]


def made_up_name(code: str, player: int) -> str:
    """The lists' lengths have no common factor, so every pair comes up before any repeats."""
    index, lap = player + crc32(code.encode()), (player - 1) // (len(_MOODS) * len(_ANIMALS))
    name = f"{_MOODS[index % len(_MOODS)]} {_ANIMALS[index % len(_ANIMALS)]}"
    return f"{name} {lap + 1}" if lap else name


def label_for(tournament: Tournament, player: int, name: str | None) -> str:
    """A name that is taken gets its player's number, so a thousand Annas need no search."""
    label = name = name or made_up_name(tournament.code, player)
    numbers = count(max(player, 2))
    while any(tournament.looks.get(look, player) != player for look in looks_of(label)):
        label = f"{name} ({next(numbers)})"
    return label


def label_of(tournament: Tournament, player: int) -> str:
    """A player is often removed for their name, so it leaves the screens with them."""
    entrant = tournament.entrants[player]
    is_hidden = tournament.options.made_up_names or entrant.status == "removed"
    return made_up_name(tournament.code, player) if is_hidden else entrant.label
