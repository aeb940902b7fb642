"""Redis is killed, frozen, busy, full, emptied or set back."""

import shutil
import signal
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.checker import Breach
from tests.faults.crowd import PATIENCE
from tests.faults.logs import events_in, log_key, read_log
from tests.faults.scenes import is_ready, seat_two
from tests.support.players import throw
from tests.support.processes import Server, StockRedis, wait_until


def test_a_killed_redis_comes_back_with_everything(site, play, form):
    redis, workers = site
    crowd = play(workers, form.rooms)
    for _ in form.times(20):
        crowd.forget_errors()
        redis.kill()
        form.seconds["kill to unavailable"].append(crowd.is_told("unavailable"))
        assert [worker.get("/readyz").status_code for worker in workers] == [503, 503]
        redis.start()
        form.seconds["restart to a whole new round"].append(crowd.carries_on())
    form.count(crowd.verify(redis))


def test_a_frozen_redis_hangs_nobody(site, play, form):
    redis, workers = site
    crowd = play(workers, form.rooms)
    for _ in form.times(10):
        crowd.forget_errors()
        redis.signal(signal.SIGSTOP)
        try:
            form.seconds["freeze to unavailable"].append(crowd.is_told("unavailable"))
        finally:
            # It now carries out writes whose senders were told `unavailable`.
            redis.signal(signal.SIGCONT)
        form.seconds["thaw to a whole new round"].append(crowd.carries_on())
    form.count(crowd.verify(redis))


def test_a_full_redis_refuses_moves_and_still_shows_rooms(site, play, connect):
    redis, workers = site
    code, sam, _ = seat_two(connect, *workers)
    crowd = play(workers)
    logged = len(workers[0].log)
    redis.call("CONFIG", "SET", "maxmemory", 1)
    try:
        crowd.is_told("unavailable")
        assert workers[0].post("/api/rooms", json={}).status_code == 503
        connect(workers[0], code)
        assert connect(workers[1], code).room["head"] == read_log(redis, code)[-1].id
        assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
    finally:
        redis.call("CONFIG", "SET", "maxmemory", 0)
    crowd.verify(redis)
    assert "maxmemory" in workers[0].log
    assert workers[0].log[logged:].count("maxmemory") <= 2, "It is logged once a minute."


def test_a_player_who_arrived_while_redis_was_full_is_shown_online_afterwards(site, connect):
    redis, (first, second) = site
    code, sam, ana = seat_two(connect, first, first)
    ana.close()
    sam.until(lambda room: not room["seats"][1]["online"])
    redis.call("CONFIG", "SET", "maxmemory", 1)
    try:
        connect(first, code, token=ana.token)
        sam.until(lambda room: room["seats"][1]["online"])
        assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
    finally:
        redis.call("CONFIG", "SET", "maxmemory", 0)
    connect(second, code).until(lambda room: room["seats"][1]["online"])


def test_losing_the_scripts_refuses_nothing(site, play, form):
    redis, workers = site
    crowd = play(workers, form.rooms)
    for _ in form.times(20, quick=2):
        redis.call("SCRIPT", "FLUSH")
        crowd.carries_on()
    form.count(crowd.verify(redis))
    assert not any("unavailable" in bot.errors for bot in crowd.bots)


def test_a_room_entered_while_redis_was_busy_hears_of_later_moves(site, connect):
    redis, (first, second) = site
    code = first.new_room(best_of=None)
    sam = connect(first, code)
    redis.call("CONFIG", "SET", "busy-reply-threshold", 10)
    with socket.create_connection(("127.0.0.1", redis.port)) as hog:
        hog.sendall(b'EVAL "while true do end" 0\r\n')
        try:
            wait_until(lambda: not redis.answers(), "Redis to be busy")
            assert connect(second, code).greeting["code"] == "unavailable"
        finally:
            redis.call("SCRIPT", "KILL")
    is_ready(first, second)
    ana = connect(second, code)
    sam.pick("rock")
    while not ana.room["seats"]:
        ana.receive(PATIENCE)


@pytest.mark.parametrize("restarts", [False, True], ids=["flushed", "restarted"])
def test_everyone_is_told_when_redis_has_lost_their_room(site, play, connect, restarts):
    redis, workers = site
    _, *idle = seat_two(connect, *workers)
    crowd = play(workers)
    if restarts:
        redis.kill()
        shutil.rmtree(redis.folder / "appendonlydir")
        redis.start()
    else:
        redis.call("FLUSHALL")
    wait_until(lambda: all("not_found" in bot.errors for bot in crowd.bots), "all", PATIENCE)
    for player in idle:
        with pytest.raises(ConnectionClosed) as closed:
            player.until(lambda room: False)
        assert (player.frames[-1]["code"], closed.value.rcvd.code) == ("not_found", 4404)
    assert redis.call("KEYS", log_key("*")) == []
    play(workers, rooms=1).verify(redis)


def test_a_redis_that_comes_back_behind_brings_everyone_to_what_it_has(start, play, connect):
    redis = start(StockRedis)
    workers = [start(Server, "--allow-data-loss", redis=redis.url) for _ in range(2)]
    code, sam, ana = seat_two(connect, *workers)
    crowd = play(workers)
    sam.pick("rock")
    redis.call("SAVE")
    ana.pick("paper")  # She has now seen the pick that is still sealed in the snapshot.
    throw((sam, "rock"), (ana, "paper"))
    crowd.carries_on()
    crowd.carries_on()

    redis.kill()
    crowd.is_told("unavailable")
    shown = {bot.code: bot.view["round"] for bot in crowd.bots}
    redis.start()

    for player in (sam, ana):
        view = player.until(lambda room: room["notice"])
        assert (view["notice"]["kind"], view["round"], view["last"]) == ("rewound", 4, None)
        assert [seat["seal"] for seat in view["seats"]] == [None, None]
    assert ana.ask("pick", gesture="paper", round=1)["code"] == "stale_round"
    assert all(tally["lost picks"] for tally in crowd.verify(redis, lossy=True))
    for code, round in shown.items():
        assert events_in(read_log(redis, code), "rewound")[-1]["round"] > round
    with pytest.raises(Breach, match=r"^lost:"):
        crowd.check(redis)


def test_a_worker_starts_while_redis_is_down_and_serves_once_it_has_loaded(start, connect):
    # Each key takes 10 ms to load, and Redis answers LOADING meanwhile.
    slowly = ("--key-load-delay", 10_000, "--loading-process-events-interval-bytes", 1024)
    redis = start(StockRedis, *slowly, "--rdbcompression", "no")
    redis.call("MSET", *[part for key in range(150) for part in (key, "x" * 1024)])
    redis.call("SAVE")
    redis.kill()

    server = start(Server, "--workers", 2, "--allow-data-loss", redis=redis.url)
    assert server.get("/").status_code == 200
    assert server.get("/readyz").status_code == 503
    assert server.post("/api/rooms", json={}).json()["code"] == "unavailable"
    assert connect(server, "K7M2QX").greeting["code"] == "unavailable"

    redis.start()
    wait_until(lambda: server.log.count("is reachable") >= 2, "both workers")
    _, sam, ana = seat_two(connect, server, server)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]
    assert server.log.count("is reachable") == 2, server.log
