"""The HTML pages. Every address in them is relative, so they work under any sub-path."""

import gzip
import html
import re

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ...core.refusals import Refusal
from ...core.tournament.state import Tournament
from ..languages import Language
from ..previews import words as previews
from ..previews.links import PICTURE, Link, read_link
from ..previews.pictures.cache import Pictures
from ..previews.words import Preview, RoomPreviews
from . import http
from .addresses import public_url, site_url
from .assets import Assets, respond
from .language import language_of

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    # A page names its release's assets and its room's state, so it is never reused unchecked.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}
_TEMPLATES = {
    "play": "room.html",
    "watch": "room.html",
    "embed": "embed.html",
    "result": "result.html",
}
_PATHS = {"how.html": "how"}
_FIELD = re.compile(r"\$\{([\w.]+)\}")
"""A name with a dot in it is a key of the catalogue."""
_LOGO = "art/preview.png"


class Pages:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._pictures = Pictures()

    async def home(self, request: Request) -> Response:
        return self._plain(request, "home.html", "home")

    async def how(self, request: Request) -> Response:
        return self._plain(request, "how.html", "how")

    async def manifest(self, request: Request) -> Response:
        return self._plain(request, "manifest.webmanifest", "home")

    async def room(self, request: Request) -> Response:
        """Everything under `/r/`: a room, a result or a tournament, or its picture."""
        self._assets.follow_edits(request)
        link = read_link(request.path_params["code"])
        try:
            async with http.visit(request) as live:
                room = live.state
        except Refusal as refusal:
            if link and link.picture:
                return await self._picture(request, None)
            if link is None or refusal.code == "not_found":
                return self.missing(request)
            # The page can still open: its socket keeps trying, and lets a seated player in.
            language, status = language_of(request), http.status_of(refusal)
            waiting = previews.of_page(language, "home")
            return self._render(request, language, _TEMPLATES[link.page], waiting, status, link)
        assert link, "a room was found by its code"
        language, preview = language_of(request, room.language), None
        if link.page == "embed" and (isinstance(room, Tournament) or room.rules.mode == "settle"):
            return self.missing(request)
        if isinstance(room, Tournament):
            name = "table.html" if link.page == "result" else "tournament.html"
            preview = previews.of_tournament(language, room, link)
        else:
            name = "settle.html" if room.rules.mode == "settle" else _TEMPLATES[link.page]
            preview = RoomPreviews(language, room).of_link(link)
        if link.picture:
            return await self._picture(request, preview)
        # Without a result it is not missing.html, which makes the browser forget the room.
        shown = preview or previews.of_page(language, "noResult", "noResultWhy")
        return self._render(request, language, name, shown, 200 if preview else 404, link)

    def mistyped(self, request: Request) -> Response:
        """`/R/CODE` and `/CODE` lead to the room. The redirect is relative, for a sub-path."""
        path = http.path_of(request)
        if request.method in ("GET", "HEAD") and path.strip("/").lower() == "how":
            query = request.url.query
            return RedirectResponse(f"{_root(request)}how{query and '?'}{query}")
        link = read_link(re.sub("(?i)^/+(r/)?", "", path))
        if request.method not in ("GET", "HEAD") or link is None:
            return self.missing(request)
        chosen = f"?lang={language_of(request).tag}" if "lang" in request.query_params else ""
        return RedirectResponse(_root(request) + link.path + chosen)

    def missing(self, request: Request) -> Response:
        language = language_of(request)
        preview = previews.of_page(language, "noRoom", "noRoomWhy")
        return self._render(request, language, "missing.html", preview, 404)

    async def _picture(self, request: Request, preview: Preview | None) -> Response:
        """The general picture stands in for one that is missing, since a chat shows no error."""
        content, headers = preview.content if preview else None, http.UNCACHED
        picture = await self._pictures.get(content) if content else None
        # Only an address that names what is drawn may be kept. Even a result can be undone.
        if content and picture and request.query_params.get("v") == content.digest:
            headers = headers | {"Cache-Control": "public, max-age=86400"}
        return Response(picture or self._assets.files[_LOGO], 200, headers, "image/png")

    def _plain(self, request: Request, name: str, title: str) -> Response:
        self._assets.follow_edits(request)
        language = language_of(request)
        return self._render(request, language, name, previews.of_page(language, title))

    def _render(
        self,
        request: Request,
        language: Language,
        name: str,
        preview: Preview,
        status: int = 200,
        link: Link | None = None,
    ) -> Response:
        root = _root(request)
        assets = f"static/{self._assets.version}"
        image, image_alt = f"{assets}/{_LOGO}", language.say("links.logo")
        if link and preview.content:
            image = f"{link.path}/{PICTURE}?lang={language.tag}&v={preview.content.digest}"
            image_alt = preview.title
        contact = request.state.settings.contact
        values = {
            "contact": language.say("how.contact", contact=contact) if contact else "",
            "root": root,
            "assets": f"{root}{assets}/{language.tag}",
            "scripts": f"{root}{assets}/{language.tag}",
            "lang": language.tag,
            "dir": language.direction,
            "title": preview.title,
            "description": preview.description,
            "image": f"{site_url(request)}/{image}",
            "image_alt": image_alt,
            "url": f"{site_url(request)}/{link.path if link else _PATHS.get(name, '')}",
            "code": link.code if link else "",
            "series": str(link.series) if link else "",
            "watching": "yes" if link and link.page == "watch" else "",
            "crowd": "yes" if name == "tournament.html" or (link and link.page != "play") else "",
            # With none, an iPhone's Home Screen opens the address that was added, seat and all.
            "start_url": "" if "here" in request.query_params else "./",
            "quick": "yes" if request.state.settings.quick_match else "",
            "public_url": public_url(request) or "",
            # Where a built page has its bundles.
            "preloads": "",
        }

        def field(found: re.Match[str]) -> str:
            if (key := found[1]) == "head":
                return _FIELD.sub(field, self._assets.templates["head.html"])
            return html.escape(language.say(key) if "." in key else values[key])

        body = _FIELD.sub(field, self._assets.templates[name]).encode()
        kind = "text/html" if name.endswith(".html") else "application/manifest+json"
        headers = _HEADERS | ({"Content-Security-Policy": _POLICY} if name == "embed.html" else {})
        return respond(request, body, gzip.compress(body, mtime=0), kind, headers, status)


def _root(request: Request) -> str:
    depth = request.scope["raw_path"].count(b"/") - request.scope.get("root_path", "").count("/")
    return "../" * int(depth - 1) or "./"
