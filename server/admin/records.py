"""A stored room or tournament, read whole, and the entries that an operator adds to it."""

import secrets
from collections.abc import Iterator
from hashlib import sha256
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
    while unread := await read_log(store, code, len(entries)):
        start, entries = len(entries), entries + unread
        game = game_of(entries[0].data)
        for position, entry in enumerate(unread, start):
            try:
                events = game.decode(entry.data)
            except ValueError:
                raise Unreadable from None
            if (without := [redaction.redacted(each, name) for each in events]) != events:
                changes[position] = Entry(entry.id, game.encode(without))
        # An entry with no events tells each worker to read the log again, and the ids stay, so
        # that none takes this for a loss and drops the open picks.
        notice = Entry(secrets.token_hex(ID_LENGTH // 2), game.encode([]))
        if not changes or await store.rewrite(code, entries[-1].id, changes, [notice]):
            return len(changes)
    return None


def dropping_picks(code: str, entries: list[Entry]) -> list[Entry]:
    """The entry that drops any open picks, which players may have seen since. Raises Unreadable."""
    game, state = game_of(entries[0].data), replay(code, entries)
    return [entry_after(entries, game.rewind(state, state))] if game.has_open_picks(state) else []


def entry_after(entries: list[Entry], events: list[Any]) -> Entry:
    """Its id follows from the one before, which is how `moves_in` knows it."""
    data = game_of(entries[0].data).encode(events)
    return Entry(_id_after(entries[-1], data), data)


def moves_in(entries: list[Entry]) -> list[Entry]:
    """A log without the entries at its end that no player made, which an import may replace."""
    end = len(entries)
    while end > 1 and entries[end - 1].id == _id_after(entries[end - 2], entries[end - 1].data):
        end -= 1
    return entries[:end]


def _id_after(entry: Entry, data: bytes) -> str:
    return sha256(entry.id.encode() + data).hexdigest()[:ID_LENGTH]


def _events(entries: list[Entry]) -> Iterator[Any]:
    decode = game_of(entries[0].data).decode
    return (event for entry in entries for event in decode(entry.data))
