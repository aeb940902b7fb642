"""What people type, and what they mean by it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

import regex
from msgspec import Struct

from ...core.rules import GESTURES, Gesture, GestureSet
from ...core.text import clean_name, visible_part

VERSIONS: dict[GestureSet, str] = {
    "classic": "Rock-Paper-Scissors",
    "five": "Rock-Paper-Scissors-Lizard-Spock",
}

_SYNONYMS = {
    "quit": "exit",
    "?": "help",
    "accept": "yes",
    "yeah": "yes",
    "yep": "yes",
    "decline": "no",
    "nope": "no",
    "free": "remove",
}
_TAKE_TEXT = ("remove", "release", "claim", "rename")
_EMOJI = {
    picture: gesture
    for pictures, gesture in zip(("✊👊🪨", "✋🖐📄", "✌✂", "🦎", "🖖"), Gesture, strict=True)
    for picture in pictures
}
_NUMBERED = {str(number): gesture for number, gesture in enumerate(GESTURES["five"], 1)}
_PUNCTUATION = regex.compile(r"^[\p{P}`]+|[\p{P}`]+$")
_OTHER_ALPHABET = regex.compile(r"(?!\p{Latin})\p{L}")
_LEAST_LIKENESS = 0.65


class NotUnderstood(Exception):
    """Its message says what would have been. `suggestion` is the line that was probably meant."""

    def __init__(self, message: str, suggestion: str | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion


class Word(Struct, frozen=True):
    """Anything typed in a game that isn't a move."""

    name: str
    text: str = ""
    """What follows it, such as a new name."""


def read_move(
    line: str, gestures: GestureSet, useful: Sequence[str], known: Sequence[str]
) -> Gesture | Word:
    """A prefix is first a gesture, then a word that is `useful` now, then one that is `known`."""
    first, _, text = " ".join(_visible_words(line)).partition(" ")
    word = tidy(first)
    if word.isdecimal() and word not in _NUMBERED and not text:
        raise NotUnderstood(f"{_complaint(line)}The moves are {numbered(gestures)}.")
    if len(pictured := {_EMOJI[each]: None for each in word if each in _EMOJI}) > 1:
        raise NotUnderstood(f'"{first:.30}" could be {either(map(label_of, pictured))}.')
    word = _EMOJI.get(word[:1]) or _NUMBERED.get(word, word)
    for meanings in (
        {gesture.value: gesture for gesture in GESTURES[gestures]},
        {gesture.value: gesture for gesture in Gesture},
        {name: meant for name, meant in _meanings(known).items() if name == word},
        _meanings(useful),
        _meanings(known),
    ):
        matches = {meanings[name]: name for name in meanings if word and name.startswith(word)}
        if len(matches) > 1:
            raise NotUnderstood(f'"{first}" could be {either(map(label_of, matches.values()))}.')
        for meaning in matches:
            if tidy(text) and meaning not in _TAKE_TEXT:
                break
            if not isinstance(meaning, Gesture):
                return Word(meaning, text if meaning in _TAKE_TEXT else "")
            if meaning in GESTURES[gestures]:
                return meaning
            raise NotUnderstood(
                f"{meaning.capitalize()} belongs to the other version, {VERSIONS['five']}. "
                f"Type {either(map(label_of, GESTURES[gestures]))}."
            )
    suggestion = _suggestion(word, text, [*useful, *GESTURES[gestures], *_meanings(known)])
    if suggestion:
        advice = f"Did you mean {suggestion}? "
    elif _OTHER_ALPHABET.search(word):
        advice = "The words here are English, and a move's number works on any keyboard. "
    else:
        advice = ""
    choices = either(map(label_of, useful))
    raise NotUnderstood(f"{_complaint(line)}{advice}Type {choices}.", suggestion)


