"""The connection to a room or a tournament: one socket after another, for as long as it is open."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import Iterator
from typing import Any, Generic, Self

import msgspec
from msgspec.structs import replace
from websockets.exceptions import WebSocketException

from ..core.messages import Hello, Identified, Look, Ping, Token
from ..core.refusals import Refusal
from ..core.text import clean_name
from ._http import ErrorFrame, T, Unreachable, unreachable
from ._links import Link
from ._seals import SealCheck
from ._states import Feed, S, State
from ._transports import Polling, WebSocket

Frame = dict[str, Any]

# In seconds.
PING_INTERVAL = 5.0
_HELLO_TIMEOUT = 10.0
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 5.0

TRY_AGAIN = ("rate_limited", "unavailable")
_NETWORK = (OSError, EOFError, WebSocketException, ImportError)
"""websockets raises ImportError for a SOCKS proxy, if python-socks is missing."""


def pauses() -> Iterator[float]:
    """Ever longer, and random, so that a restarted server isn't met by everyone at once."""
    longest = _FIRST_PAUSE
    while True:
        yield random.uniform(longest / 4, longest)
        longest = min(longest * 2, _LONGEST_PAUSE)


def new_token() -> str:
    return secrets.token_hex(16)


def hello_of(token: str | None, name: str | None, looking: bool = True) -> Hello:
    try:
        return Hello(msgspec.convert(token or new_token(), Token), clean_name(name), looking)
    except msgspec.ValidationError:
        raise ValueError("A token is 32 to 256 hex digits.") from None


