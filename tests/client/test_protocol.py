"""The client reaches every command, frame and route, over a socket and over plain HTTP."""

import asyncio
import csv
import inspect
import re
from typing import get_args

import pytest

from roshambo.client import (
    Client,
    Refusal,
    Server,
    TournamentClient,
    Unreachable,
    connect,
    connect_tournament,
    create_room,
    create_tournament,
)
from roshambo.core.room import messages
from roshambo.core.rules import Rules
from roshambo.core.tournament import messages as tournament_messages
from roshambo.core.tournament.options import Options
from tests.support import processes

PNG = b"\x89PNG"
over_each_transport = pytest.mark.parametrize("polling", [False, True], ids=["socket", "polling"])


@pytest.mark.parametrize(
    ("client", "protocol"), [(Client, messages), (TournamentClient, tournament_messages)]
)
def test_every_command_has_a_method_that_takes_its_fields(client, protocol):
    for command in set(get_args(protocol.Message)) - {messages.Hello, messages.Ping}:
        name = command.__struct_config__.tag
        method = getattr(client, {"names": "use_made_up_names"}.get(name, name))
        fields = set(command.__struct_fields__) - {"id", "round", "accept"}
        assert fields <= set(inspect.signature(method).parameters), name


@over_each_transport
async def test_a_room_is_played_and_its_reports_are_read(server, polling):
    link = await create_room(server.url, Rules(best_of=1))
    async with connect(link, polling=polling) as sam, connect(link, polling=polling) as ana:
        assert [await sam.join("Sam"), await ana.join("Ana")] == [0, 1]
        await asyncio.gather(sam.throw("rock"), ana.throw("rock"))
        await sam.undo()
        await ana.until(lambda state: state.view.offer)
        await ana.accept()
        await sam.until(lambda state: not state.view.last)
        await asyncio.gather(sam.throw("paper"), ana.throw("rock"))
        await ana.rematch("paper")
        await sam.until(lambda state: state.view.offer)
        await sam.accept("rock")
        assert (sam.view.last.picks, sam.state.seals) == (("rock", "paper"), "checked")
        with pytest.raises(Refusal) as refusal:
            await sam.pick("rock")
        assert refusal.value.code == "not_allowed"

        rounds = await sam.history()
        assert [(each.series, each.undone) for each in rounds] == [
            (1, True),
            (1, False),
            (2, False),
        ]
        assert await sam.history(series=2) == await sam.history(after=rounds[1].round) == rounds[2:]
        assert [(each.series, each.winner) for each in await sam.results()] == [(2, 1), (1, 0)]
        assert [each.series for each in await sam.results(before=2)] == [1]
        now, then = (await sam.habits())[0], (await sam.habits(series=1))[0]
        assert (now.throws, now.undone, now.gestures["rock"], then.throws) == (3, 1, 2, 2)
        assert server.get(sam.result_link(2).removeprefix(server.url)).status_code == 200
        assert (await sam.picture(1))[:4] == (await sam.picture())[:4] == PNG
        with pytest.raises(Refusal) as refusal:
            await sam.habits(series=3)
        assert refusal.value.code == "not_found"


async def test_history_and_results_are_read_past_their_first_page(room, monkeypatch):
    for size in ("_ROUNDS_AT_ONCE", "_SERIES_AT_ONCE"):
        monkeypatch.setattr(f"roshambo.client._room.{size}", 2)
    async with connect(room(mode="computer", best_of=1, ties="count")[1]) as sam:
        for _ in range(5):
            await sam.throw("rock")
            await sam.rematch()
        assert [each.series for each in await sam.results()] == [5, 4, 3, 2, 1]
        assert [each.series for each in await sam.history()] == [1, 2, 3, 4, 5]


