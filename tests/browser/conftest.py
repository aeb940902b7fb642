import contextlib

import pytest

from tests.browser.network import Network
from tests.browser.phones import Phone, chromium, launch
from tests.support.players import StandIn


@pytest.fixture
def player_type():
    return StandIn


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it must stop before another folder's tests."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def whole_browser(browser):
    with launch(browser.browser_type, whole=True) as running:
        yield running


@pytest.fixture
def phone(browser, request):
    """Switch on a `Phone`. Any script error or breach of the page's policy fails the test."""
    phones, usual = [], {}
    if request.node.get_closest_marker("whole_browser"):
        browser = request.getfixturevalue("whole_browser")
        usual = {"service_workers": "allow"}

    def switch_on(*args, **named):
        phones.append(Phone(browser, *args, **usual | named))
        return phones[-1]

    yield switch_on
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
def network():
    """Lay a `Network` to a server, to be taken up when the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda *args, **named: stack.enter_context(
            contextlib.closing(Network(*args, **named))
        )


@pytest.fixture
def challenge(server, connect):
    """Make a room in which Ana has picked rock, and return its code and her socket."""

    def make(**rules):
        code = server.new_room(**rules)
        ana = connect(server, code, "Ana")
        ana.pick("rock")
        return code, ana

    return make
