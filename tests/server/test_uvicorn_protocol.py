"""The files that build on uvicorn's internals."""

import ast
import inspect
import json
import re
import secrets
import socket

import pytest
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Opcode

from roshambo.server.runtime.http_protocol import LimitedProtocol
from roshambo.server.runtime.uvicorn_protocol import TunedProtocol
from tests.support.handshakes import handshake
from tests.support.processes import wait_until

OVERRIDDEN = (
    "handle_connect", "data_received", "start_keepalive", "send_receive_event_to_app",
    "eof_received", "pause_writing", "resume_writing", "keepalive_timeout",
    "shutdown", "connection_lost",
)  # fmt: skip
OUR_OWN = {"backed_up", "on_drain", "on_frame", "silence"}


def test_uvicorn_still_has_each_name_that_is_used():
    theirs = inspect.getsource(WebSocketsSansIOProtocol)
    used = {
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(TunedProtocol)))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    }
    borrowed = {name for name in used - OUR_OWN if not name.startswith("_")}
    assert {name for name in borrowed if not re.search(rf"self\.{name}\b", theirs)} == set()
    assert set(OVERRIDDEN) <= vars(WebSocketsSansIOProtocol).keys() & vars(TunedProtocol).keys()
    assert set(re.findall(r"self\.queue\.(\w+)", theirs)) <= {"put_nowait", "get", "empty"}


def test_uvicorn_still_has_each_http_method_that_is_overridden_or_called():
    names = (
        "on_headers_complete", "on_body", "on_message_complete", "on_response_complete",
        "_start_asgi_task", "_should_upgrade", "_unset_keepalive_if_required",
        "handle_websocket_upgrade", "timeout_keep_alive_handler",
    )  # fmt: skip
    assert all(name in inspect.getsource(LimitedProtocol) for name in names)
    assert set(names) <= vars(HttpToolsProtocol).keys()


@pytest.mark.parametrize("piece", [1, 7, 4096], ids=["bytewise", "in pieces", "all at once"])
def test_frames_are_read_however_they_are_cut_up(server, piece):
    client, request = handshake(server.new_room())
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(request)
        while not client.events_received():
            client.receive_data(link.recv(4096))

        client.send_text(json.dumps({"type": "hello", "token": secrets.token_hex(16)}).encode())
        client.send_ping(b"between")
        client.send_text(b'{"type": "join", "id": 1}')
        client.send_text(b'{"type": "rename", "id": 2, ', fin=False)
        client.send_continuation('"name": "Zoë"}'.encode(), fin=True)
        client.send_text(b'{"type": "pick", "id": 3, "round": 1, "gesture": "rock"}'.ljust(200))
        data = b"".join(client.data_to_send())
        for start in range(0, len(data), piece):
            link.sendall(data[start : start + piece])

        pongs, state = [], {"ack": 0}
        while state["ack"] < 3:
            client.receive_data(link.recv(4096))
            for frame in client.events_received():
                if frame.opcode is Opcode.PONG:
                    pongs.append(frame.data)
                else:
                    state = json.loads(frame.data)
    seat = state["room"]["seats"][0]
    assert (pongs, seat["name"], bool(seat["seal"])) == ([b"between"], "Zoë", True)


def test_frames_that_come_together_are_answered_in_order(workers, connect):
    sam = connect(workers[0], workers[0].new_room(mode="local", best_of=None))
    sam.do("join")
    for id in range(2, 42, 2):
        sam.send(type="pick", id=id, round=(id + 2) // 4, seat=id // 2 % 2, gesture="rock")
        sam.send(type="ping")
        sam.send(type="pick", id=id + 1)
    answers = [sam.receive() for _ in range(60)]
    assert [each["type"] for each in answers] == ["state", "pong", "error"] * 20
    assert [each.get("ack") or each["id"] for each in answers if "head" not in each] == [
        *range(2, 42)
    ]


def test_a_pick_that_is_sent_just_before_hanging_up_is_stored(workers, connect):
    sam = connect(workers[0], code := workers[0].new_room())
    sam.begin("pick", gesture="rock")
    sam.socket.socket.shutdown(socket.SHUT_WR)
    wait_until(lambda: workers[1].view(code)["seats"], "the pick")
    assert workers[1].view(code)["seats"][0]["seal"]
