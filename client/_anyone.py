"""Being paired with a stranger."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from ..core.refusals import Refusal
from ._connection import new_token
from ._http import Unreachable
from ._room import Client, connect
from ._server import Server
from ._states import State

# In seconds.
ASK_EVERY = 3.0
_LEAVING = 2.0


@contextlib.asynccontextmanager
async def connect_anyone(
    server: str, *, token: str | None = None, language: str | None = None, polling: bool = False
) -> AsyncIterator[Client]:
    """Wait for someone else who wants a game, and give the duel once both are seated.

    Closing it during a series gives up the seat, so that no stranger is left waiting.
    """
    token = token or new_token()
    ask = partial(Server(server).quick, token, language=language)
    link: str | None = await ask()
    while link:
        async with connect(link, token=token, polling=polling) as room:
            try:
                if not (link := await _wait(room, ask)):
                    yield room
            finally:
                if room.state.seat is not None and room.view.phase == "playing":
                    with contextlib.suppress(Refusal, OSError):
                        await asyncio.wait_for(room.leave(), _LEAVING)


def _has_two(state: State) -> bool:
    return sum(map(bool, state.view.seats)) == 2


async def _wait(room: Client, ask: Callable[[], Awaitable[str]]) -> str | None:
    """Sit down, and wait for an opponent. Gives a link if there is a better room to go to."""
    try:
        await room.join()
    except Refusal as refusal:
        if refusal.code != "room_full":
            raise
        return await ask()
    while True:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(room.until(_has_two), ASK_EVERY)
            return None
        # Asking again is what brings together two who wait in two rooms.
        with contextlib.suppress(Refusal, Unreachable):
            if (link := await ask()) != room.link and not _has_two(room.state):
                return link
