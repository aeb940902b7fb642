"""Reads a Redis URL, and connects to the primary that it means."""

import contextlib
import copy
import re
from collections import deque
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from redis import exceptions
from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from ...settings import Settings, SetupError
from .calls import FAILURES, Ask
from .cluster import Cluster, HostPort
from .sentinels import Sentinels

CONNECT_TIMEOUT = 2.0

_SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>.*@)?(?P<hosts>[^/]+)"
    r"/(?P<service>[^/?]+)(?P<rest>.*)"
)
_NODES_URL = re.compile(
    r"(?P<scheme>rediss?)://(?P<login>[^/?]*@)?(?P<hosts>[^/?#@]+,[^/?#@]+)(?P<rest>([/?].*)?)"
)
_PORT, _SENTINEL_PORT = 6379, 26379
_VALKEY = re.compile(r"^(valkey|redis)", re.IGNORECASE)


class RedisAddress:
    def __init__(self, settings: Settings) -> None:
        self.is_cluster = False
        """It is not known until something has answered."""
        self._sentinels: Sentinels | None = None
        self._seeds: deque[HostPort] = deque()
        """The places in the URL, any of which may be any node of a cluster."""
        try:
            self._read(_VALKEY.sub("redis", (settings.redis or "").strip()), settings.redis_verify)
            self._connection()  # It rejects the options that it doesn't know.
        except Exception:
            # redis-py raises many kinds, and their messages can quote the password.
            raise SetupError(
                "The Redis URL is malformed. Give --redis as redis://[:PASSWORD@]HOST[:PORT][/DB], "
                "rediss://..., valkey://..., unix:///PATH or "
                "redis+sentinel://HOST[:PORT],.../SERVICE, "
                "and percent-encode the password."
            ) from None
        self.cluster = Cluster(list(self._seeds), self._ask_node)

    def __str__(self) -> str:
        """Where it is, without the password."""
        return f"Sentinel's {self._sentinels.service}" if self._sentinels else self.primary

    @property
    def primary(self) -> str:
        return self._options.get("path") or f"{self.host}:{self._options['port']}"

    @property
    def host(self) -> str:
        return str(self._options["host"])

    @property
    def is_entry_node(self) -> bool:
        """Whether it is whichever node of a cluster the URL led to."""
        return self.is_cluster and bool(self._seeds)

    def at(self, place: HostPort) -> "RedisAddress":
        """The address of one of this cluster's primaries."""
        node = copy.copy(self)
        node._seeds, node._options = deque(), self._options | {"host": place[0], "port": place[1]}
        return node

    async def connect(self) -> AbstractConnection:
        """A connection that is ready for commands: to a primary, or to any node of a cluster."""
        for _ in range(len(self._seeds) - 1):
            with contextlib.suppress(*FAILURES):
                return await self._connect_to_next()
        return await self._connect_to_next()

    async def has_moved(self) -> bool:
        """Whether Sentinel has chosen another primary. The old one may go on taking writes."""
        return bool(self._sentinels and await self._sentinels.primary() != self._place)

    async def is_being_replaced(self) -> bool:
        """A cluster's primary needs no such question: it steps down as soon as it is replaced."""
        return bool(self._sentinels and await self._sentinels.is_replacing(self._place))

    async def has_known_replicas(self) -> bool:
        return bool(self._sentinels and await self._sentinels.know_a_replica())

    async def slots(self, ask: Ask) -> list[range]:
        """Those that this primary says are its own."""
        if not self.is_cluster:
            return [range(REDIS_CLUSTER_HASH_SLOTS)]
        ranges = self.cluster.learn(await ask("CLUSTER", "SLOTS") or [], self.host)
        return [slots for slots, place in ranges if place == self._place]

    async def close(self) -> None:
        if self._sentinels:
            await self._sentinels.close()

    @property
    def _place(self) -> HostPort:
        return self.host, self._options["port"]

    def _read(self, url: str, verify: bool) -> None:
        hosts = []
        sentinels = _SENTINEL_URL.fullmatch(url)
        if match := sentinels or _NODES_URL.fullmatch(url):
            hosts = [urlsplit(f"//{host.strip()}") for host in match["hosts"].split(",")]
            url = f"{match['scheme']}://{match['login'] or ''}primary{match['rest']}"
        parts = urlsplit(url)
        if not _is_whole(parts) or not all(host.hostname for host in hosts):
            raise ValueError("incomplete URL")
        self._options: dict[str, Any] = dict(parse_url(url))
        self._kind = self._options.pop("connection_class", Connection)
        if parts.scheme == "unix":
            return
        if parts.scheme == "rediss" and not verify:
            self._options["ssl_cert_reqs"] = "none"
        self._options.setdefault("port", _PORT)
        port = _SENTINEL_PORT if sentinels else _PORT
        places = [(str(host.hostname), host.port or port) for host in hosts]
        if not sentinels:
            self._seeds += places or [self._place]
            self._options["host"], self._options["port"] = self._seeds[0]
            return
        self._options.pop("sentinel_password", None)
        self._sentinels = Sentinels(
            places,
            unquote(sentinels["service"]),
            password=parse_qs(parts.query).get("sentinel_password", [None])[0],
            ssl=parts.scheme == "rediss",
            **{key: value for key, value in self._options.items() if key.startswith("ssl_")},
        )

    def _connection(self) -> AbstractConnection:
        # The link keeps its own time and does its own retrying, and needs RESP3's pushes.
        ours = {"protocol": 3, "socket_timeout": None, "decode_responses": False}
        connection: AbstractConnection = self._kind(**self._options | ours)
        return connection

    async def _connect_to_next(self) -> AbstractConnection:
        if self._sentinels:
            self._options["host"], self._options["port"] = await self._sentinels.primary()
        elif self._seeds:
            self._options["host"], self._options["port"] = self._seeds[0]
            self._seeds.rotate(-1)
        connection = self._connection()
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            await self._check_fit(connection)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return connection

    async def _check_fit(self, connection: AbstractConnection) -> None:
        """Redis takes connections while it is loading, busy or a replica, which may be behind."""
        hello = await _call(connection, "HELLO", "3")
        mode, is_first = hello.get(b"mode"), bool(self._seeds)
        if mode == b"sentinel":
            raise ConnectionError(
                "it is a Sentinel, so give it as redis+sentinel://HOST:PORT/SERVICE"
            )
        if mode != b"cluster" and len(self._seeds) > 1:
            raise ConnectionError("it is no cluster, so give just one host")
        if hello[b"role"] != b"master" and not (mode == b"cluster" and is_first):
            raise ConnectionError("it is a replica, and not the primary")
        await _call(connection, "PING")
        if mode == b"cluster":
            if "path" in self._options or int(hello[b"version"].partition(b".")[0]) < 7:
                raise ConnectionError("a cluster needs Redis 7 or later, and a host and port")
            if b"cluster_state:ok" not in await _call(connection, "CLUSTER", "INFO"):
                raise ConnectionError("the cluster is down")
            self.is_cluster = True

    async def _ask_node(self, place: HostPort, *command: str) -> Any:
        connection = self.at(place)._connection()
        try:
            return await _call(connection, *command)
        finally:
            await connection.disconnect(nowait=True)


async def ask(connection: AbstractConnection, *command: str) -> Any:
    """An `Ask`, once it has its connection."""
    try:
        return await _call(connection, *command)
    except exceptions.ResponseError as error:
        if str(error).startswith("BUSY"):  # That is no answer about its settings.
            raise
        return None


async def _call(connection: AbstractConnection, *command: str) -> Any:
    await connection.send_command(*command, check_health=False)
    return await connection.read_response()


def _is_whole(url: SplitResult) -> bool:
    # A stray # or @ means an unescaped password, whose tail would be logged as the address.
    if url.fragment or "@" in url.query:
        return False
    if url.scheme == "unix":
        stray = url.netloc and (not url.netloc.endswith("@") or "@" in url.path)
        return url.path.startswith("/") and not stray
    # redis-py would quietly take localhost for a missing host, and 0 for a wrong database.
    return bool(url.hostname and re.fullmatch(r"/?\d*", url.path))
