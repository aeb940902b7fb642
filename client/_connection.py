"""A backend on a server: one socket after another, for as long as it is open."""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ..core.messages import Hello, Identified, Ping, Token
from ..core.refusals import Refusal
from ..core.text import clean_name
from ._backend import Backend, S, StateNode
from ._errors import Unreachable, unreachable
from ._frames import ErrorFrame, Pong, StateFrame, TournamentFrame, read_frame
from ._links import Link
from ._readers import Reader

# In seconds.
HEARTBEAT = 5.0
_GREETING = 10.0
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 5.0

TRY_AGAIN = ("rate_limited", "unavailable")
_STATES = (StateFrame, TournamentFrame)
_NETWORK = (OSError, EOFError, WebSocketException, ImportError)
"""websockets raises ImportError for a SOCKS proxy, if python-socks is missing."""


def pauses() -> Iterator[float]:
    """Ever longer, and random, so that a restarted server isn't met by everyone at once."""
    longest = _FIRST_PAUSE
    while True:
        yield random.uniform(longest / 4, longest)
        longest = min(longest * 2, _LONGEST_PAUSE)


def hello_of(token: str, name: str | None) -> Hello:
    try:
        return Hello(msgspec.convert(token, Token), clean_name(name))
    except msgspec.ValidationError:
        raise ValueError("A token is 32 to 256 hex digits.") from None


class Connection(Backend[S]):
    def __init__(self, link: Link, hello: Hello, reader: Reader[S]) -> None:
        self._link = link
        self._hello = hello
        self._reader: Reader[S] = reader
        self._socket: ClientConnection
        self._reconnector: asyncio.Task[None]
        self._settled = asyncio.Event()
        """Set unless the socket is being replaced."""
        self._failure: Exception | None = None
        self._id = 0
        self._asked: tuple[Identified, asyncio.Future[Exception | None]] | None = None
        self._heard = False
        self._clock_offset = time.time() - time.monotonic()

    async def open(self) -> None:
        """Make the first socket. Only this one may fail: a wrong address should be told at once."""
        try:
            self.latest = StateNode(await self._dial())
        except _NETWORK as error:
            if isinstance(error, Unreachable):
                raise
            raise unreachable(self._link.server, error) from error
        self._settled.set()
        self._reconnector = asyncio.create_task(self._keep())

    async def close(self) -> None:
        self._reconnector.cancel()
        self._fail(Unreachable("The client is closed."))
        await asyncio.wait([self._reconnector])
        await self._socket.close()

    async def send(self, command: Identified) -> None:
        while not self._settled.is_set():
            await self._settled.wait()
        if self._failure:
            raise self._failure
        self._id += 1
        command, answer = replace(command, id=self._id), asyncio.get_running_loop().create_future()
        self._asked = command, answer
        with contextlib.suppress(ConnectionClosed):  # The reconnector notices too, and answers.
            await self._socket.send(msgspec.json.encode(command), text=True)
        if error := await answer:
            raise error

    async def use_token(self, token: str) -> None:
        self._hello = replace(self._hello, token=token)
        self._settled.clear()
        self._socket.transport.abort()
        await self._settled.wait()
        if self._failure:
            raise self._failure

    def now(self) -> float:
        return (time.monotonic() + self._clock_offset) * 1000

    async def _dial(self) -> S:
        async with asyncio.timeout(_GREETING):
            socket = await connect(
                self._link.socket,
                compression=None,
                proxy=None if self._link.nearby else True,
                ping_interval=None,
                close_timeout=1,
            )
            try:
                await socket.send(msgspec.json.encode(self._hello), text=True)
                while not isinstance(frame := read_frame(await socket.recv()), _STATES):
                    if isinstance(frame, ErrorFrame):
                        raise frame.refusal()
                state = self._reader.state(frame, None)
            except BaseException:
                socket.transport.abort()
                raise
        self._socket = socket
        return state

    async def _keep(self) -> None:
        try:
            while True:
                await self._listen()
                self._settled.clear()
                self._answer(Refusal("unavailable", "The connection was lost.", "connection_lost"))
                self.publish(replace(self.latest.state, connected=False))
                self.publish(await self._redial())
                self._settled.set()
        except Exception as error:
            self._fail(error)

    async def _redial(self) -> S:
        waits = pauses()
        while True:
            await asyncio.sleep(next(waits))
            try:
                return await self._dial()
            except Refusal as refusal:
                if refusal.code not in TRY_AGAIN:
                    raise
            except Unreachable:
                raise
            except _NETWORK:
                pass

    async def _listen(self) -> None:
        """Returns when the socket is lost. If the room has gone, the next `hello` says so."""
        heart = asyncio.create_task(self._beat())
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in self._socket:
                    match read_frame(text):
                        case StateFrame() | TournamentFrame() as frame:
                            self._on_state(frame)
                        case ErrorFrame() as frame if frame.id in (None, self._id):
                            self._answer(frame.refusal())
                        case Pong() as frame:
                            self._on_pong(frame)
        finally:
            heart.cancel()

    async def _beat(self) -> None:
        """Drop a socket that has stalled, or fallen behind the room, without closing."""
        with contextlib.suppress(ConnectionClosed):
            self._heard = True
            while self._heard:
                self._heard = False
                await self._socket.send(msgspec.json.encode(Ping()), text=True)
                await asyncio.sleep(HEARTBEAT)
            self._socket.transport.abort()

    def _on_state(self, frame: StateFrame | TournamentFrame) -> None:
        self._heard = True
        acknowledged = self._asked[0] if self._asked and frame.ack >= self._id else None
        self.publish(self._reader.state(frame, acknowledged))
        if acknowledged:
            self._answer(None)

    def _on_pong(self, pong: Pong) -> None:
        self._heard |= not pong.available or pong.head == self.latest.state.view.head
        self._clock_offset = pong.now / 1000 - time.monotonic()
        self.publish(replace(self.latest.state, connected=pong.available))

    def _answer(self, error: Exception | None) -> None:
        if self._asked and not self._asked[1].done():
            self._asked[1].set_result(error)
        self._asked = None

    def _fail(self, error: Exception) -> None:
        if not self._failure:
            self._failure = error
            self._settled.set()
            self._answer(error)
            self.publish(replace(self.latest.state, connected=False))
            self.latest.lead_to(error)
