"""`/ws/CODE`: a hello, and then commands in order."""

import asyncio

from starlette.websockets import WebSocket, WebSocketDisconnect

from ...core.codes import read_code
from ...core.decide import Sender
from ...core.messages import Hello, Look, Notify, Ping, React, read_id, read_message
from ...core.refusals import Refusal
from .. import metrics
from ..rooms import clock, frames
from ..rooms.hub import AnyLive, Hub
from ..rooms.limits import HELLO_SECONDS, Limits, Pace
from ..rooms.live_room import LiveRoom
from ..rooms.visitor import Visitor, identify
from .addresses import client_address, secure_url
from .outbox import POLICY_VIOLATION, Outbox
from .transport import Received, Transport, transport_of

TRY_AGAIN_LATER = 1013
NOT_FOUND = 4404
_NOT_MOVES = frozenset((Hello, Ping, Look, Notify, React))


async def play(websocket: WebSocket) -> None:
    hub: Hub = websocket.state.hub
    code = read_code(websocket.path_params["code"]) or ""
    address = client_address(websocket)
    # Accepted first, because a page can't read why a handshake was refused.
    await websocket.accept()
    socket = _Socket(transport_of(websocket), hub.limits)
    try:
        with hub.limits.socket(address), metrics.sockets.track_inprogress():
            visitor = await socket.hello(code)
            visitor.address = address
            async with hub.visit(code, address, visitor.sender.player) as live:
                with hub.admit(live, visitor):
                    # In a task of its own, each frame doesn't wake a dozen layers of middleware.
                    await asyncio.create_task(socket.serve(live, visitor, websocket))
    except Refusal as refusal:
        _turn_away(socket.outbox, refusal)
    except WebSocketDisconnect as disconnect:
        socket.outbox.close(disconnect.code)
    await socket.transport.wait_closed()


class _SocketVisitor(Visitor):
    def __init__(self, sender: Sender, looking: bool, socket: "_Socket") -> None:
        super().__init__(sender, looking)
        self._transport, self._outbox = socket.transport, socket.outbox

    def last_heard(self) -> int:
        return clock.now() - int(self._transport.silence * 1000)

    def send_state(self, frame: bytes, gist: bytes | None = None) -> None:
        if self._transport.backed_up:
            self._outbox.keep_state(frame)
        else:
            self._transport.write(frame)

    def send_reaction(self, frame: bytes) -> None:
        self._outbox.send_if_idle(frame)

    def dismiss(self, refusal: Refusal) -> None:
        _turn_away(self._outbox, refusal)


class _Socket:
    """Its coroutines raise WebSocketDisconnect when the client has left, or must."""

    def __init__(self, transport: Transport, limits: Limits) -> None:
        self.transport = transport
        self.outbox = Outbox(transport)
        self._pace = Pace(limits)
        self._refusals = limits.bucket(100, 1000)

    async def hello(self, code: str) -> Visitor:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while True:
                    frame = await self.transport.next_frame()
                    try:
                        if not isinstance(hello := read_message(self._text_of(frame)), Hello):
                            message = "The first frame must be a hello."
                            raise Refusal("bad_message", message, "no_hello")
                        sender = identify(code, hello.token, hello.name)
                        return _SocketVisitor(sender, hello.looking, self)
                    except Refusal as refusal:
                        self._refuse(frame, refusal)
        except TimeoutError:
            message = f"The time to say hello is limited to {HELLO_SECONDS} s."
            self._refuse(None, Refusal("bad_message", message, "too_slow"))
            raise WebSocketDisconnect(POLICY_VIOLATION) from None

    async def serve(self, live: AnyLive, visitor: Visitor, websocket: WebSocket) -> None:
        while True:
            frame = await self.transport.next_frame()
            try:
                message = live.read(self._text_of(frame))
                if type(message) not in _NOT_MOVES:
                    await live.run(visitor, message)
                elif isinstance(message, Ping):
                    self.outbox.send_reply(live.pong(visitor))
                elif isinstance(message, Look):
                    live.look(visitor, message.looking)
                elif isinstance(message, Notify):
                    assert isinstance(live, LiveRoom)
                    await live.notify(visitor, message, secure_url(websocket))
                elif isinstance(message, React):
                    self._pace.reaction()
                    await live.run(visitor, message)
                else:
                    words = "This socket has already said hello."
                    raise Refusal("bad_message", words, "extra_hello")
            except Refusal as refusal:
                self._refuse(frame, refusal)

    def _text_of(self, frame: Received) -> str:
        if isinstance(frame, str):
            self._pace.command()
            return frame
        if isinstance(frame, bytes):
            self._pace.command()
            message = "Frames must be JSON text in UTF-8, not binary."
            raise Refusal("bad_message", message, "not_json")
        raise WebSocketDisconnect(POLICY_VIOLATION)

    def _refuse(self, frame: Received | None, refusal: Refusal) -> None:
        id = read_id(frame) if isinstance(frame, str) else None
        self.outbox.send_reply(frames.error(refusal, id))
        if not self._refusals.take():
            raise WebSocketDisconnect(POLICY_VIOLATION)


def _turn_away(outbox: Outbox, refusal: Refusal) -> None:
    outbox.send_reply(frames.error(refusal))
    outbox.close(NOT_FOUND if refusal.code == "not_found" else TRY_AGAIN_LATER)
