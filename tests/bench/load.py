"""Measures how a worker holds up beside heavy but ordinary visitors: `make bench-load`."""

import asyncio
import contextlib
import itertools
import multiprocessing
import secrets
import socket
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from roshambo.server.rooms.games import ROOM
from tests.support.games import Game
from tests.support.players import Player
from tests.support.processes import Redis, Server

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


async def answer(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(head.lower().split(b"content-length: ")[1].split(b"\r")[0]))


def keep_asking(port, path, connections, seconds):
    async def ask():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while True:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            await answer(reader)

    async def ask_all():
        await asyncio.wait(
            [asyncio.create_task(ask()) for _ in range(connections)], timeout=seconds
        )

    asyncio.run(ask_all())


@contextlib.contextmanager
def busy(server, path, connections, settling):
    process = multiprocessing.Process(target=keep_asking, args=(server.port, path, connections, 60))
    process.start()
    try:
        time.sleep(settling)
        yield
    finally:
        process.kill()
        process.join()


def large_header(server):
    began = time.monotonic()
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        with contextlib.suppress(OSError):
            link.sendall(HEALTH[:-2] + b"Cookie: " + b"x" * 30_000_000 + b"\r\n\r\n")
        status = link.recv(12)[-3:].decode()
    print(f"A 30 MB header: {status} after {time.monotonic() - began:.2f} s")


async def pollers(servers):
    code, counts = servers[0].new_room(), []

    async def poll(client, first):
        order = {"token": secrets.token_hex(16)}
        for number in itertools.count(first):
            url = f"{servers[number % 2].url}/api/rooms/{code}/poll"
            reply = (await client.post(url, json=order)).json()
            order["cursor"] = reply["cursor"]
            counts.append(reply["frames"][-1]["room"]["spectators"])

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(limits=limits, timeout=30, trust_env=False) as client:
        tasks = [asyncio.create_task(poll(client, number)) for number in range(100)]
        await asyncio.sleep(5)
        settled = len(counts)
        await asyncio.sleep(6)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    print(f"100 idle pollers: {len(counts) - settled} replies in 6 s, counted as {counts[-1]}")


async def newcomers(server):
    async def visit():
        began = time.monotonic()
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with contextlib.closing(writer):
            writer.write(HEALTH)
            await answer(reader)
        return time.monotonic() - began

    visits = [asyncio.create_task(visit()) for _ in range(1000)]
    await asyncio.sleep(0.2)
    health = asyncio.create_task(visit())
    await asyncio.wait([*visits, health], timeout=15)
    times = [each.result() for each in visits if each.done()]
    waited = f"{health.result():.2f} s" if health.done() else "over 15 s"
    print(
        f"1,000 connections to a busy worker: {len(times)} answered in {max(times):.2f} s, "
        f"and /healthz in {waited}"
    )


def picks(server, beside):
    code, times = server.new_room(best_of=None, ties="count"), []
    players = Player(server, code), Player(server, code)
    end = time.monotonic() + 4
    for number in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
        began = time.monotonic()
        players[number % 2].pick("rock", round=number // 2 + 1)
        times.append(1000 * (time.monotonic() - began))
        time.sleep(0.01)
    for player in players:
        player.close()
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"A pick {beside}: {median:.1f} ms, and {slow:.1f} ms at the 95th percentile")


def long_room(redis):
    game = Game("sam", "ana", best_of=None).play("ABT" * 3000)
    entries = [secrets.token_hex(8).encode() + ROOM.encode(each) for each in game.log]
    redis.call("RPUSH", f"roshambo:{{{game.room.code}}}:log", *entries)
    return game.room.code


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder / "redis"))
        servers = [stack.enter_context(Server(folder / n, redis=redis.url)) for n in "ab"]
        server = servers[0]
        large_header(server)
        asyncio.run(pollers(servers))
        habits = f"/api/rooms/{long_room(redis)}/habits"
        picks(server, "alone")
        with busy(server, habits, 4, settling=2):
            picks(server, "beside four loops of /habits on 9,000 throws")
        with busy(server, "/api/gestures", 300, settling=3):
            asyncio.run(newcomers(server))


if __name__ == "__main__":
    main()
