"""What people type, and what they mean by it."""

import contextlib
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
    "again": "rematch",
    "random": "surprise",
}
_PHRASES = regex.compile(r"i(?:\W?m| am) (back)|(surprise)\W?me")
_TAKE_TEXT = ("remove", "release", "claim", "rename")
_EMOJI = {
    picture: gesture
    for pictures, gesture in zip(("✊👊🪨", "✋🖐📄", "✌✂", "🦎", "🖖"), Gesture, strict=True)
    for picture in pictures
}
_NUMBERED = {str(number): gesture for number, gesture in enumerate(GESTURES["five"], 1)}
_PUNCTUATION = regex.compile(r"^[\p{P}`]+|[\p{P}`]+$")
_OTHER_ALPHABET = regex.compile(r"(?!\p{Latin})\p{L}")
_LIST_MARKS = regex.compile(r"\b\d[.):]\s*(?=\p{L})|\b(?:and|then)\b")
_PARTS = regex.compile(r"\p{L}+|[\p{N}\p{So}]")
_NAMES = regex.compile("|".join(Gesture))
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
    if phrase := _PHRASES.fullmatch(tidy(line)):
        line = phrase[1] or phrase[2]
    first, _, text = " ".join(_visible_words(line)).partition(" ")
    word = tidy(first)
    if word.isdecimal() and word not in _NUMBERED and not text:
        raise NotUnderstood(f"{complaint(line)}The moves are {numbered(gestures)}.")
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
    raise NotUnderstood(f"{complaint(line)}{advice}Type {choices}.", suggestion)


def read_hands(
    line: str, gestures: GestureSet, useful: Sequence[str], known: Sequence[str]
) -> list[Gesture]:
    """The hands on a line, or none if it is a word. A complaint quotes only the part at fault."""
    with contextlib.suppress(NotUnderstood):
        if isinstance(read_move(line, gestures, useful, known), Word):
            return []
    runs = _PARTS.findall(_LIST_MARKS.sub(" ", tidy(line)))
    parts = [part for run in runs for part in _split_run(run, gestures)]
    if len({part.isdecimal() for part in parts}) > 1:
        # "3 rock 2 paper" could be four hands or five.
        raise NotUnderstood("Type each hand in turn, all as words or all as numbers.")
    hands = []
    for index, part in enumerate(parts):
        try:
            move = read_move(part, gestures, useful, known)
        except NotUnderstood as error:
            if error.suggestion:
                error.suggestion = " ".join([*parts[:index], error.suggestion, *parts[index + 1 :]])
            raise
        if isinstance(move, Word):
            choices = either(map(label_of, GESTURES[gestures]))
            raise NotUnderstood(f'"{part}" isn\'t a hand. Type {choices}.')
        hands.append(move)
    return hands


def _split_run(run: str, gestures: GestureSet) -> list[str]:
    """Names or initials that are typed with nothing between them."""
    if "".join(names := _NAMES.findall(run)) == run:
        return names
    if run == "sp" and gestures == "five":
        return [run]
    # One slip among five initials is still a list, and must not be quoted whole.
    slips = sum(letter not in "rpsl" for letter in run)
    return list(run) if slips <= (len(run) > 4) else [run]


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
        meant = nearest(word, words)
        return meant and label_of(meant)
    if (joined := word + tidy(text).replace(" ", "")) in words:
        return label_of(joined)
    meant = nearest(word, [each for each in words if each in _TAKE_TEXT])
    return meant and f"{meant} {text}"


def nearest(word: str, words: Sequence[str]) -> str | None:
    """Of two that are equally near, the earlier."""
    likeness = {each: SequenceMatcher(None, word, each).ratio() for each in words}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= _LEAST_LIKENESS else None


def _visible_words(line: str) -> Iterator[str]:
    return (word for word in line.split() if visible_part(word))


def complaint(line: str) -> str:
    typed = " ".join(_visible_words(line))
    return f'"{typed:.30}" isn\'t one of the choices. ' if typed else ""
