"""The folder's files: who may read them, how they are opened, and the lock on writing."""

import contextlib
import errno
import os
import sqlite3
import sys
import time
from pathlib import Path

from ...settings import SetupError

if sys.platform != "win32":
    import fcntl

FILE, SERVER_LOCK = "rooms.sqlite3", "server.lock"
JOURNAL, _INDEX = f"{FILE}-wal", f"{FILE}-shm"
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def make_private(folder: Path, is_server: bool) -> None:
    """Sealed picks are in here. SQLite gives a new journal the mode of its database."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in (FILE, SERVER_LOCK) if is_server else (FILE,):
        # Opening a file that is there, and closing it, would let go of SQLite's locks on it.
        with contextlib.suppress(FileExistsError):
            (folder / name).touch(0o600, exist_ok=False)
    for name in (FILE, JOURNAL, _INDEX, SERVER_LOCK):
        # It may be missing or another user's, or the disk may have no modes.
        with contextlib.suppress(OSError):
            (folder / name).chmod(0o600)


def connect(path: Path, timeout: float, options: str = "") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(
        uri, timeout=timeout, uri=True, isolation_level=None, check_same_thread=False
    )


def connect_to_read(folder: Path, timeout: float) -> sqlite3.Connection:
    """It needs no space and no right to write."""
    db = connect(folder / FILE, timeout, "mode=rw")
    try:
        db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        db.close()
        if is_busy(error):
            raise
        # The journal's index can't be made, so no server is running. This keeps it in memory.
        # `immutable` passes over the journal, which holds the newest moves if it is there.
        how = f"vfs={_NO_LOCKS}" if (folder / JOURNAL).exists() else "immutable=1"
        db = connect(folder / FILE, timeout, f"mode=ro&{how}")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


class WriteLock:
    """Keeps one process's checkpoint apart from another's commit, by a lock on the folder.

    Before 3.51.3, SQLite can lose a commit that meets a checkpoint, and any commit may start one:
    https://sqlite.org/wal.html#walresetbug
    """

    def __init__(self, folder: Path, timeout: float) -> None:
        self._handle, self._timeout = os.open(folder, os.O_RDONLY), timeout

    def __enter__(self) -> None:
        deadline = time.monotonic() + self._timeout
        while time.monotonic() < deadline:
            with contextlib.suppress(BlockingIOError):
                return fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            time.sleep(0.001)
        raise TimeoutError(errno.ETIMEDOUT, "another process is writing")

    def __exit__(self, *_: object) -> None:
        fcntl.flock(self._handle, fcntl.LOCK_UN)

    def close(self) -> None:
        os.close(self._handle)


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def explain(folder: Path, error: OSError | sqlite3.Error) -> SetupError:
    if is_busy(error):
        return SetupError(
            f"Another server is using {folder}. "
            "Stop it, choose another folder with --data, or share rooms with --redis."
        )
    if _is_full(error):
        return SetupError(f"The disk that holds {folder} is full. Free some space on it.")
    why = error.strerror if isinstance(error, OSError) else error
    return SetupError(
        f"Can't keep rooms in {folder} ({why}). Make it writable, or choose another with --data."
    )


def _is_full(error: OSError | sqlite3.Error) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    # The second is how SQLite reports that the journal's index couldn't grow.
    return error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
