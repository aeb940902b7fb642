"""What `list` and `show` print. Both build on the public view, so neither betrays a pick."""

import json
import time
from datetime import UTC, datetime
from typing import Any

import msgspec
import regex

from ...core.game import Presence
from ...core.room.state import Room
from ...core.rules import Gesture
from ..rooms.games import game_of
from ..stores.store import Entry, Store, Unreadable
from .records import names_in, read_log, replay

_COLUMNS = "{:<7} {:<11} {:<8} {:>7} {:>9}  {:<20}  {}"
HEADING = _COLUMNS.format("CODE", "KIND", "PHASE", "ENTRIES", "BYTES", "EXPIRES", "PLAYERS")
_CONTROLS = regex.compile(r"[\p{Control}\p{Bidi_Control}\p{Surrogate}\u2028\u2029--\n]", regex.V1)
_GESTURES = regex.compile("|".join(Gesture).encode())


async def row_of(store: Store, code: str) -> str | None:
    """None for a room that has just gone."""
    entries: list[Entry] = []
    try:
        if not (entries := await read_log(store, code)):
            return None
        room = replay(code, entries)
    except Unreadable:
        about = "unreadable", "-", ""
    else:
        if isinstance(room, Room):
            labels = [player.label for player in room.seats if player]
            about = room.rules.mode, room.series.phase, _as_json(labels)[1:-1]
        else:
            about = "tournament", room.phase, f"{room.entered:,}"
    size, expires = _size_of(entries), await _expiry(store, code)
    return _COLUMNS.format(code, *about[:2], len(entries), size, expires, about[2]).rstrip()


async def details_of(store: Store, code: str) -> str | None:
    if not (entries := await read_log(store, code)):
        return None
    room, game = replay(code, entries), game_of(entries[0].data)
    details: dict[str, Any] = {
        "expires": await _expiry(store, code),
        "bytes": _size_of(entries),
        "names": names_in(entries),
    }
    view = game.view(room, Presence(), len(entries), entries[-1].id)
    details[game.name] = shown = msgspec.to_builtins(view)
    if isinstance(room, Room):
        # Only the workers know who is there.
        del shown["spectators"]
        for person in filter(None, (*shown["seats"], *shown["queue"])):
            del person["online"]
            person.pop("gone", None)
    return _as_json(details, indent=2)


def _size_of(entries: list[Entry]) -> int:
    """Without the gestures, since the length of a sealed one would name it."""
    return sum(len(_GESTURES.sub(b"", entry.data)) for entry in entries)


async def _expiry(store: Store, code: str) -> str:
    if (life := await store.life_of(code)) is None:
        return "never"
    return f"{datetime.fromtimestamp(time.time() + life, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _as_json(value: object, indent: int | None = None) -> str:
    """Stored text may be anything, and must not command the terminal."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
