"""The routes for operators."""

import hmac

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
    if token := request.state.settings.metrics_token:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        is_right = hmac.compare_digest(given.strip().encode(), token.encode())
        if scheme.lower() != "bearer" or not is_right:
            words = "Send the metrics token as `Authorization: Bearer TOKEN`.\n"
            return PlainTextResponse(words, 401, http.UNCACHED | {"WWW-Authenticate": "Bearer"})
    return Response(metrics.exposition(), 200, http.UNCACHED, CONTENT_TYPE_LATEST)
