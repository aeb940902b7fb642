import contextlib
import itertools

import pytest
from hypothesis import HealthCheck, settings

from tests.support.players import Player
from tests.support.processes import ClockedServer, HastyServer, Redis, Server, SharedClock

settings.register_profile(
    "thorough", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=36)
settings.register_profile(
    "soak", settings.get_profile("thorough"), derandomize=False, max_examples=2000
)
settings.load_profile("quick")

_SWEEPS = pytest.StashKey()


def pytest_configure(config):
    config.addinivalue_line("markers", "whole_browser: needs what Chromium's headless shell lacks")
    config.addinivalue_line("markers", "sweep: all of its cases but the first are slow")


def pytest_itemcollected(item):
    if item.get_closest_marker("sweep"):
        begun = item.parent.stash.setdefault(_SWEEPS, set())
        if item.originalname in begun:
            item.add_marker("slow")
        begun.add(item.originalname)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One shared server on SQLite. A test that stops a server starts its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture(scope="session")
def workers(redis, tmp_path_factory):
    """Three shared, separately started servers on one Redis."""
    with contextlib.ExitStack() as stack:
        running = [
            stack.enter_context(Server(tmp_path_factory.mktemp("worker"), redis=redis.url))
            for _ in range(3)
        ]
        yield running
    for worker in running:
        assert "Traceback" not in worker.log, worker.log


@pytest.fixture(scope="session")
def hasty(redis, tmp_path_factory):
    """Two shared workers on which those who are away are soon gone."""
    folders = tmp_path_factory.mktemp("hasty"), tmp_path_factory.mktemp("hasty")
    with (
        HastyServer(folders[0], redis=redis.url) as one,
        HastyServer(folders[1], redis=redis.url) as other,
    ):
        yield one, other
    assert "Traceback" not in one.log + other.log, one.log + other.log


@pytest.fixture(scope="session")
def clock(tmp_path_factory):
    return SharedClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="session")
def clocked(clock, tmp_path_factory):
    """One shared server whose time a test can skip, by `clock`."""
    with ClockedServer(tmp_path_factory.mktemp("clocked"), clock) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def start(tmp_path):
    """Start a process of the test's own: `start(Server, redis=start(Redis).url)`."""
    numbers = itertools.count()
    with contextlib.ExitStack() as stack:
        yield lambda kind, *options, **named: stack.enter_context(
            kind(tmp_path / str(next(numbers)), *options, **named)
        )


@pytest.fixture
def player_type():
    return Player


@pytest.fixture
def connect(player_type):
    """Open a player's socket, to be closed when the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda *args, **named: stack.enter_context(
            contextlib.closing(player_type(*args, **named))
        )
