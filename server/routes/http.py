"""What the HTTP routes share: bounded bodies, JSON replies, and refusals as statuses."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from ...core.refusals import Refusal
from ...core.room.state import Room
from ...core.tournament.state import Tournament
from ..errors import OtherKind
from ..limits.rates import FRAME_BYTES, HELLO_SECONDS
from ..rooms import frames
from ..rooms.hub import AnyLive, Hub
from ..rooms.live_room import LiveRoom
from .addresses import client_address, site_url

T = TypeVar("T")

_STATUSES = {"bad_message": 400, "not_found": 404, "rate_limited": 429, "unavailable": 503}
_CONFLICT = 409

UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class TooLarge(Refusal):
    def __init__(self) -> None:
        message = f"A request body is limited to {FRAME_BYTES // 1024} KiB."
        super().__init__("bad_message", message, "too_long")


def hub_of(request: Request) -> Hub:
    hub: Hub = request.state.hub
    return hub


def path_of(request: Request) -> str:
    """Without the sub-path, which an ASGI server that knows of one puts in front."""
    path: str = request.scope["path"]
    return path.removeprefix(request.scope.get("root_path", ""))


def visit(request: Request, player: str | None = None) -> AbstractAsyncContextManager[AnyLive]:
    return hub_of(request).visit(request.path_params["code"], client_address(request), player)


@asynccontextmanager
async def visit_room(request: Request) -> AsyncIterator[LiveRoom[Room]]:
    async with visit(request) as live:
        if not isinstance(live.state, Room):
            raise OtherKind(is_a_tournament=True)
        yield live


@asynccontextmanager
async def visit_tournament(request: Request) -> AsyncIterator[LiveRoom[Tournament]]:
    async with visit(request) as live:
        if not isinstance(live.state, Tournament):
            raise OtherKind(is_a_tournament=False)
        yield live


async def report(request: Request, live: AnyLive, work: Callable[[Any], bytes]) -> bytes:
    """What `work` makes of the room, for an answer whose cost grows with the room."""
    room, asked = (
        live.state,
        b"%s?%s" % (request.scope["path"].encode(), request.scope["query_string"]),
    )
    key = live.head, sha256(asked).digest()
    return await hub_of(request).slow_reads.get(key, lambda: work(room), client_address(request))


def read_query(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{error}.", "bad_field") from None


async def wait_for_any(request: Request, *waits: Awaitable[object], timeout: float) -> None:
    """Also ends when the worker is told to stop, so that no request can keep it running."""
    tasks = [asyncio.ensure_future(each) for each in (*waits, hub_of(request).stopping.wait())]
    try:
        await asyncio.wait(tasks, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


async def read_body(request: Request) -> bytes:
    reading = asyncio.create_task(_gather_body(request))
    await wait_for_any(request, reading, timeout=HELLO_SECONDS)
    if reading.done():
        return reading.result()
    if hub_of(request).stopping.is_set():
        raise Refusal("unavailable", "This worker is stopping. Try again.", "stopping")
    raise Refusal("bad_message", f"A request body must come within {HELLO_SECONDS} s.", "too_slow")


async def _gather_body(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > FRAME_BYTES:
                raise TooLarge
    except ClientDisconnect:
        raise Refusal("bad_message", "The request's body was cut short.", "not_json") from None
    if not body and request.headers.get("content-length", "").strip("0"):
        # Under stock uvicorn. Taking it for no body would make a room with the wrong rules.
        message = "The body was lost in an offer to upgrade. Send it as plain HTTP/1.1."
        raise Refusal("bad_message", message, "not_json")
    return body


def json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, UNCACHED, "application/json")


def created(request: Request, code: str) -> Response:
    url = f"{site_url(request)}/r/{code}"
    return json(frames.encode({"code": code, "url": url, "watch_url": f"{url}/watch"}), 201)


def status_of(refusal: Refusal) -> int:
    return 413 if isinstance(refusal, TooLarge) else _STATUSES.get(refusal.code, _CONFLICT)


def refuse(refusal: Refusal, id: int | None = None) -> Response:
    return json(frames.error(refusal, id), status_of(refusal))
