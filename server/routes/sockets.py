"""`/ws/CODE`: a hello, and then commands in order. Each goes through `_Socket._take`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn, Protocol

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...core.codes import read_code
from ...core.game import Sender
from ...core.messages import Hello, Look, Ping, React, read_id
from ...core.refusals import Refusal
from ...core.room.messages import read_message
from .. import metrics
from ..limits.rates import HELLO_SECONDS, Allowance, Limits
from ..rooms import frames
from ..rooms.hub import AnyLive, Hub
from ..rooms.visitor import Visitor, identify
from .addresses import client_address, secure_url
from .asgi_transport import AsgiTransport, Received

EXTENSION = "roshambo.transport"
SEND_TIMEOUT = 10.0
MAX_REPLIES = 256
POLICY_VIOLATION, TRY_AGAIN_LATER, NOT_FOUND = 1008, 1013, 4404


class Transport(Protocol):
    """A WebSocket that can be written to without waiting, and closed on a client that doesn't read.

    `roshambo serve` puts its own in the scope's extensions.
    """

    on_drain: Callable[[], None] | None
    on_frame: Callable[[str | bytes], bool] | None
    """It may be given a frame ahead of `next_frame`, and says whether it took it."""
    backed_up: bool

    @property
    def silence(self) -> float:
        """Seconds for which the client had said nothing, if that is why it was dropped."""

    def next_frame(self) -> Awaitable[Received]:
        """A frame of more than FRAME_BYTES closes the socket."""

    def write(self, text: bytes) -> None: ...

    def hang_up(self, code: int) -> None:
        """Close after what has been written, and end `next_frame`."""

    async def wait_closed(self) -> None: ...


async def play(websocket: WebSocket) -> None:
    hub: Hub = websocket.state.hub
    code = read_code(websocket.path_params["code"]) or ""
    address = client_address(websocket)
    site = secure_url(HTTPConnection(websocket.scope))  # The socket would keep the parsed URL.
    # Accepted first, because a page can't read why a handshake was refused.
    await websocket.accept()
    own = (websocket.scope.get("extensions") or {}).pop(EXTENSION, None)
    transport: Transport = own["transport"] if own else AsgiTransport(websocket)
    socket = _Socket(transport, hub.limits, address, site)
    try:
        with hub.limits.socket(address), metrics.sockets.track_inprogress():
            await socket.hello(code)
            async with hub.visit(code, address, socket.sender.player) as live:
                with hub.admit(live, socket):
                    await socket.serve(live)
    except Refusal as refusal:
        socket.dismiss(refusal)
    except WebSocketDisconnect as disconnect:
        socket.close(disconnect.code)
    await transport.wait_closed()


class _Socket(Visitor):
    """Its coroutines raise WebSocketDisconnect when the client has left, or must."""

    def __init__(self, transport: Transport, limits: Limits, address: str, site: str) -> None:
        super().__init__(Sender(""))  # Until it says hello.
        self.address = address
        self._transport = transport
        self._site = site
        self._allowance = Allowance(limits)
        self._refusals = limits.bucket(100, 1000)
        self._unsent_replies: list[bytes] = []
        self._unsent_state: bytes | None = None
        self._send_timeout: asyncio.TimerHandle | None = None
        transport.on_drain = self._send_unsent

    # Reading

    async def hello(self, code: str) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while True:
                    frame = _unless_closed(await self._transport.next_frame())
                    try:
                        if not isinstance(hello := read_message(self._text_of(frame)), Hello):
                            message = "The first frame must be a hello."
                            raise Refusal("bad_message", message, "no_hello")
                        self.sender = identify(code, hello.token, hello.name)
                        self.looking = hello.looking
                        return
                    except Refusal as refusal:
                        self.refuse(refusal, _id_in(frame))
        except TimeoutError:
            message = f"The time to say hello is limited to {HELLO_SECONDS} s."
            self.refuse(Refusal("bad_message", message, "too_slow"), None)
            raise WebSocketDisconnect(POLICY_VIOLATION) from None

    async def serve(self, live: AnyLive) -> NoReturn:
        self._transport.on_frame = partial(self._take, live)
        try:
            while True:
                frame = await self._transport.next_frame()
                await self.wait_answered()
                self._take(live, _unless_closed(frame))
        finally:
            self._transport.on_frame = None

    def _take(self, live: AnyLive, frame: str | bytes) -> bool:
        """Frames are answered in order, so it gives False while a command is under way."""
        if self.is_pending:
            return False
        try:
            kind = type(message := live.game.read(self._text_of(frame)))
            if kind is Ping:
                self._reply(live.pong(self))
            elif kind is Look:
                live.look(self, message.looking)
            elif kind is Hello:
                raise Refusal("bad_message", "This socket has already said hello.", "extra_hello")
            else:
                if kind is React:
                    self._allowance.reaction()
                live.submit(self, message, self._site)
        except Refusal as refusal:
            self.refuse(refusal, _id_in(frame))
        return True

    def _text_of(self, frame: str | bytes) -> str:
        self._allowance.command()
        if isinstance(frame, bytes):
            message = "Frames must be JSON text in UTF-8, not binary."
            raise Refusal("bad_message", message, "not_json")
        return frame

    def silence(self) -> float:
        return self._transport.silence

    # Sending. A client that reads slowly delays nobody, and costs little.

    def send_state(self, frame: bytes, poll_key: bytes | None = None) -> None:
        """While the socket is backed up, only the newest is kept."""
        if self._transport.backed_up:
            self._unsent_state = frame
            self._start_waiting()
        else:
            self._transport.write(frame)

    def send_reaction(self, frame: bytes) -> None:
        if not self._transport.backed_up:
            self._transport.write(frame)

    def refuse(self, refusal: Refusal, id: int | None) -> None:
        self._reply(frames.error(refusal, id))
        if not self._refusals.take():
            self.close(POLICY_VIOLATION)

    def dismiss(self, refusal: Refusal) -> None:
        self._reply(frames.error(refusal))
        self.close(NOT_FOUND if refusal.code == "not_found" else TRY_AGAIN_LATER)

    def close(self, code: int) -> None:
        self._send_unsent()
        self._transport.hang_up(code)

    def _reply(self, frame: bytes) -> None:
        """Errors and pongs are all kept, and go before the state that is waiting."""
        if not self._transport.backed_up:
            self._transport.write(frame)
        elif len(self._unsent_replies) < MAX_REPLIES:
            self._unsent_replies.append(frame)
            self._start_waiting()
        else:
            self.close(POLICY_VIOLATION)

    def _start_waiting(self) -> None:
        if self._send_timeout is None:
            loop = asyncio.get_running_loop()
            self._send_timeout = loop.call_later(SEND_TIMEOUT, self.close, POLICY_VIOLATION)

    def _send_unsent(self) -> None:
        if self._send_timeout:
            self._send_timeout.cancel()
        unsent = *self._unsent_replies, self._unsent_state
        self._unsent_replies, self._unsent_state, self._send_timeout = [], None, None
        for frame in filter(None, unsent):
            self._transport.write(frame)


def _unless_closed(received: Received) -> str | bytes:
    if not isinstance(received, (str, bytes)):
        raise WebSocketDisconnect(POLICY_VIOLATION)
    return received


def _id_in(frame: str | bytes) -> int | None:
    return read_id(frame) if isinstance(frame, str) else None
