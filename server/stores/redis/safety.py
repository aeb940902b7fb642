"""Asks a primary how it is set up, and says whether it can keep what it is given."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from redis.crc import key_slot

from ...settings import Finding, Settings, SetupError
from .address import CONNECT_TIMEOUT, RedisAddress, ask
from .calls import Ask, words_of
from .keys import Keys

_SETTINGS = "maxmemory-policy", "*append*"
_OR_ALLOW = "or give --allow-data-loss if losing games doesn't matter."


class Setup(NamedTuple):
    """None stands for what Redis won't say, as under a strict ACL."""

    policy: str | None
    to_sync: list[str] | None
    """The settings that it lacks to sync each write."""
    role: list[Any] | None
    can_wait: bool
    replicated_key: str | None
    """Its key that says that it has had a replica. A cluster's primary needs a slot for one."""
    is_known_replicated: bool


async def read_setup(ask: Ask, address: RedisAddress, settings: Settings) -> Setup:
    info = (await ask("INFO") or b"").decode(errors="replace")
    facts = dict(line.partition(":")[::2] for line in info.splitlines())
    for pattern in _SETTINGS:
        config = await ask("CONFIG", "GET", pattern) or {}
        facts |= {name.decode(): value.decode(errors="replace") for name, value in config.items()}
    key = _replicated_key_in(await address.slots(ask), Keys(settings.redis_prefix))
    return Setup(
        policy=facts.get("maxmemory-policy", facts.get("maxmemory_policy")),
        to_sync=_to_sync(facts),
        role=await ask("ROLE"),
        can_wait=await ask("WAIT", "0", "1") is not None,
        replicated_key=key,
        is_known_replicated=bool(key and await ask("EXISTS", key))
        or await address.has_known_replicas(),
    )


def offsets_in(role: list[Any] | None) -> list[int]:
    """How far each replica has come. `redis-cli --rdb` passes for one, but has no port."""
    return [int(offset) for _, port, offset in role[2] if int(port)] if role else []


def fewest_replicas(setup: Setup, settings: Settings) -> int:
    """Moves are refused while it has fewer."""
    if settings.redis_replicas is not None:
        return settings.redis_replicas
    return int(setup.can_wait and (setup.is_known_replicated or bool(offsets_in(setup.role))))


def findings_on(setup: Setup, address: RedisAddress, settings: Settings) -> Iterator[Finding]:
    """One that is unsafe stops a server from starting, and a primary from taking moves."""
    is_waited_for = setup.can_wait and fewest_replicas(setup, settings) > 0
    has_had_one = setup.is_known_replicated or bool(offsets_in(setup.role))
    remedies = []
    if setup.policy not in (None, "noeviction"):
        remedies.append("set `maxmemory-policy noeviction`")
    if setup.to_sync and not is_waited_for:
        lacking = " and ".join(f"`{setting}`" for setting in setup.to_sync)
        remedies.append(f"set {lacking} (or give it a replica that moves wait for)")
    if has_had_one and not setup.can_wait and settings.redis_replicas is None:
        remedies.append("allow WAIT (or set --redis-replicas 0)")
    if remedies:
        words = f"Redis at {address} can lose games: {', '.join(remedies)}"
        is_unsafe = not settings.allow_data_loss
        yield Finding(f"{words}, {_OR_ALLOW}" if is_unsafe else f"{words}.", is_unsafe)
    if settings.redis_replicas and not setup.can_wait:
        words = f"Redis at {address} refuses WAIT, so moves can't wait for its replicas."
        yield Finding(f"{words} Allow it, or set --redis-replicas 0.", is_unsafe=True)
    if setup.policy is None or (setup.to_sync is None and not is_waited_for):
        words = f"Redis at {address} won't say whether it evicts, or syncs each write."
        yield Finding(f"{words} Allow INFO and CONFIG GET, or check its settings by hand.")
    if setup.role is None and settings.redis_replicas is None:
        words = f"Redis at {address} won't say whether it has replicas."
        yield Finding(f"{words} Allow ROLE, or set --redis-replicas to their number.")


def _to_sync(facts: dict[str, str]) -> list[str] | None:
    wanted = {"appendonly": "yes", "appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
    if wanted.keys() <= facts.keys():
        return [f"{name} {value}" for name, value in wanted.items() if facts[name] != value]
    return ["appendonly yes", "appendfsync always"] if facts.get("aof_enabled") == "0" else None


def _replicated_key_in(slots: list[range], keys: Keys) -> str | None:
    """Every worker finds the same key, and so does the replica that takes these slots over."""
    names = map(keys.replicated, count()) if slots else ()
    return next((n for n in names if any(key_slot(n.encode()) in each for each in slots)), None)


# On connections of their own, before a server or a command relies on the primaries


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
