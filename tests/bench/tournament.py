"""Play whole tournaments on loopback, and judge the targets. docs/performance.md has the method."""

import asyncio
import contextlib
import random
import resource
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import msgspec
import psutil
import uvloop

from tests.support.halls import Knockout
from tests.support.players import Player
from tests.support.processes import Redis, Server

FORMATS = "knockout", "everyone"
THINK = 3.0
PING = 10.0
ARRIVING_AT_ONCE = 100
LONGEST = 600


class _Tournament(msgspec.Struct):
    phase: str
    round: int
    left: int
    expected: int


class _Me(msgspec.Struct):
    player: int | None
    due: bool


class _Frame(msgspec.Struct):
    type: str
    ack: int = 0
    tournament: _Tournament | None = None
    me: _Me | None = None


_decode = msgspec.json.Decoder(_Frame).decode


class Tally:
    def __init__(self):
        self.waits = defaultdict(list)
        self.last_pick, self.last_reveal = {}, {}
        self.largest = self.errors = self.finished = 0


class Phone(asyncio.Protocol):
    """It frames by hand, since a library would cost more than the server that is being measured."""

    def __init__(self, code, number, tally):
        self.code, self.name, self.tally = code, f"Player number {number}", tally
        self.loop = asyncio.get_running_loop()
        self.joined = self.loop.create_future()
        self.buffer, self.is_open = b"", False
        self.view, self.planned, self.sent, self.id = None, 0, None, 1

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            f"GET /ws/{self.code} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def connection_lost(self, _):
        self.tally.errors += not self.view or self.view.phase != "over"

    def send(self, payload, opcode=1):
        data = payload if isinstance(payload, bytes) else msgspec.json.encode(payload)
        self.transport.write(bytes([0x80 | opcode, 0x80 | len(data), 0, 0, 0, 0]) + data)

    def data_received(self, data):
        self.buffer += data
        if not self.is_open:
            if b"\r\n\r\n" not in self.buffer:
                return
            self.buffer, self.is_open = self.buffer.partition(b"\r\n\r\n")[2], True
            self.send({"type": "hello", "token": secrets.token_hex(16), "name": self.name})
            self.send({"type": "join", "id": 1})
            self.loop.call_later(random.uniform(0, PING), self.ping)
        while len(buffer := self.buffer) >= 2:
            start, size = (4, int.from_bytes(buffer[2:4])) if buffer[1] == 126 else (2, buffer[1])
            if len(buffer) < start + size:
                return
            payload, self.buffer = buffer[start : start + size], buffer[start + size :]
            if buffer[0] == 0x89:
                self.send(payload, opcode=10)
            elif buffer[0] == 0x81:
                self.tally.largest = max(self.tally.largest, size)
                self.hear(_decode(payload))

    def ping(self):
        if not self.transport.is_closing():
            self.send({"type": "ping"})
            self.loop.call_later(PING, self.ping)

    def hear(self, frame):
        tally, now, view = self.tally, time.perf_counter(), frame.tournament
        tally.errors += frame.type == "error"
        if not view:
            return
        if frame.me.player and not self.joined.done():
            self.joined.set_result(None)
        if self.sent and frame.ack >= self.id:
            tally.waits[self.planned].append(now - self.sent)
            self.sent = None
        if self.view and view.round > self.view.round:
            tally.last_reveal[self.view.round] = now
            tally.finished += view.phase == "over"
        self.view = view
        if frame.me.due and self.planned < view.round:
            self.planned = view.round
            # The last throws are among so few that waiting for them would measure nothing.
            delay = random.uniform(0, THINK if view.expected > 64 else 0.2)
            self.loop.call_later(delay, self.pick, now + delay)

    def pick(self, due):
        """A wait counts from when the pick was due, so a stall here can't hide one there."""
        self.id, self.sent = self.id + 1, due
        self.tally.last_pick[self.planned] = max(due, self.tally.last_pick.get(self.planned, 0))
        gesture = random.choice(["rock", "paper", "scissors"])
        self.send({"type": "pick", "id": self.id, "round": self.planned, "gesture": gesture})


