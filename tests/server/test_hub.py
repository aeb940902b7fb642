"""The hub in this process, on a real Redis, so that its times can be cut and its memory seen."""

import asyncio
import contextlib
import gc
import json
import secrets
import sys

import pytest

from roshambo.core.refusals import Refusal
from roshambo.core.room import messages
from roshambo.core.room.modes import winner_stays
from roshambo.core.rules import Gesture, Rules
from roshambo.server.rooms import hub as hub_module
from roshambo.server.rooms import presence
from roshambo.server.settings import Settings
from roshambo.server.stores.choice import make_store
from tests.support.clock import SkippingClock
from tests.support.guests import Guest, give
from tests.support.processes import eventually


@pytest.fixture
def prefix():
    return secrets.token_hex(4)


@pytest.fixture
async def hub(redis, prefix, monkeypatch):
    monkeypatch.setattr(hub_module, "AUDIT", 0.2)
    settings = Settings(redis=redis.url, redis_prefix=prefix, rate_limits=False)
    async with hub_module.Hub(settings, make_store(settings), SkippingClock()) as running:
        yield running


@contextlib.asynccontextmanager
async def room(hub, people, **rules):
    code = await hub.create(Rules(**rules), "")
    guests = [Guest(code) for _ in range(people)]
    async with hub.room(code) as live:
        with contextlib.ExitStack() as stack:
            for guest in guests:
                stack.enter_context(hub.admit(live, guest))
            yield live, *guests


async def pick(live, guest, gesture):
    await give(live, guest, messages.Pick(1, live.state.round, Gesture(gesture)))


async def test_a_thousand_arrivals_do_not_cause_a_million_frames(hub):
    async with room(hub, 1000) as (_, *crowd):
        await eventually(
            lambda: all(each.room["spectators"] == 1000 for each in crowd), "the count"
        )
        assert sum(len(each.states) for each in crowd) < 10_000


async def test_players_are_served_before_a_crowd_that_came_first(hub):
    async with room(hub, 500) as (live, *crowd, sam, ana):
        await pick(live, sam, "rock")
        sent = []
        for guest in (*crowd, sam, ana):
            guest.send_state = lambda frame, key=None, guest=guest: sent.append((guest, frame))
        await pick(live, ana, "paper")

        def shown_the_reveal():
            return [guest for guest, frame in sent if b"nonces" in frame]

        await eventually(lambda: len(set(shown_the_reveal())) == 500, "the reveal")
        assert set(shown_the_reveal()[:2]) == {sam, ana}


async def test_a_full_room_still_admits_its_players(hub, monkeypatch):
    monkeypatch.setattr(hub_module, "ROOM_SOCKETS", 3)
    async with room(hub, 3) as (live, sam, *_):
        await pick(live, sam, "rock")
        second_tab = Guest(live.code)
        with pytest.raises(Refusal, match="limited to 3 sockets"), hub.admit(live, second_tab):
            pass
        second_tab.sender = sam.sender
        with hub.admit(live, second_tab):
            assert second_tab.room["seats"][0]["seal"]


async def test_a_player_who_stays_offline_has_gone_and_can_be_removed(hub):
    async with room(hub, 2, mode="group") as (live, host, other):
        for guest in (host, other, Guest(live.code)):
            await give(live, guest, messages.Join(1))
        await give(live, host, messages.Start(2, 1))
        assert not host.room["seats"][2]["gone"]
        hub.clock.skip(presence.GONE_AFTER)
        await eventually(lambda: host.room["seats"][2]["gone"], "the third to be gone")
        await give(live, host, messages.Free(3, 1, seat=2))
        assert [seat["out"] for seat in other.room["seats"]] == [False, False, True]


async def test_a_deadline_is_met_with_nobody_asking(hub):
    async with room(hub, 3, best_of=1, winner_stays=True) as (live, sam, ana, kim):
        await give(live, ana, messages.Join(1))
        await pick(live, sam, "rock")
        await give(live, kim, messages.Queue(1))
        assert json.loads(kim.states[-1])["place"] == 0
        await pick(live, ana, "scissors")
        hub.clock.skip(winner_stays.PAUSE)
        await eventually(lambda: json.loads(kim.states[-1])["you"] == 0, "the seat")
        assert json.loads(ana.states[-1])["you"] is None


async def test_people_in_a_room_that_expires_are_told(hub, redis, prefix):
    async with room(hub, 1) as (live, sam):
        redis.call("PEXPIRE", f"{prefix}:{{{live.code}}}:log", 1)
        await eventually(lambda: sam.dismissal == "not_found", "the news")


@pytest.mark.sweep
@pytest.mark.parametrize("rooms", [1000, 10_000])
async def test_rooms_come_and_go_and_leave_nothing_behind(hub, redis, prefix, rooms):
    async def play():
        async with room(hub, 2) as (live, sam, ana):
            await pick(live, sam, "rock")
            await pick(live, ana, "paper")

    async def footprint(rooms):
        for _ in range(rooms // 200):
            await asyncio.gather(*(play() for _ in range(200)))
            hub.clock.skip(hub_module.LINGER)
        await eventually(lambda: not redis.call("PUBSUB CHANNELS", f"{prefix}:*"), "unsubscribing")
        await eventually(lambda: len(asyncio.all_tasks()) <= idle, "the rooms' tasks to end")
        await hub.check_ready()
        gc.collect()
        return sys.getallocatedblocks()

    await hub.check_ready()
    idle = len(asyncio.all_tasks())
    blocks = await footprint(400)
    await footprint(rooms)

    async def is_back():  # A room's last timers hold it for a moment.
        return await footprint(0) - blocks < 5000  # Half an object for each of 10,000 rooms.

    await eventually(is_back, "the rooms' memory to be freed")
    assert redis.call("KEYS", f"{prefix}:*:attendance") == []


async def test_a_task_that_dies_makes_the_worker_unready(hub):
    async def fails():
        raise RuntimeError

    await hub.check_ready()
    hub.background.keep_running(fails())
    await eventually(lambda: not hub.background.healthy, "the task to die")
    with pytest.raises(Refusal) as caught:
        await hub.check_ready()
    assert (caught.value.code, caught.value.reason) == ("unavailable", "task_died")


async def test_an_exception_while_hearing_redis_only_reconnects_the_link(
    hub, redis, prefix, caplog
):
    async with room(hub, 2) as (live, sam, ana):
        live.heard_signal = lambda *_: 1 / 0
        redis.call("PUBLISH", f"{prefix}:{{{live.code}}}:news", "signal elsewhere {}")
        await eventually(lambda: "ZeroDivisionError" in caplog.text, "the fault to be logged")
        await pick(live, sam, "rock")
        await pick(live, ana, "paper")
        assert sam.room["last"]["picks"] == ["rock", "paper"]
        await hub.check_ready()
