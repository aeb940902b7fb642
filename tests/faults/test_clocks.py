"""No fault of the server's or the store's makes anyone late, and no visitor holds a clock up."""

import contextlib
import signal
import time

import pytest

from roshambo.server.rooms.hub import LINGER, STALL
from tests.faults.conftest import SOAK
from tests.faults.proxy import Proxy
from tests.faults.scenes import insist, mended, seat_two
from tests.support.halls import Hall
from tests.support.processes import ClockedServer, Redis, Server, wait_until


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


@pytest.fixture(scope="module")
def _pair(clock, tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with (
        Redis(folder("redis")) as redis,
        ClockedServer(folder("worker"), clock, redis=redis.url) as first,
        ClockedServer(folder("worker"), clock, redis=redis.url) as second,
    ):
        yield redis, [first, second]


@pytest.fixture
def pair(_pair):
    """Like `site`, but its workers go by `clock`."""
    yield from mended(*_pair)


def outlast(clock, deadline):
    """The last of it passes in real time, since a skip is not a stall."""
    clock.skip_to(deadline - int(1000 * STALL))
    wait_until(lambda: clock.now() > deadline + 300, "the deadline")


def one_has_picked(connect, *servers):
    """A final. Gives its code, who is due, and the deadline."""
    hall = Hall(connect, servers, ["Sam", "Ana"], best_of=1)
    hall.host.do("start")
    sam, ana = hall.due()
    return hall.code, ana, sam.pick("rock")["deadline"]


def champion(player):
    return player.until(lambda view: view["champion"])["champion"]["label"]


@pytest.mark.parametrize("fault", [killed, frozen])
def test_a_server_that_was_away_gives_a_fresh_clock(clocked, clock, connect, fault):
    code, ana, deadline = one_has_picked(connect, clocked)
    with fault(clocked):
        outlast(clock, deadline)
    ana = connect(clocked, code, token=ana.token)
    ana.until(lambda view: view["deadline"] != deadline)
    ana.pick("paper")
    assert champion(ana) == "Ana"


@pytest.mark.parametrize("victim", ["her worker", "redis"])
def test_a_pick_that_was_sent_in_time_counts_though_it_was_held_up(pair, clock, connect, victim):
    redis, workers = pair
    _, ana, deadline = one_has_picked(connect, *workers)
    with frozen(redis if victim == "redis" else workers[1]):
        ana.begin("pick", gesture="paper")
        outlast(clock, deadline)
    if ana.answer()["type"] == "error":
        insist(ana, "paper")
    assert champion(ana) == "Ana"


def test_someone_who_stays_away_is_late_at_the_end_of_the_fresh_clock(pair, clock, connect):
    _, workers = pair
    _, witness, _ = seat_two(connect, *workers)
    code, _, deadline = one_has_picked(connect, *workers)
    workers[1].kill()
    witness.until(lambda room: not room["seats"][1]["online"])
    fan = connect(workers[0], code)
    clock.skip_to(deadline)
    fresh = fan.until(lambda view: view["deadline"] != deadline)
    assert (fresh["champion"], fresh["deadline"] >= deadline + 60_000) == (None, True)
    clock.skip_to(fresh["deadline"])
    assert champion(fan) == "Sam"


def test_a_spectator_who_comes_and_goes_on_any_worker_holds_nothing_up(pair, clock, connect):
    _, workers = pair
    hall = Hall(connect, workers[:1], ["Sam", "Ana"], best_of=1)
    hall.host.do("start")
    deadline = hall.due()[0].pick("rock")["deadline"]
    for player in (hall.host, *hall.players):
        player.close()
    for worker in workers * 2:
        connect(worker, hall.code).close()
        wait_until(lambda w=worker: "\nroshambo_sockets 0" in w.get("/metrics").text, "it to go")
        clock.skip(LINGER + 1)  # A worker now drops any room that it has no need of.
    clock.skip_to(deadline)
    view = connect(workers[1], hall.code).until(lambda view: view["deadline"] != deadline)
    assert view["champion"]["label"] == "Sam"


@pytest.mark.parametrize(
    ("form", "faults"),
    [
        pytest.param("quick", ["a worker is cut off"], marks=pytest.mark.slow),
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
                time.sleep(12)  # The fault lasts for a whole clock, and its grace.
            form.seconds[f"{fault}, then a whole new round"].append(crowd.carries_on())
        tallies = crowd.verify(redis)
    form.count(tallies)
    assert sum(tally["fresh clocks"] for tally in tallies)
