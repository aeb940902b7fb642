"""Seats kept from one run to the next: a small private file each, in the user's state folder.

A seat is known by its room and its player's name, and is locked while a terminal sits in it, so
that two terminals on one machine can play each other.
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from ...core.messages import Token
from .._connection import new_token

MOST = 200


class KeptSeat(msgspec.Struct, frozen=True):
    links: tuple[str, ...]
    """A room made here has two: by the address typed, and the one to share."""
    name: str | None
    token: Token


def new_seat(links: tuple[str, ...], name: str | None) -> KeptSeat:
    return KeptSeat(links, name, new_token())


class Seats:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_state_path("roshambo", appauthor=False) / "seats"

    def named(self, link: str, name: str) -> KeptSeat | None:
        """The seat kept under that name, even if another terminal is sitting in it."""
        kept = self._in_room(link)
        return next(
            (seat for seat in kept if (seat.name or "").casefold() == name.casefold()), None
        )

    def idle(self, link: str) -> list[KeptSeat]:
        """The room's seats that no terminal is sitting in, latest first."""
        return [seat for seat in self._in_room(link) if not _is_locked(self._path(seat))]

    @contextlib.contextmanager
    def sit_in(self, seat: KeptSeat) -> Iterator[bool]:
        """Keep a seat and lock it. Gives False if it can't be kept, which stops no game."""
        with contextlib.ExitStack() as stack:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                descriptor = os.open(self._path(seat), os.O_RDWR | os.O_CREAT, 0o600)
                stack.callback(os.close, descriptor)
                _lock(descriptor, shared=True)
                # Not emptied first, so that a full disk can't lose a seat that was kept.
                os.ftruncate(descriptor, os.write(descriptor, msgspec.json.encode(seat)))
                kept = True
            except OSError:
                kept = False
            for path in self._newest_first()[MOST:]:
                with contextlib.suppress(OSError):
                    path.unlink()
            yield kept

    def forget(self, seat: KeptSeat) -> None:
        with contextlib.suppress(OSError):
            self._path(seat).unlink()

    def _path(self, seat: KeptSeat) -> Path:
        digest = sha256(f"{seat.links[0]} {seat.token}".encode()).hexdigest()
        return self.folder / f"{digest[:16]}.json"

    def _in_room(self, link: str) -> Iterator[KeptSeat]:
        for path in self._newest_first():
            try:
                seat = msgspec.json.decode(path.read_bytes(), type=KeptSeat)
            except (OSError, ValueError, msgspec.DecodeError):
                continue
            if link in seat.links:
                yield seat

    def _newest_first(self) -> list[Path]:
        dated = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob("*.json"):
                with contextlib.suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]


def _is_locked(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not _lock(file.fileno(), shared=False)
    except OSError:
        return False


def _lock(descriptor: int, shared: bool) -> bool:
    """False if another process has it. Windows has no such lock: there, names tell seats apart."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
