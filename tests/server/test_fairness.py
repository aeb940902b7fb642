"""A worker that is far from Redis must still get its commands into a busy tournament."""

import asyncio
import contextlib
import itertools
import secrets

from roshambo.core.tournament import messages
from roshambo.server.languages import language_for
from roshambo.server.rooms import writer
from roshambo.server.rooms.hub import Hub
from roshambo.server.settings import Settings
from roshambo.server.stores.choice import make_store
from tests.support.guests import Guest, give
from tests.support.processes import eventually


async def test_a_slow_worker_is_let_in_by_one_that_never_stops_appending(redis, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_WAIT", 60)
    settings = Settings(redis=redis.url, redis_prefix=secrets.token_hex(4), rate_limits=False)
    near, far = make_store(settings), make_store(settings)
    append, attempts = far.append, itertools.count(1)

    async def slowly(*arguments):
        """It loses every race that the other worker runs."""
        before = busy.state
        await eventually(
            lambda: busy.state is not before or busy.writer.fairness.starving, "a race"
        )
        assert next(attempts) < 20, "it is starving"
        return await append(*arguments)

    far.append = lambda *arguments: asyncio.create_task(slowly(*arguments))
    async with Hub(settings, near) as quick, Hub(settings, far) as slow:
        code = await quick.create_tournament(
            messages.NewTournament("5eed" * 8), "", language_for([])
        )
        async with quick.room(code) as busy, slow.room(code) as distant:

            async def flood():
                while True:
                    await give(busy, Guest(code), messages.Join(1))

            flooding, guest = asyncio.create_task(flood()), Guest(code)
            await give(distant, guest, messages.Join(1))
            flooding.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await flooding
            assert distant.knows(guest.sender.player)
            assert next(attempts) > 3, "it never lost a race, so nothing was shown"
