"""A game at one moment, as the server's `state` frame has it, and the feed that states come by."""

import asyncio
from collections.abc import AsyncIterator
from typing import Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct, field

from ..core.tournament.view import Me, TournamentView
from ..core.view import View

Verdict = Literal["unseen", "checked", "broken"]


class BaseState(Struct, frozen=True, kw_only=True):
    view: View | TournamentView
    may: tuple[str, ...]
    """The types of the commands that you can give now."""
    connected: bool = True
    """False while the server or its store can't be reached. `view` is then the last one seen."""
    seals: Verdict = "unseen"
    """How the last reveal compares with the seals that were seen before it."""


class State(BaseState, frozen=True, kw_only=True):
    """A room at one moment, and your part in it."""

    view: View = field(name="room")
    seat: int | None = field(name="you")
    """None while you are a spectator."""
    place: int | None = None
    """Your index in `view.queue`, while you are in it."""
    may_release: tuple[int, ...]
    may_free: tuple[int, ...] = ()
    may_claim: tuple[int, ...] = ()
    """The seats that you can name in each of those three commands."""
    no_seat: str | None = None
    """For a spectator, the reason for which `join` would be refused."""
    fate: str | None = None
    """For a spectator, how they lost a seat or a place in the queue."""

    @property
    def can_pick(self) -> bool:
        """Whether the open round is waiting for your pick, or your five hands."""
        return self.seat is not None and ("pick" in self.may or "picks" in self.may)


class TournamentState(BaseState, frozen=True, kw_only=True):
    """A tournament at one moment, and your part in it."""

    view: TournamentView = field(name="tournament")
    me: Me


S = TypeVar("S", bound=BaseState)
T = TypeVar("T")
_Next: TypeAlias = "asyncio.Future[tuple[T, _Next[T]] | Exception]"
"""A link in a list of values. Each reader holds its own, so none misses a value."""


class Feed(Generic[T]):
    """Values in order, for any number of readers, each at its own pace."""

    def __init__(self, first: T) -> None:
        self.latest = first
        self._next: _Next[T] = asyncio.Future()

    def publish(self, value: T) -> None:
        filled, self._next, self.latest = self._next, asyncio.Future(), value
        filled.set_result((value, self._next))

    def end(self, error: Exception) -> None:
        """Each reader raises this, once it has read the rest."""
        self._next.set_result(error)

    def read(self, *first: T) -> AsyncIterator[T]:
        """These values, and then each that is published from now on."""
        return _Reader(list(first), self._next)


class _Reader(AsyncIterator[T]):
    """Not a generator, so that it starts when it is made and survives a cancelled read."""

    def __init__(self, first: list[T], following: "_Next[T]") -> None:
        self._first = first
        self._next = following

    async def __anext__(self) -> T:
        if self._first:
            return self._first.pop(0)
        if isinstance(result := await asyncio.shield(self._next), Exception):
            raise result
        value, self._next = result
        return value
