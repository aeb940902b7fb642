"""A backend on a server: one socket after another, for as long as it is open."""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace
from websockets.exceptions import WebSocketException

from ..core.messages import Hello, Identified, Look, Ping, Token
from ..core.refusals import Refusal
from ..core.text import clean_name
from ._backend import Backend, S, T
from ._errors import Unreachable, unreachable
from ._frames import ErrorFrame, Pong, ReactionFrame, StateFrame, TournamentFrame, read_frame
from ._http import fetch_as
from ._links import Link
from ._polling import Polling
from ._readers import Reader
from ._streams import Node
from ._transports import Closed, Transport, WebSocket

# In seconds.
HEARTBEAT = 5.0
_GREETING = 10.0
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 5.0

TRY_AGAIN = ("rate_limited", "unavailable")
_STATES = (StateFrame, TournamentFrame)
_NETWORK = (Closed, OSError, EOFError, WebSocketException, ImportError)
"""websockets raises ImportError for a SOCKS proxy, if python-socks is missing."""


def pauses() -> Iterator[float]:
    """Ever longer, and random, so that a restarted server isn't met by everyone at once."""
    longest = _FIRST_PAUSE
    while True:
        yield random.uniform(longest / 4, longest)
        longest = min(longest * 2, _LONGEST_PAUSE)


def hello_of(token: str, name: str | None, looking: bool = True) -> Hello:
    try:
        return Hello(msgspec.convert(token, Token), clean_name(name), looking)
    except msgspec.ValidationError:
        raise ValueError("A token is 32 to 256 hex digits.") from None


class Connection(Backend[S]):
    def __init__(self, link: Link, hello: Hello, reader: Reader[S], polling: bool) -> None:
        super().__init__()
        self.link = link
        self._hello = hello
        self._reader: Reader[S] = reader
        self._transport: type[Transport] = Polling if polling else WebSocket
        self._socket: Transport
        self._reconnector: asyncio.Task[None]
        self._settled = asyncio.Event()
        """Set unless the socket is being replaced."""
        self._failure: Exception | None = None
        self._id = 0
        self._asked: tuple[Identified, asyncio.Future[Exception | None]] | None = None
        self._last_sent: Identified | None = None
        self._heard = False
        self._clock_offset = time.time() - time.monotonic()

    async def open(self) -> None:
        """Make the first socket. Only this one may fail: a wrong address should be told at once."""
        try:
            self.latest = Node(await self._dial())
        except Unreachable:
            raise
        except _NETWORK as error:
            cause = error.__cause__ if isinstance(error, Closed) else None
            if isinstance(cause, Unreachable):
                raise cause from None
            raise unreachable(self.link.server, error) from error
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
        if command is not self._last_sent:
            self._last_sent = command
            self._reader.sending(command)
        self._id += 1
        command, answer = replace(command, id=self._id), asyncio.get_running_loop().create_future()
        self._asked = command, answer
        with contextlib.suppress(Closed):  # The reconnector notices too, and answers.
            await self._socket.send(command)
        if error := await answer:
            raise error

    async def report(self, name: str, shape: type[T], **query: int | str | None) -> T:
        path = f"api/{self._reader.routes}/{self.link.code}/{name}"
        return await fetch_as(shape, self.link, path, query=query)

    async def look(self, looking: bool) -> None:
        self._hello = replace(self._hello, looking=looking)
        # A socket that is being opened may have said hello already.
        await self._settled.wait()
        with contextlib.suppress(Closed):
            await self._socket.send(Look(looking))

    async def use_token(self, token: str) -> None:
        self._hello = replace(self._hello, token=token)
        self._settled.clear()
        self._socket.abort()
        await self._settled.wait()
        if self._failure:
            raise self._failure

    def now(self) -> float:
        return (time.monotonic() + self._clock_offset) * 1000

    async def _dial(self) -> S:
        async with asyncio.timeout(_GREETING):
            socket = await self._transport.open(self.link)
            try:
                await socket.send(self._hello)
                while not isinstance(frame := read_frame(await socket.receive()), _STATES):
                    if isinstance(frame, ErrorFrame):
                        raise frame.refusal()
                state = self._reader.state(frame, None)
            except BaseException:
                socket.abort()
                raise
        self._socket = socket
        return state

    async def _keep(self) -> None:
        try:
            while True:
                await self._listen()
                self._settled.clear()
                self._answer(Refusal("unavailable", "The connection was lost.", "connection_lost"))
                self.publish(replace(self.latest.value, connected=False))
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
            with contextlib.suppress(Closed):
                while True:
                    match read_frame(await self._socket.receive()):
                        case StateFrame() | TournamentFrame() as frame:
                            self._on_state(frame)
                        case ErrorFrame() as frame if frame.id in (None, self._id):
                            self._answer(frame.refusal())
                        case Pong() as frame:
                            self._on_pong(frame)
                        case ReactionFrame(reaction):
                            self.latest_reaction = self.latest_reaction.append(reaction)
        finally:
            heart.cancel()

    async def _beat(self) -> None:
        """Drop a socket that has stalled, or fallen behind the room, without closing."""
        with contextlib.suppress(Closed):
            self._heard = True
            while self._heard:
                self._heard = False
                await self._socket.send(Ping())
                await asyncio.sleep(HEARTBEAT)
            self._socket.abort()

    def _on_state(self, frame: StateFrame | TournamentFrame) -> None:
        self._heard = True
        acknowledged = self._asked[0] if self._asked and frame.ack >= self._id else None
        self.publish(self._reader.state(frame, acknowledged))
        if acknowledged:
            self._answer(None)

    def _on_pong(self, pong: Pong) -> None:
        self._heard |= not pong.available or pong.head == self.latest.value.view.head
        self._clock_offset = pong.now / 1000 - time.monotonic()
        self.publish(replace(self.latest.value, connected=pong.available))

    def _answer(self, error: Exception | None) -> None:
        if self._asked and not self._asked[1].done():
            self._asked[1].set_result(error)
        self._asked = None

    def _fail(self, error: Exception) -> None:
        if not self._failure:
            self._failure = error
            self._settled.set()
            self._answer(error)
            self.publish(replace(self.latest.value, connected=False))
            self.latest.end(error)
            self.latest_reaction.end(error)