class Connection(Generic[S]):
    def __init__(
        self, link: Link, hello: Hello, shape: type[S], seals: SealCheck[S], polling: bool
    ) -> None:
        self.link = link
        self.hello = hello
        self.states: Feed[S]
        self.reactions = Feed("")
        self.has_broken_seal = False
        """Set by a reveal that fails its check, however briefly it is shown."""
        self._shape = shape
        self._seals = seals
        self._polling = polling
        self._socket: WebSocket | Polling
        self._reconnector: asyncio.Task[None]
        self._ready = asyncio.Event()
        """Set unless the socket is being replaced."""
        self._failure: Exception | None = None
        self._id = 0
        self._pending: tuple[Identified, asyncio.Future[Exception | None]] | None = None
        self._last_sent: Identified | None = None
        self._heard = False
        self._clock_offset = time.time() - time.monotonic()

    async def __aenter__(self) -> Self:
        """Make the first socket. Only this one may fail: a wrong address should be told at once."""
        try:
            frame = await self._open_socket(self.link)
        except Unreachable:
            raise
        except _NETWORK as error:
            raise unreachable(self.link, error) from error
        try:
            self.states = Feed(self._read_state(frame))
        except Exception:
            await self._socket.close()
            raise
        self._ready.set()
        self._reconnector = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reconnector.cancel()
        self._fail(Unreachable("The client is closed."))
        await asyncio.wait([self._reconnector])
        await self._socket.close()

    async def send(self, command: Identified) -> None:
        """Try a command once. It raises a Refusal, or the latest state shows its effect."""
        await self._until_ready()
        if command is not self._last_sent:
            self._last_sent = command
            self._seals.sending(command)
        self._id += 1
        command, answer = replace(command, id=self._id), asyncio.get_running_loop().create_future()
        self._pending = command, answer
        await self._socket.send(command)
        if error := await answer:
            raise error

    async def look(self, looking: bool) -> None:
        self.hello = replace(self.hello, looking=looking)
        # A socket that is being opened may have said hello already.
        await self._ready.wait()
        await self._socket.send(Look(looking))

    async def use_token(self, token: str) -> None:
        """Be whoever holds this token from now on."""
        self.hello = replace(self.hello, token=token)
        if not self._failure:
            self._ready.clear()
            self._socket.abort()
        await self._until_ready()

    def now(self) -> float:
        """The server's clock, in milliseconds."""
        return (time.monotonic() + self._clock_offset) * 1000

    async def _until_ready(self) -> None:
        while not self._ready.is_set():
            await self._ready.wait()
        if self._failure:
            raise self._failure

    async def _open_socket(self, link: Link) -> Frame:
        """Say hello on a new socket, and give the state frame that answers."""
        async with asyncio.timeout(_HELLO_TIMEOUT):
            socket = Polling(link) if self._polling else await WebSocket.open(link)
            try:
                await socket.send(self.hello)
                while (frame := _decode(await socket.receive()))["type"] != "state":
                    if frame["type"] == "error":
                        raise _convert(frame, ErrorFrame).refusal()
            except BaseException:
                socket.abort()
                raise
        self._socket = socket
        return frame

    async def _stay_connected(self) -> None:
        try:
            while True:
                await self._listen()
                self._ready.clear()
                self._answer(Refusal("unavailable", "The connection was lost.", "connection_lost"))
                self._set_connected(False)
                self._publish(self._read_state(await self._reopen_socket()))
                self._ready.set()
        except Exception as error:
            self._fail(error)

    async def _reopen_socket(self) -> Frame:
        waits, link = pauses(), self.link
        while True:
            await asyncio.sleep(next(waits))
            try:
                return await self._open_socket(link)
            except Refusal as refusal:
                if refusal.code not in TRY_AGAIN:
                    raise
            except _NETWORK:
                pass
            link = link.on_any_worker()  # The room's own may be frozen.

    async def _listen(self) -> None:
        """Returns when the socket is lost. If the game has gone, the next `hello` says so."""
        pinger = asyncio.create_task(self._ping())
        try:
            while True:
                try:
                    text = await self._socket.receive()
                except (Refusal, *_NETWORK):
                    return
                self._on_frame(_decode(text))
        finally:
            pinger.cancel()

    async def _ping(self) -> None:
        """Drop a socket that has stalled, or fallen behind the game, without closing."""
        self._heard = True
        while self._heard:
            self._heard = False
            await self._socket.send(Ping())
            await asyncio.sleep(PING_INTERVAL)
        self._socket.abort()

    def _on_frame(self, frame: Frame) -> None:
        """A frame that this release doesn't know is passed over."""
        match frame:
            case {"type": "state", "ack": int(ack)}:
                self._heard = True
                acknowledged = self._pending[0] if self._pending and ack >= self._id else None
                self._publish(self._read_state(frame, acknowledged))
                if acknowledged:
                    self._answer(None)
            case {"type": "error"} if frame.get("id") in (None, self._id):
                self._answer(_convert(frame, ErrorFrame).refusal())
            case {"type": "pong", "now": int(now), "head": head, "available": bool(available)}:
                self._heard |= not available or head == self.states.latest.view.head
                self._clock_offset = now / 1000 - time.monotonic()
                self._set_connected(available)
            case {"type": "reaction", "reaction": str(reaction)}:
                self.reactions.publish(reaction)

    def _read_state(self, frame: Frame, acknowledged: Identified | None = None) -> S:
        if "tournament" in frame and self._shape is State:
            raise Refusal("not_allowed", "That link is a tournament's.", "is_a_tournament")
        if "room" in frame and self._shape is not State:
            raise Refusal("not_allowed", "That link is a room's, not a tournament's.", "is_a_room")
        state = _convert(frame, self._shape)
        return replace(state, seals=self._seals.verdict(state, acknowledged))

    def _publish(self, state: S) -> None:
        if state != self.states.latest:
            self.has_broken_seal |= state.seals == "broken" != self.states.latest.seals
            self.states.publish(state)

    def _set_connected(self, connected: bool) -> None:
        self._publish(replace(self.states.latest, connected=connected))

    def _answer(self, error: Exception | None) -> None:
        if self._pending and not self._pending[1].done():
            self._pending[1].set_result(error)
        self._pending = None

    def _fail(self, error: Exception) -> None:
        if not self._failure:
            self._failure = error
            self._ready.set()
            self._answer(error)
            self._set_connected(False)
            self.states.end(error)
            self.reactions.end(error)


def _decode(text: str | bytes) -> Frame:
    with contextlib.suppress(msgspec.DecodeError, UnicodeError):
        return {"type": None} | msgspec.json.decode(text, type=Frame)
    return {"type": None}


def _convert(frame: Frame, shape: type[T]) -> T:
    try:
        return msgspec.convert(frame, shape)
    except msgspec.ValidationError as error:
        if "$.room.notice" in str(error):
            # A new kind of notice is no reason to stop playing.
            return _convert(frame | {"room": frame["room"] | {"notice": None}}, shape)
        raise Unreachable(f"This room may need a newer Roshambo: {error!s:.200}.") from error
