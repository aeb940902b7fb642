"""Export and import, as JSON lines. Each room's line stands alone, and all are ASCII."""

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
from ..push.subscriptions import KEYS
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
from .records import dropping_picks, entry_after, moves_in, read_log

Outcome = Literal["imported", "already there", "expired", "picks dropped"]

_Id = Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{ID_LENGTH}}}\Z")]
_LONGEST_LIFE = 3650 * 24 * 3600
_MAPS = ABSENCES, ATTACHMENTS
_FRESH = 600
"""Seconds for which an export's open picks are taken to be unseen, as in a move between stores."""
_Time = Annotated[int, Meta(ge=0, le=2**53)]
"""In milliseconds since 1970."""


class _Line(Struct, forbid_unknown_fields=True):
    format: Literal[1, 2]
    """Format 1 has no first or last line, and no time."""


class _FirstLine(_Line, tag="start"):
    rooms: int
    """Some may go before their turn comes."""


class _LastLine(_Line, tag="end"):
    rooms: int


class _SiteLine(_Line, tag="site"):
    push: dict[str, str]


class _RoomLine(_Line, tag="room"):
    code: Annotated[str, Meta(pattern=rf"\A[{ALPHABET}]{{{LENGTH}}}\Z")]
    expires: _Time
    entries: Annotated[list[tuple[_Id, str]], Meta(min_length=1)]
    absences: dict[str, str]
    """In the maps a character stands for a byte, since not every value is text."""
    attachments: dict[str, str]
    exported: _Time | None = None
    """On each line, so that one that is picked out still has its age."""


_AnyLine = _FirstLine | _SiteLine | _RoomLine | _LastLine


class _Problem(Exception):
    pass


async def export(store: Store, complain: Callable[[str], None]) -> AsyncIterator[str]:
    codes, written = await store.codes(), 0
    yield _written(_FirstLine(2, len(codes)))
    if keys := await store.get_all(KEYS):
        yield _written(_SiteLine(2, _as_text(keys)))
    for code in codes:
        try:
            # Read first: if the room then goes, its log is empty too.
            life, now = await store.life_of(code) or _LONGEST_LIFE, time.time()
            entries = [(each.id, each.data.decode()) for each in await read_log(store, code)]
        except (Unreadable, UnicodeDecodeError):
            complain(f"Room {code} is damaged, and was left out.")
            continue
        if entries:
            away, held = [_as_text(await store.get_all(Map(code, name))) for name in _MAPS]
            expires, exported = int((now + life) * 1000), int(now * 1000)
            yield _written(_RoomLine(2, code, expires, entries, away, held, exported))
            written += 1
    yield _written(_LastLine(2, written))


async def import_(
    store: Store, source: BinaryIO, keeps_picks: bool, complain: Callable[[str], None]
) -> Counter[Outcome]:
    """It never replaces a move that the store holds. A bad line doesn't stop the rest."""
    outcomes: Counter[Outcome] = Counter()
    was_empty, wholeness = not await store.codes(), _Wholeness(complain)
    for number, text in enumerate(_lines(source), 1):
        try:
            if text := text.strip("\ufeff \t\r\n"):
                wholeness.is_empty = False
                wholeness.note(line := _read(text))
                if isinstance(line, _SiteLine):
                    await _import_keys(store, line, replace=was_empty)
                elif isinstance(line, _RoomLine):
                    outcomes.update(await _import_room(store, line, keeps_picks))
        except _Problem as problem:
            complain(f"Line {number} was not imported: {problem}.")
    wholeness.check_ended()
    return outcomes


class _Wholeness:
    """An export that has a first line must have a last, and all the rooms that it counts."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self.is_empty = True
        self._complain = complain
        self._first: _FirstLine | None = None
        self._rooms = 0

    def note(self, line: _AnyLine) -> None:
        if isinstance(line, _RoomLine):
            self._rooms += 1
        elif isinstance(line, _FirstLine):
            self.check_ended()
            self._first, self._rooms = line, 0
        elif isinstance(line, _LastLine):
            if self._rooms < line.rooms:
                self._lacks("has lines missing", line.rooms)
            self._first, self._rooms = None, 0

    def check_ended(self) -> None:
        if self.is_empty:
            self._complain("The input is empty, so the export that made it failed.")
        elif self._first:
            self._lacks("is cut short", self._first.rooms)

    def _lacks(self, how: str, rooms: int) -> None:
        self._complain(f"The export {how}: {self._rooms:,} of its {rooms:,} rooms were read.")


def _lines(source: BinaryIO) -> Iterable[str]:
    """PowerShell's `>` writes UTF-16."""
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    is_wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(buffered, "utf-16" if is_wide else "utf-8", "replace")


def _read(text: str) -> _AnyLine:
    try:
        line: _AnyLine = msgspec.json.decode(text, type=_AnyLine)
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


async def _import_room(store: Store, line: _RoomLine, keeps_picks: bool) -> list[Outcome]:
    code, entries = line.code, [Entry(id, data.encode()) for id, data in line.entries]
    absences, attachments = _as_bytes(line.absences), _as_bytes(line.attachments)
    if (life := min(line.expires / 1000 - time.time(), _LONGEST_LIFE)) < 1:
        return ["expired"]
    try:
        drop = dropping_picks(code, entries)
        held = await read_log(store, code)
    except Unreadable:
        raise _Problem(f"room {code} is damaged, or is from a later release") from None
    theirs, ours = moves_in(entries), moves_in(held)
    if any(one.id != other.id for one, other in zip(theirs, ours, strict=False)):
        raise _Problem(f"this store has another game as {code}. Delete that first to replace it")
    is_stale = line.exported is not None and time.time() - line.exported / 1000 > _FRESH
    dropped = drop if is_stale and not keeps_picks else []
    # Picks that an earlier import dropped come back if nobody has played since.
    brings_picks_back = theirs == ours and drop and not dropped and not dropping_picks(code, held)
    if is_new := bool(len(theirs) > len(ours) or brings_picks_back):
        await _replace_log(store, code, held, entries + dropped, life)
    if len(theirs) >= len(ours):  # Also when nothing is new, to finish an import that stopped.
        for field, value in absences.items():
            await store.put(Map(code, ABSENCES), field, value, life, replace=is_new)
        for field, value in attachments.items():
            await store.attach(code, field, value, replace=is_new)
    if not is_new:
        return ["already there"]
    return ["imported", "picks dropped"] if dropped else ["imported"]


async def _replace_log(
    store: Store, code: str, held: list[Entry], entries: list[Entry], life: float
) -> None:
    while len(entries) <= len(held):  # A log can only grow.
        entries = [*entries, entry_after(entries, [])]
    # An entry differs if a name has since been redacted, or if an earlier import made it.
    changes = {place: entries[place] for place, ours in enumerate(held) if entries[place] != ours}
    head = held[-1].id if held else NO_HEAD
    if not await store.rewrite(code, head, changes, entries[len(held) :], life):
        raise _Problem(f"room {code} changed meanwhile")


def _written(line: _Line) -> str:
    return json.dumps(msgspec.to_builtins(line), separators=(",", ":"))


def _as_text(fields: dict[str, bytes]) -> dict[str, str]:
    return {field: value.decode("latin-1") for field, value in sorted(fields.items())}


def _as_bytes(fields: dict[str, str]) -> dict[str, bytes]:
    try:
        return {field: value.encode("latin-1") for field, value in fields.items()}
    except UnicodeEncodeError:
        raise _Problem("one of its stored values is damaged") from None
