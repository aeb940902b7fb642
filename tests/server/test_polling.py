"""The HTTP fallback, with each request going to a different worker."""

import asyncio
import itertools
import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.processes import eventually


class Poller:
    def __init__(self, workers, code):
        self.workers, self.code = itertools.cycle(workers), code
        self.token, self.cursor = secrets.token_hex(16), None

    def post(self, route, **body):
        path = f"/api/rooms/{self.code}/{route}"
        return next(self.workers).post(path, json={"token": self.token} | body)

    def command(self, **command):
        return self.post("commands", command=command, name="Ana")

    def until(self, condition):
        for _ in range(50):
            reply = self.post("poll", cursor=self.cursor).json()
            self.cursor = reply["cursor"]
            if condition(reply["frames"]):
                return reply["frames"]
        pytest.fail("The poll never brought it")


def test_a_poller_plays_a_socket(workers, connect):
    code = workers[0].new_room(best_of=1)
    sam, ana = connect(workers[0], code), Poller(workers, code)
    sam.do("join")
    state = ana.command(type="pick", id=5, round=1, gesture="paper").json()
    assert (state["you"], state["ack"], state["room"]["seats"][1]["name"]) == (1, 5, "Ana")

    with ThreadPoolExecutor() as pool:
        ending = pool.submit(ana.until, lambda frames: frames[-1]["room"]["phase"] == "over")
        sam.until(lambda room: len(room["seats"]) == 2 and room["seats"][1]["online"])
        sam.pick("rock")
        assert ending.result()[-1]["room"]["winner"] == 1
    sam.until(lambda room: not room["seats"][1]["online"])


def test_a_refusal_has_its_id_and_a_status(workers):
    ana = Poller(workers, workers[0].new_room())
    reply = ana.command(type="pick", id=3, round=2, gesture="rock")
    assert (reply.status_code, reply.json()["id"], reply.json()["code"]) == (409, 3, "stale_round")
    assert ana.command(type="hello", token=ana.token).status_code == 400
    assert ana.command(type="ping").json()["type"] == "pong"
    assert Poller(workers, "ZZZZZZ").post("poll").status_code == 404


def test_a_waiting_poll_brings_a_reaction(server, connect):
    code = server.new_room()
    sam, fan = connect(server, code), Poller([server], code)
    fan.until(lambda frames: True)
    with ThreadPoolExecutor() as pool:
        frames = pool.submit(fan.until, lambda frames: len(frames) > 1)
        while not frames.done():
            sam.ask("react", reaction="fire")
        assert frames.result()[0] == {"type": "reaction", "reaction": "fire"}


async def test_pollers_that_change_workers_are_counted_once_and_then_left_in_peace(workers):
    code, latest, replies = workers[0].new_room(), {}, []

    async def ask(client, number, token, cursor=None):
        url = f"{workers[number % 2].url}/api/rooms/{code}/poll"
        reply = (await client.post(url, json={"token": token, "cursor": cursor})).json()
        latest[token] = reply["frames"][-1]["room"]["spectators"]
        return reply["cursor"]

    async def keep_polling(client, first, token):
        cursor = None
        for number in itertools.count(first):
            cursor = await ask(client, number, token, cursor)
            replies.append(token)

    tokens = [secrets.token_hex(16) for _ in range(40)]
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(
        limits=limits, timeout=30, trust_env=False, verify=False
    ) as client:
        tasks = [asyncio.create_task(keep_polling(client, *each)) for each in enumerate(tokens)]
        try:
            await eventually(lambda: list(latest.values()) == [40] * 40, "all to count 40", 15)
            replies.clear()
            # Each is now on both workers for certain, which must be no news to anyone.
            for token, number in itertools.product(tokens, (0, 1)):
                await ask(client, number, token)
            assert (set(latest.values()), replies) == ({40}, [])
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
