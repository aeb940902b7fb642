"""The servers under test, and how each is set up."""

import socket
import sys
from dataclasses import dataclass

from tests.support.processes import Process, Server, StockUvicorn, free_port

from .machine import HERE

IN_MEMORY = ("--appendonly", "no")
CLUSTER_SIZES = 1, 3, 6
FSYNC = ("--appendonly", "yes", "--appendfsync", "always")


@dataclass(frozen=True)
class Setup:
    label: str
    peer: str | None = None
    """A file in peers/, or None for Roshambo."""
    dialect: str = "roshambo"
    redis: tuple[str, ...] | None = None
    """Redis's options, if it has one."""
    primaries: int = 0
    """If its Redis is a cluster."""
    replicas: int = 0
    workers: int = 1
    flags: tuple[str, ...] = ()
    server: type[Server] = Server
    on_disk: bool = False
    """It waits for the disk, so it may not fill its core."""


SETUPS = {
    "roshambo": Setup("Roshambo, Redis", redis=IN_MEMORY),
    "lean-socketio": Setup("Lean Socket.IO, Redis", "lean-socketio.js", "leanSocketio", IN_MEMORY),
    "lean-colyseus": Setup("Lean Colyseus, in memory", "lean-colyseus.js", "leanColyseus"),
    "socketio": Setup("Socket.IO, Redis", "socketio.js", "socketio", IN_MEMORY),
    "colyseus": Setup("Colyseus, in memory", "colyseus.js", "colyseus"),
    "ceiling": Setup("Bare Starlette, in memory", "ceiling.py"),
    "boardgame": Setup("boardgame.io, in memory", "boardgame.js", "boardgame"),
    "roshambo-split": Setup("Roshambo, Redis, two workers", redis=IN_MEMORY, workers=2),
    "roshambo-replica": Setup("Roshambo, Redis and a replica", redis=IN_MEMORY, replicas=1),
    "roshambo-unconfirmed": Setup(
        "Roshambo, Redis and a replica, not waited for",
        redis=IN_MEMORY,
        replicas=1,
        flags=("--redis-replicas", "0"),
    ),
    **{
        f"roshambo-cluster-{count}": Setup(
            f"Roshambo, a cluster of {count}", redis=IN_MEMORY, primaries=count
        )
        for count in CLUSTER_SIZES
    },
    "roshambo-stock": Setup("Roshambo, Redis, stock uvicorn", redis=IN_MEMORY, server=StockUvicorn),
    "roshambo-sqlite": Setup("Roshambo, SQLite", on_disk=True),
    "roshambo-fsync": Setup("Roshambo, Redis with fsync", redis=FSYNC, on_disk=True),
    "socketio-fsync": Setup(
        "Socket.IO, Redis with fsync", "socketio.js", "socketio", FSYNC, on_disk=True
    ),
}


class Peer(Process):
    def __init__(self, folder, file, redis=None):
        self.port = free_port()
        runtime = sys.executable if file.endswith(".py") else "node"
        command = [runtime, HERE / "peers" / file, self.port, *([redis] if redis else [])]
        super().__init__(command, folder, {"NODE_ENV": "production"})

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
