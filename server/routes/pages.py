"""The HTML pages. Every address in them is relative, so they work under any sub-path."""

import gzip
import html
import re
from string import Template

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ...core.refusals import Refusal
from ...core.room import Room
from ...core.tournament.state import Tournament
from . import http, previews
from . import sentences as say
from .addresses import public_url, site_url
from .assets import Assets, respond
from .links import PICTURE, Link, read_link
from .pictures.cache import Pictures

_HEADERS = {
    # A page names its release's assets and its room's state, so it is never reused unchecked.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
_TEMPLATES = {"play": "room.html", "watch": "room.html", "result": "result.html"}
_LOGO = "art/preview.png"


class Pages:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._pictures = Pictures()

    async def home(self, request: Request) -> Response:
        return self._render(request, "home.html", previews.HOME)

    async def how(self, request: Request) -> Response:
        return self._render(request, "how.html", previews.HOW)

    async def manifest(self, request: Request) -> Response:
        return self._render(request, "manifest.webmanifest", previews.HOME)

    async def room(self, request: Request) -> Response:
        """Everything under `/r/`: a room, a result or a tournament, or its picture."""
        link = read_link(request.path_params["code"])
        try:
            async with http.visit(request) as live:
                room = live.room
        except Refusal as refusal:
            if link and link.picture:
                raise
            if link is None or refusal.code == "not_found":
                return self.missing(request)
            # The page can still open: its socket keeps trying, and lets a seated player in.
            status = http.status_of(refusal)
            return self._render(request, _TEMPLATES[link.page], previews.HOME, status, link)
        assert link, "a room was found by its code"
        if isinstance(room, Tournament):
            preview = previews.of_tournament(room)
            if link.picture:
                return await self._picture(request, preview)
            return self._render(request, "tournament.html", preview, link=link)
        return await self._of_room(request, room, link)

    async def _of_room(self, request: Request, room: Room, link: Link) -> Response:
        preview = previews.preview_of(room, link)
        if link.picture:
            return await self._picture(request, preview)
        if preview is None:
            # Not missing.html, which makes the browser forget a room that is still there.
            return self._render(request, "result.html", previews.NO_RESULT, 404, link)
        return self._render(request, _TEMPLATES[link.page], preview, link=link)

    def mistyped(self, request: Request) -> Response:
        """`/R/CODE` and `/CODE` lead to the room. The redirect is relative, for a sub-path."""
        link = read_link(re.sub("(?i)^/+(r/)?", "", http.path_of(request)))
        if request.method not in ("GET", "HEAD") or link is None:
            return self.missing(request)
        return RedirectResponse(_root(request) + link.path)

    def missing(self, request: Request) -> Response:
        return self._render(request, "missing.html", previews.NO_ROOM, 404)

    async def _picture(self, request: Request, preview: previews.Preview | None) -> Response:
        if preview is None:
            raise Refusal("not_found", say.NO_RESULT_WHY, "no_such_result")
        content, headers = preview.content, http.UNCACHED
        picture = await self._pictures.get(content) if content else None
        # Only an address that names what is drawn may be kept. Even a result can be undone.
        if content and picture and request.query_params.get("v") == content.digest:
            headers = headers | {"Cache-Control": "public, max-age=86400"}
        return Response(picture or self._assets.files[_LOGO], 200, headers, "image/png")

    def _render(
        self,
        request: Request,
        name: str,
        preview: previews.Preview,
        status: int = 200,
        link: Link | None = None,
    ) -> Response:
        root = _root(request)
        assets = f"static/{self._assets.version}"
        image, image_alt = f"{assets}/{_LOGO}", say.LOGO
        if link and preview.content:
            image, image_alt = f"{link.path}/{PICTURE}?v={preview.content.digest}", preview.title
        values = {
            "root": root,
            "assets": root + assets,
            "title": preview.title,
            "description": preview.description,
            "image": f"{site_url(request)}/{image}",
            "image_alt": image_alt,
            "code": link.code if link else "",
            "series": str(link.series) if link else "",
            "watching": "yes" if link and link.page == "watch" else "",
            # With none, an iPhone's Home Screen opens the address that was added, seat and all.
            "start_url": "" if "here" in request.query_params else "./",
            "public_url": public_url(request) or "",
        }
        template = Template(self._assets.templates[name])
        preloads = "".join(
            f'<link rel="modulepreload" href="{root}{assets}/{module}">'
            for module in self._assets.modules[name]
        )
        escaped = {key: html.escape(each) for key, each in values.items()}
        head = Template(self._assets.templates["head.html"]).substitute(escaped)
        body = template.substitute(escaped, head=head, preloads=preloads).encode()
        kind = "text/html" if name.endswith(".html") else "application/manifest+json"
        return respond(request, body, gzip.compress(body, mtime=0), kind, _HEADERS, status)


def _root(request: Request) -> str:
    depth = request.scope["raw_path"].count(b"/") - request.scope.get("root_path", "").count("/")
    return "../" * int(depth - 1) or "./"
