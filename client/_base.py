"""What the clients of a room and of a tournament share: states in order, and patient commands."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Generic, TypeVar

import msgspec

from ..core.messages import Identified, React, Reaction
from ..core.refusals import Refusal
from ._backend import Backend, S, State, TournamentState
from ._connection import TRY_AGAIN, pauses
from ._errors import BrokenSeal
from ._http import fetch
from ._streams import Stream

C = TypeVar("C", bound=Identified)


class BaseClient(Generic[S]):
    def __init__(self, backend: Backend[S], token: str) -> None:
        self._backend: Backend[S] = backend
        self._token = token
        self._one_at_a_time = asyncio.Lock()

    @property
    def token(self) -> str:
        """The secret that holds your place."""
        return self._token

    @property
    def link(self) -> str:
        """The link to share. It holds no token."""
        return str(self._backend.link)

    @property
    def watch_link(self) -> str:
        """The link for spectators and big screens."""
        return f"{self.link}/watch"

    @property
    def state(self) -> S:
        return self._backend.latest.value

    @property
    def seconds_left(self) -> float | None:
        """Until `view.deadline`, by the server's clock."""
        deadline = self.state.view.deadline
        return None if deadline is None else max(0, deadline - self._backend.now()) / 1000

    def states(self) -> AsyncIterator[S]:
        """The present state and each later one, in order, however slowly you read them."""
        return Stream(self._backend.latest)

    async def until(self, condition: Callable[[S], object]) -> S:
        """The first state, from the present one on, that meets the condition."""
        return await _first(self.states(), condition)

    def reactions(self) -> AsyncIterator[str]:
        """Each reaction that arrives from now on. None is stored, so a lost socket misses some."""
        return Stream(self._backend.latest_reaction, skip_first=True)

    async def react(self, reaction: Reaction) -> None:
        """Show `clap`, `laugh`, `wow`, `fire` or `heart` to the others."""
        await self._ask(checked(React, reaction=reaction))

    async def look(self, looking: bool = True) -> None:
        """Say whether anyone is watching this client. Only those who aren't are notified."""
        await self._backend.look(looking)

    async def picture(self) -> bytes:
        """The PNG of the link's preview."""
        return await fetch(self._backend.link, f"r/{self._backend.link.code}/picture.png")

    async def _to_the_rounds_end(self, picking: Awaitable[None], is_due: Callable[[S], bool]) -> S:
        """The first state after the open round, or the one that asks again for a lost pick.

        Raises BrokenSeal if a reveal has failed its check since the last throw.
        """
        round, states = self.state.view.round, self.states()
        try:
            await picking
        except Refusal as refusal:
            if refusal.code != "stale_round":
                raise
        present, has_passed = self.state, False
        while (state := await anext(states)).view.round == round:
            has_passed |= state is present
            if has_passed and is_due(state):
                break
        is_broken = state.seals == "broken" and _revealed_round(state) == round
        if is_broken or self._backend.has_broken_seal:
            self._backend.has_broken_seal = False
            which = f"round {round}" if is_broken else "a recent round"
            raise BrokenSeal(f"The picks revealed in {which} don't match their seals.")
        return state

    async def _ask(self, command: Identified, done: Callable[[S], object] | None = None) -> None:
        """Send until answered. `done` tells a refused repeat of what worked from a real refusal."""
        outcome_unknown, waits = False, pauses()
        async with self._one_at_a_time:
            while True:
                try:
                    return await self._backend.send(command)
                except Refusal as refusal:
                    if refusal.code in TRY_AGAIN:
                        outcome_unknown |= refusal.code == "unavailable"
                        await asyncio.sleep(next(waits))
                        continue
                    if refusal.reason in ("stale_round", "round_over"):
                        await self._move_past(getattr(command, "round", 0))
                    if outcome_unknown and done and done(self.state):
                        return None
                    raise

    async def _move_past(self, round: int) -> None:
        """A refusal can outrun the state that explains it."""
        await self.until(lambda state: state.view.round != round)


def checked(kind: type[C], **fields: object) -> C:
    """A command whose fields the server will accept, or a Refusal that says which is wrong."""
    try:
        return msgspec.convert({"id": 0} | fields, kind)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{error}.", "bad_field") from None


def _revealed_round(state: State | TournamentState) -> int | None:
    last = state.view.last if isinstance(state, State) else state.me.last
    return last.round if last else None


async def _first(states: AsyncIterator[S], condition: Callable[[S], object]) -> S:
    while not condition(state := await anext(states)):
        pass
    return state
