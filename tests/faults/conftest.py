import contextlib
import os
from collections import Counter, defaultdict
from statistics import median

import pytest

from tests.faults.crowd import Crowd
from tests.faults.scenes import mended
from tests.support.processes import Redis, Server

SEED = int(os.environ.get("FAULTS_SEED", "1"))
SOAK = [pytest.mark.soak, pytest.mark.timeout(1200)]


class Form:
    """How hard a test tries. The long form also reports its times, which no test asserts."""

    def __init__(self, long):
        self.long = long
        self.rooms = 30 if long else 6
        self.seconds = defaultdict(list)
        self.tally = Counter()

    def times(self, long, quick=1):
        return range(long if self.long else quick)

    def count(self, tallies):
        self.tally = sum(tallies, self.tally)

    def report(self, test):
        print(f"\n{test}\n  seed {SEED}, load average {os.getloadavg()[0]:.1f}")
        for what, taken in self.seconds.items():
            print(
                f"  {what}: median {median(taken):.2f} s, worst {max(taken):.2f} s of {len(taken)}"
            )
        if self.tally:
            print("  checked:", ", ".join(f"{n:,} {what}" for what, n in self.tally.items()))


@pytest.fixture(params=["quick", pytest.param("long", marks=SOAK)])
def form(request):
    form = Form(request.param == "long")
    yield form
    if form.long:
        form.report(request.node.name)


@pytest.fixture
def play():
    """Set a `Crowd` playing on some servers, which must then log no traceback."""
    used = []

    def begin(servers, rooms=6):
        used.extend(servers)
        crowd = stack.enter_context(Crowd(servers, rooms, SEED))
        crowd.carries_on()
        return crowd

    with contextlib.ExitStack() as stack:
        yield begin
    for server in used:
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def _site(tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with (
        Redis(folder("redis")) as redis,
        Server(folder("worker"), redis=redis.url) as first,
        Server(folder("worker"), redis=redis.url) as second,
    ):
        yield redis, [first, second]


@pytest.fixture
def site(_site):
    """A durable Redis and two workers, shared by a module. Whatever died is started again."""
    yield from mended(*_site)
