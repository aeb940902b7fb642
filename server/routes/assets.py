"""The files in web/, held in memory, compressed once, and named by their content."""

import gzip
import re
from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from msgspec import msgpack
from msgspec.json import encode
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ..languages import languages

# Not from `mimetypes`, which reads the system's tables, and Windows's can be wrong for .js.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_TEMPLATES = (".html", ".webmanifest")
BUILT = "built/"
STAMP = f"{BUILT}sources.sha256"
_SOURCE = re.compile(r"[^/]+\.html$|js/|(css|art)/.+\.css$")
_BUNDLED = re.compile(r"js/(?!floor\.js)")
_KEPT = re.compile(rf"(css|js|words/en|{BUILT}(home|how))/|art/.+(?<!\.png)$")
"""What a device keeps for playing offline."""
_VERSION = re.compile("[0-9a-f]{10}")
_LOCAL = "localhost", "127.0.0.1", "::1"
_FOR_EVER = "public, max-age=31536000, immutable"


class Assets:
    def __init__(self) -> None:
        self._read()

    def _read(self) -> None:
        found = _built_or_sources(read_folder(files("roshambo.web")))
        self.templates = {
            path: body.decode() for path, body in found.items() if path.endswith(_TEMPLATES)
        }
        self.files = {path: body for path, body in found.items() if _suffix(path) in _TYPES}
        self.files |= _catalogue_modules()
        kept = (path.replace("words/en/", "words/") for path in self.files if _KEPT.match(path))
        self.files["kept.txt"] = "\n".join(kept).encode()
        self._gzip = cache(partial(gzip.compress, mtime=0))
        # One version for all, so that modules can import each other by relative paths.
        self.version = _digest(self.files)[:10]

    def follow_edits(self, request: Request) -> None:
        """Read the files again for a reload on this machine, by someone who may be editing them."""
        is_local = request.url.hostname in _LOCAL and request.client and request.client[0] in _LOCAL
        if request.headers.get("cache-control") in ("max-age=0", "no-cache") and is_local:
            languages.cache_clear()
            self._read()

    async def serve(self, request: Request) -> Response:
        version, path = request.path_params["version"], _file_at(request.path_params["path"])
        if version == self.version:
            body = self.files.get(path)
            gzipped = self._gzip(body) if body and _suffix(path) != ".png" else None
        else:
            # During an upgrade, a page from one release can reach a worker of another.
            is_a_version = _VERSION.fullmatch(version) and _suffix(path) in _TYPES
            body = await request.state.find_asset(version, path) if is_a_version else None
            gzipped = None
        if body is None:
            raise HTTPException(404)
        return respond(request, body, gzipped, _TYPES[_suffix(path)], {"Cache-Control": _FOR_EVER})

    async def service_worker(self, request: Request) -> Response:
        """It is served from the site's root, since it can only act for the pages below it."""
        return self._unversioned(request, "sw.js")

    async def notification_icon(self, request: Request) -> Response:
        return self._unversioned(request, "art/icon-192.png")

    def _unversioned(self, request: Request, path: str) -> Response:
        headers = {"Cache-Control": "no-cache"}
        return respond(request, self.files[path], None, _TYPES[_suffix(path)], headers)


def respond(
    request: Request,
    body: bytes,
    gzipped: bytes | None,
    media_type: str,
    headers: dict[str, str],
    status: int = 200,
) -> Response:
    headers = {"X-Content-Type-Options": "nosniff", "Vary": "Accept-Encoding"} | headers
    if gzipped and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers = gzipped, headers | {"Content-Encoding": "gzip"}
    return Response(body, status, headers, media_type)


def read_folder(folder: Traversable) -> dict[str, bytes]:
    return dict(sorted(_walk(folder)))


def digest_of_sources(found: dict[str, bytes]) -> bytes:
    return _digest({path: body for path, body in found.items() if _SOURCE.match(path)}).encode()


def _digest(found: dict[str, bytes]) -> str:
    return sha256(msgpack.encode(found)).hexdigest()


def _built_or_sources(found: dict[str, bytes]) -> dict[str, bytes]:
    """What was built from other sources than these is not served, so an edit needs no build."""
    if found.get(STAMP) != digest_of_sources(found):
        return {path: body for path, body in found.items() if not path.startswith(BUILT)}
    pages = {path: found.get(BUILT + path, body) for path, body in found.items()}
    return {path: body for path, body in pages.items() if not _BUNDLED.match(path)}


def _catalogue_modules() -> Iterator[tuple[str, bytes]]:
    names = {tag: language.catalogue["name"] for tag, language in languages().items()}
    for tag, language in languages().items():
        for part, words in (language.catalogue | {"languages": names}).items():
            if isinstance(words, dict):
                yield f"words/{tag}/{part}.js", b"export default %s" % encode(words)


def _file_at(path: str) -> str:
    """A page loads its scripts from under its language's tag, so their imports stay in it."""
    tag, _, rest = path.partition("/")
    if tag in ("art", "built", "css", "js", "words"):
        tag, rest = "en", path
    return rest.replace("words/", f"words/{tag}/") if rest.startswith("words/") else rest


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for child in folder.iterdir():
        if child.is_dir():
            yield from _walk(child, f"{prefix}{child.name}/")
        else:
            yield prefix + child.name, child.read_bytes()


def _suffix(path: str) -> str:
    return PurePosixPath(path).suffix
