"""Takes a visitor's address from the headers of a trusted proxy."""

import contextlib
from ipaddress import IPv4Network, IPv6Address, ip_network
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

_FORWARDED = b"x-forwarded-for"


class Proxies:
    """uvicorn's middleware, mended for `*` and for IPv4 peers of an IPv6 socket."""

    def __init__(self, app: ASGIApp, trusted: str) -> None:
        names = [each.strip() for each in trusted.split(",")]
        self._trusts_all = names == ["*"]
        middleware: Any = ProxyHeadersMiddleware
        self._uvicorns = middleware(app, [*names, *_mapped(names)])
        self._has_reported = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", ())
        if forwarded := [value for name, value in headers if name == _FORWARDED]:
            peer = (scope.get("client") or ("",))[0]
            if self._trusts_all:
                # uvicorn would take the first address, which is the visitor's own to write.
                others = [header for header in headers if header[0] != _FORWARDED]
                scope["headers"] = [*others, (_FORWARDED, forwarded[-1].rpartition(b",")[2])]
            elif not self._has_reported and not self._trusts(peer, scope):
                self._has_reported = True
                scope["state"]["report_proxy"](_unmapped(peer))
        await self._uvicorns(scope, receive, send)

    def _trusts(self, peer: str, scope: Scope) -> bool:
        # An ASGI server that has read the header itself gives the visitor as the peer.
        return peer in self._uvicorns.trusted_hosts or any(
            name == _FORWARDED and peer.encode() in value for name, value in scope["headers"]
        )


def _mapped(names: list[str]) -> list[str]:
    """The IPv4 networks, as a socket on `::` sees them."""
    mapped = []
    for name in names:
        with contextlib.suppress(ValueError):
            if isinstance(network := ip_network(name), IPv4Network):
                mapped.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return mapped


def _unmapped(address: str) -> str:
    with contextlib.suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or address)
    return address
