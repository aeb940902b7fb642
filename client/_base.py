"""What the clients of a room and of a tournament share: states, commands and reports."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import ClassVar, Generic, TypeVar

import msgspec

from ..core.history import Page
from ..core.messages import Identified, Move, React, Reaction
from ..core.refusals import Refusal
from ..core.room.view import ResultsPage
from ..core.tournament.reports import MatchesPage, TablePage
from ..core.tournament.view import LastThrow
from ..core.view import Reveal
from ._connection import TRY_AGAIN, Connection, pauses
from ._http import T, fetch, read_as
from ._seals import BrokenSeal
from ._states import S

C = TypeVar("C", bound=Identified)
P = TypeVar("P", bound=Page | ResultsPage | MatchesPage | TablePage)
R = TypeVar("R", Reveal, LastThrow)


class BaseClient(Generic[S]):
    _routes: ClassVar[str]
    """The folder of this kind of game's reports."""

    def __init__(self, connection: Connection[S]) -> None:
        self._connection = connection
        self._link = connection.link
        self._states = connection.states
        self._one_at_a_time = asyncio.Lock()

    @property
    def token(self) -> str:
        """The secret that holds your place."""
        return self._connection.hello.token

    @property
    def link(self) -> str:
        """The link to share. It holds no token."""
        return str(self._link)

    @property
    def watch_link(self) -> str:
        """The link for spectators and big screens."""
        return f"{self.link}/watch"

    @property
    def state(self) -> S:
        return self._states.latest

    @property
    def seconds_left(self) -> float | None:
        """Until `view.deadline`, by the server's clock."""
        deadline = self.state.view.deadline
        return None if deadline is None else max(0, deadline - self._connection.now()) / 1000

    def states(self) -> AsyncIterator[S]:
        """The present state and each later one, in order, however slowly you read them."""
        return self._states.read(self.state)

    async def until(self, condition: Callable[[S], object]) -> S:
        """The first state, from the present one on, that meets the condition."""
        states = self.states()
        while not condition(state := await anext(states)):
            pass
        return state

    def reactions(self) -> AsyncIterator[str]:
        """Each reaction that arrives from now on. None is stored, so a lost socket misses some."""
        return self._connection.reactions.read()

    async def react(self, reaction: Reaction) -> None:
        """Show `clap`, `laugh`, `wow`, `fire` or `heart` to the others."""
        await self._send(checked(React, reaction=reaction))

    async def look(self, looking: bool = True) -> None:
        """Say whether anyone is watching this client. Only those who aren't are notified."""
        await self._connection.look(looking)

    async def picture(self) -> bytes:
        """The PNG of the link's preview."""
        return await fetch(self._link, f"r/{self._link.code}/picture.png")

    async def _send(self, command: Identified, done: Callable[[S], object] | None = None) -> None:
        """Send until answered. `done` tells a refused repeat of what worked from a real refusal."""
        outcome_unknown, waits = False, pauses()
        async with self._one_at_a_time:
            while True:
                try:
                    return await self._connection.send(command)
                except Refusal as refusal:
                    if refusal.code in TRY_AGAIN:
                        outcome_unknown |= refusal.code == "unavailable"
                        await asyncio.sleep(next(waits))
                        continue
                    if refusal.reason == "round_over" and isinstance(command, Move):
                        # A refusal can arrive before the state that explains it.
                        await self.until(lambda state: state.view.round != command.round)
                    if outcome_unknown and (refusal.counted or (done and done(self.state))):
                        return None
                    raise

    async def _throw(
        self, pick: Awaitable[None], is_due: Callable[[S], bool], last_of: Callable[[S], R | None]
    ) -> R | None:
        """Pick, and wait until the round has ended, or asks again for a pick that was lost.

        Raises BrokenSeal if a reveal has failed its check since the last throw.
        """
        round, states = self.state.view.round, self.states()
        try:
            await pick
        except Refusal as refusal:
            if refusal.code != "stale_round":
                raise
        present, has_passed = self.state, False
        while (state := await anext(states)).view.round == round:
            has_passed |= state is present
            if has_passed and is_due(state):
                break
        reveal = last if (last := last_of(state)) and last.round == round else None
        is_broken = reveal and state.seals == "broken"
        if is_broken or self._connection.has_broken_seal:
            self._connection.has_broken_seal = False
            which = f"round {round}" if is_broken else "a recent round"
            raise BrokenSeal(f"The picks revealed in {which} don't match their seals.")
        return reveal

    async def _fetch(self, name: str, **query: int | str | None) -> bytes:
        return await fetch(self._link, f"{self._routes}/{self._link.code}/{name}", query=query)

    async def _report(self, name: str, shape: type[T], **query: int | str | None) -> T:
        return read_as(shape, self._link, await self._fetch(name, **query))

    async def _pages(self, name: str, shape: type[P], cursor: str, **query: int | None) -> list[P]:
        """Every page of a report. `cursor` is the parameter that takes a page's `next`."""
        pages = [await self._report(name, shape, **query)]
        while (following := pages[-1].next) is not None:
            pages.append(await self._report(name, shape, **query | {cursor: following}))
        return pages


def checked(kind: type[C], **fields: object) -> C:
    """A command whose fields the server will accept, or a Refusal that says which is wrong."""
    try:
        return msgspec.convert({"id": 0} | fields, kind)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{error}.", "bad_field") from None
