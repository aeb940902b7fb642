"""The files in web/, read once, compressed once, and named by their content."""

import gzip
import posixpath
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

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
_ENTRY = re.compile(r'<script type="module" src="\$\{scripts\}/([^"]+)"')
_IMPORT = re.compile(rb'^import [^;]*?"([^"]+)";', re.MULTILINE)
_FOR_READERS = re.compile(rb"^(?:\s+|/\*.*?\*/|//[^\n]*)+", re.MULTILINE | re.DOTALL)
"""Indentation and comments would swell a first load. Only what begins a line goes, since no string
in web/ spans lines."""
_VERSION = re.compile("[0-9a-f]{10}")
_FOR_EVER = "public, max-age=31536000, immutable"


class Assets:
    def __init__(self) -> None:
        found = dict(sorted(_walk(files("roshambo.web"))))
        self.templates = {
            path: body.decode() for path, body in found.items() if path.endswith(_TEMPLATES)
        }
        self.files = {
            path: _FOR_READERS.sub(b"", body) if path.endswith((".css", ".js")) else body
            for path, body in found.items()
            if _suffix(path) in _TYPES
        } | dict(_catalogue_modules())
        self.files["kept.txt"] = "\n".join(_kept(self.files)).encode()
        self._gzipped = {
            path: gzip.compress(body, mtime=0)
            for path, body in self.files.items()
            if _suffix(path) != ".png"
        }
        # One version for all, so that modules can import each other by relative paths.
        self.version = sha256(repr(self.files).encode()).hexdigest()[:10]
        self.modules = {
            name: self._imported_by(_ENTRY.findall(page)) for name, page in self.templates.items()
        }
        """What each page's script imports, so that a browser can fetch it all in one go."""

    def _imported_by(self, entries: list[str]) -> list[str]:
        modules = list(entries)
        for module in modules:
            for address in _IMPORT.findall(self.files.get(module, b"")):
                path = posixpath.normpath(f"{module}/../{address.decode()}")
                if path not in modules:
                    modules.append(path)
        return modules[len(entries) :]

    async def serve(self, request: Request) -> Response:
        version, path = request.path_params["version"], _file_at(request.path_params["path"])
        if version == self.version:
            body, gzipped = self.files.get(path), self._gzipped.get(path)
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
        body = self.files["sw.js"].replace(b"static/VERSION", f"static/{self.version}".encode())
        return respond(request, body, None, _TYPES[".js"], {"Cache-Control": "no-cache"})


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


def _catalogue_modules() -> Iterator[tuple[str, bytes]]:
    names = {tag: language.catalogue["name"] for tag, language in languages().items()}
    for tag, language in languages().items():
        for part, words in (language.catalogue | {"languages": names}).items():
            if isinstance(words, dict):
                yield f"words/{tag}/{part}.js", b"export default %s" % encode(words)


def _kept(paths: Iterable[str]) -> Iterator[str]:
    """What a device keeps for playing offline, by its address under a language's tag."""
    for path in paths:
        if re.match(r"(css|js|words/en)/|art/.*(?<!png)$", path):
            yield path.replace("words/en/", "words/")


def _file_at(path: str) -> str:
    """A page loads its scripts from under its language's tag, so their imports stay in it."""
    tag, _, rest = path.partition("/")
    if tag in ("art", "css", "js", "words"):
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