async def play(players, options, servers, spare, processes):
    loop, tally, door = asyncio.get_running_loop(), Tally(), asyncio.Semaphore(ARRIVING_AT_ONCE)
    code, token = servers[0].new_tournament(gap=1, clock=10, **options)
    cpu_before, began = _cpu(processes), time.perf_counter()

    async def arrive(number):
        async with door:
            port = servers[number % len(servers)].port
            _, phone = await loop.create_connection(
                lambda: Phone(code, number, tally), "127.0.0.1", port
            )
            await phone.joined
            return phone

    phones = await asyncio.gather(*map(arrive, range(players)))
    joining = time.perf_counter() - began
    await asyncio.to_thread(_visit, servers[0], code, token, "start")
    while phones[0].view.phase == "lobby" or phones[0].view.left > 4:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    cold = await asyncio.to_thread(_visit, spare, code, token)
    while tally.finished < players:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    cpu = _cpu(processes) - cpu_before
    for phone in phones:
        phone.transport.close()

    busiest = max(tally.waits.values(), key=len)
    everyone = [wait for waits in tally.waits.values() for wait in waits]
    return {
        "Joining, s": joining,
        "Picks in the busiest throw": len(busiest),
        "Their p50, ms": 1000 * statistics.median(busiest),
        "Their p99, ms": 1000 * _p99(busiest),
        "p99 of all picks, ms": 1000 * _p99(everyone),
        "Slowest reveal, ms": 1000
        * max(tally.last_reveal[r] - at for r, at in tally.last_pick.items()),
        "Largest frame, B": tally.largest,
        "Cold start, ms": 1000 * cold,
        "Throws": len(tally.last_pick),
        "CPU a player, ms": 1000 * cpu / players,
        "CPU a player a throw, µs": 1e6 * cpu / players / len(tally.last_pick),
        "Errors": tally.errors,
    }


def _visit(server, code, token, command=None):
    """Gives the seconds to the first state."""
    began = time.perf_counter()
    with contextlib.closing(Player(server, code, token=token)) as host:
        waited = time.perf_counter() - began
        if command:
            host.do(command)
    return waited


def _cpu(processes):
    return sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in processes)


def _p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[98]


def time_pairing(players, options):
    """The slowest of a game's pairings, with the events applied, apart from any server."""
    hall, slowest = Knockout(players, gap=1, **options), 0
    step = hall.start
    while hall.view.phase != "over":
        began = time.perf_counter()
        step()
        slowest, step = max(slowest, time.perf_counter() - began), lambda: hall.wait(1)
        if hall.view.deadline:
            hall.first_of_each_pair_wins()
    return slowest


def run(players, workers, format="knockout"):
    options = {"format": format, "throws": 15}
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder / "redis"))
        limits_on = {"ROSHAMBO_RATE_LIMITS": "on"}
        *servers, spare = (
            stack.enter_context(Server(folder / str(n), redis=redis.url, env=limits_on))
            for n in range(workers + 1)
        )
        playing = play(players, options, servers, spare, [redis, *servers])
        figures = uvloop.run(asyncio.wait_for(playing, LONGEST))
    return figures | {"Pairing, ms": 1000 * time_pairing(players, options)}


TARGETS = {
    "Joining, s": 60,
    "Their p99, ms": 250,
    "Slowest reveal, ms": 1000,
    "Largest frame, B": 2048,
    "Cold start, ms": 1000,
    "Pairing, ms": 100,
    "Errors": 1,
}


@click.command()
@click.argument("runs", nargs=-1)
@click.option("--format", "formats", type=click.Choice(FORMATS), multiple=True, default=FORMATS)
def main(runs, formats):
    """Each of RUNS is PLAYERSxWORKERS, such as 5000x2. A missed target is marked with !."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    for format in formats:
        sizes = runs or ("500x2", "5000x2")
        report(format, {each: run(*map(int, each.split("x")), format) for each in sizes})


def report(format, results):
    print(f"{format:28}", *(f"{each:>10}" for each in results), "    under")
    for what in next(iter(results.values())):
        target, values = TARGETS.get(what), [result[what] for result in results.values()]
        cells = (f"{value:>9,.1f}{'!' if target and value >= target else ' '}" for value in values)
        print(f"{what:28}", *cells, f"{target:>9,}" if target else "")


if __name__ == "__main__":
    main()
