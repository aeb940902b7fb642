"""A tournament's JSON routes, and its results as files."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode
from starlette.requests import Request
from starlette.responses import Response

from ...core.messages import Count
from ...core.tournament import reports
from ...core.tournament.board import board_of
from ...core.tournament.messages import read_new_tournament
from . import http
from .addresses import client_address
from .language import language_of
from .spreadsheets import as_csv, as_xlsx

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FOUND = 30


class _ResultsQuery(Struct):
    number: Count | None = None
    after: Count = 0
    limit: Annotated[int, Meta(ge=1)] = 100


class _SearchQuery(Struct):
    q: Annotated[str, Meta(max_length=100)] = ""


async def create(request: Request) -> Response:
    wanted = read_new_tournament(await http.read_body(request))
    code = await http.hub_of(request).create_tournament(
        wanted, client_address(request), language_of(request)
    )
    return http.created(request, code)


async def view(request: Request) -> Response:
    async with http.visit_tournament(request) as live:
        return http.json(live.broadcast.view())


async def board(request: Request) -> Response:
    async with http.visit_tournament(request) as live:
        return http.json(encode(board_of(live.state)))


async def matches(request: Request) -> Response:
    return await _page(request, reports.matches_page)


async def table(request: Request) -> Response:
    return await _page(request, reports.table_page)


async def players(request: Request) -> Response:
    query = http.read_query(request, _SearchQuery)
    async with http.visit_tournament(request) as live:
        search = partial(reports.search, text=query.q, limit=_FOUND)
        return http.json(await http.report(request, live, lambda state: encode(search(state))))


async def results(request: Request) -> Response:
    return await _file(request, as_csv, "csv", "text/csv")


async def workbook(request: Request) -> Response:
    return await _file(request, as_xlsx, "xlsx", _XLSX)


async def _page(request: Request, read: Callable[..., Struct]) -> Response:
    query = http.read_query(request, _ResultsQuery)
    page = partial(read, after=query.after, limit=min(query.limit, 500), number=query.number)
    async with http.visit_tournament(request) as live:
        return http.json(await http.report(request, live, lambda state: encode(page(state))))


async def _file(request: Request, write: Callable[..., bytes], suffix: str, kind: str) -> Response:
    number = http.read_query(request, _ResultsQuery).number
    async with http.visit_tournament(request) as live:
        game = live.state.game(number)
        name = f"{live.code}-{game.number}" if game and game.number > 1 else live.code
        saving = {"Content-Disposition": f'attachment; filename="roshambo-{name}.{suffix}"'}
        body = await http.report(request, live, partial(write, number=number))
        return Response(body, 200, http.UNCACHED | saving, kind)
