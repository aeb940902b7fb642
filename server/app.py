"""The Starlette application: its routes, and what lives as long as it does."""

import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from ..core.refusals import Refusal
from .checks import report_proxy
from .errors import refusal_for
from .rooms.clock import Clock
from .rooms.hub import Hub
from .routes import api, health, http, language, polling, sockets
from .routes.assets import Assets
from .routes.pages import Pages
from .routes.proxies import Proxies
from .settings import Settings
from .stores.choice import make_store
from .stores.releases import find_file, share_files
from .stores.store import StoreError

__all__ = ["make_app"]


def make_app(
    settings: Settings, on_start: Callable[[Hub], None] | None = None, clock: Clock | None = None
) -> Starlette:
    """`on_start` lets whatever runs the process add its own tasks."""
    assets = Assets()
    pages = Pages(assets)

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        store = make_store(settings)
        async with Hub(settings, store, clock) as hub:
            hub.background.keep_running(share_files(store, assets.version, assets.files))
            if on_start:
                on_start(hub)
            yield {
                "hub": hub,
                "settings": settings,
                "find_asset": partial(find_file, store),
                "report_proxy": lambda peer: hub.background.spawn(report_proxy(peer, store)),
            }

    async def refused(request: Request, error: Any) -> Response:
        return http.refuse(refusal_for(error))

    async def no_route(request: Request, _: Exception) -> Response:
        if http.path_of(request).startswith("/api/"):
            return http.refuse(Refusal("not_found", "There is no such route.", "no_such_route"))
        return pages.mistyped(request)

    app = Starlette(
        routes=[
            WebSocketRoute("/ws/{code:path}", sockets.play),
            Route("/", pages.home),
            Route("/how", pages.how),
            Route("/r/{code:path}", pages.room),
            Route("/manifest.webmanifest", pages.manifest),
            Route("/language", language.save, methods=["POST"]),
            Route("/sw.js", assets.service_worker),
            Route("/icon-192.png", assets.notification_icon),
            Route("/static/{version}/{path:path}", assets.serve),
            *api.ROUTES,
            Route("/api/rooms/{code}/poll", polling.poll, methods=["POST"]),
            Route("/api/rooms/{code}/commands", polling.command, methods=["POST"]),
            Route("/healthz", health.healthz),
            Route("/readyz", health.readyz),
            Route("/metrics", health.prometheus),
        ],
        middleware=[Middleware(Proxies, trusted=settings.trusted_proxies)],
        exception_handlers={Refusal: refused, StoreError: refused, 404: no_route},
        lifespan=lifespan,
    )
    # Starlette's redirect is absolute, so it would leave a sub-path.
    app.router.redirect_slashes = False
    return app
