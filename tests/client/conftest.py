import contextlib

import pytest

from tests.client.relay import Relay
from tests.client.terminals import Terminal
from tests.support.players import StandIn


@pytest.fixture
def player_type():
    return StandIn


@pytest.fixture
def terminal(tmp_path):
    """Run `roshambo` as one user, whose seats are kept in this test's own folder."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            contextlib.closing(Terminal(tmp_path, *arguments, **options))
        )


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
