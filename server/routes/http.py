"""What the HTTP routes share: bounded bodies, JSON replies, and refusals as statuses."""

import asyncio
from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from ...core.refusals import Refusal
from ..limits.rates import FRAME_BYTES, HELLO_SECONDS
from ..rooms import frames
from ..rooms.hub import AnyLive, Hub
from .addresses import client_address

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


def status_of(refusal: Refusal) -> int:
    return 413 if isinstance(refusal, TooLarge) else _STATUSES.get(refusal.code, _CONFLICT)


def refuse(refusal: Refusal, id: int | None = None) -> Response:
    return json(frames.error(refusal, id), status_of(refusal))
