"""The routes under `/api/`, but for polling."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

import msgspec
import segno
from cachetools import LRUCache
from msgspec import Meta, Struct
from msgspec.json import Decoder, encode
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...core.game import player_id
from ...core.habits import habits_page
from ...core.history import history_page
from ...core.messages import Count, Token, read
from ...core.refusals import Refusal
from ...core.room.messages import read_rules
from ...core.room.state import Room
from ...core.room.view import results_page
from ...core.rules import GESTURES, RING, beats, reason
from ...core.summary import Summary, Unseated, summary_for
from ...core.tournament import reports
from ...core.tournament.board import board_of
from ...core.tournament.messages import read_new_tournament
from ...core.tournament.state import Tournament
from ...core.tournament.summary import TournamentSummary, part_in
from ..rooms.hub import AnyLive
from ..rooms.quick import QuickMatch
from . import http, spreadsheets
from .addresses import client_address, site_url
from .language import language_of

_Endpoint = Callable[[Request], Awaitable[Response]]

_QR_BYTES = 512
_QR_CODES = LRUCache[str, bytes](256)
_MOST_GAMES = 40
_DAY_MS = 24 * 3600 * 1000
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class _HistoryQuery(Struct):
    after: Count = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    series: Count | None = None


class _SeriesQuery(Struct):
    before: Count | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class _HabitsQuery(Struct):
    series: Count | None = None


class _ResultsQuery(Struct):
    number: Count | None = None
    after: Count = 0
    limit: Annotated[int, Meta(ge=1)] = 100

    def __post_init__(self) -> None:
        self.limit = min(self.limit, 500)


class _SearchQuery(Struct, rename={"text": "q"}):
    text: Annotated[str, Meta(max_length=100)] = ""


class _QrBody(Struct):
    text: Annotated[str, Meta(min_length=1)]


class _Seat(Struct):
    code: str
    token: Token


class _GamesBody(Struct):
    games: Annotated[list[_Seat], Meta(max_length=_MOST_GAMES)]


class _QuickBody(Struct):
    token: Token


_QR_BODY, _GAMES_BODY, _QUICK_BODY = Decoder(_QrBody), Decoder(_GamesBody), Decoder(_QuickBody)


async def _create_room(request: Request) -> Response:
    rules = read_rules(await http.read_body(request))
    create = http.hub_of(request).create
    return _created(request, await create(rules, client_address(request), language_of(request).tag))


async def _create_tournament(request: Request) -> Response:
    wanted = read_new_tournament(await http.read_body(request))
    create = http.hub_of(request).create_tournament
    return _created(request, await create(wanted, client_address(request), language_of(request)))


async def _quick(request: Request) -> Response:
    token = read(_QUICK_BODY, await http.read_body(request)).token
    quick, address = _quick_match(request), client_address(request)
    await http.hub_of(request).limits.count("pairings", address)
    return _created(request, await quick.pair(token, address, language_of(request)))


async def _live(request: Request) -> Response:
    return http.json(encode({"code": await _quick_match(request).find_live()}))


def _quick_match(request: Request) -> QuickMatch:
    if not request.state.settings.quick_match:
        raise Refusal("not_allowed", "This server doesn't pair strangers.", "no_quick_match")
    return http.hub_of(request).quick


def _created(request: Request, code: str) -> Response:
    url = f"{site_url(request)}/r/{code}"
    return http.json(encode({"code": code, "url": url, "watch_url": f"{url}/watch"}), 201)


def _view(kind: type) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        async with http.visit(request) as live:
            return http.json(_expect(kind, live).broadcast.view())

    return endpoint


async def _board(request: Request) -> Response:
    async with http.visit(request) as live:
        return http.json(encode(board_of(_expect(Tournament, live).state, live.presence)))


def _report(kind: type, page: Callable[..., object], query: type[Struct]) -> _Endpoint:
    """`page` is given the state, and the query's fields by name."""

    async def endpoint(request: Request) -> Response:
        asked = msgspec.structs.asdict(_read_query(request, query))
        async with http.visit(request) as live:
            state = _expect(kind, live).state
            return http.json(await _slowly(request, live, lambda: encode(page(state, **asked))))

    return endpoint


def _habits(room: Room, series: int | None) -> object:
    if room.rules.mode in ("group", "settle"):
        raise Refusal("not_allowed", "Habits are for games between two.", "no_habits")
    return habits_page(room, series=series)


def _file(write: Callable[..., bytes], suffix: str, media_type: str) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        number = _read_query(request, _ResultsQuery).number
        async with http.visit(request) as live:
            game = _expect(Tournament, live).state.game(number)
            name = f"{live.code}-{game.number}" if game and game.number > 1 else live.code
            saving = {"Content-Disposition": f'attachment; filename="roshambo-{name}.{suffix}"'}
            body = await _slowly(request, live, partial(write, live.state, number))
            return Response(body, 200, http.UNCACHED | saving, media_type)

    return endpoint


