"""Takes a visitor's address, and the host that they asked for, from a trusted proxy's headers."""

import contextlib
from ipaddress import IPv4Network, IPv6Address, ip_address, ip_network
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

_FOR, _HOST = "x-forwarded-for", "x-forwarded-host"


class Proxies:
    """uvicorn's middleware, fixed for the host, for `*` and for IPv4 peers of an IPv6 socket."""

    def __init__(self, app: ASGIApp, trusted: str) -> None:
        names = [each.strip() for each in trusted.split(",")]
        listed = [*(name for name in names if name != "*"), *_mapped(names)]
        self._trusts_all = "*" in names
        middleware: Any = ProxyHeadersMiddleware
        self._listed = middleware(app, listed).trusted_hosts
        self._uvicorns = middleware(app, "*" if self._trusts_all else listed)
        self._has_reported = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if any(name.startswith(b"x-forwarded-") for name, _ in scope.get("headers", ())):
            self._read(scope, MutableHeaders(scope=scope))
        await self._uvicorns(scope, receive, send)

    def _read(self, scope: Scope, headers: MutableHeaders) -> None:
        peer, chain = (scope.get("client") or ("",))[0], ",".join(headers.getlist(_FOR))
        # An ASGI server that has read the header itself gives the visitor as the peer.
        if peer in self._uvicorns.trusted_hosts or peer in chain:
            if host := headers.get(_HOST, "").partition(",")[0].strip():
                headers["host"] = host
            if self._trusts_all and chain:
                # uvicorn would take the first address, which is the visitor's own to write.
                headers[_FOR] = self._listed.get_trusted_client_address(chain)[0]
        elif chain and not self._has_reported:
            self._has_reported = True
            scope["state"]["report_proxy"](_unmapped(peer))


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


def is_private(address: str) -> bool:
    with contextlib.suppress(ValueError):
        return not ip_address(_unmapped(address)).is_global
    return False
