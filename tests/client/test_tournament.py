import asyncio
import io

import openpyxl
import pytest

from roshambo.client import Refusal, connect, connect_tournament, create_tournament
from roshambo.core.tournament.options import Options
from tests.client.relay import Cut
from tests.support.halls import Hall


async def test_a_program_hosts_one_and_two_others_play_it(server):
    link, token = await create_tournament(server.url, Options(gap=0, title="Cup"))
    async with (
        connect_tournament(link, token=token) as host,
        connect_tournament(link, name="Sam") as sam,
        connect_tournament(link, name="Ana") as ana,
    ):
        assert [await sam.join(), await ana.join()] == [1, 2]
        await host.start()
        await sam.until(lambda state: state.me.due)
        waiting = asyncio.create_task(sam.throw("paper"))
        await ana.until(lambda state: state.me.opponent and state.me.opponent.seal)
        assert (await ana.throw("rock")).picks == ("rock", "paper")
        assert (await waiting).point == 0
        assert (ana.state.seals, ana.me.place, sam.view.champion.label) == ("checked", 2, "Sam")

        await host.rematch()
        await host.start()
        assert ([row.place for row in await host.table()], await host.matches()) == ([None] * 2, [])
        rows = [(row.label, row.place, row.points) for row in await host.table(number=1)]
        assert rows == [("Sam", 1, 1), ("Ana", 2, 0)]
        assert [match.winner for match in await host.matches(number=1)] == [1]
        assert '1,"Sam",1' in await host.results_csv(number=1)
        book = openpyxl.load_workbook(io.BytesIO(await host.results_xlsx(number=1)))
        assert list(book.active.values)[2] == (2, "Ana", 0, "Sam")


async def test_a_losing_pick_counts_though_its_answer_is_lost_until_the_end(server, connect, relay):
    hall = Hall(connect, [server], ["Ana", "Ben", "Cho"])

    def cut_at_the_end(frame):
        if frame["type"] == "state" and frame["tournament"]["phase"] == "over":
            relay.down = lambda frame: [frame]
            raise Cut
        return []

    async with connect_tournament(f"{relay.url}/r/{hall.code}", name="Sam") as sam:
        await sam.join()
        hall.host.do("start")
        await sam.until(lambda state: state.me.due)
        relay.down = cut_at_the_end
        await asyncio.gather(sam.pick("rock"), asyncio.to_thread(hall.play_out))
        assert (sam.me.out, sam.me.last.round, len(relay.paths)) == (True, 2, 2)


async def test_each_kind_of_client_says_when_a_link_is_the_other_kind(server, room):
    link, _ = await create_tournament(server.url)
    for opening, reason in (
        (connect(link), "is_a_tournament"),
        (connect_tournament(room()[1]), "is_a_room"),
    ):
        with pytest.raises(Refusal) as caught:
            await opening.__aenter__()
        assert caught.value.reason == reason


def test_a_terminal_enters_ties_and_wins_while_another_watches(terminal, server, connect):
    hall = Hall(connect, [server], ["Ana"])
    link = f"{server.url}/r/{hall.code}"
    watcher = terminal("watch", link).sees("Tournament")
    sam = terminal("play", link, "--name", "Sam", script="rock\nP\n").sees("You are in, as Sam")
    hall.host.do("start")
    for round in (1, 2):
        hall.players[0].until(lambda view, round=round: view["round"] == round and view["deadline"])
        hall.players[0].pick("rock")
    sam.sees("You play Ana in the final", "Tie", "Paper covers rock", "You are the champion!")
    assert (sam.status(), watcher.sees("Sam is the champion").status()) == (0, 0)


def test_a_person_at_a_terminal_gets_their_place_back(terminal, server, connect):
    hall = Hall(connect, [server], ["Ana"])
    link = f"{server.url}/r/{hall.code}"
    first = terminal("play", link, tty=True).sees("What is your name?").types("Sam")
    assert first.sees("You are in, as Sam").types("exit").status() == 0
    hall.host.do("start")
    hall.due()[0].pick("paper")
    again = terminal("play", link, tty=True).sees("You play Ana", "\a", "Your move")
    again.types("score").sees("Score in the final: Sam 0, Ana 0", "2 of 2 are still in")
    again.types("spock").sees("other version").types("rok").sees("Did you mean rock?")
    again.types("1").sees("You are out, in place 2 of 2")
    again.types("history").sees("Sam: rock  |  Ana: paper").types("help").sees("withdraw")
    assert again.raw.count("\a") == 1


