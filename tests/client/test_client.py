import asyncio
import contextlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import roshambo.client
from roshambo.client import Refusal, Unreachable, connect, create_room
from roshambo.core.rules import Rules
from tests.support.processes import free_port

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text()


@contextlib.asynccontextmanager
async def seated(link, *names):
    async with contextlib.AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(connect(link, name=name)) for name in names]
        for client in clients:
            await client.join()
        yield clients


async def test_two_clients_play_undo_and_rematch(server):
    link = await create_room(server.url, Rules(best_of=1, gestures="five"))
    async with seated(link, "Sam", "Ana") as (sam, ana):
        await sam.pick("spock")
        assert not sam.state.can_pick
        await ana.until(lambda state: state.view.seats[0].seal)
        reveal = await ana.throw("lizard")
        assert (reveal.reason, ana.view.winner) == ("Lizard poisons Spock", 1)
        assert (await sam.until(lambda state: state.view.last)).seals == "checked"

        await sam.undo()
        await ana.decline()
        assert ana.view.offer is None
        await asyncio.gather(sam.rematch(), ana.rematch())
        state = await sam.until(lambda state: state.can_pick)
        assert (state.view.series.number, state.view.seats[1].wins) == (2, 1)


async def test_a_throw_whose_round_is_undone_has_no_reveal(room):
    async with seated(room(best_of=None)[1], "Sam", "Ana") as (sam, ana):
        await asyncio.gather(sam.throw("rock"), ana.throw("paper"))
        await sam.undo()
        throw = asyncio.create_task(sam.throw("rock"))
        await ana.until(lambda state: state.view.seats[0].seal)
        await ana.undo()
        assert await throw is None


async def test_connecting_takes_no_seat_and_a_token_resumes_one(room):
    _, link = room()
    async with seated(link, "Sam") as (sam,):
        pass
    async with (
        connect(link) as guest,
        connect(link, token=sam.token) as again,
        connect(f"{link}#seat={sam.token}") as by_link,
    ):
        assert [each.state.seat for each in (guest, again, by_link)] == [None, 0, 0]
        with pytest.raises(Refusal) as refusal:
            await guest.end()
        assert refusal.value.code == "not_seated"


async def test_a_slow_reader_is_given_every_state(room):
    async with seated(room()[1], "Sam") as (sam,):
        states = sam.states()
        for name in ("A", "B", "C"):
            await sam.rename(name)
    names = []
    with contextlib.suppress(Unreachable):
        async for state in states:
            names.append(state.view.seats[0].name)
    assert list(dict.fromkeys(names)) == ["Sam", "A", "B", "C"]


async def test_a_group_plays_to_its_winner_under_a_clock_and_seats_its_queue(room):
    _, link = room(mode="group", clock=30)
    async with seated(link, "Sam", "Ana", "Bo") as (sam, ana, bo), connect(link) as late:
        await sam.start()
        await late.queue()
        assert (late.state.place, late.seconds_left) == (0, None)
        await sam.pick("paper")
        assert 0 < sam.seconds_left <= 31
        await asyncio.gather(ana.throw("rock"), bo.throw("rock"))
        assert (await sam.until(lambda state: state.view.last)).view.winner == 0
        await sam.rematch()
        assert (await late.until(lambda state: state.place is None)).seat == 3
        await sam.free(1)
        assert sam.view.seats[1] is None


async def test_one_client_picks_for_both_seats_of_a_local_room(room):
    async with seated(room(mode="local")[1], "Sam") as (phone,):
        await phone.pick("rock", seat=0)
        assert phone.state.can_pick
        await phone.pick("paper", seat=1)
        assert (phone.view.last.winners, phone.state.seals) == ((1,), "checked")


async def test_wrong_addresses_and_rules_fail_at_once(server):
    nobody = f"127.0.0.1:{free_port()}"
    with pytest.raises(Unreachable, match="connection refused"):
        await create_room(nobody)
    with pytest.raises(Unreachable, match="isn't a Roshambo server"):
        await create_room(f"{server.url}/elsewhere")
    with pytest.raises(Refusal, match="`clock` is for"):
        await create_room(server.url, Rules(mode="computer", clock=10))
    for link, error, words in [
        (f"{nobody}/r/K7M2QX", Unreachable, "connection refused"),
        (f"{server.url}/elsewhere/r/K7M2QX", Unreachable, "isn't a Roshambo server"),
        (f"{server.url}/r/K7M2QX", Refusal, "room"),
    ]:
        with pytest.raises(error, match=words):
            async with connect(link):
                pass


async def test_bad_arguments_are_refused_before_they_can_cost_the_socket(room):
    _, link = room()
    with pytest.raises(ValueError, match="hex digits"):
        async with connect(link, token="secret"):
            pass
    async with seated(link, "Sam") as (sam,):
        with pytest.raises(ValueError, match="well"):
            await sam.pick("well")
        with pytest.raises(Refusal, match="24 characters"):
            await sam.rename("x" * 5000)


def test_the_manuals_bot_plays_a_series(room, server, tmp_path):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert len([line for line in example.splitlines() if line]) <= 15
    (tmp_path / "bot.py").write_text(example)
    code, link = room(mode="computer")
    said = subprocess.check_output([sys.executable, "bot.py", link], cwd=tmp_path, text=True)
    view = server.view(code)
    assert (view["phase"], view["seats"][0]["name"]) == ("over", "Robo")
    history = server.get(f"/api/rooms/{code}/history").json()["rounds"]
    assert said.splitlines() == [round["reason"] for round in history]


def test_the_manuals_two_bots_play_each_other(server, tmp_path):
    example = re.search(r"`duel.py`.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "duel.py").write_text(example)
    said = subprocess.check_output([sys.executable, "duel.py", server.url], cwd=tmp_path, text=True)
    code = re.search(r"/r/(\w+)/watch", said)[1]
    view = server.view(code)
    history = server.get(f"/api/rooms/{code}/history").json()["rounds"]
    assert view["phase"] == "over"
    assert said.splitlines()[1:] == [
        *(f"{round['picks'][0]} v {round['picks'][1]}: {round['reason']}" for round in history),
        f"{view['seats'][view['winner']]['name']} wins.",
    ]


def test_the_manual_names_everything_public():
    client = roshambo.client
    kinds = client.Client, client.TournamentClient, client.Server
    members = [*(name for kind in kinds for name in dir(kind)), *client.State.__struct_fields__]
    public = [*client.__all__, *(name for name in members if not name.startswith("_"))]
    assert all(getattr(client, name) for name in client.__all__)
    assert [name for name in public if not re.search(rf"`[\w ]*\b{name}[`(]", MANUAL)] == []


def test_a_server_worker_does_not_pay_for_the_terminal():
    program = "import sys, roshambo.client.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {
        "httpx",
        "prompt_toolkit",
        "rich",
        "websockets",
        "segno",
        "roshambo.client.terminal",
    } & set(loaded)
