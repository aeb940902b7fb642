"""Simulated players, with which to rehearse a tournament or to test a server."""

import asyncio
import contextlib
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import get_args

from ...core.messages import Reaction
from ...core.refusals import Refusal
from ...core.rules import GESTURES
from ...core.tournament.options import Options
from .._links import Link, read_room_link
from .._server import create_tournament
from .._states import TournamentState
from .._tournament import TournamentClient, connect_tournament

_ARRIVING_AT_ONCE = 50
_CHEERS_A_THROW = 40
"""About this many fans react to each throw, however large the crowd."""


class Crowd:
    def __init__(self, players: int, think: float, say: Callable[[str], None]) -> None:
        self._players = players
        self._think = think
        self._say = say
        self._arriving = asyncio.Semaphore(_ARRIVING_AT_ONCE)
        self._arrivals: asyncio.Queue[Refusal | None] = asyncio.Queue()
        self._waits: list[float] = []
        self._late = 0

    async def fill(self, link: Link, options: Options) -> None:
        """Play until there is a champion. Given only a server, it hosts one with `options`."""
        _allow_sockets(self._players)
        token = None
        if not link.code:
            shared, token = await create_tournament(link.server, options)
            link = Link(link.server, read_room_link(shared).code)
            self._say(f"Watch at {shared}/watch")
        try:
            async with connect_tournament(str(link), token=token) as host:
                async with asyncio.TaskGroup() as tasks:
                    for _ in range(self._players):
                        tasks.create_task(self._play(str(link)))
                    await self._count_arrivals()
                    if token:
                        await host.start()
                    elif host.view.phase != "playing":
                        self._say("Waiting for the host to start. Ctrl-C takes the crowd out.")
                view = (await host.until(_is_over)).view
        except* (Refusal, OSError) as errors:
            raise errors.exceptions[0] from None
        self._say(f"{view.champion.label} is the champion." if view.champion else "Nobody won.")
        self._report()

    async def _count_arrivals(self) -> None:
        began = time.monotonic()
        refusals = [each for _ in range(self._players) if (each := await self._arrivals.get())]
        if len(refusals) == self._players:
            raise refusals[0]
        self._say(f"{self._players - len(refusals):,} joined in {time.monotonic() - began:.1f} s.")
        if refusals:
            self._say(f"{len(refusals):,} were refused. {refusals[0].message}")

    async def _play(self, link: str) -> None:
        async with contextlib.AsyncExitStack() as stack:
            try:
                async with self._arriving:
                    player = await stack.enter_async_context(connect_tournament(link))
                    await player.join()
            except Refusal as refusal:
                self._arrivals.put_nowait(refusal)
                return
            self._arrivals.put_nowait(None)
            try:
                await player.until(lambda state: state.me.status not in ("entered", "next"))
                while not _is_over(player.state):
                    await self._take_part(player)
            finally:
                # Left behind, they would be no-shows in the real event.
                with contextlib.suppress(Refusal, OSError):
                    await asyncio.wait_for(player.leave(), 10)

    async def _take_part(self, player: TournamentClient) -> None:
        """In one throw, as a player or as a fan."""
        round, is_a_fan = player.view.round, player.me.status in ("out", "finished")
        if is_a_fan and random.random() < _CHEERS_A_THROW / self._players:
            await asyncio.sleep(random.uniform(0, self._think))
            await player.react(random.choice(get_args(Reaction)))
        await player.until(
            lambda state: _must_act(state) or state.view.round != round or _is_over(state)
        )
        if player.me.status == "away":
            await player.join()
        elif player.me.due:
            await asyncio.sleep(random.uniform(0, self._think))
            began = time.monotonic()
            try:
                await player.pick(random.choice(GESTURES[player.view.gestures]))
            except Refusal as refusal:
                self._late += refusal.code == "stale_round"
                await player.until(lambda state: state.view.round != round or state.me.due)
            else:
                self._waits.append(time.monotonic() - began)

    def _report(self) -> None:
        if len(self._waits) > 1:
            cuts = statistics.quantiles(self._waits, n=100, method="inclusive")
            self._say(
                f"{len(self._waits):,} picks were acknowledged: half within {cuts[49] * 1000:.0f} "
                f"ms, and 99% within {cuts[98] * 1000:.0f} ms. {self._late:,} came too late."
            )


def _must_act(state: TournamentState) -> bool:
    return state.me.due or state.me.status == "away"


def _is_over(state: TournamentState) -> bool:
    return state.view.phase in ("over", "lobby")


def _allow_sockets(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count + 128), hard))
        except ValueError:
            message = f"This machine allows only {hard:,} open files. Ask for fewer players."
            raise Refusal("limit_reached", message, "too_many_files") from None
