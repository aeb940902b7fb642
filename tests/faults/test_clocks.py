"""No fault of the server's or the store's makes anyone late, and no visitor holds a clock up."""

import contextlib
import signal
import time
from functools import partial

import pytest

from tests.faults.conftest import SOAK
from tests.faults.logs import events_in, read_log
from tests.faults.proxy import Proxy
from tests.faults.scenes import insist
from tests.support.halls import Hall
from tests.support.processes import AlteredServer, Server, wait_until


@contextlib.contextmanager
def killed(*processes):
    for process in processes:
        process.kill()
    yield
    for process in processes:
        process.start()


@contextlib.contextmanager
def stopped(*processes):
    for process in processes:
        process.terminate()
    yield
    for process in processes:
        process.start()


@contextlib.contextmanager
def frozen(*processes):
    for process in processes:
        process.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.signal(signal.SIGCONT)


@contextlib.contextmanager
def cut(proxy):
    proxy.blocked = True
    proxy.cut()
    yield
    proxy.blocked = False


def outlast(deadline):
    wait_until(lambda: time.time() * 1000 > deadline + 300, "the deadline")


def one_has_picked(connect, *servers):
    """A final on the shortest clock there is. Gives its code, who is due, and the deadline."""
    hall = Hall(connect, servers, ["Sam", "Ana"], clock=5, best_of=1)
    hall.host.do("start")
    sam, ana = hall.due()
    return hall.code, ana, sam.pick("rock")["deadline"]


def champion(player):
    return player.until(lambda view: view["champion"])["champion"]["label"]


@pytest.mark.parametrize("fault", [killed, frozen])
def test_a_server_that_was_away_gives_a_fresh_clock(start, connect, fault):
    server = start(Server)
    code, ana, deadline = one_has_picked(connect, server)
    with fault(server):
        outlast(deadline)
    ana = connect(server, code, token=ana.token)
    ana.until(lambda view: view["deadline"] != deadline)
    ana.pick("paper")
    assert champion(ana) == "Ana"


@pytest.mark.parametrize("victim", ["her worker", "redis"])
def test_a_pick_that_was_sent_in_time_counts_though_it_was_held_up(site, connect, victim):
    redis, workers = site
    _, ana, deadline = one_has_picked(connect, *workers)
    with frozen(redis if victim == "redis" else workers[1]):
        ana.begin("pick", gesture="paper")
        outlast(deadline)
    if ana.answer()["type"] == "error":
        insist(ana, "paper")
    assert champion(ana) == "Ana"


def test_someone_who_stays_away_is_late_at_the_end_of_the_fresh_clock(site, connect):
    redis, workers = site
    code, _, deadline = one_has_picked(connect, *workers)
    workers[1].kill()
    assert champion(connect(workers[0], code)) == "Sam"
    first, second = (each["deadline"] for each in events_in(read_log(redis, code), "opened"))
    assert (first, second >= deadline + 5000) == (deadline, True)


def test_a_spectator_who_comes_and_goes_on_any_worker_holds_nothing_up(start, redis, connect):
    hasty = partial(start, AlteredServer, {"rooms.hub.LINGER": 0.01}, redis=redis.url)
    workers = hasty(), hasty()
    hall = Hall(connect, workers[:1], ["Sam", "Ana"], clock=5, best_of=1)
    hall.host.do("start")
    deadline = hall.due()[0].pick("rock")["deadline"]
    for player in (hall.host, *hall.players):
        player.close()

    def look():
        time.sleep(0.3)  # Long enough for a worker to drop a room that it has no need of.
        views = []
        for worker in workers:
            with contextlib.closing(connect(worker, hall.code)) as spectator:
                views.append(spectator.room)
        return views[-1]["deadline"] != deadline and views[-1]

    assert wait_until(look, "the clock to run out")["champion"]["label"] == "Sam"


@pytest.mark.parametrize(
    ("form", "faults"),
    [
        ("quick", ["a worker is cut off"]),
        pytest.param("long", None, marks=SOAK),
    ],
    indirect=["form"],
    ids=["quick", "long"],
)
def test_nobody_in_a_crowd_is_late(site, start, play, form, faults):
    redis, (worker, _) = site
    with Proxy(redis) as proxy:
        workers = [worker, start(Server, redis=proxy.url)]
        every = {
            "a worker is cut off": lambda: cut(proxy),
            "a worker is frozen": lambda: frozen(worker),
            "the server is killed": lambda: killed(*workers),
            "the server is stopped": lambda: stopped(*workers),
            "the server is frozen": lambda: frozen(*workers),
            "Redis is killed": lambda: killed(redis),
            "Redis is frozen": lambda: frozen(redis),
        }
        crowd = play(workers, form.rooms)
        for fault in faults or [*every] * 2:
            with every[fault]():
                outlast(time.time() * 1000 + 12_000)  # A whole clock, and its grace.
            form.seconds[f"{fault}, then a whole new round"].append(crowd.carries_on())
        tallies = crowd.verify(redis)
    form.count(tallies)
    assert sum(tally["fresh clocks"] for tally in tallies)
