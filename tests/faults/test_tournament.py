"""A hall of phones on two workers, one of which is killed in the middle of a throw."""

import asyncio
import contextlib
import random
import resource

import pytest

from roshambo.client import connect_tournament, create_tournament
from roshambo.core.tournament.options import Options
from tests.faults.scenes import workers_of
from tests.support.processes import Redis, Server, eventually


@pytest.mark.sweep
@pytest.mark.parametrize("players", [100, 1000])
async def test_it_ends_with_one_champion_and_no_acknowledged_pick_is_lost(start, players):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    server = start(Server, "--workers", 2, redis=start(Redis).url)
    workers = workers_of(server, 2)
    link, token = await create_tournament(server.url, Options(gap=0, clock=60))
    door, chance, killed = asyncio.Semaphore(50), random.Random(1), asyncio.Event()
    acknowledged, dropped = {}, set()

    async def play():
        async with contextlib.AsyncExitStack() as stack:
            async with door:
                phone = await stack.enter_async_context(connect_tournament(link))
                player = await phone.join()
            async for state in phone.states():
                assert state.seals != "broken"
                if not state.connected:
                    dropped.add(player)
                if state.me.out or state.view.phase == "over":
                    return
                if phone.me.due:
                    round, gesture = phone.view.round, chance.choice(["rock", "paper", "scissors"])
                    if round > 1:  # Or a small hall could be over before the kill.
                        await killed.wait()
                    await phone.pick(gesture)
                    acknowledged[round, player] = gesture

    async with connect_tournament(link, token=token) as host:
        async with asyncio.TaskGroup() as tasks:
            for _ in range(players):
                tasks.create_task(play())
            await host.until(lambda state: state.view.players == players)
            await host.start()
            await eventually(lambda: len(acknowledged) > 0.3 * players, "picks")
            max(workers, key=lambda worker: worker.num_fds()).kill()
            killed.set()
        view = (await host.until(lambda state: state.view.phase == "over")).view

    matches, after = [], 0
    while after is not None:
        page = server.get(f"/api/tournaments/{view.code}/matches?after={after}&limit=500").json()
        matches, after = matches + page["matches"], page["next"]
    stored = {
        (throw["round"], player): pick
        for match in matches
        for throw in match["throws"]
        for player, pick in zip(match["players"], throw["picks"], strict=True)
    }
    losers = {
        player for match in matches for player in match["players"] if player != match["winner"]
    }
    assert len(dropped) > players / 10
    assert stored == acknowledged
    assert set(range(1, players + 1)) - losers == {view.champion.player}
    assert "Traceback" not in server.log, server.log
