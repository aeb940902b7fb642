"""The HTML pages. Every address in them is relative, so they work under any sub-path."""

import gzip
import html
import re
from string import Template

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ...core.codes import read_code
from ...core.refusals import Refusal
from . import http, previews
from .addresses import public_url, site_url
from .assets import Assets, respond

_HEADERS = {
    # A page names its release's assets and its room's state, so it is never reused unchecked.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


class Pages:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets

    async def home(self, request: Request) -> Response:
        return self._render(request, "home.html", previews.HOME)

    async def how(self, request: Request) -> Response:
        return self._render(request, "how.html", previews.HOW)

    async def manifest(self, request: Request) -> Response:
        return self._render(request, "manifest.webmanifest", previews.HOME)

    async def room(self, request: Request) -> Response:
        text = request.path_params["code"]
        watching = _is_for_watching(text)
        try:
            async with http.visit(request) as live:
                preview, status = previews.preview_of(live.room, watching), 200
        except Refusal as refusal:
            if refusal.code == "not_found":
                return self.missing(request)
            # The page can still open: its socket keeps trying, and lets a seated player in.
            preview, status = previews.HOME, http.status_of(refusal)
        code = read_code(text) or ""
        return self._render(request, "room.html", preview, status, code)

    def mistyped(self, request: Request) -> Response:
        """`/R/CODE` and `/CODE` lead to the room. The redirect is relative, for a sub-path."""
        text = re.sub("(?i)^/+(r/)?", "", http.path_of(request))
        if request.method not in ("GET", "HEAD") or not (code := read_code(text)):
            return self.missing(request)
        return RedirectResponse(f"{_root(request)}r/{code}{'/watch' * _is_for_watching(text)}")

    def missing(self, request: Request) -> Response:
        return self._render(request, "missing.html", previews.MISSING, 404)

    def _render(
        self,
        request: Request,
        name: str,
        preview: previews.Preview,
        status: int = 200,
        code: str = "",
    ) -> Response:
        root = _root(request)
        assets = f"static/{self._assets.version}"
        values = {
            "root": root,
            "assets": root + assets,
            "title": preview.title,
            "description": preview.description,
            "image": f"{site_url(request)}/{assets}/art/preview.png",
            "code": code,
            "watching": "yes" * _is_for_watching(request.path_params.get("code", "")),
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
        return respond(request, body, gzip.compress(body), kind, _HEADERS, status)


def _root(request: Request) -> str:
    depth = request.scope["raw_path"].count(b"/") - request.scope.get("root_path", "").count("/")
    return "../" * int(depth - 1) or "./"


def _is_for_watching(text: str) -> bool:
    return text.partition("/")[2].lower().startswith("watch")
