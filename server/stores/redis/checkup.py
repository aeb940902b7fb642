"""Asks a Redis how it is set up, on a connection of its own."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from ...settings import Finding, SetupError
from .address import RedisAddress
from .link import CONNECT_TIMEOUT, words_of


async def check_reachable(url: str) -> None:
    """Raises SetupError with the cause."""
    async with _connected(url):
        pass


async def examine(url: str) -> list[Finding]:
    """Raises SetupError if it can't be reached."""
    async with _connected(url) as connection:
        info = await _ask(connection, "INFO") or b""
        config = await _ask(connection, "CONFIG", "GET", "appendfsync") or {}
    facts = dict(line.partition(":")[::2] for line in info.decode(errors="replace").splitlines())
    policy, logs_writes = facts.get("maxmemory_policy"), facts.get("aof_enabled")
    findings = []
    if policy not in (None, "noeviction"):
        words = f"Redis evicts rooms when it is full ({policy!r:.40})."
        findings.append(Finding(f"{words} Set `maxmemory-policy noeviction`.", is_unsafe=True))
    if logs_writes == "0":
        words = "Redis does not persist each move, so a restart loses games."
        findings.append(Finding(f"{words} Set `appendonly yes`.", is_unsafe=True))
    elif config.get(b"appendfsync", b"always") != b"always":
        words = "Redis can lose the latest moves if its machine fails."
        findings.append(Finding(f"{words} Set `appendfsync always`."))
    if policy is None or logs_writes is None:
        words = "Redis won't say whether it evicts or persists."
        findings.append(Finding(f"{words} Allow INFO, or check its settings by hand."))
    return findings


@contextlib.asynccontextmanager
async def _connected(url: str) -> AsyncIterator[AbstractConnection]:
    address = RedisAddress(url)
    try:
        async with asyncio.timeout(2 * CONNECT_TIMEOUT):
            connection = await address.connect()
            try:
                yield connection
            finally:
                await connection.disconnect()  # It waits, or TLS would outlive the event loop.
    except Exception as error:
        raise SetupError(f"Redis at {address} is unreachable ({words_of(error)}).") from None
    finally:
        await address.close()


async def _ask(connection: AbstractConnection, *command: str) -> Any:
    """None if it is refused, as hosted services and strict ACLs do."""
    await connection.send_command(*command, check_health=False)
    with contextlib.suppress(exceptions.ResponseError):
        return await connection.read_response()
    return None
