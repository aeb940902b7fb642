"""A Redis that can lose what it is given is refused, whenever it turns up."""

import re

import pytest

from roshambo.server.settings import Settings
from roshambo.server.stores.redis.safety import examine
from tests.faults.scenes import idle_seconds, is_ready, seat_two
from tests.support.cluster import SYNC_AT_ONCE, Cluster
from tests.support.players import throw
from tests.support.processes import (
    ALLOW_DATA_LOSS,
    AlteredServer,
    Redis,
    Server,
    StockRedis,
    roshambo,
    wait_until,
)

SERVE = "serve", "--host", "127.0.0.1", "--port", "0"


def add_replica(start, primary):
    replica = start(StockRedis, "--replicaof", "127.0.0.1", primary.port)
    wait_until(lambda: primary.call("ROLE")[2], "the replica")
    return replica


async def verdict(redis, **settings):
    """What makes it unsafe, and what is only a warning."""
    findings = await examine(Settings(redis=redis.url, **settings))
    return tuple(
        " ".join(f.message for f in findings if f.is_unsafe is is_) for is_ in (True, False)
    )


def test_every_command_refuses_a_stock_redis_in_the_same_line(start):
    url = start(StockRedis).url
    commands = SERVE, ("rooms", "import"), ("doctor",)
    serve, import_, doctor = (roshambo(*each, "--redis", url) for each in commands)
    assert (serve.returncode, import_.returncode, doctor.returncode) == (1, 1, 1)
    (line,) = serve.stderr.splitlines()
    assert re.search("`appendonly yes` and `appendfsync always`.*--allow-data-loss", line)
    assert import_.stderr == serve.stderr
    assert line.removeprefix("Error: ") in doctor.stdout


@pytest.mark.slow
def test_someone_who_does_not_care_can_play_and_anyone_can_get_the_rooms_out(start, connect):
    redis = start(StockRedis)
    server = start(Server, redis=redis.url, env=ALLOW_DATA_LOSS)
    code, sam, _ = seat_two(connect, server, server)
    sam.do("rename", name="Sam")
    assert server.log.count("can lose games") == 1
    assert roshambo("doctor", "--redis", redis.url, env=ALLOW_DATA_LOSS).returncode == 0
    assert roshambo("rooms", "redact", code, "Sam", "--redis", redis.url).returncode == 0
    exported = roshambo("rooms", "export", "--redis", redis.url)
    assert (code in exported.stdout, exported.stderr) == (True, "")


@pytest.mark.parametrize(
    ("setting", "value", "remedy"),
    [
        ("maxmemory-policy", "allkeys-lru", "maxmemory-policy noeviction"),
        ("maxmemory-policy", "volatile-ttl", "maxmemory-policy noeviction"),
        ("appendonly", "no", "appendonly yes"),
        ("appendfsync", "everysec", "appendfsync always"),
        ("no-appendfsync-on-rewrite", "yes", "no-appendfsync-on-rewrite no"),
    ],
)
async def test_the_remedy_is_just_the_setting_that_is_wrong(start, setting, value, remedy):
    redis = start(Redis)
    assert await verdict(redis) == ("", "")
    redis.call("CONFIG", "SET", setting, value)
    assert re.findall("`(.*?)`", (await verdict(redis))[0]) == [remedy]


async def test_a_replica_stands_in_for_syncing_only_if_moves_wait_for_it(start):
    add_replica(start, primary := start(StockRedis, *SYNC_AT_ONCE))
    assert (await verdict(primary))[0] == ""
    assert "appendonly yes" in (await verdict(primary, redis_replicas=0))[0]
    primary.call("ACL", "SETUSER", "default", "-wait")
    assert "allow WAIT" in (await verdict(primary))[0]
    primary.call("ACL", "SETUSER", "default", "+wait")
    primary.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    assert "noeviction" in (await verdict(primary))[0]


