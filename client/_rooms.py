"""Making a room or a tournament: the client's only HTTP requests."""

import secrets
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from ..core.refusals import Refusal
from ..core.rules import Rules
from ..core.tournament.options import Options
from ._errors import Unreachable, unreachable
from ._links import Link, read_link, read_room_link
from ._threads import in_thread

_TIMEOUT = 10
_LARGEST_REPLY = 65536


async def create_room(server: str, rules: Rules | None = None) -> str:
    """Make a room on the server at that address, and return the link to share."""
    link, body = read_link(server), msgspec.json.encode(rules or Rules())
    return await in_thread(lambda: _post(link, "rooms", body))


async def create_tournament(server: str, options: Options | None = None) -> tuple[str, str]:
    """Make a tournament there, and return the link to share and the host's token."""
    link, token = read_link(server), secrets.token_hex(16)
    body = msgspec.json.encode(msgspec.structs.asdict(options or Options()) | {"token": token})
    return await in_thread(lambda: _post(link, "tournaments", body)), token


def _post(link: Link, route: str, body: bytes) -> str:
    headers = {"Content-Type": "application/json", "User-Agent": "roshambo"}
    request = Request(f"{link.server}/api/{route}", body, headers)
    opener = build_opener(ProxyHandler({} if link.nearby else None))
    try:
        try:
            response = opener.open(request, timeout=_TIMEOUT)
        except HTTPError as error:
            response = error
        with response:
            status, reply = response.status, response.read(_LARGEST_REPLY)
    except URLError as error:
        cause = error.reason if isinstance(error.reason, OSError) else error
        raise unreachable(link.server, cause) from error
    except (OSError, HTTPException) as error:
        raise unreachable(link.server, error) from error
    try:
        answer = msgspec.json.decode(reply)
        if status == 201:
            return str(read_room_link(answer["url"]))
        raise Refusal(answer["code"], str(answer["message"]), answer.get("reason"))
    except (ValueError, LookupError, TypeError, msgspec.DecodeError) as error:
        raise Unreachable(
            f"Can't reach {link.server}: what answered isn't a Roshambo server (HTTP {status})."
        ) from error
