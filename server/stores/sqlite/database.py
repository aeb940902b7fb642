"""The SQL. Everything here blocks, and belongs to one thread at a time."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from ..store import ATTACHMENTS, NO_HEAD, Entry, Map
from . import files

SERVER_WAIT, COMMAND_WAIT = 1, 10
"""Seconds for which each waits for another process."""

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, head TEXT NOT NULL, length INTEGER NOT NULL, expires REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entries (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    position INTEGER NOT NULL, id TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (code, position)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires);
CREATE TABLE IF NOT EXISTS fields (
    owner TEXT NOT NULL, map TEXT NOT NULL, field TEXT NOT NULL, value BLOB NOT NULL, expires REAL,
    UNIQUE (owner, map, field)
);
CREATE INDEX IF NOT EXISTS fields_by_expiry ON fields (expires);
"""
_IN_MAP = "owner = ? AND map = ?"
_RENEW = f"UPDATE fields SET expires = ? WHERE {_IN_MAP}"
_LIVE = "(expires IS NULL OR expires > ?)"


class Database:
    def __init__(self, folder: Path, is_server: bool, only_reads: bool) -> None:
        wait = SERVER_WAIT if is_server else COMMAND_WAIT
        self.write_lock: contextlib.AbstractContextManager[None] = contextlib.nullcontext()
        """To be held around each transaction."""
        with contextlib.ExitStack() as opened:
            try:
                if only_reads:
                    self.db = opened.enter_context(closing(files.connect_to_read(folder, wait)))
                else:
                    self._open_to_write(folder, is_server, wait, opened)
            except (OSError, sqlite3.Error) as error:
                raise files.explain(folder, error) from None
            self.close = opened.pop_all().close

    def _open_to_write(
        self, folder: Path, is_server: bool, wait: float, opened: contextlib.ExitStack
    ) -> None:
        files.make_private(folder, is_server)
        if is_server:
            # SQLite's own lock works on every system, and dies with its process. It is on a file
            # of its own, so that the rooms can be reached while the server runs.
            lock = opened.enter_context(closing(files.connect(folder / files.SERVER_LOCK, 0)))
            lock.execute("BEGIN EXCLUSIVE")
        self.db = opened.enter_context(closing(files.connect(folder / files.FILE, wait)))
        if sys.platform != "win32":  # It can't lock a folder.
            self.write_lock = opened.enter_context(closing(files.WriteLock(folder, wait)))
        with self.write_lock:
            self.db.executescript(_SCHEMA)
            # A server always writes it, so that a disk which takes no moves stops it here.
            if not (version := self.db.execute("PRAGMA user_version").fetchone()[0]) or is_server:
                self.db.execute(f"PRAGMA user_version = {version or 1}")

    def transact(self, begin: str, jobs: list[Callable[[], Any]]) -> list[Any]:
        with self.db:
            self.db.execute(begin)
            return [job() for job in jobs]

    def append(self, code: str, head: str, entry: Entry, life: float) -> bool:
        stored, length = self._end_of(code)
        if stored != head:
            return stored == entry.id
        if head == NO_HEAD:
            # An expired room may still be waiting for the sweep.
            self.db.execute("DELETE FROM rooms WHERE code = ?", (code,))
            self.db.execute(f"DELETE FROM fields WHERE {_IN_MAP}", (code, ATTACHMENTS))
        expires = time.time() + life
        self.db.execute(
            "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE"
            " SET head = excluded.head, length = excluded.length, expires = excluded.expires",
            (code, entry.id, length + 1, expires),
        )
        self.db.execute(_RENEW, (expires, code, ATTACHMENTS))
        self.db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?)", (code, length, entry.id, entry.data)
        )
        return True

    def read(self, code: str, start: int, count: int) -> list[Entry] | None:
        """None if the log is damaged. Replaying it with a gap would show another game."""
        head, length = self._end_of(code)
        wanted = range(start, min(start + count, length))
        rows = self.db.execute(
            "SELECT id, CAST(data AS BLOB) FROM entries"
            " WHERE code = ? AND position >= ? AND position < ? ORDER BY position",
            (code, wanted.start, wanted.stop),
        )
        entries = [Entry(*row) for row in rows]
        if len(entries) != len(wanted) or (length - 1 in wanted and entries[-1].id != head):
            return None
        return entries

    def put(
        self, map: Map, field: str, value: bytes, life: float | None, replace: bool = True
    ) -> bytes:
        now = time.time()
        self.db.execute(f"DELETE FROM fields WHERE {_IN_MAP} AND expires <= ?", (*map, now))
        if replace or (stands := self.get(map, field)) is None:
            stands, row = value, (*map, field, value)
            self.db.execute("INSERT OR REPLACE INTO fields VALUES (?, ?, ?, ?, NULL)", row)
        if life is not None:
            self.db.execute(_RENEW, (now + life, *map))
        return stands

    def attach(self, code: str, field: str, value: bytes, replace: bool = True) -> bytes | None:
        life = self.life_of(code)
        return self.put(Map(code, ATTACHMENTS), field, value, life, replace) if life else None

    def get(self, map: Map, field: str) -> bytes | None:
        query = f"SELECT value FROM fields WHERE {_IN_MAP} AND {_LIVE} AND field = ?"
        row = self.db.execute(query, (*map, time.time(), field)).fetchone()
        return row[0] if row else None

    def get_all(self, map: Map) -> dict[str, bytes]:
        query = f"SELECT field, value FROM fields WHERE {_IN_MAP} AND {_LIVE}"
        return dict(self.db.execute(query, (*map, time.time())))

    def remove(self, map: Map, field: str) -> None:
        self.db.execute(f"DELETE FROM fields WHERE {_IN_MAP} AND field = ?", (*map, field))

    def codes(self) -> list[str]:
        query = "SELECT code FROM rooms WHERE expires > ? ORDER BY code"
        return [code for (code,) in self.db.execute(query, (time.time(),))]

    def life_of(self, code: str) -> float | None:
        query = "SELECT expires - :now FROM rooms WHERE code = :code AND expires > :now"
        row = self.db.execute(query, {"code": code, "now": time.time()}).fetchone()
        return row[0] if row else None

    def rewrite(
        self,
        code: str,
        head: str,
        changes: Mapping[int, Entry],
        added: Sequence[Entry],
        life: float | None = None,
    ) -> bool:
        first, *rest = added
        if not (life := life or self.life_of(code)) or not self.append(code, head, first, life):
            return False
        length = self._end_of(code)[1]
        rows = [*changes.items(), *enumerate(rest, length)]
        self.db.executemany(
            "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)",
            [(code, position, entry.id, entry.data) for position, entry in rows],
        )
        query = "UPDATE rooms SET head = ?, length = ? WHERE code = ?"
        self.db.execute(query, (added[-1].id, length + len(rest), code))
        return True

    def delete(self, code: str) -> bool:
        self.db.execute("DELETE FROM fields WHERE owner = ?", (code,))
        return self.db.execute("DELETE FROM rooms WHERE code = ?", (code,)).rowcount > 0

    def purge(self) -> None:
        """The journal keeps old pages until it is emptied. Not for use inside a transaction."""
        # It holds writers up while it waits for readers, so it doesn't wait long.
        self.db.execute("PRAGMA busy_timeout = 100")
        for _ in range(20):
            with self.write_lock:
                if not self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
            time.sleep(0.1)
        raise TimeoutError("a reader is keeping erased text in the journal")

    def version(self) -> int:
        """It changes when another process writes."""
        version: int = self.db.execute("PRAGMA data_version").fetchone()[0]
        return version

    def sweep(self) -> int:
        """Delete a few expired rooms and fields, and say how many."""
        return sum(
            self.db.execute(
                f"DELETE FROM {table} WHERE {key} IN"
                f" (SELECT {key} FROM {table} WHERE expires <= ? LIMIT 50)",
                (time.time(),),
            ).rowcount
            for table, key in (("rooms", "code"), ("fields", "rowid"))
        )

    def _end_of(self, code: str) -> tuple[str, int]:
        """The log's head and length."""
        query = "SELECT head, CAST(length AS INTEGER) FROM rooms WHERE code = ? AND expires > ?"
        return self.db.execute(query, (code, time.time())).fetchone() or (NO_HEAD, 0)
