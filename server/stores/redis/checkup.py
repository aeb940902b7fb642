"""Checks each primary on a connection of its own, before a server or a command relies on it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from ...settings import Finding, Settings, SetupError
from .address import CONNECT_TIMEOUT, RedisAddress, ask
from .calls import Ask, words_of
from .safety import Setup, fewest_replicas, findings_on, offsets_in, read_setup


class Unreachable(SetupError):
    pass


async def check_usable(settings: Settings, for_moves: bool) -> None:
    """Raises Unreachable or, `for_moves`, a SetupError if a primary can't keep what it is given."""
    primaries, unreachable = await _primaries(settings), None
    for address in primaries if for_moves else ():
        try:
            setup = await _read(address, settings)
        except Unreachable as error:
            unreachable = error
            continue
        for finding in findings_on(setup, address, settings):
            if finding.is_unsafe:
                raise SetupError(finding.message)
    if unreachable:
        raise unreachable


async def examine(settings: Settings) -> list[Finding]:
    """Raises SetupError if it, or any of its primaries, can't be reached."""
    findings: list[Finding] = []
    for address in await _primaries(settings):
        setup = await _read(address, settings)
        findings += findings_on(setup, address, settings)
        if setup.role and (finding := _on_replicas(setup, address, settings)):
            findings.append(finding)
    return findings


def _on_replicas(setup: Setup, address: RedisAddress, settings: Settings) -> Finding | None:
    has, fewest = len(offsets_in(setup.role)), fewest_replicas(setup, settings)
    if has < fewest:
        words = f"Redis at {address} has {has} of the {fewest} replicas that moves need."
        return Finding(f"{words} Start one, or set --redis-replicas {has}.", is_unsafe=True)
    if has == fewest > 0:
        words = f"Redis at {address} has no replica to spare, so one failure stops its moves."
        return Finding(f"{words} Add one.")
    if not has and address.is_cluster:
        words = f"Redis at {address} has no replica, so its rooms stop if it does."
        return Finding(f"{words} Give each of the cluster's primaries two.")
    return None


async def _read(address: RedisAddress, settings: Settings) -> Setup:
    async with _connected(address) as ask:
        return await read_setup(ask, address, settings)


async def _primaries(settings: Settings) -> list[RedisAddress]:
    async with _connected(address := RedisAddress(settings)):
        if not address.is_cluster:
            return [address]
        places = {place for _, place in await address.cluster.read_map()}
    return [address.at(place) for place in sorted(places)]


@contextlib.asynccontextmanager
async def _connected(address: RedisAddress) -> AsyncIterator[Ask]:
    try:
        async with asyncio.timeout(2 * CONNECT_TIMEOUT):
            connection = await address.connect()
            try:
                yield partial(ask, connection)
            finally:
                await connection.disconnect()  # It waits, or TLS would outlive the event loop.
    except Exception as error:
        raise Unreachable(f"Redis at {address} is unreachable ({words_of(error)}).") from None
    finally:
        await address.close()
