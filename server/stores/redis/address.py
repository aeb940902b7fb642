"""Reads a Redis URL, and finds the primary that it means."""

import re
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url

from ...settings import SetupError
from .sentinels import Sentinels

_SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>.*@)?(?P<hosts>[^/]+)"
    r"/(?P<service>[^/?]+)(?P<rest>.*)"
)
_SENTINEL_PORT = 26379
_VALKEY = re.compile(r"^(valkey|redis)", re.IGNORECASE)


class RedisAddress:
    def __init__(self, url: str) -> None:
        self._sentinels: Sentinels | None = None
        try:
            self._read(_VALKEY.sub("redis", url.strip()))
            self._connection()  # It rejects the options that it doesn't know.
        except Exception:
            # redis-py raises many kinds, and their messages can quote the password.
            raise SetupError(
                "The Redis URL is malformed. Give --redis as redis://[:PASSWORD@]HOST[:PORT][/DB], "
                "rediss://..., valkey://..., unix:///PATH or "
                "redis+sentinel://HOST[:PORT],.../SERVICE, "
                "and percent-encode the password."
            ) from None

    def __str__(self) -> str:
        """Where it is, without the password."""
        if self._sentinels:
            return f"Sentinel's {self._sentinels.service}"
        return self._options.get("path") or f"{self._options['host']}:{self._options['port']}"

    async def connect(self) -> AbstractConnection:
        """A connection to a primary that is ready for commands."""
        if self._sentinels:
            self._options["host"], self._options["port"] = await self._sentinels.primary()
        connection = self._connection()
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            await _check_fit(connection)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return connection

    async def has_moved(self) -> bool:
        """Whether Sentinel has chosen another primary. The old one may go on taking writes."""
        if not self._sentinels:
            return False
        return await self._sentinels.primary() != (self._options["host"], self._options["port"])

    async def close(self) -> None:
        if self._sentinels:
            await self._sentinels.close()

    def _read(self, url: str) -> None:
        hosts = []
        if match := _SENTINEL_URL.fullmatch(url):
            hosts = [urlsplit(f"//{host}") for host in match["hosts"].split(",")]
            url = f"{match['scheme']}://{match['login'] or ''}primary{match['rest']}"
        parts = urlsplit(url)
        if not _is_whole(parts) or not all(host.hostname for host in hosts):
            raise ValueError("incomplete URL")
        self._options: dict[str, Any] = dict(parse_url(url))
        self._kind = self._options.pop("connection_class", Connection)
        if parts.scheme != "unix":
            self._options.setdefault("port", 6379)
        if match:
            self._options.pop("sentinel_password", None)
            self._sentinels = Sentinels(
                [(str(host.hostname), host.port or _SENTINEL_PORT) for host in hosts],
                unquote(match["service"]),
                password=parse_qs(parts.query).get("sentinel_password", [None])[0],
                ssl=parts.scheme == "rediss",
                **{key: value for key, value in self._options.items() if key.startswith("ssl_")},
            )

    def _connection(self) -> AbstractConnection:
        # The link keeps its own time and does its own retrying, and needs RESP3's pushes.
        ours = {"protocol": 3, "socket_timeout": None, "decode_responses": False}
        connection: AbstractConnection = self._kind(**self._options | ours)
        return connection


def _is_whole(url: SplitResult) -> bool:
    # A stray # or @ means an unescaped password, whose tail would be logged as the address.
    if url.fragment or "@" in url.query:
        return False
    if url.scheme == "unix":
        stray = url.netloc and (not url.netloc.endswith("@") or "@" in url.path)
        return url.path.startswith("/") and not stray
    # redis-py would quietly take localhost for a missing host, and 0 for a wrong database.
    return bool(url.hostname and re.fullmatch(r"/?\d*", url.path))


async def _check_fit(connection: AbstractConnection) -> None:
    """Redis takes connections while it is loading, busy or a replica, which may be behind."""
    await connection.send_packed_command(connection.pack_commands([("HELLO", 3), ("PING",)]), False)
    hello = await connection.read_response()
    if hello.get(b"mode") == b"sentinel":
        raise ConnectionError("it is a Sentinel, so give it as redis+sentinel://HOST:PORT/SERVICE")
    if hello[b"role"] != b"master":
        raise ConnectionError("it is a replica, and not the primary")
    await connection.read_response()