@over_each_transport
async def test_reactions_arrive_in_order_until_the_client_closes(room, polling):
    _, link = room()
    async with connect(link) as fan, connect(link, polling=polling) as sam:
        heard, echoed = fan.reactions(), sam.reactions()
        for reaction in ("clap", "fire"):
            await sam.react(reaction)
            assert await anext(heard) == reaction
        with pytest.raises(Refusal, match="boo"):
            await sam.react("boo")
    with pytest.raises(Unreachable, match="closed"):
        assert [each async for each in echoed]


async def test_looking_away_is_said_and_outlasts_the_socket(room, relay):
    async with connect(f"{relay.url}/r/{room()[0]}") as sam:
        await sam.look(False)
        relay.lose_next_answer()
        await sam.join()
    said = [(frame["type"], frame.get("looking")) for frame in relay.sent]
    assert [each for each in said if each[0] in ("hello", "look")] == [
        ("hello", None),
        ("look", False),
        ("hello", False),
    ]


async def test_polling_tells_a_wrong_link_at_once_and_waits_out_a_restart(restartable):
    server = restartable
    for link, error, words in [
        (f"{server.url}/r/K7M2QX", Refusal, "room"),
        (f"127.0.0.1:{processes.free_port()}/r/K7M2QX", Unreachable, "connection refused"),
    ]:
        with pytest.raises(error, match=words):
            await connect(link, polling=True).__aenter__()
    async with connect(f"{server.url}/r/{server.new_room()}", polling=True) as sam:
        await sam.look(False)
        await sam.join()
        await sam.rekey()
        server.kill()
        await sam.until(lambda state: not state.connected)
        pick = asyncio.create_task(sam.pick("rock"))
        await asyncio.to_thread(server.start)
        await pick
        assert (sam.state.seat, bool(sam.view.seats[0].seal)) == (0, True)


@over_each_transport
async def test_a_tournament_is_played_and_its_reports_are_read(server, polling):
    link, token = await create_tournament(server.url, Options(gap=0))
    async with (
        connect_tournament(link, token=token, polling=polling) as sam,
        connect_tournament(link) as ana,
    ):
        assert [await sam.join("Sam"), await ana.join("Ana María")] == [1, 2]
        assert [each.label for each in (await sam.players("a maria")).players] == ["Ana María"]
        await sam.start()
        await ana.until(lambda state: state.me.due)
        cheers = ana.reactions()
        await sam.react("wow")
        assert await anext(cheers) == "wow"
        await asyncio.gather(sam.throw("paper"), ana.throw("rock"))
        [final] = await sam.matches()
        assert (final.winner, sorted(final.throws[0].picks)) == (1, ["paper", "rock"])
        assert await sam.matches(after=1) == []
        assert (await sam.board()).holders[1].label == "Sam"
        rows = csv.DictReader((await sam.results_csv()).splitlines())
        assert [(row["place"], row["beaten_by"]) for row in rows] == [("1", ""), ("2", "Sam")]


async def test_a_servers_own_routes(server):
    site = Server(server.url)
    link = await create_room(server.url, language="de")
    cup, host = await create_tournament(server.url, Options(title="Cup"))
    async with connect(link, name="Sam") as sam:
        await sam.join()
    assert (await site.view(sam.view.code.lower())).seats[0].name == "Sam"
    assert (await site.view(cup)).title == "Cup"
    own, hosted, missing = await site.games({link: sam.token, cup: host, "K7M2QX": host})
    assert (own.labels, hosted.me.host, missing) == (["Sam"], True, None)
    assert len((await site.gestures())["five"]["wins"]) == 10
    assert re.fullmatch(r"[\w-]{87}", await site.push_key())
    assert (await site.qr_code(link)).startswith("<svg")
    assert "# TYPE" in await site.metrics()
    assert (await site.is_alive(), await site.is_ready()) == (True, True)
    assert not await Server(f"127.0.0.1:{processes.free_port()}").is_alive()
    preview = server.get(link.removeprefix(server.url), headers={"User-Agent": "WhatsApp"})
    assert 'lang="de"' in preview.text
