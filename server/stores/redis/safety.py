"""Asks a primary how it is set up, and says whether it can keep what it is given."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from redis.crc import key_slot

from ...settings import Finding, Settings
from .address import RedisAddress
from .calls import Ask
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
    mark: str | None
    """Its key that says that it has had a replica. A cluster's primary needs a slot for one."""
    is_marked: bool


async def read_setup(ask: Ask, address: RedisAddress, settings: Settings) -> Setup:
    info = (await ask("INFO") or b"").decode(errors="replace")
    facts = dict(line.partition(":")[::2] for line in info.splitlines())
    for pattern in _SETTINGS:
        config = await ask("CONFIG", "GET", pattern) or {}
        facts |= {name.decode(): value.decode(errors="replace") for name, value in config.items()}
    mark = _mark_in(await address.slots(ask), Keys(settings.redis_prefix))
    return Setup(
        policy=facts.get("maxmemory-policy", facts.get("maxmemory_policy")),
        to_sync=_to_sync(facts),
        role=await ask("ROLE"),
        can_wait=await ask("WAIT", "0", "1") is not None,
        mark=mark,
        is_marked=bool(mark and await ask("EXISTS", mark)) or await address.has_known_replicas(),
    )


def offsets_in(role: list[Any] | None) -> list[int]:
    """How far each replica has come. `redis-cli --rdb` passes for one, but has no port."""
    return [int(offset) for _, port, offset in role[2] if int(port)] if role else []


def fewest_replicas(setup: Setup, settings: Settings) -> int:
    """Moves are refused while it has fewer."""
    if settings.redis_replicas is not None:
        return settings.redis_replicas
    return int(setup.can_wait and (setup.is_marked or bool(offsets_in(setup.role))))


def findings_on(setup: Setup, address: RedisAddress, settings: Settings) -> Iterator[Finding]:
    """One that is unsafe stops a server from starting, and a primary from taking moves."""
    is_waited_for = setup.can_wait and fewest_replicas(setup, settings) > 0
    has_had_one = setup.is_marked or bool(offsets_in(setup.role))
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


def _mark_in(slots: list[range], keys: Keys) -> str | None:
    """Every worker finds the same key, and so does the replica that takes these slots over."""
    marks = map(keys.replicated, count()) if slots else ()
    return next((m for m in marks if any(key_slot(m.encode()) in each for each in slots)), None)
