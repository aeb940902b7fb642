"""Small steps that several tests share."""

import contextlib
import socket

import psutil

from tests.support.handshakes import handshake
from tests.support.players import throw
from tests.support.processes import wait_until


def seat_two(connect, first, second, **rules):
    """An Endless duel, with a player on each server. Gives its code and the players."""
    code = first.new_room(**{"best_of": None} | rules)
    players = [connect(server, code) for server in (first, second)]
    for player in players:
        player.do("join")
    players[0].until(lambda room: len(room["seats"]) == 2)
    return code, *players


def insist(player, gesture):
    """Pick, and send the same pick again for as long as it gets `unavailable`."""
    round = player.room["round"]

    def answer():
        frame = player.ask("pick", gesture=gesture, round=round)
        return frame.get("code") != "unavailable" and frame

    return wait_until(answer, "the store")


def is_ready(*servers):
    wait_until(lambda: all(each.get("/readyz").is_success for each in servers), "the store")


def mended(redis, workers):
    """A fixture's body, for processes that an earlier test may have killed."""
    for process in (redis, *workers):
        if process.process.poll() is not None:
            process.start()
    is_ready(*workers)
    yield redis, workers
    for worker in workers:
        assert "Traceback" not in worker.log, worker.log


def idle_seconds(redis):
    """At least this many since the last command of any client but the one that asks."""
    others = [each for each in redis.call("CLIENT LIST") if each["cmd"] != "client|list"]
    # Redis subtracts whole seconds, so its 1 can be a moment.
    return min((int(each["idle"]) - 1 for each in others if "S" not in each["flags"]), default=0)


def is_replicated(primary, *replicas):
    """Wait until these replicas have every move so far, and so are waited for by the next."""
    wait_until(lambda: len(primary.call("ROLE")[2]) == len(replicas), "the replicas")
    # Redis lists a new replica up to a second before it sends what was written during the sync.
    written = primary.call("ROLE")[1]
    wait_until(lambda: all(each.call("ROLE")[4] >= written for each in replicas), "the replicas")


@contextlib.contextmanager
def cut_off(replicas, primary):
    """The replicas get none of the primary's writes, and all go on answering."""
    for replica in replicas:
        replica.call("CONFIG", "SET", "masterauth", "wrong")
    primary.call("CLIENT", "KILL", "TYPE", "replica")
    try:
        yield
    finally:
        for replica in replicas:
            replica.call("CONFIG", "SET", "masterauth", "")


class Stalled:
    """A spectator that says hello and then never reads, in a room with large views."""

    def __init__(self, connect, server):
        # Each of these characters is 25 bytes.
        family = "\u200d".join("👨👩👧👦")
        self.code, *self.players = seat_two(connect, server, server, stake=family * 32)
        for player in self.players:
            player.do("rename", name=family * 16)
        self._server = server
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        # The kernel sizes the server's buffer by the segment, which on loopback is huge.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)

    def __enter__(self):
        self.socket.connect(("127.0.0.1", self._server.port))
        protocol, request = handshake(self.code)
        self.socket.sendall(request)
        while not protocol.events_received():
            protocol.receive_data(self.socket.recv(1024))
        protocol.send_text(b'{"type": "hello", "token": "%s"}' % (b"5" * 32))
        self.socket.sendall(b"".join(protocol.data_to_send()))
        self.players[0].until(lambda room: room["spectators"] == 1)
        return self

    def __exit__(self, *_):
        self.socket.close()

    def throw(self):
        return throw(*zip(self.players, ("rock", "paper"), strict=True))

    def flood(self):
        """Play until it is owed a megabyte, which is several times what the buffers hold."""
        for _ in range(200):
            self.throw()


def workers_of(server, count):
    """Wait until a supervisor has this many workers on Redis, and give their processes."""

    def workers():
        with contextlib.suppress(psutil.NoSuchProcess):
            children = psutil.Process(server.process.pid).children()
            found = [each for each in children if any(c.raddr for c in each.net_connections("tcp"))]
            return len(found) == count and found

    return wait_until(workers, "the workers")
