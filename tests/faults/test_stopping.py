"""SIGTERM, rolling restarts, and clients that have stopped reading or writing."""

import contextlib
import json
import socket
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.lines import post
from tests.faults.scenes import Stalled, workers_of
from tests.support.processes import Server, wait_until


def test_a_rolling_restart_refuses_nothing_and_loses_nothing(site, play, form):
    redis, workers = site
    crowd = play(workers, form.rooms)
    for _ in form.times(10):
        for worker in workers:
            displaced, told = crowd.on(worker), time.monotonic()
            assert worker.terminate() == 0
            form.seconds["SIGTERM to exit"].append(time.monotonic() - told)
            form.seconds["SIGTERM to all seated elsewhere"].append(crowd.moves_on(displaced, told))
            worker.start()
            crowd.carries_on()
    form.count(crowd.verify(redis))
    assert not any("unavailable" in bot.errors for bot in crowd.bots)


@pytest.mark.sweep
@pytest.mark.parametrize("workers", [1, 2])
def test_neither_stalled_clients_nor_a_long_poll_hold_up_a_stop(
    site, start, connect, form, workers
):
    for _ in form.times(5):
        server = start(Server, "--workers", workers, redis=site[0].url)
        family = workers_of(server, workers) if workers > 1 else []
        with contextlib.ExitStack() as stack:
            stalled = stack.enter_context(Stalled(connect, server))
            stalled.flood()
            poll = stack.enter_context(_open_poll(server))
            stack.enter_context(_send(server, post("/api/rooms", "{}")[:-1]))
            stack.enter_context(_send(server, b"GET / HTTP/1.1\r\nHo"))
            server.get("/healthz")

            told = time.monotonic()
            assert server.terminate() == 0
            form.seconds["SIGTERM to exit"].append(time.monotonic() - told)

            assert poll.recv(12) == b"HTTP/1.1 200"
            with pytest.raises(ConnectionClosed) as closed:
                stalled.players[0].until(lambda room: False)
            assert closed.value.rcvd.code == 1012
        assert not any(worker.is_running() for worker in family)
        assert "Traceback" not in server.log, server.log


def test_a_spectator_that_stops_reading_delays_nobody_and_is_dropped(server, connect, form):
    with Stalled(connect, server) as stalled:
        began = time.monotonic()
        stalled.flood()
        sam = stalled.players[0]
        assert sam.room["spectators"] == 1, "The players had to wait until it was dropped."
        sam.until(lambda room: room["spectators"] == 0)
        form.seconds["stall to drop"].append(time.monotonic() - began)
        # The keep-alive would have taken 40 s, and nothing that waits on a frame waits that long.
        wait_until(lambda: not _is_connected(server, stalled.socket), "its socket to close")
        assert stalled.throw()["last"]["picks"] == ["rock", "paper"]


def _is_connected(server, client):
    held = psutil.Process(server.process.pid).net_connections("tcp")
    return any(each.raddr == client.getsockname() for each in held)


def _send(server, request):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    client.sendall(request)
    return client


def _open_poll(server):
    """A poll that has no news to bring, so it waits."""
    code = server.new_room()
    path, token = f"/api/rooms/{code}/poll", "a" * 32
    cursor = server.post(path, json={"token": token}).json()["cursor"]
    return _send(server, post(path, json.dumps({"token": token, "cursor": cursor})))
