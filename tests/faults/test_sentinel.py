"""The primary changes under Redis Sentinel. No pick may be lost."""

import asyncio
import contextlib
import signal
import time
from functools import partial

import pytest
from redis import RedisError

from roshambo.server.stores.redis.sentinels import Sentinels
from tests.faults.conftest import SOAK
from tests.faults.scenes import is_ready, is_replicated, seat_two
from tests.support.cluster import SYNC_AT_ONCE
from tests.support.players import throw
from tests.support.processes import Redis, Server, free_port, wait_until

SERVICE = "rooms"


class Sentinel(Redis):
    def __init__(self, folder, primary):
        super().__init__(folder, "--sentinel")
        settings = self.folder / "sentinel.conf"
        settings.write_text(
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 1\n"
            f"sentinel down-after-milliseconds {SERVICE} 1500\n"
            f"sentinel failover-timeout {SERVICE} 5000\n"
        )
        self.command.insert(1, str(settings))

    def knows_a_replica(self, replica):
        known = self.call("SENTINEL", "REPLICAS", SERVICE)
        states = {(int(each[b"port"]), each[b"master-link-status"]) for each in known}
        return (replica.port, b"ok") in states


def url_of(*ports):
    return f"redis+sentinel://{','.join(f'127.0.0.1:{port}' for port in ports)}/{SERVICE}"


def replicate(start, count):
    """Gives a primary, its replicas, their Sentinel and two workers."""
    primary = start(Redis, *SYNC_AT_ONCE)
    follow = "--replicaof", "127.0.0.1", primary.port
    replicas = [start(Redis, *SYNC_AT_ONCE, *follow) for _ in range(count)]
    is_replicated(primary, *replicas)
    sentinel = start(Sentinel, primary)
    workers = [start(Server, redis=url_of(sentinel.port)) for _ in range(2)]
    wait_until(lambda: all(map(sentinel.knows_a_replica, replicas)), "Sentinel to find them")
    return primary, replicas, sentinel, workers


def followed(replicas, code):
    """The one on which both workers now follow the room."""
    for replica in replicas:
        # Sentinel drops every client of the replica that it promotes.
        with contextlib.suppress(RedisError):
            if replica.call("PUBSUB", "NUMSUB", f"roshambo:{{{code}}}:news")[1] == 2:
                return replica
    return None


def kill(primary, sentinel):
    primary.kill()


def freeze(primary, sentinel):
    primary.signal(signal.SIGSTOP)


def fail_over(primary, sentinel):
    """The old primary goes on taking writes, so only Sentinel can tell the workers to leave."""
    sentinel.call("SENTINEL", "FAILOVER", SERVICE)


@pytest.mark.parametrize(
    ("form", "fault"),
    [("quick", kill), pytest.param("quick", fail_over, marks=pytest.mark.slow)]
    + [pytest.param("long", fault, marks=SOAK) for fault in (kill, freeze)],
    indirect=["form"],
)
def test_workers_follow_the_new_primary(start, play, connect, form, fault):
    primary, replicas, sentinel, workers = replicate(start, 2)
    crowd = play(workers, form.rooms)
    code, sam, ana = seat_two(connect, *workers)
    seal = sam.pick("rock")["seats"][0]["seal"]

    began = time.monotonic()
    fault(primary, sentinel)
    promoted = wait_until(partial(followed, replicas, code), "both workers", 60)
    form.seconds["until the workers follow"].append(time.monotonic() - began)

    form.count(crowd.verify(promoted))
    assert ana.until(lambda room: room["seats"][0]["seal"])["seats"][0]["seal"] == seal
    assert throw((ana, "paper"))["last"]["picks"] == ["rock", "paper"]


@pytest.mark.slow
def test_a_lead_survives_the_loss_of_the_only_replica_and_then_of_the_primary(start, connect):
    primary, (replica,), _, workers = replicate(start, 1)
    code, sam, ana = seat_two(connect, *workers)
    throw((sam, "paper"), (ana, "rock"))
    replica.kill()
    assert sam.ask("pick", gesture="paper")["code"] == "unavailable"
    assert workers[1].post("/api/rooms", json={}).status_code == 503

    primary.kill()
    replica.start()
    wait_until(lambda: replica.call("ROLE")[0] == b"master", "the promotion", 60)
    newcomer = start(Server, redis=workers[0].command[-1])
    assert newcomer.post("/api/rooms", json={}).status_code == 503
    primary.start()
    wait_until(lambda: replica.call("ROLE")[2], "the old primary to follow", 60)
    is_ready(newcomer)
    assert [seat["score"] for seat in newcomer.view(code)["seats"]] == [1, 0]


@pytest.mark.parametrize("form", [pytest.param("long", marks=SOAK)], indirect=True)
def test_twenty_forced_failovers_lose_nothing(start, play, form):
    primary, replicas, sentinel, workers = replicate(start, 2)
    crowd = play(workers, form.rooms)
    for _ in range(20):
        began = time.monotonic()
        fail_over(primary, sentinel)
        promoted = wait_until(partial(followed, replicas, next(iter(crowd.rooms))), "the workers")
        crowd.carries_on()
        form.seconds["failover to a whole new round"].append(time.monotonic() - began)
        replicas[replicas.index(promoted)], primary = primary, promoted
        for replica in replicas:
            wait_until(partial(sentinel.knows_a_replica, replica), "the others to follow", 60)
        is_replicated(primary, *replicas)
    form.count(crowd.verify(primary))


@pytest.mark.slow
def test_sentinels_that_are_dead_or_frozen_are_passed_over(start, connect):
    primary = start(Redis)
    *frozen, alive = [start(Sentinel, primary) for _ in range(5)]
    for sentinel in frozen:
        sentinel.signal(signal.SIGSTOP)
    server = start(Server, redis=url_of(free_port(), *[each.port for each in frozen], alive.port))
    is_ready(server)

    alive.kill()
    _, sam, ana = seat_two(connect, server, server)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]


def test_a_replica_is_never_taken_for_the_store(start):
    """It may be behind, and would have the worker tell players that their rooms are gone."""
    replica = start(Redis, "--replicaof", "127.0.0.1", free_port())
    server = start(Server, redis=replica.url)
    assert {server.get("/api/rooms/K7M2QX").status_code for _ in range(20)} == {503}
    assert "replica" in server.log

    replica.call("REPLICAOF", "NO", "ONE")
    is_ready(server)
    assert server.get("/api/rooms/K7M2QX").status_code == 404


async def test_a_question_to_sentinel_can_be_cancelled_at_any_moment(redis, start, monkeypatch):
    """One that outlived its cancellation would keep a worker from reconnecting, or stopping."""
    monkeypatch.setattr("roshambo.server.stores.redis.sentinels.TIMEOUT", 30)
    sentinels = Sentinels([("127.0.0.1", start(Sentinel, redis).port)], SERVICE)

    async def keep_asking():
        while not overdue:
            assert await sentinels.primary() == ("127.0.0.1", redis.port)

    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(sentinels.close)
        for turns in range(60):
            overdue = False
            await sentinels.primary()
            asking = asyncio.create_task(keep_asking())
            for _ in range(turns):
                await asyncio.sleep(0)
            overdue = asking.cancel()
            with pytest.raises(asyncio.CancelledError):
                await asking
