"""Which store the settings mean."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

from ..settings import Settings, SetupError
from .redis.address import RedisAddress
from .redis.store import RedisStore
from .sqlite.store import SqliteStore
from .store import Store, Unavailable


def make_store(settings: Settings, is_server: bool = True) -> Store:
    """A SQLite folder has one server, and any number of an operator's commands beside it."""
    if settings.redis:
        return RedisStore(settings, is_server)
    return SqliteStore(settings.data, is_server)


def check_hides_no_rooms(settings: Settings, variable: str) -> None:
    """Raises SetupError if a variable names a Redis, and the folder has rooms that it lacks."""
    # On a thread, since an ASGI server may import the application inside its own event loop.
    with ThreadPoolExecutor(1) as thread:
        if not thread.submit(asyncio.run, _hides_rooms(settings)).result():
            return
    raise SetupError(
        f"{settings.data} holds rooms, but {variable} names Redis at "
        f"{RedisAddress(settings)}, where none of them was found. Choose a store with "
        "--data or --redis, or remove the folder once its rooms have been exported."
    )


async def _hides_rooms(settings: Settings) -> bool:
    try:
        held = await _codes_in(SqliteStore(settings.data, is_server=False, only_reads=True))
    except SetupError:
        return False  # There is no database that this user could have served.
    return bool(held) and held.isdisjoint(await _codes_in(RedisStore(settings)))


async def _codes_in(store: Store) -> set[str]:
    with contextlib.suppress(Unavailable):
        async with store:
            return set(await store.codes())
    return set()
