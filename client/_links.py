"""Links to servers and rooms, read as people and messengers leave them."""

import ipaddress
import re
import unicodedata
from urllib.parse import quote, unquote, urlsplit

from msgspec import Struct

from ..core.codes import read_code
from ..core.refusals import Refusal

_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
_PORTS = {"http": 80, "https": 443}
_START = re.compile(r"[a-z]+://", re.IGNORECASE)
_WRAPPING = "<>()\"'`\u2018\u2019\u201c\u201d\u200b\u200e\u200f\ufeff.,;!\u3002 \t\r\n"
_ROOM = re.compile(r"(.*)/(?:r|ws)/([^/]+)", re.IGNORECASE)
_HOST = re.compile(r"[\w.:%-]+", re.ASCII)
_TOKEN = re.compile(r"(?<![0-9a-z])[0-9a-f]{32,256}(?![0-9a-z])", re.IGNORECASE)
_EXAMPLE = "https://example.org/r/K7M2QX"


class Link(Struct, frozen=True):
    server: str
    """With any sub-path, and no final slash."""
    code: str | None = None
    token: str | None = None
    query: str = ""
    """For the socket and the polling routes."""

    def __str__(self) -> str:
        """The link to share, which never holds the token."""
        return f"{self.server}/r/{self.code}" if self.code else self.server

    @property
    def socket(self) -> str:
        return f"ws{self.server.removeprefix('http')}/ws/{self.code}{self.query}"

    def on_any_worker(self) -> "Link":
        """A proxy otherwise sends all of a game's sockets to the same one."""
        return Link(self.server, self.code, self.token, "?crowd")

    @property
    def nearby(self) -> bool:
        """Whether it is on this machine or its network, where a proxy can't reach."""
        return _is_nearby(urlsplit(self.server).hostname or "")


def read_link(text: str) -> Link:
    """Raises ValueError if it is no link, and a Refusal if it can't name any room."""
    text = unicodedata.normalize("NFKC", text).strip(_WRAPPING)
    if start := _START.search(text):
        text = text[start.start() :]
    elif not set(text) & set("./:") and read_code(text):
        raise ValueError(f"A code alone doesn't say which server. Give the link, like {_EXAMPLE}")
    try:
        parts = urlsplit(text if start else f"//{text.lstrip('/')}")
        origin = _origin(parts.scheme, parts.hostname or "", parts.port)
    except ValueError:
        # The text is not quoted, since it may hold a token.
        raise ValueError(f"That isn't a link. Expected one like {_EXAMPLE}") from None
    path = unquote(parts.path)
    if not (room := _ROOM.match(path)):
        return Link(origin + _folder(path))
    if not (code := read_code(room[2]) or read_code(room[2].strip().partition(" ")[0])):
        raise Refusal(
            "not_found", "There is no such room. Check the code at the link's end.", "no_such_room"
        )
    token = _TOKEN.search(parts.fragment)
    return Link(origin + _folder(room[1]), code, token[0] if token else None)


def read_room_link(text: str) -> Link:
    if not (link := read_link(text)).code:
        raise ValueError(f"That is a server's address. Expected a room's link, like {_EXAMPLE}")
    return link


def _origin(scheme: str, host: str, port: int | None) -> str:
    host = host.encode("idna").decode()
    if not scheme:
        # Without a scheme, an address or a port of its own suggests a bare `roshambo serve`.
        bare = port != 443 and (port is not None or _is_nearby(host) or host[-1].isdigit())
        scheme = "http" if bare else "https"
    if scheme not in _SCHEMES or not _HOST.fullmatch(host):
        raise ValueError
    scheme = _SCHEMES[scheme]
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" + ("" if port in (None, _PORTS[scheme]) else f":{port}")


def _folder(path: str) -> str:
    return quote(path.rstrip("/"), errors="replace")


def _is_nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".lan"))
