"""HTTP connections that are too large, too quiet or too many."""

import asyncio
import contextlib
import re
import socket

import psutil
import pytest

from roshambo.server.runtime.event_loop import Loop
from tests.support.processes import AlteredServer, Server, wait_until

GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"


@pytest.fixture
def dial():
    with contextlib.ExitStack() as stack:

        def dial(server, data=b""):
            link = stack.enter_context(socket.socket())
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            link.settimeout(30)
            link.connect(("127.0.0.1", server.port))
            link.sendall(data)
            return link

        yield dial


def statuses(link):
    """Of all the answers until the server closes."""
    answers = b"".join(iter(lambda: link.recv(65536), b""))
    return [int(each) for each in re.findall(rb"HTTP/1.1 (\d+)", answers)]


def held(server, links):
    ports = {link.getsockname()[1] for link in links}
    theirs = psutil.Process(server.process.pid).net_connections()
    return sum(each.raddr.port in ports for each in theirs if each.raddr)


@pytest.mark.parametrize(
    "head",
    [
        GET + b"Cookie: " + b"x" * 5_000_000,
        GET + b"Cookie: " + b"x" * 33_000 + b"\r\n\r\n",
        GET + b"a: b\r\n" * 10_000,
        b"GET /" + b"x" * 100_000,
    ],
    ids=["endless", "whole", "many", "address"],
)
def test_a_head_that_is_too_large_gets_431(server, dial, head):
    assert statuses(dial(server, head)) == [431]


def test_large_cookies_and_pipelines_are_served(server, dial):
    request = GET + b"Cookie: " + b"x" * 30_000 + b"\r\n\r\n"
    assert statuses(dial(server, request * 3 + GET + b"Connection: close\r\n\r\n")) == [200] * 4
    assert 64 <= len(statuses(dial(server, (GET + b"\r\n") * 200))) < 200
    assert statuses(dial(server, b"CONNECT 127.0.0.1:1 HTTP/1.1\r\n\r\n")) == [400]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (b"Cookie: " + b"x" * 30_000 + b"\r\n", b"101"),
        (b"Cookie: a=b\r\n" * 300, b"101"),
        ("Cookie: town=Zürich\r\n".encode(), b"101"),
        (b"Cookie: " + b"x" * 33_000 + b"\r\n", b"431"),
    ],
    ids=["large", "many", "not ASCII", "too large"],
)
def test_a_socket_takes_the_cookies_that_a_page_does(server, dial, headers, status):
    upgrade = (
        f"GET /ws/{server.new_room()} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
    )
    assert dial(server, upgrade.encode() + headers + b"\r\n").recv(12)[-3:] == status


def test_broken_http_gets_400_and_spoils_no_earlier_request(server, dial):
    chunked = b"POST /api/rooms HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert statuses(dial(server, chunked + b"not a size\r\n")) == [400]
    assert statuses(dial(server, chunked + b"0\r\nTrailer: " + b"x" * 900_000)) == [431]
    assert statuses(dial(server, GET + b"\r\n\0\0\0")) == [200]


@pytest.mark.parametrize("body", [b'{"best_of": 5}', iter([b'{"best_', b'of": 5}'])])
def test_an_offer_of_http2_keeps_its_body(server, body):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMA"}
    code = server.post("/api/rooms", content=body, headers=offer).json()["code"]
    assert server.view(code)["rules"]["best_of"] == 5


def test_connections_that_say_nothing_or_read_nothing_are_closed(start, dial, connect):
    times = ("http_protocol.HEAD_SECONDS", "http_protocol.READ_SECONDS", "serve.IDLE_SECONDS")
    server = start(AlteredServer, {f"runtime.{name}": 1 for name in times})
    sam = connect(server, server.new_room())
    picture = re.search(r"/static/\w+/", server.get("/").text)[0] + "art/preview.png"
    links = [
        *(dial(server) for _ in range(300)),
        dial(server, GET),
        dial(server, GET + b"\r\n"),
        dial(server, GET + b"\r\n" + GET),
        dial(server, GET + b"Content-Length: 9\r\n\r\nhalf"),
        dial(server, f"GET {picture} HTTP/1.1\r\nHost: x\r\n\r\n".encode() * 64),
    ]
    trickling = dial(server, GET)
    assert sam.do("join")

    def all_are_closed():
        with contextlib.suppress(OSError):
            trickling.send(b"x")
        return not held(server, [*links, trickling])

    wait_until(all_are_closed, "the connections to close")
    assert sam.pick("rock")["seats"][0]["seal"]
    assert "Traceback" not in server.log


def test_idle_connections_give_way_when_files_run_short(tmp_path, dial, connect):
    server = Server(tmp_path)
    server.command[:0] = "sh", "-c", 'ulimit -n 256; exec "$@"', "sh"
    with server:
        sam = connect(server, code := server.new_room())
        links = [dial(server) for _ in range(400)]
        assert connect(server, code).do("join")
        assert sam.pick("rock")
        assert 0 < held(server, links) < 256
        assert links[-1].send(GET + b"\r\n")
        assert links[-1].recv(12) == b"HTTP/1.1 200"
    assert "may open only 256 files" in server.log


def test_waiting_connections_are_accepted_within_a_few_turns_of_the_loop():
    made = []

    class Counted(asyncio.Protocol):
        def connection_made(self, transport):
            link = transport.get_extra_info("socket")
            made.append(link.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
            transport.abort()

    async def accept(listener):
        server = await asyncio.get_running_loop().create_server(Counted, sock=listener)
        for _ in range(10):
            await asyncio.sleep(0)
        server.close()

    with socket.create_server(("127.0.0.1", 0), backlog=128) as listener:
        for _ in range(100):
            socket.create_connection(listener.getsockname()).close()
        with asyncio.Runner(loop_factory=Loop) as runner:
            runner.run(accept(listener))
    assert (len(made), all(made)) == (100, True)


def test_a_connection_that_is_accepted_as_the_worker_stops_is_told_to_stop_too():
    async def stop_while_accepting(listener):
        loop, told = asyncio.get_running_loop(), asyncio.Event()

        class Late(asyncio.Protocol):
            def __init__(self):
                server.close()  # uvicorn now tells those that it knows of, and this is not one yet.

            def connection_made(self, transport):
                self.transport = transport

            def shutdown(self):
                self.transport.abort()
                told.set()

        server = await loop.create_server(Late, sock=listener)
        await asyncio.wait_for(told.wait(), 30)

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
        asyncio.Runner(loop_factory=Loop) as runner,
    ):
        runner.run(stop_while_accepting(listener))
