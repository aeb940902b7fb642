"""Requests to a server. Each is tried once, and raises a Refusal or Unreachable."""

from collections.abc import Mapping
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from ..core.refusals import Refusal
from ._errors import Unreachable, unreachable
from ._frames import ErrorFrame
from ._links import Link
from ._threads import in_thread

T = TypeVar("T")
Query = Mapping[str, int | str | None]

_TIMEOUT = 10
_LARGEST_REPLY = 16 * 2**20


async def request(
    link: Link, path: str, body: object = None, query: Query | None = None, timeout: int = _TIMEOUT
) -> tuple[int, bytes]:
    """The reply's status and body. With a `body` it is a POST, and otherwise a GET."""
    given = urlencode({key: value for key, value in (query or {}).items() if value is not None})
    url = f"{link.server}/{path}" + f"?{given}" * bool(given)
    headers = {"Content-Type": "application/json", "User-Agent": "roshambo"}
    asked = Request(url, None if body is None else msgspec.json.encode(body), headers)
    return await in_thread(lambda: _open(link, asked, timeout))


async def fetch(link: Link, path: str, body: object = None, query: Query | None = None) -> bytes:
    status, reply = await request(link, path, body, query)
    if status >= 300:
        raise refusal_in(link, path, status, reply)
    return reply


async def fetch_as(
    shape: type[T], link: Link, path: str, body: object = None, query: Query | None = None
) -> T:
    return read_as(shape, link, await fetch(link, path, body, query))


def read_as(shape: type[T], link: Link, reply: bytes) -> T:
    try:
        return msgspec.json.decode(reply, type=shape)
    except msgspec.ValidationError as error:
        raise Unreachable(
            f"Can't reach {link.server}: what answered isn't a Roshambo server, "
            f"or is another release ({error!s:.200})."
        ) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise unreachable(link.server, error) from error


def refusal_in(link: Link, path: str, status: int, reply: bytes) -> Refusal | Unreachable:
    try:
        return msgspec.json.decode(reply, type=ErrorFrame).refusal()
    except (msgspec.DecodeError, UnicodeError):
        if status == 404 and path.startswith("r/"):  # These routes answer with a page.
            return Refusal("not_found", "There is no such room or result.")
        return Unreachable(
            f"Can't reach {link.server}: what answered isn't a Roshambo server (HTTP {status})."
        )


def _open(link: Link, asked: Request, timeout: int) -> tuple[int, bytes]:
    opener = build_opener(ProxyHandler({} if link.nearby else None))
    try:
        try:
            response = opener.open(asked, timeout=timeout)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read(_LARGEST_REPLY)
    except URLError as error:
        cause = error.reason if isinstance(error.reason, OSError) else error
        raise unreachable(link.server, cause) from error
    except (OSError, HTTPException) as error:
        raise unreachable(link.server, error) from error
