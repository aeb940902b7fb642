"""A client that plays for ever, moves to another worker when it is dropped, and keeps a record.

It never pings, so an update that doesn't reach it leaves its room stuck, where a test can see it.
"""

import asyncio
import contextlib
import json
import math
import time
from dataclasses import dataclass, field
from random import Random

from tests.faults.lines import DROPPED

GESTURES = ("rock", "paper", "scissors")
THINKING = 0.1
"""The longest pause before a command, in seconds."""


@dataclass
class Transcript:
    told: list = field(default_factory=list)
    """(when, text) for every frame."""
    sent: dict = field(default_factory=dict)
    """(round, seat): (when it was first sent, gesture)."""
    acknowledged: dict = field(default_factory=dict)
    """(round, seat): the version of the state that acknowledged it."""
    refused: dict = field(default_factory=dict)
    """(round, seat): whether its refusal said that it had counted."""
    stopped_trying: float = math.inf
    """The time of day until which it made every pick that it could."""


class Bot:
    def __init__(self, seed, code, line, ports, port, plays):
        self.code, self.port, self.plays = code, port, plays
        self.transcript = Transcript()
        self.resting = False
        self.view = self.you = self.unanswered = None
        self.errors = set()
        self.arrivals = []
        """When each connection brought its first state."""
        self._line, self._ports = line, ports
        self._random = Random(seed)
        self._token = self._random.randbytes(16).hex()
        self._id = 0

    async def run(self):
        while "not_found" not in self.errors:
            with contextlib.suppress(*DROPPED):
                async with self._line.open(self.port, self.code, self._token, self._hear) as line:
                    await self._play(line)
            others = [port for port in self._ports if port != self.port]
            self.port = self._random.choice(others or self._ports)
            await asyncio.sleep(0.05)

    async def _play(self, line):
        if (await line.listen())["type"] != "state":
            return
        self.arrivals.append(time.monotonic())
        while "not_found" not in self.errors:
            # After a drop or `unavailable` the outcome is unknown, so the same command goes again.
            self.unanswered = self.unanswered or self._choose()
            if self.unanswered:
                await asyncio.sleep(self._random.uniform(0, THINKING))
                await self._give(line, self.unanswered)
            else:
                await line.listen()

    async def _give(self, line, command):
        self._id += 1
        pick = (command["round"], command["seat"]) if command["type"] == "pick" else None
        if pick:
            self.transcript.sent.setdefault(pick, (time.monotonic(), command["gesture"]))
        answer = await line.ask(command | {"id": self._id})
        if pick and answer["type"] == "state":
            self.transcript.acknowledged[pick] = answer["room"]["version"]
        elif pick and answer["code"] == "stale_round":
            self.transcript.refused[pick] = "counted" in answer
        if answer.get("code") != "unavailable":
            self.unanswered = None

    def _hear(self, text):
        self.transcript.told.append((time.monotonic(), text))
        frame = json.loads(text)
        if frame["type"] == "state":
            self.view, self.you = frame["room"], frame["you"]
        elif frame["type"] == "error":
            self.errors.add(frame["code"])
        return frame

    def _choose(self):
        if self.resting or not self.plays:
            return None
        command = {"type": "join"} if self.you is None else self._move(self.view)
        return command and command | {"round": self.view["round"]}

    def _move(self, view):
        hosting = view["host"] == self.you
        offered = view["offer"] and view["offer"]["seat"] == self.you
        if view["phase"] == "lobby":
            return {"type": "start"} if hosting and len(view["seats"]) >= 3 else None
        if view["round"] % 7 == 0 and view["series"]["can_undo"]:
            return None if offered else {"type": "undo"}
        if view["phase"] == "over":
            waiting = offered or (view["rules"]["mode"] == "group" and not hosting)
            return None if waiting else {"type": "rematch"}
        for seat in (0, 1) if view["rules"]["mode"] == "local" else (self.you,):
            if not (view["seats"][seat]["seal"] or view["seats"][seat]["out"]):
                # The same in a round however often it is asked, and whatever the timing was.
                gesture = Random(f"{self._token} {view['round']} {seat}").choice(GESTURES)
                return {"type": "pick", "seat": seat, "gesture": gesture}
        return None
