"""The apps' CPU for a round, on two apps against one, through each proxy: `make bench-routing`."""

import asyncio
import contextlib
import json
import os
import secrets
import statistics
import tempfile
from pathlib import Path

import click
import psutil
import uvloop
from websockets.asyncio.client import connect

from tests.deploy.certificates import make_certificate
from tests.deploy.proxies import Caddy, NginxRoot
from tests.support.processes import Redis, Server

TARGET = 1.15
ROOMS = 100


async def pick(socket, round):
    await socket.send(json.dumps({"type": "pick", "id": round, "round": round, "gesture": "rock"}))
    while json.loads(await socket.recv())["room"]["round"] == round:
        pass


async def play(pair, rounds):
    for round in rounds:
        await asyncio.gather(*(pick(socket, round) for socket in pair))


async def cost_of_a_round(proxy, query, rounds):
    """In microseconds. Every room plays as fast as it can, and its first round is not counted."""
    async with contextlib.AsyncExitStack() as stack:

        async def enter(code):
            url = f"{proxy.url.replace('http', 'ws', 1)}/ws/{code}{query}"
            socket = await stack.enter_async_context(connect(url, proxy=None, compression=None))
            await socket.send(json.dumps({"type": "hello", "token": secrets.token_hex(16)}))
            return socket

        codes = [proxy.apps[0].new_room(best_of=None) for _ in range(ROOMS)]
        pairs = [(await enter(code), await enter(code)) for code in codes]
        await asyncio.gather(*(play(pair, [1]) for pair in pairs))
        before = cpu_of(proxy.apps)
        await asyncio.gather(*(play(pair, range(2, rounds + 2)) for pair in pairs))
        return 1e6 * (cpu_of(proxy.apps) - before) / ROOMS / rounds


def cpu_of(apps):
    return sum(sum(psutil.Process(app.process.pid).cpu_times()[:2]) for app in set(apps))


@click.command()
@click.option("--rounds", default=200, show_default=True, help="In each room, in each run.")
@click.option("--runs", default=5, show_default=True, help="The set-ups take turns.")
def main(rounds, runs):
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        certificate = make_certificate(folder)
        os.environ["SSL_CERT_FILE"] = str(certificate.chain)
        redis = stack.enter_context(Redis(folder / "redis"))
        a, b = (stack.enter_context(Server(folder / n, redis=redis.url)) for n in "ab")
        for name, kind in ("Caddy", Caddy), ("nginx", NginxRoot):
            one, two = (kind(folder / f"{name}{n}", certificate) for n in (1, 2))
            one.apps, two.apps = [a, a], [a, b]
            with one, two:
                set_ups = (one, ""), (two, ""), (two, "?crowd")
                costs = [
                    [uvloop.run(cost_of_a_round(*each, rounds)) for each in set_ups]
                    for _ in range(runs)
                ]
            alone, routed, spread = map(statistics.median, zip(*costs, strict=True))
            print(
                f"{name}: {alone:.0f} µs a round on one app. On two, {routed / alone:.2f} times "
                f"that by room, and {spread / alone:.2f} spread. "
                f"The target of {TARGET} is {'met' if routed / alone <= TARGET else 'missed'}."
            )


if __name__ == "__main__":
    main()
