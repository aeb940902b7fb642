"""kill -9 of a worker, or of the supervisor above it."""

import math
import time
from collections import deque
from random import Random

import psutil
import pytest

from tests.faults.conftest import SEED
from tests.faults.scenes import seat_two, workers_of
from tests.support.processes import Server, wait_until


def test_players_carry_on_elsewhere_and_nothing_is_lost(site, start, play, form):
    redis, workers = site
    workers = [*workers, start(Server, redis=redis.url)]
    crowd, random = play(workers, form.rooms), Random(SEED)
    for _ in form.times(100, quick=2):
        victim = random.choice([worker for worker in workers if crowd.on(worker)])
        # The next worker replays each room's log, so the time follows the rooms' length.
        longest = math.ceil(max(bot.view["round"] for bot in crowd.bots) / 1000) * 1000
        displaced, killed = crowd.on(victim), time.monotonic()
        victim.kill()
        taken = crowd.moves_on(displaced, killed)
        form.seconds[f"kill to all seated elsewhere, up to {longest:,} rounds"].append(taken)
        crowd.carries_on()
        victim.start()
    form.count(crowd.verify(redis))


def test_a_dead_workers_players_go_offline_and_their_picks_stand(site, connect):
    _, (doomed, survivor) = site
    _, sam, ana = seat_two(connect, doomed, survivor)
    sam.pick("paper")
    ana.until(lambda room: room["seats"][0]["seal"] and room["seats"][0]["online"])
    doomed.kill()
    ana.until(lambda room: not room["seats"][0]["online"])
    assert ana.pick("rock")["last"]["winners"] == [0]


def test_the_computer_keeps_its_sealed_pick_and_plays_on_elsewhere(site, connect):
    _, (doomed, survivor) = site
    code = doomed.new_room(mode="computer", level="expert", best_of=None)
    sam = connect(doomed, code)
    for _ in range(5):
        sam.pick("rock")
    sealed = sam.until(lambda room: room["seats"][1]["seal"])["seats"][1]["seal"]

    doomed.kill()
    sam = connect(survivor, code, token=sam.token)
    for _ in range(5):
        sam.pick("rock")

    rounds = survivor.get(f"/api/rooms/{code}/history").json()["rounds"]
    assert [each["round"] for each in rounds] == list(range(1, 11))
    assert rounds[5]["seals"][1] == sealed


def test_a_supervisor_replaces_a_killed_worker_and_leaves_no_orphans(site, start, play):
    redis, _ = site
    server = start(Server, "--workers", 2, redis=redis.url)
    crowd = play([server])
    victim, _ = workers_of(server, 2)
    victim.kill()
    crowd.carries_on()
    wait_until(lambda: not victim.is_running(), "the supervisor to notice")
    workers_of(server, 2)

    family = psutil.Process(server.process.pid).children()
    server.process.kill()  # The supervisor alone.
    try:
        wait_until(lambda: not any(map(_is_alive, family)), "the orphans to stop")
    finally:
        for orphan in filter(_is_alive, family):
            orphan.kill()
    server.process.wait()
    server.start()
    crowd.verify(redis)


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_a_worker_that_dies_with_a_ping_unanswered_is_replaced_without_a_wait(start, redis):
    server = start(Server, "--workers", 2, redis=redis.url)
    worker, supervisor = workers_of(server, 2)[0], psutil.Process(server.process.pid)
    worker.suspend()
    # The supervisor stops waking twice a second once it is waiting for an answer.
    switches = deque(maxlen=60)

    def is_waiting():
        switches.append(supervisor.num_ctx_switches())
        return len(switches) == switches.maxlen and len(set(switches)) == 1

    wait_until(is_waiting, "the supervisor's ping")
    worker.kill()
    wait_until(lambda: not worker.is_running(), "the worker to be reaped", 20)
    workers_of(server, 2)
