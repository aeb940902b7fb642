"""What the clients of a room and of a tournament share: states in order, and patient commands."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Generic

from ..core.messages import Identified
from ..core.refusals import Refusal
from ._backend import Backend, S, StateNode
from ._connection import TRY_AGAIN, pauses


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
    def state(self) -> S:
        return self._backend.latest.state

    @property
    def seconds_left(self) -> float | None:
        """Until `view.deadline`, by the server's clock."""
        deadline = self.state.view.deadline
        return None if deadline is None else max(0, deadline - self._backend.now()) / 1000

    def states(self) -> AsyncIterator[S]:
        """The present state and each later one, in order, however slowly you read them."""
        return _States(self._backend.latest)

    async def until(self, condition: Callable[[S], object]) -> S:
        """The first state, from the present one on, that meets the condition."""
        return await _first(self.states(), condition)

    async def _to_the_rounds_end(self, picking: Awaitable[None]) -> S:
        """The first state after the open round, even if the pick was too late for it."""
        round, states = self.state.view.round, self.states()
        try:
            await picking
        except Refusal as refusal:
            if refusal.code != "stale_round":
                raise
        return await _first(states, lambda state: state.view.round != round)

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


class _States(Generic[S]):
    """Not a generator, so that it starts when it is made and survives a cancelled read."""

    def __init__(self, node: StateNode[S]) -> None:
        self._node: StateNode[S] = node
        self._given = False

    def __aiter__(self) -> "_States[S]":
        return self

    async def __anext__(self) -> S:
        if self._given:
            self._node = await self._node.next()
        self._given = True
        return self._node.state


async def _first(states: AsyncIterator[S], condition: Callable[[S], object]) -> S:
    while not condition(state := await anext(states)):
        pass
    return state
