"""Asks a Redis how it is set up, on connections of its own."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from redis.asyncio.connection import AbstractConnection

from ...settings import Finding, Settings, SetupError
from .address import CONNECT_TIMEOUT, RedisAddress, ask
from .calls import words_of


async def check_usable(settings: Settings, for_moves: bool) -> None:
    """Raises SetupError if it can't be reached or, `for_moves`, can't keep what it is given."""
    await _primaries(RedisAddress(settings.redis or ""))


async def examine(url: str, replicas: int | None) -> list[Finding]:
    """Raises SetupError if it, or any of its primaries, can't be reached."""
    findings = []
    for address in await _primaries(RedisAddress(url)):
        async with _connected(address) as connection:
            findings += await _examine_storage(connection)
            if replicas != 0:
                findings += await _examine_replicas(connection, address, replicas)
    return list(dict.fromkeys(findings))


async def _examine_storage(connection: AbstractConnection) -> list[Finding]:
    info = await ask(connection, "INFO") or b""
    config = await ask(connection, "CONFIG", "GET", "appendfsync") or {}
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


async def _examine_replicas(
    connection: AbstractConnection, address: RedisAddress, wanted: int | None
) -> list[Finding]:
    role = await ask(connection, "ROLE")
    if await ask(connection, "WAIT", "0", "1") is None:
        words = "Redis refuses WAIT, so moves can't wait for its replicas."
        return [Finding(f"{words} Allow it, or set --redis-replicas 0.", is_unsafe=bool(wanted))]
    if role is None and wanted is None:
        words = "Redis won't say whether it has replicas, so a failover can lose moves."
        return [Finding(f"{words} Allow ROLE, or set --redis-replicas to their number.")]
    if role and wanted and len(role[2]) < wanted:
        words = f"Redis at {address} has {len(role[2])} of the {wanted} replicas that moves need."
        return [Finding(f"{words} Add more, or lower --redis-replicas.", is_unsafe=True)]
    if role and not role[2] and address.is_cluster:
        words = f"Redis at {address} has no replica, so its rooms stop if it does."
        return [Finding(f"{words} Give each of the cluster's primaries one.")]
    return []


async def _primaries(address: RedisAddress) -> list[RedisAddress]:
    async with _connected(address):
        if not address.is_cluster:
            return [address]
        places = {place for _, place in await address.cluster.read_map()}
    return [address.at(place) for place in sorted(places)]


@contextlib.asynccontextmanager
async def _connected(address: RedisAddress) -> AsyncIterator[AbstractConnection]:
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
