"""One request to a push service. Its library is slow to load, so import it at need."""

import asyncio
import contextlib
import re
import time
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx

TIMEOUT = 10.0


class Reply(NamedTuple):
    status: int | None
    """None if there was no answer."""
    may_retry: bool = False
    """Only if the message was surely not taken, or a player could get it twice."""
    retry_after: float | None = None
    reason: str = ""
    """The start of the service's own words, fit for a log."""


class Client:
    """On httpx's bare transport: its client would keep cookies, and log each secret endpoint."""

    def __init__(self) -> None:
        self._transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None))

    async def post(self, endpoint: str, headers: dict[str, str], body: bytes) -> Reply:
        """It follows no redirect."""
        reply, said = Reply(None), b""
        try:
            request = httpx.Request("POST", endpoint, headers=headers, content=body)
            async with asyncio.timeout(TIMEOUT):
                response = await self._transport.handle_async_request(request)
                status, wait = response.status_code, response.headers.get("retry-after", "")
                reply = Reply(status, status in (429, 500, 503), _seconds(wait))
                async with contextlib.aclosing(response):
                    # Only a connection that has been read to the end is used again.
                    async for chunk in response.aiter_raw():
                        said = (said + chunk)[:4096]
        except httpx.ConnectError:
            return Reply(None, may_retry=True)
        except (httpx.TransportError, httpx.InvalidURL, UnicodeError, TimeoutError):
            pass
        return reply._replace(reason=_reason_in(said))

    async def close(self) -> None:
        await self._transport.aclose()


def _reason_in(body: bytes) -> str:
    """A long word may be the secret endpoint or the token, quoted back."""
    words = b" ".join(re.findall(rb"[!-~]+", body)).decode()
    return re.sub(r"[\w%+/=-]{32,}", "...", words)[:200]


def _seconds(retry_after: str) -> float | None:
    with contextlib.suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
