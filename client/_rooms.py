"""Making a room or a tournament."""

import secrets

from msgspec import Struct
from msgspec.structs import asdict

from ..core.rules import Rules
from ..core.tournament.options import Options
from ._errors import unreachable
from ._http import fetch_as
from ._links import read_link, read_room_link


class _Created(Struct):
    url: str


async def create_room(
    server: str, rules: Rules | None = None, *, language: str | None = None
) -> str:
    """Make a room on the server at that address, and return the link to share.

    `language` is a tag such as "de", for the link's preview.
    """
    return await _create(server, "rooms", rules or Rules(), language)


async def create_tournament(
    server: str, options: Options | None = None, *, language: str | None = None
) -> tuple[str, str]:
    """Make a tournament there, and return the link to share and the host's token.

    `language` is for the link's preview and the made-up names.
    """
    token = secrets.token_hex(16)
    order = asdict(options or Options()) | {"token": token}
    return await _create(server, "tournaments", order, language), token


async def _create(server: str, kind: str, order: object, language: str | None) -> str:
    link = read_link(server)
    created = await fetch_as(_Created, link, f"api/{kind}", order, {"lang": language})
    try:
        return str(read_room_link(created.url))
    except ValueError as error:
        raise unreachable(link.server, error) from error
