"""The JSON routes."""

import asyncio
import io
from functools import partial
from typing import Annotated

import segno
from msgspec import Meta, Struct
from msgspec.json import Decoder, encode
from starlette.requests import Request
from starlette.responses import Response

from ...core.game import player_id
from ...core.habits import habits_page
from ...core.history import history_page
from ...core.messages import Count, Token, read
from ...core.refusals import Refusal
from ...core.room.messages import read_rules
from ...core.room.results import results_page
from ...core.room.state import Room
from ...core.rules import GESTURES, RING, beats, reason
from ...core.summary import Summary, Unseated, summary_for
from ...core.tournament.summary import TournamentSummary, part_in
from . import http
from .addresses import client_address
from .language import language_of

_QR_BYTES = 512
_QR_CODES_KEPT = 256
_QR_CODES: dict[str, bytes] = {}
_MOST_GAMES = 40
_DAY_MS = 24 * 3600 * 1000


class _HistoryQuery(Struct):
    after: Count = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    series: Count | None = None


class _SeriesQuery(Struct):
    before: Count | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class _HabitsQuery(Struct):
    series: Count | None = None


class _QrOrder(Struct):
    text: Annotated[str, Meta(min_length=1)]


class _Seat(Struct):
    code: str
    token: Token


class _GamesOrder(Struct):
    games: Annotated[list[_Seat], Meta(max_length=_MOST_GAMES)]


_QR_ORDER, _GAMES_ORDER = Decoder(_QrOrder), Decoder(_GamesOrder)


async def create_room(request: Request) -> Response:
    rules = read_rules(await http.read_body(request))
    code = await http.hub_of(request).create(
        rules, client_address(request), language_of(request).tag
    )
    return http.created(request, code)


async def view(request: Request) -> Response:
    async with http.visit_room(request) as live:
        return http.json(live.broadcast.view())


async def history(request: Request) -> Response:
    query = http.read_query(request, _HistoryQuery)
    async with http.visit_room(request) as live:
        page = partial(history_page, after=query.after, limit=query.limit, series=query.series)
        return http.json(await http.report(request, live, lambda room: encode(page(room))))


async def series(request: Request) -> Response:
    query = http.read_query(request, _SeriesQuery)
    async with http.visit_room(request) as live:
        page = partial(results_page, before=query.before, limit=query.limit)
        return http.json(await http.report(request, live, lambda room: encode(page(room))))


async def habits(request: Request) -> Response:
    query = http.read_query(request, _HabitsQuery)
    async with http.visit_room(request) as live:
        if live.state.rules.mode == "group":
            raise Refusal("not_allowed", "Habits are for games between two.", "no_habits")
        page = partial(habits_page, series=query.series)
        return http.json(await http.report(request, live, lambda room: encode(page(room))))


async def games(request: Request) -> Response:
    """A room that has expired and one without this token look alike, so this can't find codes."""
    hub, order = http.hub_of(request), read(_GAMES_ORDER, await http.read_body(request))
    await hub.limits.count("game lists", client_address(request))

    async def look_up(seat: _Seat) -> Summary | Unseated | TournamentSummary | None:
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

    found = await asyncio.gather(*map(look_up, order.games))
    reply = {
        "games": [None if isinstance(each, Unseated) else each for each in found],
        "unseated": [each if isinstance(each, Unseated) else None for each in found],
        "retention": round(request.state.settings.retention_days * _DAY_MS),
    }
    return http.json(encode(reply))


async def gestures(request: Request) -> Response:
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


async def push(request: Request) -> Response:
    return http.json(encode({"key": await http.hub_of(request).push.public_key()}))


async def qr(request: Request) -> Response:
    text = read(_QR_ORDER, await http.read_body(request)).text
    if len(text.encode()) > _QR_BYTES:
        raise Refusal("bad_message", f"A QR code is limited to {_QR_BYTES} bytes.", "too_long")
    # A whole venue can ask for one link's code, so only drawing it counts against an address.
    if not (svg := _QR_CODES.get(text)):
        hub, address = http.hub_of(request), client_address(request)
        await hub.limits.count("QR codes", address)
        svg = await hub.slow_reads.get(None, partial(_qr_svg, text), address)
        if "#" not in text:  # The fragment of a seat's link is a secret.
            _QR_CODES[text] = svg
            if len(_QR_CODES) > _QR_CODES_KEPT:
                del _QR_CODES[next(iter(_QR_CODES))]
    return Response(svg, 200, http.UNCACHED, "image/svg+xml")


def _qr_svg(text: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(text).save(svg, "svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return svg.getvalue()
