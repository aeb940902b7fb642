"""The routes that need no connection: making a room or a tournament, and asking about them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from ..core.codes import read_code
from ..core.refusals import Refusal
from ..core.rules import Rules
from ..core.summary import Summary
from ..core.tournament.options import Options
from ..core.tournament.summary import TournamentSummary
from ..core.tournament.view import TournamentView
from ..core.view import View
from ._connection import new_token
from ._http import T, Unreachable, fetch, read_as, unreachable
from ._links import Link, read_link, read_room_link

_GAMES_AT_ONCE = 40


class _Created(msgspec.Struct):
    url: str


class _Found(msgspec.Struct):
    code: str | None


class _Games(msgspec.Struct):
    games: list[dict[str, Any] | None]


class _PushKey(msgspec.Struct):
    key: str


async def create_room(
    server: str, rules: Rules | None = None, *, language: str | None = None
) -> str:
    """Make a room on the server at that address, and return the link to share.

    `language` is a tag such as "de", for the link's preview.
    """
    return await _create(server, "api/rooms", rules or Rules(), language)


async def create_tournament(
    server: str, options: Options | None = None, *, language: str | None = None
) -> tuple[str, str]:
    """Make a tournament there, and return the link to share and the host's token.

    `language` is for the link's preview and the made-up names.
    """
    token = new_token()
    body = asdict(options or Options()) | {"token": token}
    return await _create(server, "api/tournaments", body, language), token


class Server:
    """The server at an address, or the one that a room's link is on. It holds nothing open."""

    def __init__(self, address: str) -> None:
        self._link = read_link(address)

    async def view(self, room: str) -> View | TournamentView:
        """A room or a tournament as it is now, by its code or its link."""
        code = _code_of(room)
        try:
            return await self._ask(f"api/rooms/{code}", View)
        except Refusal as refusal:
            if refusal.reason != "is_a_tournament":
                raise
        return await self._ask(f"api/tournaments/{code}", TournamentView)

    async def games(self, tokens: Mapping[str, str]) -> list[Summary | TournamentSummary | None]:
        """Given tokens by code or link, each game in order. None if it has gone or isn't yours."""
        seats = [{"code": _code_of(room), "token": token} for room, token in tokens.items()]
        found = []
        for start in range(0, len(seats), _GAMES_AT_ONCE):
            body = {"games": seats[start : start + _GAMES_AT_ONCE]}
            found += (await self._ask("api/games", _Games, body)).games
        return [self._summary(game) if game else None for game in found]

    async def quick(self, token: str, *, language: str | None = None) -> str:
        """The link of the duel in which this token is to meet a stranger."""
        reply = await fetch(self._link, "api/quick", {"token": token}, {"lang": language})
        return self._link_to(read_as(_Found, self._link, reply).code or "")

    async def live(self) -> str | None:
        """The link of a duel between strangers that is being played, if there is one."""
        code = (await self._ask("api/live", _Found)).code
        return self._link_to(code) if code else None

    async def gestures(self) -> dict[str, Any]:
        """For each set, its `gestures`, `ring` and `wins`, as the server's JSON has them."""
        return await self._ask("api/gestures", dict[str, Any])

    async def push_key(self) -> str:
        """The VAPID public key that a push subscription must be made with, in base64url."""
        return (await self._ask("api/push", _PushKey)).key

    async def qr_code(self, text: str) -> str:
        """An SVG picture of up to 512 bytes of text."""
        return (await fetch(self._link, "api/qr", {"text": text})).decode()

    async def is_alive(self) -> bool:
        """Whether a worker answers."""
        return await self._answers("api/gestures")

    async def is_ready(self) -> bool:
        """Whether a worker answers, and its store does too."""
        return await self._answers("readyz")

    async def metrics(self) -> str:
        """A worker's metrics, in Prometheus's text format."""
        return (await fetch(self._link, "metrics")).decode()

    def _link_to(self, code: str) -> str:
        return str(Link(self._link.server, _code_of(code)))

    async def _ask(self, path: str, shape: type[T], body: object = None) -> T:
        return read_as(shape, self._link, await fetch(self._link, path, body))

    async def _answers(self, path: str) -> bool:
        try:
            await fetch(self._link, path)
        except (Refusal, Unreachable):
            return False
        return True

    def _summary(self, game: dict[str, Any]) -> Summary | TournamentSummary:
        shape = TournamentSummary if "tournament" in game else Summary
        return read_as(shape, self._link, msgspec.json.encode(game))  # type: ignore[return-value]


async def _create(server: str, path: str, body: object, language: str | None) -> str:
    link = read_link(server)
    created = read_as(_Created, link, await fetch(link, path, body, {"lang": language}))
    try:
        return str(read_room_link(created.url))
    except ValueError as error:
        raise unreachable(link, error) from error


def _code_of(room: str) -> str:
    code = read_room_link(room).code if "/" in room else read_code(room)
    if not code:
        raise Refusal("not_found", "There is no such room. Check the code.", "no_such_room")
    return code
