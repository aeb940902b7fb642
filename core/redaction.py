"""Takes a name out of stored events. The game that they tell stays the same."""

import unicodedata

import regex
from msgspec.structs import replace

from .room import events as ev
from .text import REMOVED, visible_part
from .tournament import events as tv

_NUMBER = regex.compile(r" \(\d+\)\Z")


def name_in(event: ev.Event | tv.Event) -> str | None:
    if isinstance(event, (ev.Seated, ev.Renamed, ev.Queued)):
        return event.name
    return event.label if isinstance(event, (tv.Joined, tv.Renamed)) else None


def redacted(event: ev.Event | tv.Event, name: str) -> ev.Event | tv.Event:
    """Letter case, spacing and invisible characters don't matter."""
    match event:
        case ev.Seated() | ev.Renamed() | ev.Queued() if _same(event.name, name):
            return replace(event, name=REMOVED)
        case tv.Joined() | tv.Renamed():
            # A tournament stores labels, in which a name that was taken has a number.
            if _same(event.label, name) or _same(_NUMBER.sub("", event.label), name):
                return replace(event, label=f"{REMOVED} ({event.player})")
        case ev.Created() if event.rules.stake:
            stake = _without(event.rules.stake, name)
            return replace(event, rules=replace(event.rules, stake=stake))
        case tv.Created() if event.title:
            return replace(event, title=_without(event.title, name))
    return event


def _same(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", visible_part(text)).casefold()


def _without(text: str, name: str) -> str:
    """The name goes wherever it is not part of a longer word."""
    if _same(text, name):
        return REMOVED
    words = r"\s*".join(map(regex.escape, unicodedata.normalize("NFC", name).split()))
    # Some scripts put no spaces between words.
    letter = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"
    pattern = regex.compile(rf"(?V1i)(?<!{letter}){words}(?!{letter})")
    without, found = pattern.subn(REMOVED, unicodedata.normalize("NFC", text))
    return without if found else text
