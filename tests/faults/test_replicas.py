"""Nobody hears of a move, by any way or on any worker, until the replicas have it."""

import signal

import pytest

from roshambo.server.stores.redis.safety import offsets_in
from tests.faults.crowd import PATIENCE
from tests.faults.logs import events_in, read_log
from tests.faults.scenes import idle_seconds, insist, is_ready, is_replicated, seat_two
from tests.support.cluster import SYNC_AT_ONCE
from tests.support.players import throw
from tests.support.processes import Redis, Server, roshambo, wait_until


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


def test_a_reveal_that_one_of_two_replicas_lacks_reaches_nobody(
    start, primary, add_replica, connect
):
    behind, _ = add_replica(), add_replica()
    workers = [start(Server, "--redis-replicas", 2, redis=primary.url) for _ in range(3)]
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


@pytest.mark.sweep
@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_play_goes_on_with_one_replica_of_two_and_never_with_none(
    start, primary, add_replica, connect, fault
):
    replicas = add_replica(), add_replica()
    server = start(Server, redis=primary.url)
    code, sam, ana = seat_two(connect, server, server)
    replicas[0].signal(fault)
    insist(sam, "rock")
    assert events_in(read_log(replicas[1], code), "sealed")

    replicas[1].signal(fault)
    newcomer = start(Server, redis=primary.url)
    assert ana.ask("pick", gesture="paper")["code"] == "unavailable"
    for worker in (server, newcomer):
        assert worker.post("/api/rooms", json={}).status_code == 503
        assert "is missing a replica" in worker.log

    add_replica()
    is_ready(server, newcomer)
    insist(ana, "paper")
    assert sam.until(lambda room: room["last"])["last"]["picks"] == ["rock", "paper"]


def test_a_replica_that_came_while_the_worker_was_idle_has_its_very_next_move(
    start, primary, add_replica
):
    is_ready(server := start(Server, redis=primary.url))
    is_replicated(primary, replica := add_replica())
    replica.signal(signal.SIGSTOP)
    wait_until(lambda: idle_seconds(primary) >= 1, "the worker to be idle")
    assert server.post("/api/rooms", json={}).status_code == 503


@pytest.mark.slow
def test_a_primary_is_known_to_have_had_a_replica_after_everything_restarts(
    start, primary, add_replica
):
    replica, first = add_replica(), start(Server, redis=primary.url)
    for process in (first, replica, primary):
        process.kill()
    primary.start()
    assert first.start().post("/api/rooms", json={}).status_code == 503
    doctor = roshambo("doctor", "--redis", primary.url)
    assert (doctor.returncode, "--redis-replicas 0" in doctor.stdout) == (1, True)
    assert start(Server, "--redis-replicas", 0, redis=primary.url).new_room()


def test_a_backup_is_not_taken_for_a_replica():
    assert offsets_in([b"master", 9, [[b"::1", b"0", b"0"], [b"::1", b"6380", b"7"]]]) == [7]


@pytest.mark.slow
def test_a_number_of_replicas_that_was_asked_for_is_never_waived(
    start, primary, add_replica, connect
):
    flags = "--redis-replicas", "1", "--redis", primary.url
    server = start(Server, *flags[:2], redis=primary.url)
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


@pytest.mark.sweep
@pytest.mark.parametrize("value", ["-1", "one", "1.5", "100"])
def test_a_wrong_number_of_replicas_is_explained(value):
    done = roshambo("doctor", "--redis-replicas", value)
    assert done.returncode == 1
    assert "--redis-replicas as auto" in done.stderr + done.stdout
