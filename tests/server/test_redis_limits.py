"""A Redis with strict rights, or with little room for replies."""

import asyncio
import contextlib

import pytest

from roshambo.server.settings import Settings
from roshambo.server.stores.redis.store import RedisStore
from roshambo.server.stores.store import NO_HEAD, Entry, Follower
from tests.support.processes import Redis


@contextlib.asynccontextmanager
async def opened(url):
    await (store := RedisStore(Settings(redis=url, redis_prefix="test"))).open()
    try:
        yield store
    finally:
        await store.close()


@pytest.mark.parametrize("command", ["pubsub", "publish", "pexpire"])
async def test_an_append_that_was_written_never_fails(start, caplog, command):
    own, entry = start(Redis), Entry("0" * 16, b"{}")
    own.call("ACL", "SETUSER", "default", f"-{command}", *["-pubsub"] * (command == "publish"))
    async with opened(own.url) as store:
        assert await store.append("ROOM", NO_HEAD, entry, 60)
        assert await store.read("ROOM", 0, 9) == [entry]
    assert "Check the user's ACL" in caplog.text


async def test_reading_every_room_at_once_does_not_overflow_a_subscribers_buffer(start, caplog):
    own, entry = start(Redis), Entry("0" * 16, b"x" * 20_000)
    own.call("CONFIG", "SET", "client-output-buffer-limit", "pubsub 4mb 0 0")
    async with opened(own.url) as store:
        store.follow("ROOM", Follower())
        await store.append("ROOM", NO_HEAD, entry, 60)
        pages = await asyncio.gather(*(store.read("ROOM", 0, 9) for _ in range(5000)))
    assert all(page == [entry] for page in pages)
    assert caplog.text == ""