async def test_a_person_can_leave_a_tournament_whose_server_is_away(
    terminal, server, connect, relay
):
    def cut(frame):
        raise Cut

    def play():
        sam = terminal("play", f"{relay.url}/r/{hall.code}", "--name", "Sam", tty=True)
        sam.sees("You are in, as Sam").types("rename Samuel").sees("You are in, as Samuel")
        sam.types("leave").sees("0 of 0 are in").types("join").sees("You are in")
        relay.up = cut
        assert relay.paths[-1] == f"/ws/{hall.code}?crowd"
        return sam.types("leave").sees("as soon as the server is back").types("exit").status()

    hall = Hall(connect, [server])
    assert await asyncio.to_thread(play) == 0


def test_a_crowd_fills_a_hosts_tournament_and_leaves_afterwards(terminal, server, connect):
    hall = Hall(connect, [server])
    crowd = terminal("crowd", f"{server.url}/r/{hall.code}", "--players", "20", "--think", "0")
    crowd.sees("20 joined", "Waiting for the host")
    hall.host.do("start")
    champion = hall.host.until(lambda view: view["champion"])["champion"]
    assert crowd.sees(f"{champion['label']} is the champion", "picks were").status() == 0
    assert hall.host.do("rematch")["players"] == 0


def test_a_crowd_given_a_server_makes_its_own_and_one_given_a_room_says_so(terminal, server, room):
    own = terminal("crowd", server.url, "--players", "2", "--think", "0")
    wrong = terminal("crowd", room()[1])
    assert wrong.sees("not a tournament's").status() == 1
    assert own.sees("Watch at", "2 joined", "is the champion").status() == 0


async def test_a_host_shares_the_controls_and_moves_to_a_new_token(server):
    link, token = await create_tournament(server.url)
    async with connect_tournament(link, token=token) as host, connect_tournament(link) as second:
        await host.share_host(second.token)
        await second.lock()
        assert await host.rekey() == host.token != token
        await host.share_host(None)
        await second.until(lambda state: not state.me.host)
        assert (host.me.host, host.view.locked) == (True, True)


def test_a_terminal_plays_everyone_through_a_playoff_to_the_table(terminal, server, connect):
    hall = Hall(connect, [server], ["Ana"], format="everyone", throws=3)
    link = f"{server.url}/r/{hall.code}"
    sam = terminal("play", link, "--name", "Sam", script="p\ns\nr\np\n").sees("You are in")
    hall.host.do("start")
    for round in range(1, 5):
        hall.players[0].until(lambda view, round=round: view["round"] == round and view["deadline"])
        hall.players[0].pick("rock")
    sam.sees("Throw 1 of 3: you play Ana.", "+2. You are 1st of 2, with 2 points.")
    sam.sees("Throw 2 of 3: you play Ana.", "Ana wins.", "Throw 3 of 3", "Tie.", "+1.")
    sam.sees("2 are level at the top", "You play Ana in the final", "You are the champion!")
    assert sam.sees("1       3  Sam (you)", "2       3  Ana").status() == 0


def test_a_crowd_plays_everyone(terminal, server, connect):
    hall = Hall(connect, [server], format="everyone", throws=3)
    crowd = terminal("crowd", f"{server.url}/r/{hall.code}", "--players", "5", "--think", "0")
    crowd.sees("Waiting for the host")
    hall.host.do("start")
    assert crowd.sees("is the champion", "0 came too late").status() == 0
    matches = server.get(f"/api/tournaments/{hall.code}/matches").json()["matches"]
    assert [all(each["throws"][0]["picks"]) for each in matches if not each["playoff"]] == [
        True
    ] * 6
