"""The routes for operators."""

import hmac

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from .. import metrics
from . import http
from .proxies import is_private

_PROXY_HEADERS = "x-forwarded-", "forwarded", "x-real-ip", "via"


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
    elif not _is_direct_and_private(request):
        words = "Ask the app itself from a private address, or set --metrics-token.\n"
        return PlainTextResponse(words, 403, http.UNCACHED)
    return Response(metrics.exposition(), 200, http.UNCACHED, CONTENT_TYPE_LATEST)


def _is_direct_and_private(request: Request) -> bool:
    """A router's own address is private, so its headers are what gives it away."""
    is_proxied = any(name.startswith(_PROXY_HEADERS) for name in request.headers)
    return not is_proxied and request.client is not None and is_private(request.client.host)
