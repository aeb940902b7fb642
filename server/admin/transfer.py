"""Export and import, as JSON lines. Each line stands alone, and is ASCII."""

import codecs
import io
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Annotated, BinaryIO, Literal

import msgspec
from msgspec import Meta, Struct

from ...core.codes import ALPHABET, LENGTH
from ..rooms.push.sender import KEYS
from ..stores.store import (
    ABSENCES,
    ATTACHMENTS,
    ID_LENGTH,
    NO_HEAD,
    Entry,
    Map,
    Store,
    Unreadable,
)
from .records import read_log, replay

Outcome = Literal["imported", "already there", "expired"]

_Id = Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{ID_LENGTH}}}\Z")]
_LONGEST_LIFE = 3650 * 24 * 3600


class _Line(Struct, forbid_unknown_fields=True):
    format: Literal[1]


class _SiteLine(_Line, tag="site"):
    push: dict[str, str]


class _RoomLine(_Line, tag="room"):
    code: Annotated[str, Meta(pattern=rf"\A[{ALPHABET}]{{{LENGTH}}}\Z")]
    expires: Annotated[int, Meta(ge=0, le=2**53)]
    """In milliseconds since 1970."""
    entries: Annotated[list[tuple[_Id, str]], Meta(min_length=1)]
    absences: dict[str, str]
    """In the maps a character stands for a byte, since not every value is text."""
    attachments: dict[str, str]


class _Problem(Exception):
    pass


async def export(store: Store, complain: Callable[[str], None]) -> AsyncIterator[str]:
    if keys := await store.get_all(KEYS):
        yield _written(_SiteLine(1, _as_text(keys)))
    for code in await store.codes():
        try:
            # Read first: if the room then goes, its log is empty too.
            life = await store.life_of(code) or _LONGEST_LIFE
            entries = [(each.id, each.data.decode()) for each in await read_log(store, code)]
        except (Unreadable, UnicodeDecodeError):
            complain(f"Room {code} is damaged, and was left out.")
            continue
        if entries:
            maps = [_as_text(await store.get_all(Map(code, n))) for n in (ABSENCES, ATTACHMENTS)]
            yield _written(_RoomLine(1, code, int((time.time() + life) * 1000), entries, *maps))


async def import_(
    store: Store, source: BinaryIO, complain: Callable[[str], None]
) -> Counter[Outcome]:
    """It never replaces a move that the store holds. A bad line doesn't stop the rest."""
    outcomes: Counter[Outcome] = Counter()
    was_empty = not await store.codes()
    for number, text in enumerate(_lines(source), 1):
        try:
            if text := text.strip("\ufeff \t\r\n"):
                if isinstance(line := _read(text), _SiteLine):
                    await _import_keys(store, line, replace=was_empty)
                else:
                    outcomes[await _import_room(store, line)] += 1
        except _Problem as problem:
            complain(f"Line {number} was not imported: {problem}.")
    return outcomes


def _lines(source: BinaryIO) -> Iterable[str]:
    """PowerShell's `>` writes UTF-16."""
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    is_wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(buffered, "utf-16" if is_wide else "utf-8", "replace")


def _read(text: str) -> _SiteLine | _RoomLine:
    try:
        line: _SiteLine | _RoomLine = msgspec.json.decode(text, type=_SiteLine | _RoomLine)
    except msgspec.ValidationError as error:
        raise _Problem(f"it is not a line of this release's export ({str(error)!a:.200})") from None
    except (ValueError, RecursionError):
        raise _Problem("it is not whole JSON, so the file may be cut short or no export") from None
    return line


async def _import_keys(store: Store, line: _SiteLine, replace: bool) -> None:
    for field, key in _as_bytes(line.push).items():
        if await store.put(KEYS, field, key, None, replace) != key:
            raise _Problem(
                "this store's rooms use another key for notifications, "
                "so the imported players must turn theirs on again"
            )


async def _import_room(store: Store, line: _RoomLine) -> Outcome:
    code, entries = line.code, [Entry(id, data.encode()) for id, data in line.entries]
    absences, attachments = _as_bytes(line.absences), _as_bytes(line.attachments)
    if (life := min(line.expires / 1000 - time.time(), _LONGEST_LIFE)) < 1:
        return "expired"
    try:
        replay(code, entries)
        held = await read_log(store, code)
    except Unreadable:
        raise _Problem(f"room {code} is damaged, or is from a later release") from None
    pairs = list(zip(entries, held, strict=False))
    if any(theirs.id != ours.id for theirs, ours in pairs):
        raise _Problem(f"this store has another game as {code}. Delete that first to replace it")
    if added := entries[len(held) :]:
        # An entry differs only if a name has since been redacted.
        changes = {place: theirs for place, (theirs, ours) in enumerate(pairs) if theirs != ours}
        if not await store.rewrite(code, held[-1].id if held else NO_HEAD, changes, added, life):
            raise _Problem(f"room {code} changed meanwhile")
    if len(held) <= len(entries):  # Also when nothing was added, to finish an import that stopped.
        for field, value in absences.items():
            await store.put(Map(code, ABSENCES), field, value, life, replace=bool(added))
        for field, value in attachments.items():
            await store.attach(code, field, value, replace=bool(added))
    return "imported" if added else "already there"


def _written(line: _Line) -> str:
    return json.dumps(msgspec.to_builtins(line), separators=(",", ":"))


def _as_text(fields: dict[str, bytes]) -> dict[str, str]:
    return {field: value.decode("latin-1") for field, value in sorted(fields.items())}


def _as_bytes(fields: dict[str, str]) -> dict[str, bytes]:
    try:
        return {field: value.encode("latin-1") for field, value in fields.items()}
    except UnicodeEncodeError:
        raise _Problem("one of its stored values is damaged") from None
