"""The routes for operators."""

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from .. import metrics
from . import http


async def healthz(request: Request) -> Response:
    return PlainTextResponse("ok\n", headers=http.UNCACHED)


async def readyz(request: Request) -> Response:
    await http.hub_of(request).check_ready()
    return PlainTextResponse("ok\n", headers=http.UNCACHED)


async def prometheus(request: Request) -> Response:
    return Response(metrics.exposition(), 200, http.UNCACHED, CONTENT_TYPE_LATEST)
