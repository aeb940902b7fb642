"""What counts as one address."""

import contextlib
import ipaddress
from hashlib import sha256


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64, which is given as its first address."""
    if ":" in address:
        with contextlib.suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
    return address


def count_name(what: str, address: str) -> str:
    """The store holds no address in the clear."""
    return sha256(f"{what}:{network_of(address)}".encode()).hexdigest()[:24]
