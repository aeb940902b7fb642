"""Where notifications may be sent. An endpoint comes from a visitor, and the server calls it."""

import re
from typing import NamedTuple

# Far stricter than a URL parser, so that the HTTP client can't read a different host from it.
_ORIGIN = r"(https?)://(%s[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?"
_LISTED = re.compile(_ORIGIN % r"(?:\*\.)?" + "/?", re.ASCII | re.IGNORECASE)
_ENDPOINT = re.compile(_ORIGIN % "" + "(?:/[!-~]*)?", re.ASCII | re.IGNORECASE)
_USUAL_PORTS = {"http": 80, "https": 443}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    def __str__(self) -> str:
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"

    def covers(self, other: "Origin") -> bool:
        if (self.scheme, self.port) != (other.scheme, other.port):
            return False
        return other.host.endswith(self.host[1:]) if "*" in self.host else other.host == self.host


def read_origins(text: str) -> list[Origin]:
    """Raises ValueError unless this is a list of origins, with commas between."""
    origins = []
    for each in filter(None, map(str.strip, text.split(","))):
        if not (origin := _read(_LISTED, each)):
            raise ValueError(f"expected an origin, and got {each!r}")
        origins.append(origin)
    return origins


def origin_of(endpoint: str) -> Origin | None:
    return _read(_ENDPOINT, endpoint)


def _read(pattern: re.Pattern[str], text: str) -> Origin | None:
    if not (match := pattern.fullmatch(text)):
        return None
    scheme = match[1].lower()
    port = int(match[3] or _USUAL_PORTS[scheme])
    return Origin(scheme, match[2].lower(), port) if 0 < port < 2**16 else None
