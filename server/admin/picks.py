"""Dropping the open picks of a restored room, since its players may have seen them revealed."""

from hashlib import sha256
from typing import Any

from ...core.room.state import Room
from ..rooms.games import game_of
from ..stores.store import ID_LENGTH, Entry
from .records import replay


def dropping(code: str, entries: list[Entry]) -> list[Entry]:
    """The entry that drops the open picks and tells the players, if any. Raises Unreadable."""
    room = replay(code, entries)
    if not (room.picks or (isinstance(room, Room) and room.opening)):
        return []
    return [entry_after(entries, game_of(entries[0].data).rewind(room, room))]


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