@pytest.mark.parametrize("denied", ["-info", "-config"])
async def test_one_way_of_asking_is_enough_to_refuse_a_stock_redis(start, denied):
    (redis := start(StockRedis)).call("ACL", "SETUSER", "default", denied)
    assert "appendonly yes" in (await verdict(redis))[0]


def test_a_redis_that_will_not_say_is_accepted_with_a_warning(start, connect):
    (redis := start(StockRedis)).call("ACL", "SETUSER", "default", "-info", "-config", "-role")
    server = start(Server, redis=redis.url)
    _, sam, ana = seat_two(connect, server, server)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]
    assert server.log.count("won't say") == 2
    assert roshambo("doctor", "--redis", redis.url).returncode == 0


def test_one_that_turns_up_later_takes_no_moves_until_it_is_put_right(start):
    (redis := start(StockRedis)).kill()
    server = start(Server, redis=redis.url)
    redis.start()
    wait_until(lambda: "`appendonly yes`" in server.log, "the reason")
    assert server.post("/api/rooms", json={}).json()["code"] == "unavailable"
    assert server.get("/readyz").status_code == 503
    assert redis.call("KEYS", "*:log") == []

    redis.call("CONFIG", "SET", "appendonly", "yes", "appendfsync", "always")
    is_ready(server)
    assert server.new_room()


@pytest.mark.parametrize("reconnects", [True, False])
@pytest.mark.sweep
def test_one_that_becomes_unsafe_takes_no_more_moves_and_still_shows_rooms(
    start, connect, reconnects
):
    redis, interval = start(Redis), 600 if reconnects else 0.1
    server = start(AlteredServer, {"stores.redis.link.EXAMINE_INTERVAL": interval}, redis=redis.url)
    code, sam, _ = seat_two(connect, server, server)
    redis.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    if reconnects:
        for kind in ("normal", "pubsub"):
            redis.call("CLIENT", "KILL", "TYPE", kind)
    wait_until(lambda: "noeviction" in server.log, "the reason")
    assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
    assert server.view(code)["seats"][0]["seal"] is None


@pytest.mark.slow
def test_every_primary_of_a_cluster_is_checked_and_so_is_one_that_joins(start, connect):
    cluster = start(Cluster, primaries=2, replicas=0)
    server = start(Server, redis=cluster.url)
    code, sam, _ = seat_two(connect, server, server)
    (newcomer := cluster.add_primary()).call("CONFIG", "SET", "appendfsync", "no")
    cluster.end_move(code, cluster.begin_move(code, newcomer), newcomer)
    assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
    assert f":{newcomer.port} can lose games" in server.log
    assert f":{newcomer.port} can lose games" in roshambo(*SERVE, "--redis", cluster.url).stderr


@pytest.mark.slow
def test_a_worker_falls_silent_once_everyone_has_left_and_wakes_for_the_next(start, connect):
    redis = start(Redis)
    workers = [start(Server, redis=redis.url) for _ in range(2)]
    code, sam, ana = seat_two(connect, *workers)
    for player in (sam, ana):
        player.close()
    wait_until(lambda: idle_seconds(redis) >= 2, "the workers to stop asking")

    connect(workers[0], code, token=sam.token)
    ana = connect(workers[1], code, token=ana.token)
    ana.until(lambda room: room["seats"][0]["online"])


def test_every_key_that_a_script_touches_is_declared(start, connect):
    """Some hosts refuse a script that touches any other."""
    redis = start(Redis)
    server = start(Server, redis=redis.url)
    code, sam, ana = seat_two(connect, server, server)
    with redis.monitor() as commands:
        sam.do("rename", name="Sam")
        throw((sam, "rock"), (ana, "paper"))
        roshambo("rooms", "redact", code, "Sam", "--redis", redis.url)
    declared, touched = set(), 0
    for source, words in commands:
        if words[0] == "EVALSHA":
            declared = set(words[3 : 3 + int(words[2])])
        elif source == "lua" and words[0] not in ("PUBSUB", "PUBLISH", "TIME"):
            assert words[1] in declared
            touched += 1
    assert touched
