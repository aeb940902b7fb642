"""A stored room or tournament, read whole."""

import secrets
from collections.abc import Iterator
from typing import Any

from ...core import redaction
from ...core.room.state import Room
from ...core.tournament.state import Tournament
from ..rooms.games import game_of
from ..rooms.log import PAGE
from ..stores.store import ID_LENGTH, Entry, Store, Unreadable


async def read_log(store: Store, code: str, start: int = 0) -> list[Entry]:
    entries: list[Entry] = []
    while page := await store.read(code, start + len(entries), PAGE):
        entries += page
        if len(page) < PAGE:
            break
    return entries


def replay(code: str, entries: list[Entry]) -> Room | Tournament:
    """Raises Unreadable."""
    game = game_of(entries[0].data)
    room: Room | Tournament = game.empty(code)
    try:
        for event in _events(entries):
            room = game.evolve(room, event)
    except (ValueError, LookupError, TypeError):
        raise Unreadable from None
    return room


def names_in(entries: list[Entry]) -> list[str]:
    """All that were ever used, the earliest first."""
    return list(dict.fromkeys(filter(None, map(redaction.name_in, _events(entries)))))


async def redact(store: Store, code: str, name: str) -> int | None:
    """Gives how many entries held the name, or None if there is no such room."""
    entries: list[Entry] = []
    changes: dict[int, Entry] = {}
    while news := await read_log(store, code, len(entries)):
        start, entries = len(entries), entries + news
        game = game_of(entries[0].data)
        for position, entry in enumerate(news, start):
            try:
                events = game.decode(entry.data)
            except ValueError:
                raise Unreadable from None
            if (without := [redaction.redacted(each, name) for each in events]) != events:
                changes[position] = Entry(entry.id, game.encode(without))
        # An entry with no events tells each worker to read the log again, and the ids stay, so
        # that none takes this for a loss and drops the open picks.
        mark = Entry(secrets.token_hex(ID_LENGTH // 2), game.encode([]))
        if not changes or await store.rewrite(code, entries[-1].id, changes, [mark]):
            return len(changes)
    return None


def _events(entries: list[Entry]) -> Iterator[Any]:
    decode = game_of(entries[0].data).decode
    return (event for entry in entries for event in decode(entry.data))
