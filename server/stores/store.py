"""The contract that both stores keep. A store knows nothing of the game."""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from msgspec import Struct

from ..background import Background

ID_LENGTH = 16
NO_HEAD = ""
"""The head of a log that doesn't exist."""
SITE = "site"
"""The owner of the maps that belong to no room."""
ABSENCES = "absences"
"""The name of the map that says since when each of a room's players has been away."""
ATTACHMENTS = "attachments"
"""The name of the one map that expires with its owner's log, however often that is renewed."""
CALLER_LIFE = 600
"""Seconds for which `pair` remembers what it gave a caller."""


class Entry(Struct, frozen=True, gc=False):
    id: str
    """Random, so that a head can't be mistaken for another that had the same position."""
    data: bytes


class Attendance(Struct, frozen=True):
    """Who is in a room on one worker: some by id, and the rest of a crowd by number."""

    players: tuple[str, ...] = ()
    others: int = 0
    not_looking: tuple[str, ...] = ()
    """Some of `players`."""


class Map(NamedTuple):
    """Names some fields that are kept beside the logs, and expire together."""

    owner: str
    """A room's code, or SITE."""
    name: str


class StoreError(Exception):
    pass


class Unavailable(StoreError):
    """The store didn't answer, or refused. A write may or may not have happened."""


class Unreadable(StoreError):
    """One room's log is damaged, or is from a later release."""


class Follower:
    """Hears what other workers do in a room. It overrides what it cares for."""

    def heard_entry(self, after: str, entry: Entry) -> None: ...

    def heard_attendance(self, elsewhere: Mapping[bytes, Attendance], first: bool) -> None:
        """By worker. `first` is true for just one of the workers that have anyone in the room."""

    def heard_signal(self, worker: bytes, data: bytes) -> None:
        """What another worker passed to `publish`."""

    def missed_updates(self) -> None:
        """The store may have changed in any way, unheard."""


class Store(ABC):
    """The coroutines raise Unavailable, and never wait long."""

    def __init__(self) -> None:
        self._followers: dict[str, Follower] = {}
        self._background = Background()

    def is_available(self, code: str) -> bool:
        """Whether a move in this room could be stored, as far as is known."""
        return True

    @property
    def healthy(self) -> bool:
        """False for good once one of the store's own tasks has died."""
        return self._background.healthy

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def ping(self) -> None:
        """It writes, since a store that is full still answers."""
        await self.put(Map(SITE, "ping"), "mark", secrets.token_bytes(8), 60)

    @abstractmethod
    def append(self, code: str, head: str, entry: Entry, life: float) -> asyncio.Future[bool]:
        """Add the entry if the log still ends at `head`, and keep the log for `life` seconds."""

    @abstractmethod
    async def read(self, code: str, start: int, count: int) -> list[Entry]:
        """Raises Unreadable if the store can tell that entries are missing."""

    async def confirm(self, code: str, position: int, id: str) -> bool:
        """Wait until an entry that was read would outlast a failover. False if one has lost it.

        What `append` accepts, and what a follower hears, has been confirmed already.
        """
        return True

    @abstractmethod
    async def count(self, name: str, window: float, amount: int = 1) -> tuple[int, float]:
        """Add to a count that lasts `window` seconds. Gives it, and the seconds left."""

    @abstractmethod
    async def put(
        self, map: Map, field: str, value: bytes, life: float | None, replace: bool = True
    ) -> bytes:
        """Set a field, and keep the map for `life` seconds. Gives the value that then stands."""

    @abstractmethod
    async def attach(
        self, code: str, field: str, value: bytes, replace: bool = True
    ) -> bytes | None:
        """`put`, for a log's ATTACHMENTS. Gives None, and sets nothing, if there is no log."""

    @abstractmethod
    async def get(self, map: Map, field: str) -> bytes | None: ...

    @abstractmethod
    async def get_all(self, map: Map) -> dict[str, bytes]: ...

    @abstractmethod
    async def remove(self, map: Map, field: str) -> None: ...

    # These keep two lists of codes, the waiting and the paired. Each lapses after `life` seconds.

    @abstractmethod
    async def pair(self, caller: str, known: str, own: str, life: float) -> str:
        """Give a caller a code, in one step. "" stands for none. It is the first there is of:

        - the one that it was last given, unless that is `known`, which otherwise stops waiting;
        - `own`, if that is paired;
        - another that waits, which becomes paired. So does a known `own`, while the caller leaves;
        - `own`, which then waits.
        """

    @abstractmethod
    async def offer(self, waiting: Sequence[str], paired: Sequence[str], life: float) -> None:
        """Add to both lists, or renew. A code can't wait while it is paired."""

    @abstractmethod
    async def paired(self, count: int) -> list[str]:
        """Some of the latest, which may have just lapsed."""

    # These are for an operator's commands, which run beside the workers.

    @abstractmethod
    async def codes(self) -> list[str]:
        """Of every log, in order."""

    @abstractmethod
    async def life_of(self, code: str) -> float | None:
        """The seconds that a log has left, or None if it has no end or doesn't exist."""

    @abstractmethod
    async def rewrite(
        self,
        code: str,
        head: str,
        changes: Mapping[int, Entry],
        added: Sequence[Entry],
        life: float | None = None,
    ) -> bool:
        """`append` of one entry or more, which also replaces those at some positions, at once.

        A new log needs a `life`. Followers are told that they have missed updates.
        """

    @abstractmethod
    async def delete(self, code: str) -> bool:
        """A log and its maps. Gives whether there was anything to delete."""

    @abstractmethod
    async def purge(self) -> None:
        """Clear the store's files of what was replaced or deleted, as far as it allows."""

    # These are for other workers, and do nothing where there can be none. None of them waits.

    def follow(self, code: str, follower: Follower) -> None:
        """Hear of everything that a later `read` doesn't include."""
        self._followers[code] = follower

    def unfollow(self, code: str) -> None:
        del self._followers[code]

    def announce(self, code: str, attendance: Attendance) -> None:
        return

    def publish(self, code: str, data: bytes) -> None:
        return
