"""A tournament's JSON routes, and its results as CSV."""

import csv
import io
import re
import unicodedata
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode
from starlette.requests import Request
from starlette.responses import Response

from ...core.messages import Count
from ...core.tournament import reports
from ...core.tournament.board import board_of
from ...core.tournament.messages import read_order
from ...core.tournament.state import Tournament
from . import http
from .addresses import client_address
from .language import language_of

_NOT_TEXT = re.compile(r"[=+\-@]|[\d.,$€£(][\d\s.,:/%eE+\-)]*\Z")
"""What a spreadsheet would take for a formula, a number or a date."""
_FOUND = 30


class _MatchesQuery(Struct):
    after: Count = 0
    limit: Annotated[int, Meta(ge=1)] = 100


class _SearchQuery(Struct):
    q: Annotated[str, Meta(max_length=100)] = ""


async def create(request: Request) -> Response:
    order = read_order(await http.read_body(request))
    code = await http.hub_of(request).create_tournament(
        order, client_address(request), language_of(request)
    )
    return http.created(request, code)


async def view(request: Request) -> Response:
    async with http.visit_tournament(request) as live:
        return http.json(live.broadcast.view())


async def board(request: Request) -> Response:
    async with http.visit_tournament(request) as live:
        return http.json(encode(board_of(live.room)))


async def matches(request: Request) -> Response:
    query = http.read_query(request, _MatchesQuery)
    async with http.visit_tournament(request) as live:
        page = partial(reports.matches_page, after=query.after, limit=min(query.limit, 500))
        return http.json(await http.report(request, live, lambda state: encode(page(state))))


async def players(request: Request) -> Response:
    query = http.read_query(request, _SearchQuery)
    async with http.visit_tournament(request) as live:
        search = partial(reports.search, text=query.q, limit=_FOUND)
        return http.json(await http.report(request, live, lambda state: encode(search(state))))


async def results(request: Request) -> Response:
    async with http.visit_tournament(request) as live:
        saving = {"Content-Disposition": f'attachment; filename="roshambo-{live.code}.csv"'}
        body = await http.report(request, live, _csv)
        return Response(body, 200, http.UNCACHED | saving, "text/csv")


def _csv(state: Tournament) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons keeps a name whole.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for place, name, won, beaten_by in reports.standings(state):
        writer.writerow((place, _as_text(name), won, _as_text(beaten_by or "")))
    # Excel reads a file as UTF-8 only if it begins with the mark.
    return f"{','.join(reports.Standing._fields)}\r\n{text.getvalue()}".encode("utf-8-sig")


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)) else name
