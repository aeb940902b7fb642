"""What a client talks through: it takes commands, and states come back in order."""

import time
from abc import ABC, abstractmethod
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from ..core.messages import Identified
from ..core.tournament.view import Me, TournamentView
from ..core.view import View
from ._links import Link
from ._streams import Node

Verdict = Literal["unseen", "checked", "broken"]


class State(Struct, frozen=True):
    """A room at one moment, and your part in it."""

    view: View
    seat: int | None
    """None while you are a spectator."""
    place: int | None = None
    """Your index in `view.queue`, while you are in it."""
    connected: bool = True
    """False while the server or its store can't be reached. `view` is then the last one seen."""
    seals: Verdict = "unseen"
    """How `view.last` compares with the seals that were seen before it."""
    may: tuple[str, ...] = ()
    """The types of the commands that you can give now."""
    may_release: tuple[int, ...] = ()
    may_free: tuple[int, ...] = ()
    may_claim: tuple[int, ...] = ()
    """The seats that you can name in each of those three commands."""
    no_seat: str | None = None
    """For a spectator, the reason for which `join` would be refused."""
    fate: str | None = None
    """For a spectator, how they lost a seat or a place in the queue."""

    @property
    def can_pick(self) -> bool:
        """Whether the open round is waiting for your pick."""
        return self.seat is not None and "pick" in self.may


class TournamentState(Struct, frozen=True):
    """A tournament at one moment, and your part in it. The other fields are as in `State`."""

    view: TournamentView
    me: Me
    may: tuple[str, ...]
    connected: bool = True
    seals: Verdict = "unseen"


S = TypeVar("S", State, TournamentState)
T = TypeVar("T")


class Backend(ABC, Generic[S]):
    latest: Node[S]
    link: Link

    def __init__(self) -> None:
        self.latest_reaction = Node("")
        self.has_broken_seal = False
        """Set by a reveal that fails its check, however briefly it is shown."""

    @abstractmethod
    async def send(self, command: Identified) -> None:
        """Try a command once. It raises a Refusal, or `latest` shows its effect."""

    @abstractmethod
    async def report(self, name: str, shape: type[T], **query: int | str | None) -> T:
        """What the protocol's route of that name gives for this room."""

    async def use_token(self, token: str) -> None:
        """Be whoever holds this token from now on."""
        raise NotImplementedError

    async def look(self, looking: bool) -> None:
        raise NotImplementedError

    def now(self) -> float:
        """The room's clock, in milliseconds."""
        return time.time() * 1000

    def publish(self, state: S) -> None:
        if state != self.latest.value:
            self.has_broken_seal |= state.seals == "broken" != self.latest.value.seals
            self.latest = self.latest.append(state)
