"""What a client talks through: it takes commands, and states come back in order."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from ..core.messages import Identified
from ..core.tournament.view import Me, TournamentView
from ..core.view import View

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


class StateNode(Generic[S]):
    """A link in the chain of states. Each reader holds its own, so none misses a state."""

    def __init__(self, state: S) -> None:
        self.state: S = state
        self._passed = asyncio.Event()
        self._following: StateNode[S] | Exception

    def lead_to(self, following: "StateNode[S] | Exception") -> None:
        self._following = following
        self._passed.set()

    async def next(self) -> "StateNode[S]":
        await self._passed.wait()
        if isinstance(self._following, Exception):
            raise self._following
        return self._following


class Backend(ABC, Generic[S]):
    latest: StateNode[S]

    @abstractmethod
    async def send(self, command: Identified) -> None:
        """Try a command once. It raises a Refusal, or `latest` shows its effect."""

    async def use_token(self, token: str) -> None:
        """Be whoever holds this token from now on."""
        raise NotImplementedError

    def now(self) -> float:
        """The room's clock, in milliseconds."""
        return time.time() * 1000

    def publish(self, state: S) -> None:
        if state != self.latest.state:
            earlier, self.latest = self.latest, StateNode(state)
            earlier.lead_to(self.latest)
