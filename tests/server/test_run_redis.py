"""`make run-redis`, as the README gives it."""

import os
import signal
from pathlib import Path

import psutil
import pytest

from tests.faults.scenes import seat_two
from tests.support.processes import Server


class RunRedis(Server):
    def __init__(self, folder):
        super().__init__(folder, env={"XDG_DATA_HOME": str(folder)})
        arguments = f"ARGS=--host 127.0.0.1 --port {self.port}"
        self.command = ["make", "-C", str(Path(__file__).parents[2]), "run-redis", arguments]


@pytest.mark.slow
def test_two_workers_keep_a_pick_from_one_run_to_the_next_and_leave_nothing_running(start, connect):
    server = start(RunRedis)
    code, sam, _ = seat_two(connect, server, server)
    seal = sam.pick("rock")["seats"][0]["seal"]
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert sum(each.name() == "redis-server" for each in family) == 1
    os.killpg(server.process.pid, signal.SIGINT)
    server.process.wait(30)
    assert psutil.wait_procs(family, 30)[1] == []

    server.start()
    try:
        assert server.view(code)["seats"][0]["seal"] == seal
    finally:
        server.terminate()
    assert not any(word in server.log for word in ("Traceback", "unreachable", "can lose"))
