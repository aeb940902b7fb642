"""The first menu: the computer at any level, a friend by link, or anyone."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from rich.text import Text

from ...core.rules import GestureSet, Level
from .._links import Link, read_link
from .words import VERSIONS, NotUnderstood, complaint, either, nearest, tidy

_LEVELS: tuple[Level, ...] = get_args(Level)
_PEOPLE = {"friend": "Send a friend a link, or open theirs", "anyone": "Play whoever wants a game"}
_WORDS = (*_LEVELS, *_PEOPLE, "computer")
_FILLERS = ("a", "the", "on", "play")
_VERSIONS = {
    name: gestures
    for number, (gestures, title) in enumerate(VERSIONS.items(), 1)
    for name in (str(number), gestures, title.lower())
}


class Choice(Struct, frozen=True):
    gestures: GestureSet = "classic"
    against: str = "computer"
    """Or "friend", or "anyone"."""
    level: Level | None = None
    link: Link | None = None


def lines(level: Level) -> Iterator[Text | str]:
    others = [each for each in _LEVELS if each != level]
    yield from ("", f"The computer, on {level.capitalize()}:")
    yield from (_row(str(number), title) for number, title in enumerate(VERSIONS.values(), 1))
    yield Text(f"  For another level, add {either(others)}: 1 {others[1]}", "dim")
    yield "A person:"
    yield from (_row(f"{word} ", does) for word, does in _PEOPLE.items())
    yield from ("Or:", _row("3", "Quit"))


def read_choice(line: str) -> Choice | None:
    """None is to quit."""
    if "/r/" in line.casefold():
        return Choice(against="friend", link=read_link(line))
    typed = tidy(line)
    if typed == "3" or (typed and any(word.startswith(typed) for word in ("quit", "exit"))):
        return None
    versions, words = [], []
    for part in (tidy(each) for each in typed.replace(",", " ").split()):
        matches = [word for word in _WORDS if part and word.startswith(part)]
        if len(matches) == 1 and (part not in _FILLERS or part == typed):
            words.append(matches[0])
        elif part not in _FILLERS:
            versions.append(part)
    gestures = _VERSIONS.get("-".join(versions)) if versions else "classic"
    levels = [level for level in _LEVELS if level in words]
    opponents = {"computer" if word in _LEVELS else word for word in words}
    if gestures and (versions or words) and len(levels) < 2 and len(opponents) < 2:
        return Choice(gestures, min(opponents, default="computer"), min(levels, default=None))
    meant = nearest(versions[-1], [*VERSIONS, *_WORDS, "quit", "exit"]) if versions else None
    advice = f"Did you mean {meant}? " if meant else ""
    raise NotUnderstood(f"{complaint(line)}{advice}Type 1, 2 or 3. Or a level, friend or anyone.")


def _row(key: str, does: str) -> Text:
    return Text.assemble((f"  {key}", "bold"), f" {does}")
