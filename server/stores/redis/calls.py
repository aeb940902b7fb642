"""A command on its way to Redis, and the words for what can go wrong with it."""

import asyncio
import re
import traceback
from collections.abc import Awaitable, Callable
from hashlib import sha1
from importlib.resources import files
from typing import Any, cast

import hiredis
from msgspec import Struct
from redis import exceptions

from ..store import Unavailable

FAILURES = (exceptions.RedisError, hiredis.ReplyError, OSError)

Argument = bytes | str | int
Ask = Callable[..., Awaitable[Any]]
"""Sends a command to one primary. Gives None if it is refused, as strict ACLs and hosts do."""

pack = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest().encode()


class Call(Struct):
    """One whose reply is lost is sent once more, so each must be safe to repeat."""

    packed: bytes
    key: str = ""
    """The key or channel that decides which of a cluster's primaries it is for."""
    reply: asyncio.Future[Any] | None = None
    script: Script | None = None
    needs_replicas: bool = False
    """It writes, and its reply is held back until the replicas have the write."""
    channel: str = ""
    """The one on which its script publishes, if it does."""
    if_lost: Callable[[], None] | None = None
    """Given for a write that must not be sent again, since a newer one could overtake it."""
    may_be_refused: bool = False
    is_subscription: bool = False
    is_resent: bool = False
    loads: int = 0
    """How often its script has had to be sent."""
    redirections: int = 0
    is_asked: bool = False
    """Its key has gone ahead to the primary that is taking over its slot."""

    def fail(self) -> None:
        if self.reply and not self.reply.done():
            self.reply.set_exception(Unavailable())
        if self.if_lost:
            self.if_lost()


def words_of(error: BaseException) -> str:
    if not isinstance(error, FAILURES):
        # A fault of our own. Its message could quote anything, so only its place is given.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {place.filename}, line {place.lineno}"
    # Redis can go on to quote a command's arguments, which hold passwords and sealed picks.
    words = re.split(r", with args| script: ", str(error))[0].rstrip(".")
    if re.match(r"unknown command .HELLO", words):
        return "Redis 6 or later is needed"
    if "CERTIFICATE_VERIFY_FAILED" in words:
        return f"{words}. If its certificate is self-signed, set --redis-verify off"
    return words or "no answer"
