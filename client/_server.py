"""The routes that need no connection to a room."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw, Struct

from ..core.codes import read_code
from ..core.refusals import Refusal
from ..core.summary import Summary
from ..core.tournament.summary import TournamentSummary
from ..core.tournament.view import TournamentView
from ..core.view import View
from ._errors import Unreachable
from ._http import fetch, fetch_as, read_as, request
from ._links import read_link, read_room_link

_GAMES_AT_ONCE = 40


class _Games(Struct):
    games: list[Raw]


class _Kind(Struct):
    tournament: Raw = Raw()


class _PushKey(Struct):
    key: str


class Server:
    """The server at an address, or the one that a room's link is on. It holds nothing open."""

    def __init__(self, address: str) -> None:
        self._link = read_link(address)

    async def view(self, room: str) -> View | TournamentView:
        """A room or a tournament as it is now, by its code or its link."""
        code = _code_of(room)
        try:
            return await fetch_as(View, self._link, f"api/rooms/{code}")
        except Refusal as refusal:
            if refusal.reason != "is_a_tournament":
                raise
        return await fetch_as(TournamentView, self._link, f"api/tournaments/{code}")

    async def games(self, tokens: Mapping[str, str]) -> list[Summary | TournamentSummary | None]:
        """Given tokens by code or link, each game in order. None if it has gone or isn't yours."""
        seats = [{"code": _code_of(room), "token": token} for room, token in tokens.items()]
        found: list[Raw] = []
        for start in range(0, len(seats), _GAMES_AT_ONCE):
            order = {"games": seats[start : start + _GAMES_AT_ONCE]}
            found += (await fetch_as(_Games, self._link, "api/games", order)).games
        return [self._summary(bytes(game)) for game in found]

    async def gestures(self) -> dict[str, Any]:
        """For each set, its `gestures`, `ring` and `wins`, as the server's JSON has them."""
        return await fetch_as(dict[str, Any], self._link, "api/gestures")

    async def push_key(self) -> str:
        """The VAPID public key that a push subscription must be made with, in base64url."""
        return (await fetch_as(_PushKey, self._link, "api/push")).key

    async def qr_code(self, text: str) -> str:
        """An SVG picture of up to 512 bytes of text."""
        return (await fetch(self._link, "api/qr", {"text": text})).decode()

    async def is_alive(self) -> bool:
        """Whether a worker answers."""
        return await self._passes("api/gestures")

    async def is_ready(self) -> bool:
        """Whether a worker answers, and its store does too."""
        return await self._passes("readyz")

    async def metrics(self) -> str:
        """A worker's metrics, in Prometheus's text format."""
        return (await fetch(self._link, "metrics")).decode()

    def _summary(self, game: bytes) -> Summary | TournamentSummary | None:
        if game == msgspec.json.encode(None):
            return None
        if read_as(_Kind, self._link, game).tournament:
            return read_as(TournamentSummary, self._link, game)
        return read_as(Summary, self._link, game)

    async def _passes(self, check: str) -> bool:
        try:
            status, _ = await request(self._link, check)
        except Unreachable:
            return False
        return status == 200


def _code_of(room: str) -> str:
    code = read_room_link(room).code if "/" in room else read_code(room)
    if not code:
        raise Refusal("not_found", "There is no such room. Check the code.", "no_such_room")
    return code
