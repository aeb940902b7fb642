"""A live log with people in it: all that a route needs of any kind of room."""

import time
from abc import abstractmethod
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

from ...core.refusals import Refusal
from ..background import Background
from ..errors import NotFound
from ..stores.store import Attendance, Store
from . import frames
from .absences import Absences
from .live_log import LiveLog
from .log import Kind
from .presence import PresenceTracker
from .visitor import Visitor, Visitors

R = TypeVar("R")
E = TypeVar("E")


class Live(LiveLog[R, E]):
    capacity: int
    """Sockets and polls on one worker."""

    def __init__(self, code: str, kind: Kind[R, E], store: Store, background: Background) -> None:
        super().__init__(code, kind, store, background)
        self.visitors = Visitors()
        self._absences = Absences(code, store, background, lambda: kind.life(self.room))
        self.presence = PresenceTracker(code, store, self.visitors, self._absences, self._changed)

    @abstractmethod
    def read(self, text: str | bytes) -> Any:
        """One of this kind's messages. Raises a Refusal."""

    @abstractmethod
    async def run(self, visitor: Visitor, message: Any) -> None:
        """Carry out a command and acknowledge it to the visitor, or raise a Refusal."""

    def start(self, visitor: Visitor, command: Any) -> None:
        """`run`, for a caller that doesn't wait. It may still raise a Refusal at once."""
        self.carry_on(visitor, command.id, self.run(visitor, command))

    def carry_on(self, visitor: Visitor, id: int, work: Coroutine[Any, Any, None]) -> None:
        """Do the rest of a command on a task, and send the visitor any refusal."""
        visitor.pending = self._background.spawn(_answer(visitor, id, work))

    @abstractmethod
    def knows(self, player: str) -> bool:
        """Whether this token has a part here, and so must never be kept out by other people."""

    @abstractmethod
    def show(self, visitor: Visitor) -> None:
        """Send the state, unless the visitor has it already."""

    def admit(self, visitor: Visitor) -> None:
        self.visitors.add(visitor)
        self.presence.recount()
        self.show(visitor)

    def release(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.presence.left(visitor.sender.player, visitor.last_heard())

    def look(self, visitor: Visitor, looking: bool) -> None:
        visitor.looking = looking
        self.presence.recount()

    def look_away(self, player: str) -> None:
        """Overrule this player's earlier polls, which linger here and on other workers."""
        self.heard_look_away(player)
        self._store.announce_look_away(self.code, player)

    def pong(self, visitor: Visitor) -> bytes:
        # The pong doesn't wait, since clients set their clocks by it. Any news will follow.
        if time.monotonic() > self.checked_at + 1:
            self.check_soon()
        return frames.pong(self._log.tip.head, self._store.is_available(self.code))

    def close(self) -> None:
        if not self.closed:
            self.presence.close()
            super().close()
            for visitor in self.visitors.everyone():
                visitor.dismiss(NotFound())

    # What other workers did

    def heard_attendance(self, elsewhere: Mapping[bytes, Attendance], first: bool) -> None:
        self.timekeeper.heard_visitors_on(elsewhere.keys())
        self.presence.hear([*elsewhere.values()], first)

    def heard_absences(self) -> None:
        self._absences.sync_soon()

    def heard_look_away(self, player: str) -> None:
        for visitor in self.visitors.by_player.get(player, ()):
            if visitor.is_polling and visitor.looking:
                self.look(visitor, False)

    def missed_news(self) -> None:
        super().missed_news()
        self._absences.sync_soon()

    async def _read(self) -> None:
        if not self._log.tip.version:
            await self._absences.read()  # First, so that the first view says who has gone.
        await super()._read()


async def _answer(visitor: Visitor, id: int, work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except Refusal as refusal:
        visitor.refuse(refusal, id)
    except Exception:
        # Connecting again makes the client send the command again, and not wait for ever.
        visitor.dismiss(Refusal("unavailable", "The server failed. Try again.", "server_fault"))
        raise
    finally:
        visitor.pending = None
