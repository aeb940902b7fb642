"""Pair a rush of strangers on two workers, and judge the target: `make bench-quick`."""

import asyncio
import contextlib
import json
import random
import resource
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import uvloop
from websockets.asyncio.client import connect

from tests.support.processes import Redis, Server

ASK_AGAIN = 3
TARGET_MS = 500


async def ask(server, token):
    """By hand, since a library would cost more than the server that is being measured."""
    body = json.dumps({"token": token})
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with contextlib.closing(writer):
        head = f"Host: x\r\nConnection: close\r\nContent-Length: {len(body)}"
        writer.write(f"POST /api/quick HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        return json.loads((await reader.read()).partition(b"\r\n\r\n")[2])["code"]


async def meets_someone(socket):
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(ASK_AGAIN):
            while (frame := json.loads(await socket.recv()))["type"] == "state":
                if frame["you"] is not None and len(frame["room"]["seats"]) == 2:
                    return True
    return False


async def find_a_game(servers, due, sockets):
    """Gives the code, `due` and when both were seated. Any request may go to either worker."""
    await asyncio.sleep(due - time.monotonic())
    token, code, socket = secrets.token_hex(16), None, None
    while True:
        if (given := await ask(random.choice(servers), token)) != code:
            if socket:
                await socket.close()
            code, port = given, random.choice(servers).port
            socket = await connect(f"ws://127.0.0.1:{port}/ws/{code}", proxy=None, compression=None)
            sockets.append(socket)
            await socket.send(json.dumps({"type": "hello", "token": token}))
            await socket.send(json.dumps({"type": "join", "id": 1}))
        if await meets_someone(socket):
            return code, due, time.monotonic()


async def rush(servers, people, seconds):
    """A wait counts from when the request was due, so a stall here can't hide one there."""
    start, sockets, duels = time.monotonic() + 0.5, [], defaultdict(list)
    times = (start + random.uniform(0, seconds) for _ in range(people))
    async with asyncio.timeout(seconds + 60):
        found = await asyncio.gather(*(find_a_game(servers, due, sockets) for due in times))
    await asyncio.gather(*(socket.close() for socket in sockets))
    for code, *times in found:
        duels[code].append(times)
    pairs = (pair for pair in duels.values() if len(pair) == 2)
    waits = [1000 * (max(a[1], b[1]) - max(a[0], b[0])) for a, b in pairs]
    return waits, len(sockets) - people


@click.command()
@click.option("--duels", default=1000, show_default=True, type=click.IntRange(2))
@click.option("--seconds", default=10.0, show_default=True, help="Within which everyone asks.")
def main(duels, seconds):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder / "redis"))
        servers = [stack.enter_context(Server(folder / n, redis=redis.url)) for n in "ab"]
        waits, moves = uvloop.run(rush(servers, 2 * duels, seconds))
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[98]
    is_met = len(waits) == duels and p99 < TARGET_MS
    print(f"{2 * duels:,} people in {seconds:g} s became {len(waits):,} duels, with {moves} moved.")
    print(
        f"From the second request to both seated: p50 {statistics.median(waits):.0f} ms, "
        f"p99 {p99:.0f} ms. The target of {TARGET_MS} ms is {'met' if is_met else 'missed'}."
    )


if __name__ == "__main__":
    main()
