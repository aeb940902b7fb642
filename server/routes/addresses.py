"""Who is calling, and the address by which a phone can reach this server."""

import contextlib
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
from starlette.requests import HTTPConnection

from ..settings import Settings

# Interfaces that lead to containers and tunnels, where no phone is.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale", "wg")


def client_address(connection: HTTPConnection) -> str:
    """What limits count. One IPv6 customer has a whole /64, which is given as its first address.

    The middleware has already taken it from X-Forwarded-For, if a trusted proxy sent that.
    """
    address = connection.client.host if connection.client else ""
    if ":" in address:
        with contextlib.suppress(ValueError):
            parsed = IPv6Address(address)
            return str(parsed.ipv4_mapped or IPv6Address(int(parsed) >> 64 << 64))
    return address


def site_url(connection: HTTPConnection) -> str:
    return public_url(connection) or f"{connection.url.scheme}://{connection.url.netloc}"


def secure_url(connection: HTTPConnection) -> str:
    """The site, as push services are told of it. They accept no other scheme than https."""
    settings: Settings = connection.state.settings
    address = settings.public_url or f"://{connection.url.netloc:.260}"
    return f"https://{address.partition('://')[2]}"


def public_url(connection: HTTPConnection) -> str | None:
    """The address for links, or None if the one that the caller used will do."""
    settings: Settings = connection.state.settings
    if settings.public_url:
        return settings.public_url
    # Behind a proxy, this server's own port may be closed to everyone else.
    if "x-forwarded-for" not in connection.headers and _is_local(connection.url.hostname):
        return lan_url(settings)
    return None


def lan_url(settings: Settings) -> str | None:
    """Where other devices on the network can reach this server, if they can."""
    host = _lan_address() if settings.host in ("0.0.0.0", "::") else settings.host
    return None if _is_local(host) else url_of(str(host), settings.port)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_local(host: str | None) -> bool:
    """Whether the name means a different machine to whoever reads it."""
    with contextlib.suppress(ValueError):
        address = ip_address(host or "")
        return address.is_loopback or address.is_unspecified
    return host is None or host == "localhost" or host.endswith(".localhost")


def _lan_address() -> str | None:
    """Read from the interfaces each time, since a laptop moves between networks."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), not address.is_private, order, str(address))
        for order, adapter in enumerate(ifaddr.get_adapters())
        for ip in adapter.ips
        if ip.is_IPv4
        if not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    if len(found) > 1:
        # On Windows an adapter's name doesn't say that it is virtual.
        usual = _default_route()
        found.sort(key=lambda each: (each[0], each[-1] != usual, each))
    return found[0][-1] if found else None


def _default_route() -> str | None:
    """This machine's address on it. Connecting a UDP socket only looks the route up."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None