class Corrections:
    """Lets a person answer "Did you mean rock?" with yes or no."""

    def __init__(self) -> None:
        self._open: tuple[str, object] | None = None

    def note(self, error: Exception, question: object) -> None:
        if isinstance(error, NotUnderstood) and error.suggestion:
            self._open = error.suggestion, question

    def apply(self, line: str, question: object) -> str | None:
        """The line that is meant, or None for a no. A new `question` takes the answer itself."""
        suggestion, asked = self._open or ("", None)
        self._open = None
        if not suggestion or asked != question:
            return line
        return {"yes": suggestion, "no": None}.get(short_answer(line), line)


def read_choice(line: str) -> GestureSet | None:
    """The version chosen from the menu, or None to quit."""
    choice = tidy(line)
    if choice == "3" or (choice and any(word.startswith(choice) for word in ("quit", "exit"))):
        return None
    for number, (gestures, title) in enumerate(VERSIONS.items(), 1):
        if choice.replace(" ", "-") in (str(number), gestures, title.lower()):
            return gestures
    nearest = _nearest(choice, [*VERSIONS, "quit", "exit"])
    advice = f"Did you mean {nearest}? " if nearest else ""
    raise NotUnderstood(f"{_complaint(line)}{advice}Type 1, 2 or 3.")


def read_name(line: str) -> str | None:
    if short_answer(line) == "exit":
        raise EOFError
    return clean_name(line)


def read_yes(line: str) -> bool:
    if (answer := short_answer(line)) == "exit":
        raise EOFError
    if answer not in ("yes", "no"):
        raise NotUnderstood("Type yes or no.")
    return answer == "yes"


def short_answer(line: str) -> str:
    """The line as "yes", "no" or "exit", if it means one of those."""
    word = tidy(line)
    return {"y": "yes", "n": "no"}.get(word) or _SYNONYMS.get(word, word)


def tidy(text: str) -> str:
    """Without case, accents, invisible characters and outer punctuation. Digits are 0 to 9."""
    # NFKD also turns the full-width letters of East Asian keyboards into plain ones.
    plain = unicodedata.normalize("NFKD", " ".join(map(visible_part, _visible_words(text))))
    bare = regex.sub(r"\p{Mark}", "", plain.casefold())
    word = bare if bare == "?" else _PUNCTUATION.sub("", bare).strip()
    return "".join(map(_western, word))


def numbered(gestures: GestureSet) -> str:
    return ", ".join(f"{n} {each.label}" for n, each in enumerate(GESTURES[gestures], 1))


def label_of(word: str | None) -> str:
    """A word as it is spelt in a sentence. None is a pick that never came."""
    return Gesture(word).label if word in tuple(Gesture) else word or "too late"


def side_by_side(hands: Iterable[tuple[str, Gesture | None]]) -> str:
    return "  |  ".join(f"{name}: {label_of(pick)}" for name, pick in hands)


def together(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def either(words: Iterable[str]) -> str:
    return together(words, "or")


def _meanings(words: Sequence[str]) -> dict[str, str]:
    synonyms = {name: word for name, word in _SYNONYMS.items() if word in words}
    return synonyms | {word: word for word in words if word not in tuple(Gesture)}


def _western(character: str) -> str:
    value = unicodedata.numeric(character, -1.0)
    return str(int(value)) if value in range(10) else character


def _suggestion(word: str, text: str, words: Sequence[str]) -> str | None:
    if not text:
        nearest = _nearest(word, words)
        return nearest and label_of(nearest)
    if (joined := word + tidy(text).replace(" ", "")) in words:
        return label_of(joined)
    nearest = _nearest(word, [each for each in words if each in _TAKE_TEXT])
    return nearest and f"{nearest} {text}"


def _nearest(word: str, words: Sequence[str]) -> str | None:
    """Of two that are equally near, the earlier."""
    likeness = {each: SequenceMatcher(None, word, each).ratio() for each in words}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= _LEAST_LIKENESS else None


def _visible_words(line: str) -> Iterator[str]:
    return (word for word in line.split() if visible_part(word))


def _complaint(line: str) -> str:
    typed = " ".join(_visible_words(line))
    return f'"{typed:.30}" isn\'t one of the choices. ' if typed else ""
