"""Everyone plays, on two workers of which one is killed, and at its full size."""

import asyncio
import random
from collections import Counter

import pytest

from roshambo.client import connect_tournament, create_tournament
from roshambo.core.tournament.options import Options
from roshambo.core.tournament.permissions import PICKS
from roshambo.server.limits.storage import ADDRESS_BYTES, TOURNAMENT_BYTES
from roshambo.server.stores.store import ID_LENGTH
from tests.faults.scenes import workers_of
from tests.support.halls import TOURNAMENT, Knockout
from tests.support.processes import Redis, Server, eventually

THROWS = 4
FATAL_THROW = 2


@pytest.mark.sweep
@pytest.mark.parametrize("players", [31, 201])
async def test_a_worker_killed_in_mid_throw_loses_no_pick_and_changes_no_pairing(start, players):
    server = start(Server, "--workers", 2, "--rate-limits", "on", redis=start(Redis).url)
    workers = workers_of(server, 2)
    options = Options(format="everyone", throws=THROWS, gap=0, clock=60)
    link, token = await create_tournament(server.url, options)
    chance, killed = random.Random(1), asyncio.Event()
    acknowledged, shown, dropped = {}, set(), set()

    async def play():
        async with connect_tournament(link) as phone:
            player = await phone.join()
            async for state in phone.states():
                assert state.seals != "broken"
                if not state.connected:
                    dropped.add(player)
                if state.view.phase == "over":
                    return
                if phone.me.due:
                    round = phone.view.round
                    shown.add((round, player, phone.me.opponent.player))
                    if round == FATAL_THROW and player % 2:
                        await killed.wait()
                    await phone.pick(gesture := chance.choice(["rock", "paper", "scissors"]))
                    acknowledged[round, player] = gesture

    def is_under_way():
        return sum(round == FATAL_THROW for round, _ in acknowledged) > players / 4

    async with connect_tournament(link, token=token) as host, asyncio.TaskGroup() as tasks:
        for _ in range(players):
            tasks.create_task(play())
        await host.until(lambda state: state.view.players == players)
        await host.start()
        await eventually(is_under_way, "picks")
        max(workers, key=lambda worker: worker.num_fds()).kill()
        killed.set()

    page = server.get(f"/api/tournaments/{host.view.code}/matches?limit=500").json()
    stored = {
        (throw["round"], match["players"][side], match["players"][1 - side]): throw["picks"][side]
        for match in page["matches"]
        for throw in match["throws"]
        for side in (0, 1)
    }
    assert len(dropped) > players / 10
    assert stored.keys() == shown
    assert {key[:2]: pick for key, pick in stored.items()} == acknowledged
    picks = Counter(round for round, _ in acknowledged)
    assert [picks[round + 1] for round in range(THROWS)] == [players - 1] * THROWS
    assert "Traceback" not in server.log, server.log


@pytest.mark.slow
def test_a_full_hall_of_fifteen_throws_leaves_room_for_latecomers_from_the_same_address():
    hall = Knockout(format="everyone", throws=15)
    for number in range(1, 5001):
        hall.do(f"p{number}", "join", name=f"{'😀' * 20}{number}")
    hall.start().play_out()
    size = sum(ID_LENGTH + len(TOURNAMENT.encode(events)) for events in hall.log)
    assert 15 * 5000 <= sum(len(match["throws"]) * 2 for match in hall.matches) < PICKS / 2
    assert size < min(TOURNAMENT_BYTES, ADDRESS_BYTES) / 2
