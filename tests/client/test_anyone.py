import asyncio

import pytest

from roshambo.client import Server, connect, connect_anyone
from roshambo.client.terminal import anyone
from tests.support import processes


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A server of their own, so that no other test's stranger turns up."""
    with processes.Server(tmp_path_factory.mktemp("strangers")) as running:
        yield running.url


async def play(address, gesture, **options):
    async with connect_anyone(address, **options) as room:
        while room.view.phase != "over":
            await room.throw(gesture)
        return room.view.code, room.view.winner == room.state.seat


async def test_someone_whose_seat_was_taken_is_found_another(address):
    site, token = Server(address), "a" * 32
    taken = await site.quick(token)
    async with connect(taken) as one, connect(taken) as other:
        await one.join()
        await other.join()
        assert await site.live() == taken
        # The answer that was true when it was given, and then the server's own.
        answers, quick = [taken], Server.quick

        async def stale(self, asker, **options):
            is_first = asker == token and answers
            return answers.pop() if is_first else await quick(self, asker, **options)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Server, "quick", stale)
            sam, ana = await asyncio.gather(
                play(address, "paper", token=token), play(address, "rock")
            )
    assert (sam[0], sam[1], ana[1], answers) == (ana[0], True, False, [])
    assert sam[0] not in taken


def test_a_terminal_plays_the_computer_meanwhile_and_outlasts_a_deserter(
    terminal, address, monkeypatch
):
    monkeypatch.setattr(anyone, "PATIENCE", 0)
    nobody = terminal("watch", address)
    assert nobody.sees("No strangers are playing").status() == 1
    sam = terminal("play", address, "--anyone", tty=True)
    sam.sees("Nobody else is around", "against the computer", "Your move")
    deserter = terminal("play", address, "--anyone")
    sam.sees("Someone is here!", "Your move")
    terminal("watch", address).sees("10 s to pick", "Playing: ")
    assert deserter.types("exit").status() == 0
    sam.sees(" left.", "Looking for someone")
    ana = terminal("play", address, "--anyone", script="s\ns\n")
    sam.sees("Someone is here!").types("r").sees("wins the round", "Your move").types("r")
    assert ana.status() == 0
    assert sam.sees("wins the series, 2-0!", "They have gone").types("n").status() == 0
