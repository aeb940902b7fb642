"""The one way to commit, for rooms and tournaments alike."""

import asyncio
import secrets

import pytest

from roshambo.core.refusals import Refusal
from roshambo.core.room import messages
from roshambo.core.rules import Gesture, Rules
from roshambo.core.tournament import messages as tournament_messages
from roshambo.server.languages import language_for
from roshambo.server.rooms.entropy import ENTROPY
from roshambo.server.rooms.games import ROOM
from roshambo.server.rooms.hub import Hub
from roshambo.server.settings import Settings
from roshambo.server.stores.choice import make_store
from tests.support.guests import Guest, give


@pytest.fixture
async def hubs(redis):
    settings = Settings(redis=redis.url, redis_prefix=secrets.token_hex(4), rate_limits=False)
    async with (
        Hub(settings, make_store(settings)) as one,
        Hub(settings, make_store(settings)) as two,
    ):
        yield one, two


async def test_commands_that_wait_together_are_one_entry_and_a_refusal_harms_no_other(hubs):
    code = await hubs[0].create(Rules(), "")
    async with hubs[0].room(code) as live:
        _, ana, _ = guests = [Guest(code) for _ in range(3)]
        live.writer.check()  # They wait for this read.
        picks = (give(live, guest, messages.Pick(1, 1, Gesture.ROCK)) for guest in guests)
        *taken, refusal = await asyncio.gather(*picks, return_exceptions=True)
    assert (taken, refusal.code) == ([None, None], "room_full")
    assert (ana.room["version"], ana.room["last"]["picks"]) == (2, ["rock", "rock"])


async def test_the_computer_seals_in_an_entry_of_its_own_before_each_pick(hubs):
    code = await hubs[0].create(Rules(mode="computer", best_of=None), "")
    async with hubs[0].room(code) as live:
        tabs = [Guest(code, "5eed" * 8) for _ in range(3)]
        picks = (
            give(live, tab, messages.Pick(1, n, Gesture.ROCK)) for n, tab in enumerate(tabs, 1)
        )
        await asyncio.gather(*picks)
        entries = [ROOM.decode(each.data) for each in await live._store.read(code, 0, 100)]
    seats = [[e.seat for e in events if type(e).__name__ == "Sealed"] for events in entries]
    assert list(filter(None, seats))[:6] == [[1], [0]] * 3


async def test_a_move_that_gives_way_is_stored_though_the_other_worker_was_served_at_once(hubs):
    code = await hubs[0].create(Rules(), "")
    async with hubs[0].room(code) as live:
        ana = Guest(code)
        live.writer.fairness.hear(b"other", True)
        live.submit(ana, messages.Pick(1, 1, Gesture.ROCK), site="")
        live.writer.fairness.hear(b"other", False)
        await ana.wait_answered()
    assert (ana.refusal, ana.ack) == (None, 1)


@pytest.mark.parametrize("step", ["give_way", "offer", "accept"])
async def test_a_step_that_fails_refuses_its_moves_and_the_room_goes_on(hubs, monkeypatch, step):
    code = await hubs[0].create(Rules(), "")
    async with hubs[0].room(code) as live:
        ana, pick = Guest(code), messages.Pick(1, 1, Gesture.ROCK)
        owner = live.writer.fairness if step == "give_way" else live._log

        def fail_once(*_):
            monkeypatch.undo()
            raise RuntimeError

        monkeypatch.setattr(owner, step, fail_once)
        live.writer.fairness.hear(b"other", step == "give_way")
        with pytest.raises(Refusal, match="The server failed"):
            await give(live, ana, pick)
        await give(live, ana, pick)
    assert ana.room["seats"][0]["seal"]


async def test_two_workers_that_race_give_each_player_a_number_of_their_own(hubs):
    order = tournament_messages.NewTournament("5eed" * 8)
    code = await hubs[0].create_tournament(order, "", language_for([]))
    async with hubs[0].room(code) as one, hubs[1].room(code) as two:

        async def ten_join(live):
            for _ in range(10):
                await give(live, Guest(code), tournament_messages.Join(1))

        await asyncio.gather(ten_join(one), ten_join(two))
        assert sorted((await one.check()).numbers.values()) == list(range(1, 21))


async def test_a_fault_in_the_rules_is_answered_and_the_room_plays_on(hubs, monkeypatch, caplog):
    sam = Guest(code := await hubs[0].create(Rules(), ""))
    async with hubs[0].room(code) as live:
        with monkeypatch.context() as patch:
            patch.setattr(type(ROOM), "decide", lambda *_: 1 / 0)
            with pytest.raises(Refusal, match="The server failed"):
                await give(live, sam, messages.Join(1))
        assert "ZeroDivisionError" in caplog.text
        await give(live, sam, messages.Join(2))
        assert live.knows(sam.sender.player)


def test_entropy_that_is_read_ahead_is_whole_and_never_repeats():
    for size in (16, 100, 5000):
        taken = {ENTROPY.randbytes(size) for _ in range(1000)}
        assert (len(taken), {len(each) for each in taken}) == (1000, {size})