def _expect(kind: type, live: AnyLive) -> AnyLive:
    if not isinstance(live.state, kind):
        name = live.game.name
        raise Refusal("not_found", f"That code is a {name}'s.", f"is_a_{name}")
    return live


def _read_query(request: Request, shape: type[Struct]) -> Any:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{error}.", "bad_field") from None


async def _slowly(request: Request, live: AnyLive, work: Callable[[], bytes]) -> bytes:
    """For an answer whose cost grows with the room."""
    asked = b"%s?%s" % (request.scope["path"].encode(), request.scope["query_string"])
    key = live.head, sha256(asked).digest()
    return await http.hub_of(request).slow_reads.get(key, work, client_address(request))


async def _games(request: Request) -> Response:
    """A room that has expired and one without this token look alike, so this can't find codes."""
    hub, body = http.hub_of(request), read(_GAMES_BODY, await http.read_body(request))
    await hub.limits.count("game lists", client_address(request))

    async def summarise(seat: _Seat) -> Summary | Unseated | TournamentSummary | None:
        try:
            async with hub.room(seat.code) as live:
                room, player = live.state, player_id(live.code, seat.token)
                return (
                    summary_for(room, player) if isinstance(room, Room) else part_in(room, player)
                )
        except Refusal as refusal:
            if refusal.reason in ("no_such_room", "unreadable"):
                return None
            raise

    found = await asyncio.gather(*map(summarise, body.games))
    reply = {
        "games": [None if isinstance(each, Unseated) else each for each in found],
        "unseated": [each if isinstance(each, Unseated) else None for each in found],
        "retention": round(request.state.settings.retention_days * _DAY_MS),
    }
    return http.json(encode(reply))


async def _gestures(request: Request) -> Response:
    sets = {
        name: {
            "gestures": members,
            "ring": RING[name],
            "wins": [
                {"winner": winner, "loser": loser, "reason": reason(winner, loser)}
                for winner in members
                for loser in members
                if beats(winner, loser)
            ],
        }
        for name, members in GESTURES.items()
    }
    return http.json(encode(sets))


async def _push(request: Request) -> Response:
    return http.json(encode({"key": await http.hub_of(request).push.public_key()}))


async def _qr(request: Request) -> Response:
    text = read(_QR_BODY, await http.read_body(request)).text
    if len(text.encode()) > _QR_BYTES:
        raise Refusal("bad_message", f"A QR code is limited to {_QR_BYTES} bytes.", "too_long")
    # A whole venue can ask for one link's code, so only drawing it counts against an address.
    if not (svg := _QR_CODES.get(text)):
        hub, address = http.hub_of(request), client_address(request)
        await hub.limits.count("QR codes", address)
        svg = await hub.slow_reads.get(None, partial(_qr_svg, text), address)
        if "#" not in text:  # The fragment of a seat's link is a secret.
            _QR_CODES[text] = svg
    return Response(svg, 200, http.UNCACHED, "image/svg+xml")


def _qr_svg(text: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(text).save(svg, "svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return svg.getvalue()


_ROOM, _TOURNAMENT = "/api/rooms/{code}", "/api/tournaments/{code}"
_SEARCH = partial(reports.search, limit=30)

ROUTES = [
    Route("/api/rooms", _create_room, methods=["POST"]),
    Route(_ROOM, _view(Room)),
    Route(f"{_ROOM}/", _view(Room)),
    Route(f"{_ROOM}/history", _report(Room, history_page, _HistoryQuery)),
    Route(f"{_ROOM}/series", _report(Room, results_page, _SeriesQuery)),
    Route(f"{_ROOM}/habits", _report(Room, _habits, _HabitsQuery)),
    Route("/api/tournaments", _create_tournament, methods=["POST"]),
    Route(_TOURNAMENT, _view(Tournament)),
    Route(f"{_TOURNAMENT}/board", _board),
    Route(f"{_TOURNAMENT}/matches", _report(Tournament, reports.matches_page, _ResultsQuery)),
    Route(f"{_TOURNAMENT}/table", _report(Tournament, reports.table_page, _ResultsQuery)),
    Route(f"{_TOURNAMENT}/players", _report(Tournament, _SEARCH, _SearchQuery)),
    Route(f"{_TOURNAMENT}/results.csv", _file(spreadsheets.as_csv, "csv", "text/csv")),
    Route(f"{_TOURNAMENT}/results.xlsx", _file(spreadsheets.as_xlsx, "xlsx", _XLSX)),
    Route("/api/quick", _quick, methods=["POST"]),
    Route("/api/live", _live),
    Route("/api/games", _games, methods=["POST"]),
    Route("/api/gestures", _gestures),
    Route("/api/push", _push),
    Route("/api/qr", _qr, methods=["POST"]),
]
