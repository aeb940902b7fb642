import contextlib
import os

import pytest

from tests.client.relay import Relay
from tests.client.terminals import Terminal, TerminalProcess
from tests.support.players import StandIn
from tests.support.processes import Server


@pytest.fixture
def player_type():
    return StandIn


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    """Run `roshambo` as one user, whose seats are kept in this test's own folder."""
    for name in [name for name in os.environ if "COLOR" in name]:
        monkeypatch.delenv(name)
    folders = {"HOME": tmp_path, "XDG_STATE_HOME": tmp_path / "state"}
    for name, value in (folders | {"TERM": "xterm-256color", "COLUMNS": 80, "LINES": 40}).items():
        monkeypatch.setenv(name, str(value))

    def run(*arguments, process=False, **options):
        started = (TerminalProcess if process else Terminal)(*arguments, **options)
        return stack.enter_context(contextlib.closing(started))

    with contextlib.ExitStack() as stack:
        yield run


@pytest.fixture(scope="session")
def spare_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("spare")) as running:
        yield running


@pytest.fixture
def restartable(spare_server):
    """A server that a test may kill, and whose data it may lose."""
    return spare_server if spare_server.answers() else spare_server.start()


@pytest.fixture
async def relay(server):
    async with Relay(server).running() as running:
        yield running


@pytest.fixture
def room(server):
    """Make a room with these rules, and give its code and its link."""

    def make(**rules):
        code = server.new_room(**rules)
        return code, f"{server.url}/r/{code}"

    return make
