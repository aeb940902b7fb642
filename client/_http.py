"""Requests to a server, each tried once, and the words for why one can't be reached."""

import functools
import os
import socket
import ssl
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.request import getproxies, proxy_bypass

import httpx
import msgspec
from websockets.exceptions import InvalidProxy, ProxyError

from ..core.refusals import Refusal
from ._links import Link

T = TypeVar("T")
Query = Mapping[str, int | str | None]

_LARGEST_REPLY = 16 * 2**20
_NOT_OURS = "what answered isn't a Roshambo server"

# The system's certificates, as for a socket, and not httpx's own. They are slow to load.
_certificates = functools.cache(ssl.create_default_context)


class Unreachable(ConnectionError):
    """There is no Roshambo server to talk to at that address."""


class ErrorFrame(msgspec.Struct):
    code: Any
    message: str
    reason: str | None = None
    counted: bool = False

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message, self.reason, self.counted)


async def fetch(
    link: Link, path: str, body: object = None, query: Query | None = None, timeout: int = 10
) -> bytes:
    """With a `body` it is a POST, and otherwise a GET. Raises a Refusal or Unreachable."""
    given = {key: value for key, value in (query or {}).items() if value is not None} or None
    method, content = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
    reply = b""
    try:
        async with (
            _client_for(link) as client,
            client.stream(method, path, params=given, content=content, timeout=timeout) as response,
        ):
            async for part in response.aiter_bytes():
                if len(reply := reply + part) > _LARGEST_REPLY:
                    raise httpx.DecodingError("The reply is too long.")
    except (httpx.HTTPError, httpx.InvalidURL, InvalidProxy, ImportError, OSError) as error:
        raise unreachable(link, error) from error
    if response.is_success:
        return reply
    try:
        raise msgspec.json.decode(reply, type=ErrorFrame).refusal()
    except (msgspec.DecodeError, UnicodeError):
        raise unreachable(link, f"{_NOT_OURS} (HTTP {response.status_code})") from None


def read_as(shape: type[T], link: Link, reply: bytes) -> T:
    try:
        return msgspec.json.decode(reply, type=shape)
    except msgspec.ValidationError as error:
        raise unreachable(link, f"{_NOT_OURS}, or is another release ({error!s:.200})") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise unreachable(link, _NOT_OURS) from error


def unreachable(link: Link, cause: BaseException | str) -> Unreachable:
    """Say in one line why a server could not be reached."""
    why = cause if isinstance(cause, str) else _why(cause)
    return Unreachable(f"Can't reach {link.server}: {why}.")


def _client_for(link: Link) -> httpx.AsyncClient:
    # The proxy is chosen here, since httpx would read ALL_PROXY too, which a socket doesn't.
    url = httpx.URL(link.server)
    proxy = None if link.nearby or proxy_bypass(url.host) else getproxies().get(url.scheme)
    try:
        return httpx.AsyncClient(
            base_url=url,
            headers={"Content-Type": "application/json", "User-Agent": "roshambo"},
            follow_redirects=True,
            verify=_certificates(),
            proxy=f"http://{proxy}" if proxy and "://" not in proxy else proxy,
            trust_env=False,
        )
    except (ValueError, httpx.InvalidURL):
        raise InvalidProxy("", "it isn't an http, https or socks5 address") from None


def _why(error: BaseException | None) -> str:
    match error:
        case TimeoutError() | httpx.TimeoutException():
            return "it didn't answer in time"
        case ImportError():
            package = "httpx[socks]" if "httpx" in str(error) else "python-socks[asyncio]"
            return f"your proxy is a SOCKS proxy, which needs `pip install {package}`"
        case InvalidProxy():
            return f"the address in your proxy variable can't be used ({error.msg})"
        case ProxyError() | httpx.ProxyError():
            return "your proxy refused the connection"
        case socket.gaierror():
            return "there is no such host"
        case ssl.SSLCertVerificationError():
            return f"its certificate isn't trusted ({error.verify_message})"
        case ssl.SSLError():
            return "it doesn't speak https, so try http://"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
        case ExceptionGroup():  # One for each of the host's addresses.
            return _why(error.exceptions[0])
        case httpx.NetworkError(__cause__=Exception(args=[OSError() as cause])):
            return _why(cause)
        case OSError(__cause__=Exception() as cause):
            return _why(cause)
        case OSError() | httpx.NetworkError():
            return "the connection failed"
    return _NOT_OURS
