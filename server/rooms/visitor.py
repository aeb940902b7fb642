"""Someone in a room, by a socket or by polling."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable

from ...core.game import Sender, player_id
from ...core.refusals import Refusal
from ...core.text import clean_name


def identify(code: str, token: str, name: str | None = None) -> Sender:
    return Sender(player_id(code, token), clean_name(name))


class Visitor(ABC):
    """Sending to one never waits, so no visitor can hold up another."""

    is_polling = False
    address = ""
    """Whose budget its commands are charged to."""

    def __init__(self, sender: Sender, looking: bool = True) -> None:
        self.sender = sender
        self.looking = looking
        self.ack = 0
        self.awaits_answer = False
        self.is_pending = False
        """From when a command is submitted until it has been answered."""
        self._answer: asyncio.Event | None = None
        """It is made only for someone who waits, and for most commands nobody does."""
        self.shown: object = None
        """What was last sent, to tell whether anything has changed."""
        self.roleless_key: object = None
        """The game's `permissions_key` under which it was last found to have no role."""

    def acknowledge(self, id: int) -> None:
        self.ack, self.awaits_answer = max(self.ack, id), True

    def end_command(self) -> None:
        self.is_pending = False
        if self._answer:
            self._answer.set()
            self._answer = None

    async def wait_answered(self) -> None:
        if self.is_pending:
            self._answer = self._answer or asyncio.Event()
            await self._answer.wait()

    def silence(self) -> float:
        """Seconds since it was last heard, which is asked as it leaves."""
        return 0

    @abstractmethod
    def send_state(self, frame: bytes, poll_key: bytes | None = None) -> None:
        """`poll_key` is the part that is worth ending a poll for, if that is not all of it."""

    @abstractmethod
    def send_reaction(self, frame: bytes) -> None: ...

    @abstractmethod
    def refuse(self, refusal: Refusal, id: int) -> None: ...

    @abstractmethod
    def dismiss(self, refusal: Refusal) -> None: ...


class Visitors:
    """Everyone in one room on this worker. A person with two tabs is two visitors."""

    def __init__(self) -> None:
        self.count = 0
        self.by_player: dict[str, list[Visitor]] = {}
        self.pollers: Counter[str] = Counter()
        self._everyone: list[Visitor] | None = None

    def add(self, visitor: Visitor) -> None:
        self.by_player.setdefault(visitor.sender.player, []).append(visitor)
        self.count, self._everyone = self.count + 1, None
        if visitor.is_polling:
            self.pollers[visitor.sender.player] += 1

    def remove(self, visitor: Visitor) -> None:
        own = self.by_player[visitor.sender.player]
        own.remove(visitor)
        if not own:
            del self.by_player[visitor.sender.player]
        self.count, self._everyone = self.count - 1, None
        if visitor.is_polling:
            self.pollers[visitor.sender.player] -= 1
            if not self.pollers[visitor.sender.player]:
                del self.pollers[visitor.sender.player]

    def of(self, players: Iterable[str]) -> list[Visitor]:
        return [each for id in players for each in self.by_player.get(id, ())]

    def is_looking(self, player: str) -> bool:
        return any(visitor.looking for visitor in self.by_player.get(player, ()))

    def everyone(self) -> list[Visitor]:
        """The list is kept until someone comes or goes, so it must not be changed."""
        if self._everyone is None:
            self._everyone = [visitor for own in self.by_player.values() for visitor in own]
        return self._everyone
