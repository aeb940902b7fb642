"""A bare WebSocket player that speaks the protocol by hand and records what it is told."""

import json
import secrets
import ssl

from websockets.sync.client import connect


def open_socket(server, code, **options):
    if server.url.startswith("https"):
        # On TLS 1.3 this threaded client hangs in about one handshake of a hundred.
        options["ssl"] = ssl.create_default_context()
        options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
    return connect(f"{server.url.replace('http', 'ws', 1)}/ws/{code}", proxy=None, **options)


class Player:
    def __init__(self, server, code, name=None, token=None, hello=True):
        self.token = token or secrets.token_hex(16)
        self.frames = []
        self.state = None
        self.id = 0
        self._connection = open_socket(server, code, max_queue=None, close_timeout=1)
        self.socket = self._connection.__enter__()
        if hello:
            self.send(type="hello", token=self.token, **({"name": name} if name else {}))
            self.greeting = self.receive()

    @property
    def room(self):
        """The view, of a room or of a tournament."""
        return self.state.get("room") or self.state["tournament"]

    @property
    def me(self):
        return self.state["me"]

    def send(self, **frame):
        self.socket.send(json.dumps(frame))

    def receive(self, timeout=30):
        frame = json.loads(self.socket.recv(timeout))
        self.frames.append(frame)
        if frame["type"] == "state":
            self.state = frame
        return frame

    def next(self, kind):
        """The next frame of this type."""
        while (frame := self.receive())["type"] != kind:
            pass
        return frame

    def until(self, condition):
        """Read until the view meets the condition, and return it."""
        while not condition(self.room):
            self.receive()
        return self.room

    def begin(self, kind, **fields):
        """Send a command for the round last seen, without waiting."""
        self.id += 1
        self.send(**{"type": kind, "id": self.id, "round": self.room["round"]} | fields)

    def answer(self):
        """The error or the state that answers the last command."""
        while True:
            frame = self.receive()
            if frame.get("id") == self.id or frame.get("ack", 0) >= self.id:
                return frame

    def ask(self, kind, **fields):
        self.begin(kind, **fields)
        return self.answer()

    def do(self, kind, **fields):
        """Give a command that must succeed, and return the view."""
        frame = self.ask(kind, **fields)
        assert frame["type"] == "state", frame
        return self.room

    def pick(self, gesture, **fields):
        return self.do("pick", gesture=gesture, **fields)

    def close(self):
        self._connection.__exit__(None, None, None)


class StandIn(Player):
    """It plays a page or a terminal, whose screen may show a move before this has read of it."""

    def begin(self, kind, **fields):
        self.send(type="ping")
        self.next("pong")
        super().begin(kind, **fields)


def throw(*hands):
    """Play one round of (player, gesture) pairs, and return the view once all have seen it."""
    current = max(player.room["round"] for player, _ in hands)
    for player, gesture in hands:
        player.pick(gesture, round=current)
    for player, _ in hands:
        view = player.until(lambda room: room["round"] > current)
    return view
