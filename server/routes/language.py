"""Which language a request wants."""

import re

from starlette.requests import Request
from starlette.responses import Response

from ..languages import Language, language_for
from . import http

_COOKIE = "roshambo_language"
_YEAR = 365 * 24 * 3600
_WISH = re.compile(r"([a-z][\w-]*)\s*(?:;\s*q\s*=\s*(\d(?:\.\d*)?))?", re.IGNORECASE)
_FETCHER = re.compile(r"bot\b|externalhit|preview|whatsapp", re.IGNORECASE)
"""A chat's fetcher of previews. Its language is its server's, and not any reader's."""
_PHONE = re.compile(r"Mozilla/5\.0 \([^)]*(Android|iPhone|iPad)")
"""A phone's browser goes on to name its model and the app that it is in, which can be any words."""


def language_of(request: Request, fallback: str | None = None) -> Language:
    """From the address, the saved choice, and then the browser. `fallback` is the room's own."""
    agent = request.headers.get("user-agent", "")
    is_a_fetcher = _FETCHER.search(agent) and not _PHONE.match(agent)
    accepted = "" if is_a_fetcher else request.headers.get("accept-language", "")
    weighted = [(tag, float(weight or 1)) for tag, weight in _WISH.findall(accepted[:256])]
    preferred = [tag for tag, weight in sorted(weighted, key=lambda each: -each[1]) if weight]
    chosen = request.query_params.get("lang"), request.cookies.get(_COOKIE)
    return language_for([*chosen, *(preferred or [fallback])])


async def save(request: Request) -> Response:
    """The server sets the cookie, since Safari keeps a script's for only a week."""
    response = Response(None, 204, http.UNCACHED)
    # With no path it is for the folder of this route, which is the site's root under any sub-path.
    response.set_cookie(_COOKIE, language_of(request).tag, _YEAR, path=None, httponly=True)
    return response
