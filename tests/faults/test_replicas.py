"""Nobody hears of a move, by any way or on any worker, until the replicas have it."""

import signal

import pytest

from tests.faults.crowd import PATIENCE
from tests.faults.logs import events_in, read_log
from tests.faults.scenes import insist, is_ready, is_replicated, seat_two
from tests.support.cluster import SYNC_AT_ONCE
from tests.support.players import throw
from tests.support.processes import AlteredServer, Redis, Server, roshambo, wait_until


@pytest.fixture
def primary(start):
    return start(Redis, *SYNC_AT_ONCE)


@pytest.fixture
def add_replica(start, primary):
    def add():
        replica = start(Redis, "--replicaof", "127.0.0.1", primary.port)
        wait_until(lambda: replica.call("INFO")["master_link_status"] == "up", "the replica")
        return replica

    return add


def server_with_patience(start, seconds, *options, **named):
    return start(AlteredServer, {"stores.redis.replicas.PATIENCE": seconds}, *options, **named)


def test_a_reveal_that_one_of_two_replicas_lacks_reaches_nobody(
    start, primary, add_replica, connect
):
    workers = [server_with_patience(start, 600, redis=primary.url) for _ in range(3)]
    behind = add_replica()
    is_replicated(workers, primary, behind, add_replica())
    code, sam, ana = seat_two(connect, *workers[:2])
    sam.pick("rock")
    ana.until(lambda room: room["seats"][0]["seal"])

    behind.signal(signal.SIGSTOP)
    assert ana.ask("pick", gesture="paper")["code"] == "unavailable"
    assert events_in(read_log(primary, code), "revealed")
    for worker in workers:
        for path in ("", "/history"):
            assert worker.get(f"/api/rooms/{code}{path}").status_code == 503
        assert connect(worker, code).greeting["code"] == "unavailable"
    for player in (sam, ana):
        player.send(type="ping")
        assert player.next("pong")["available"] is False
        assert player.room["last"] is None

    behind.signal(signal.SIGCONT)
    for player in (sam, ana):
        while not player.room["last"]:
            player.receive(PATIENCE)
        assert player.room["last"]["picks"] == ["rock", "paper"]


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_play_goes_on_without_a_lost_replica_and_waits_for_the_next(
    start, primary, add_replica, connect, fault
):
    replica = add_replica()
    server = server_with_patience(start, 0.5, redis=primary.url)
    _, sam, ana = seat_two(connect, server, server)
    replica.signal(fault)
    insist(sam, "rock")
    assert throw((ana, "paper"))["last"]["winners"] == [1]
    assert server.log.count("has no replica") == 1

    is_replicated([server], primary, add_replica())
    assert throw((sam, "rock"), (ana, "rock"))["last"]["winners"] == []
    assert server.log.count("is missing a replica") == 1


def test_a_number_of_replicas_that_was_asked_for_is_never_waived(
    start, primary, add_replica, connect
):
    flags = "--redis-replicas", "1", "--redis", primary.url
    server = server_with_patience(start, 0, *flags[:2], redis=primary.url)
    doctor = roshambo("doctor", *flags)
    assert (doctor.returncode, "0 of the 1 replicas" in doctor.stdout) == (1, True)
    assert server.post("/api/rooms", json={}).status_code == 503
    assert server.get("/readyz").status_code == 503

    replica = add_replica()
    is_ready(server)
    code, sam, _ = seat_two(connect, server, server)
    sam.pick("rock")
    assert events_in(read_log(replica, code), "sealed")


def test_moves_need_not_wait(start, primary, add_replica, connect):
    add_replica().signal(signal.SIGSTOP)
    server = start(Server, "--redis-replicas", " Off ", redis=primary.url)
    _, sam, ana = seat_two(connect, server, server)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]


@pytest.mark.parametrize(("command", "remedy"), [("role", "Allow ROLE"), ("wait", "refuses WAIT")])
def test_a_redis_that_will_not_tell_of_its_replicas_still_serves_and_is_reported(
    start, primary, add_replica, connect, command, remedy
):
    add_replica()
    primary.call("ACL", "SETUSER", "default", f"-{command}")
    server = start(Server, redis=primary.url)
    _, sam, ana = seat_two(connect, server, server)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]
    wait_until(lambda: remedy in server.log, "the warning")


@pytest.mark.parametrize("value", ["-1", "one", "1.5", "100"])
def test_a_wrong_number_of_replicas_is_explained(value):
    done = roshambo("doctor", "--redis-replicas", value)
    assert done.returncode == 1
    assert "--redis-replicas as auto" in done.stderr + done.stdout
