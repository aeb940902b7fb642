"""The fallback for networks without WebSockets: the same commands and frames, over POST.

Nothing is kept between requests, so each can go to any worker.
"""

import asyncio
import time
from hashlib import blake2s

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from starlette.requests import Request
from starlette.responses import Response

from ...core.codes import read_code
from ...core.game import Sender
from ...core.messages import Hello, Look, Ping, React, Token, read, read_id
from ...core.refusals import Refusal
from ..rooms.visitor import Visitor, identify
from . import http
from .addresses import client_address, secure_url

POLL_SECONDS = 20


class _Poll(Struct):
    token: Token
    cursor: str | None = None
    looking: bool = True


class _Command(Struct):
    token: Token
    command: Raw
    name: str | None = None


_POLL, _COMMAND = Decoder(_Poll), Decoder(_Command)


class _Caller(Visitor):
    """Gathers what would have gone down a socket."""

    is_polling = True

    def __init__(
        self, sender: Sender, address: str, looking: bool, cursor: str | None = None
    ) -> None:
        super().__init__(sender, looking)
        self.address = address
        self.state = self._poll_key = b""
        self.reactions: list[bytes] = []
        self.refusal: Refusal | None = None
        self.has_update = asyncio.Event()
        self.heard_at = time.monotonic()
        self._seen = cursor

    @property
    def cursor(self) -> str:
        return blake2s(self._poll_key, digest_size=8).hexdigest()

    def silence(self) -> float:
        return time.monotonic() - self.heard_at

    def send_state(self, frame: bytes, poll_key: bytes | None = None) -> None:
        self.state, self._poll_key = frame, poll_key or frame
        if not self.has_update.is_set() and self.cursor != self._seen:
            self.has_update.set()

    def send_reaction(self, frame: bytes) -> None:
        self.reactions.append(frame)
        self.has_update.set()

    def refuse(self, refusal: Refusal, id: int) -> None:
        self.refusal = refusal

    def dismiss(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self.has_update.set()


async def poll(request: Request) -> Response:
    hub, asked = http.hub_of(request), read(_POLL, await http.read_body(request))
    caller = _Caller(
        _identify(request, asked.token), client_address(request), asked.looking, asked.cursor
    )
    # Polls have their own allowance: a busy room must not use up the one for picks.
    hub.limits.allowance_of(f"poll:{caller.sender.player}").command()
    async with http.visit(request, caller.sender.player) as live:
        with hub.limits.socket(caller.address), hub.admit(live, caller, linger=True):
            if not asked.looking:
                live.look_away(caller.sender.player)
            if not caller.has_update.is_set():
                hung_up = _hang_up(request, caller)
                await http.wait_for_any(
                    request, caller.has_update.wait(), hung_up, timeout=POLL_SECONDS
                )
    if caller.refusal:
        raise caller.refusal
    sent = [Raw(frame) for frame in (*caller.reactions, caller.state)]
    return http.json(encode({"frames": sent, "cursor": caller.cursor, "now": hub.clock.now()}))


async def command(request: Request) -> Response:
    body = read(_COMMAND, await http.read_body(request))
    text = bytes(body.command)
    try:
        # Only polls say who is looking, or a command would overrule them while it lingered.
        sender = _identify(request, body.token, body.name)
        caller = _Caller(sender, client_address(request), looking=False)
        hub = http.hub_of(request)
        allowance = hub.limits.allowance_of(caller.sender.player)
        allowance.command()
        async with http.visit(request, caller.sender.player) as live:
            if isinstance(message := live.game.read(text), Hello):
                words = "There is no hello over HTTP: each request has the token."
                raise Refusal("bad_message", words, "extra_hello")
            if isinstance(message, Look):
                words = "There is no look over HTTP: each poll has `looking`."
                raise Refusal("bad_message", words, "look_over_http")
            if isinstance(message, Ping):
                return http.json(live.pong(caller))
            if isinstance(message, React):
                allowance.reaction()
            # Whoever gives a command is there, even between two polls.
            with hub.admit(live, caller, linger=True):
                live.submit(caller, message, secure_url(request))
                await caller.wait_answered()
                if caller.refusal:
                    raise caller.refusal
                return http.json(caller.state)
    except Refusal as refusal:
        return http.refuse(refusal, read_id(text))


async def _hang_up(request: Request, caller: _Caller) -> None:
    await request.receive()
    caller.heard_at = time.monotonic()


def _identify(request: Request, token: str, name: str | None = None) -> Sender:
    return identify(read_code(request.path_params["code"]) or "", token, name)
