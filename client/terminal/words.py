"""What people type, and what they mean by it."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from ...core.rules import GESTURES, Gesture, GestureSet

VERSIONS: dict[GestureSet, str] = {
    "classic": "Rock-Paper-Scissors",
    "five": "Rock-Paper-Scissors-Lizard-Spock",
}

_SYNONYMS = {"quit": "exit", "?": "help", "accept": "yes", "decline": "no", "free": "remove"}
_TAKE_TEXT = ("remove", "release", "claim", "rename")
_EMOJI = dict(zip("✊✋✌🦎🖖", Gesture, strict=True))


class NotUnderstood(Exception):
    """Its message says what would have been."""


class Order(Struct, frozen=True):
    """Anything typed in a game that isn't a move."""

    word: str
    text: str = ""


def read_move(
    line: str, gestures: GestureSet, offered: Sequence[str], known: Sequence[str]
) -> Gesture | Order:
    """A prefix is first a gesture, then a word that is `offered` now, then one that is `known`."""
    first, _, text = " ".join(line.split()).partition(" ")
    word = _tidy(first)
    word = _EMOJI.get(word[:1], word)
    for meanings in (
        {gesture.value: gesture for gesture in GESTURES[gestures]},
        {gesture.value: gesture for gesture in Gesture},
        {name: order for name, order in _orders(known).items() if name == word},
        _orders(offered),
        _orders(known),
    ):
        matches = {meanings[name]: name for name in meanings if word and name.startswith(word)}
        if len(matches) > 1:
            raise NotUnderstood(f'"{first}" could be {either(map(_label, matches.values()))}.')
        for meaning in matches:
            if text and meaning not in _TAKE_TEXT:
                break
            if not isinstance(meaning, Gesture):
                return Order(meaning, text)
            if meaning in GESTURES[gestures]:
                return meaning
            raise NotUnderstood(
                f"{meaning.capitalize()} belongs to the other version, {VERSIONS['five']}. "
                f"Type {either(map(_label, GESTURES[gestures]))}."
            )
    raise NotUnderstood(f"{_complaint(line)}Type {either(map(_label, offered))}.")


def read_choice(line: str) -> GestureSet | None:
    """The version chosen from the menu, or None to quit."""
    choice = _tidy(line)
    if choice == "3" or (choice and any(word.startswith(choice) for word in ("quit", "exit"))):
        return None
    for number, (gestures, title) in enumerate(VERSIONS.items(), 1):
        if choice.replace(" ", "-") in (str(number), gestures, title.lower()):
            return gestures
    raise NotUnderstood(f"{_complaint(line)}Type 1, 2 or 3.")


def means_exit(line: str) -> bool:
    return _tidy(line) in ("exit", "quit")


def means_yes(line: str) -> bool:
    return _tidy(line) in ("y", "yes")


def either(words: Iterable[str]) -> str:
    return _listed(list(words), "or")


def together(words: Iterable[str]) -> str:
    return _listed(list(words), "and")


def _listed(words: list[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def _orders(words: Sequence[str]) -> dict[str, str]:
    synonyms = {name: word for name, word in _SYNONYMS.items() if word in words}
    return synonyms | {word: word for word in words if word not in tuple(Gesture)}


def _label(word: str) -> str:
    return Gesture(word).label if word in tuple(Gesture) else word


def _tidy(text: str) -> str:
    # NFKC turns the full-width letters of East Asian keyboards into plain ones.
    return unicodedata.normalize("NFKC", text).strip().casefold().strip("\"'.,!()\u200b\ufeff")


def _complaint(line: str) -> str:
    typed = " ".join(line.split())
    return f'"{typed:.30}" isn\'t one of the choices. ' if typed else ""
