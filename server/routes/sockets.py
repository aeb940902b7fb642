"""`/ws/CODE`: a hello, and then commands in order."""

import asyncio
from functools import partial
from typing import Any, NoReturn

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...core.codes import read_code
from ...core.game import Sender
from ...core.messages import Hello, Look, Ping, React, read_id
from ...core.refusals import Refusal
from ...core.room.messages import read_message
from .. import metrics
from ..limits.rates import HELLO_SECONDS, Limits, Pace
from ..rooms import frames
from ..rooms.hub import AnyLive, Hub
from ..rooms.visitor import Visitor, identify
from .addresses import client_address, secure_url
from .outbox import POLICY_VIOLATION, Outbox
from .transport import Received, Transport, transport_of

TRY_AGAIN_LATER = 1013
NOT_FOUND = 4404


async def play(websocket: WebSocket) -> None:
    hub: Hub = websocket.state.hub
    code = read_code(websocket.path_params["code"]) or ""
    address = client_address(websocket)
    site = secure_url(HTTPConnection(websocket.scope))  # The socket would keep the parsed URL.
    # Accepted first, because a page can't read why a handshake was refused.
    await websocket.accept()
    socket = _Socket(transport_of(websocket), hub.limits, site)
    try:
        with hub.limits.socket(address), metrics.sockets.track_inprogress():
            visitor = await socket.hello(code)
            visitor.address = address
            async with hub.visit(code, address, visitor.sender.player) as live:
                with hub.admit(live, visitor):
                    await socket.serve(live, visitor)
    except Refusal as refusal:
        socket.turn_away(refusal)
    except WebSocketDisconnect as disconnect:
        socket.outbox.close(disconnect.code)
    await socket.transport.wait_closed()


class _SocketVisitor(Visitor):
    def __init__(self, sender: Sender, looking: bool, socket: "_Socket") -> None:
        super().__init__(sender, looking)
        self._socket, self._transport = socket, socket.transport

    def silence(self) -> float:
        return self._transport.silence

    def send_state(self, frame: bytes, poll_key: bytes | None = None) -> None:
        if self._transport.backed_up:
            self._socket.outbox.keep_state(frame)
        else:
            self._transport.write(frame)

    def send_reaction(self, frame: bytes) -> None:
        self._socket.outbox.send_if_idle(frame)

    def refuse(self, refusal: Refusal, id: int) -> None:
        self._socket.refuse(refusal, id)

    def dismiss(self, refusal: Refusal) -> None:
        self._socket.turn_away(refusal)


class _Socket:
    """Its coroutines raise WebSocketDisconnect when the client has left, or must."""

    def __init__(self, transport: Transport, limits: Limits, site: str) -> None:
        self.transport = transport
        self.outbox = Outbox(self.transport)
        self._site = site
        self._pace = Pace(limits)
        self._refusals = limits.bucket(100, 1000)

    async def hello(self, code: str) -> Visitor:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while True:
                    frame = _unless_closed(await self.transport.next_frame())
                    try:
                        if not isinstance(hello := read_message(self._text_of(frame)), Hello):
                            message = "The first frame must be a hello."
                            raise Refusal("bad_message", message, "no_hello")
                        sender = identify(code, hello.token, hello.name)
                        return _SocketVisitor(sender, hello.looking, self)
                    except Refusal as refusal:
                        self.refuse(refusal, _id_in(frame))
        except TimeoutError:
            message = f"The time to say hello is limited to {HELLO_SECONDS} s."
            self.refuse(Refusal("bad_message", message, "too_slow"), None)
            raise WebSocketDisconnect(POLICY_VIOLATION) from None

    async def serve(self, live: AnyLive, visitor: Visitor) -> NoReturn:
        self.transport.on_frame = take = partial(self._take, live, visitor)
        try:
            while True:
                frame = await self.transport.next_frame()
                while visitor.pending:
                    await asyncio.wait([visitor.pending])
                take(_unless_closed(frame))
        finally:
            self.transport.on_frame = None

    def refuse(self, refusal: Refusal, id: int | None) -> None:
        self.outbox.send_reply(frames.error(refusal, id))
        if not self._refusals.take():
            self.outbox.close(POLICY_VIOLATION)

    def turn_away(self, refusal: Refusal) -> None:
        self.outbox.send_reply(frames.error(refusal))
        self.outbox.close(NOT_FOUND if refusal.code == "not_found" else TRY_AGAIN_LATER)

    def _take(self, live: AnyLive, visitor: Visitor, frame: str | bytes) -> bool:
        """Frames are answered in order, so it gives False while a command is under way."""
        if visitor.pending:
            return False
        try:
            self._answer(live, visitor, live.game.read(self._text_of(frame)))
        except Refusal as refusal:
            self.refuse(refusal, _id_in(frame))
        return True

    def _answer(self, live: AnyLive, visitor: Visitor, message: Any) -> None:
        kind = type(message)
        if kind is Ping:
            self.outbox.send_reply(live.pong(visitor))
        elif kind is Look:
            live.look(visitor, message.looking)
        elif kind is Hello:
            raise Refusal("bad_message", "This socket has already said hello.", "extra_hello")
        else:
            if kind is React:
                self._pace.reaction()
            live.submit(visitor, message, self._site)

    def _text_of(self, frame: str | bytes) -> str:
        self._pace.command()
        if isinstance(frame, bytes):
            message = "Frames must be JSON text in UTF-8, not binary."
            raise Refusal("bad_message", message, "not_json")
        return frame


def _unless_closed(received: Received) -> str | bytes:
    if not isinstance(received, (str, bytes)):
        raise WebSocketDisconnect(POLICY_VIOLATION)
    return received


def _id_in(frame: str | bytes) -> int | None:
    return read_id(frame) if isinstance(frame, str) else None
