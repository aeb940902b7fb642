"""Bytes, places, time and thread: what one visitor can use up of each."""

import asyncio
import contextlib
import secrets
import threading

import pytest

from roshambo.core.refusals import Refusal
from roshambo.core.room import messages
from roshambo.core.rules import Gesture, Rules
from roshambo.core.tournament import messages as tournament_messages
from roshambo.server.languages import language_for
from roshambo.server.limits import slow_reads, storage
from roshambo.server.limits.rates import FEW_SOCKETS
from roshambo.server.push.sender import _subject_in
from roshambo.server.rooms import hub as hub_module
from roshambo.server.rooms.hub import PLAYER_SOCKETS, Hub
from roshambo.server.settings import Settings
from roshambo.server.stores.choice import make_store
from tests.support.guests import Guest, give
from tests.support.processes import AlteredServer

HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(params=["sqlite", "redis"])
async def hub(request, redis, tmp_path):
    url = redis.url if request.param == "redis" else None
    settings = Settings(
        data=tmp_path,
        redis=url,
        redis_prefix=secrets.token_hex(4),
        retention_days=2,
        max_sockets=50,
    )
    async with Hub(settings, make_store(settings)) as running:
        yield running


@pytest.fixture(autouse=True)
def small_lumps(monkeypatch):
    monkeypatch.setattr(storage, "LUMP", 200)


def guest(live, address=HERE):
    visitor = Guest(live.code)
    visitor.address = address
    return visitor


async def pick(live, visitor):
    await give(live, visitor, messages.Pick(1, live.state.round, Gesture("rock")))


async def refusal_of(step):
    """The reason for which it is refused, when it is done over and over."""
    for number in range(300):
        try:
            await step(number)
        except Refusal as refusal:
            return refusal.reason
    return None


async def test_renaming_in_a_loop_costs_that_address_only_its_renames(hub, monkeypatch):
    monkeypatch.setattr(storage, "RENAME_BYTES", 1000)
    async with hub.room(await hub.create(Rules(), HERE)) as live:
        sam, ana = guest(live), guest(live, THERE)
        await pick(live, sam), await pick(live, ana)
        reason = await refusal_of(lambda n: give(live, sam, messages.Rename(1, f"Sam {n}")))
        assert reason == "address_bytes_spent"
        await give(live, ana, messages.Rename(1, "Ana"))
        await pick(live, sam)
    order = tournament_messages.NewTournament(token="a" * 32)
    async with hub.room(await hub.create_tournament(order, HERE, language_for([]))) as live:
        await give(live, sam := guest(live), tournament_messages.Join(1))
        with pytest.raises(Refusal, match="new names"):
            await give(live, sam, tournament_messages.Rename(1, "Sam"))


async def test_an_address_loses_new_games_first_and_can_always_leave(hub, monkeypatch):
    monkeypatch.setattr(storage, "ADDRESS_BYTES", 8000)
    async with hub.room(await hub.create(Rules(best_of=None), HERE)) as live:
        players = guest(live), guest(live)
        await pick(live, players[0]), await pick(live, players[1])
        assert await refusal_of(lambda _: hub.create(Rules(), HERE)) == "address_bytes_spent"
        assert await refusal_of(lambda n: pick(live, players[n % 2])) == "address_bytes_spent"
        assert live.state.throws > 3
        await give(live, players[0], messages.Leave(1, live.state.round))
    assert await hub.create(Rules(), THERE)


async def test_a_tournaments_bytes_are_charged_too(hub, monkeypatch):
    monkeypatch.setattr(storage, "ADDRESS_BYTES", 4000)
    order, join = tournament_messages.NewTournament(token="a" * 32), tournament_messages.Join(1)
    async with hub.room(await hub.create_tournament(order, THERE, language_for([]))) as live:
        assert await refusal_of(lambda _: give(live, guest(live), join)) == "address_bytes_spent"
        await give(live, guest(live, THERE), join)


async def test_arriving_with_ever_new_tokens_keeps_nobody_else_out(hub, monkeypatch):
    monkeypatch.setattr(storage, "ARRIVAL_BYTES", 1000)
    async with hub.room(await hub.create(Rules(), HERE)) as live:

        async def come_and_go(_):
            await give(live, pest := guest(live), messages.Join(1))
            await give(live, pest, messages.Leave(1, live.state.round))

        assert await refusal_of(come_and_go) == "address_bytes_spent"
        await pick(live, guest(live, THERE))
    async with hub.room(await hub.create(Rules(), HERE)) as other:
        await pick(other, guest(other))


async def test_a_room_stops_growing_at_its_budget(hub, monkeypatch):
    monkeypatch.setattr(storage, "ROOM_BYTES", 4000)
    async with hub.room(code := await hub.create(Rules(best_of=None), HERE)) as live:
        players = guest(live), guest(live, THERE)
        assert await refusal_of(lambda n: pick(live, players[n % 2])) == "room_bytes_spent"
    entries = await hub._store.read(code, 0, 100)
    assert 4000 <= sum(len(each.id) + len(each.data) for each in entries) < 4400


async def test_rooms_and_tournaments_are_kept_for_the_retention(hub):
    async def days(code):
        return round(await hub._store.life_of(code) / 86400, 2)

    async with hub.room(code := await hub.create(Rules(), HERE)) as live:
        assert await days(code) == 1
        await pick(live, guest(live))
        assert await days(code) == 2
    order = tournament_messages.NewTournament(token="a" * 32)
    async with hub.room(code := await hub.create_tournament(order, HERE, language_for([]))) as live:
        assert await days(code) == 2
        await give(live, guest(live), tournament_messages.Join(1))
        assert await days(code) == 2


async def test_one_address_cannot_take_the_last_places_of_a_worker_or_a_room(hub, monkeypatch):
    async with hub.room(await hub.create(Rules(), HERE)) as live:
        with contextlib.ExitStack() as stack:

            async def connect(address):
                stack.enter_context(hub.limits.socket(address))

            async def enter(visitor):
                stack.enter_context(hub.admit(live, visitor))

            assert await refusal_of(lambda _: connect(HERE)) == "address_crowded"
            assert FEW_SOCKETS < hub.limits.sockets == 45
            await connect(THERE)

            monkeypatch.setattr(hub_module, "ROOM_SOCKETS", 20)
            sam, ana = guest(live), guest(live)
            await pick(live, sam), await pick(live, ana)
            assert await refusal_of(lambda _: enter(guest(live))) == "address_crowded"
            await enter(guest(live, THERE))
            assert await refusal_of(lambda _: enter(sam)) == "room_crowded"
            assert len(live.visitors.by_player[sam.sender.player]) == PLAYER_SOCKETS
            await enter(ana)


def test_an_addresss_bytes_are_counted_over_workers_and_transports(start, redis, connect):
    constants = {"limits.storage.RENAME_BYTES": 500, "limits.storage.LUMP": 1}
    flags = "--redis-prefix", secrets.token_hex(4), "--rate-limits", "on"
    one, other = (start(AlteredServer, constants, *flags, redis=redis.url) for _ in range(2))
    sam = connect(one, code := one.new_room())
    sam.do("join")
    assert any(sam.ask("rename", name=f"Sam {n}")["type"] == "error" for n in range(20))

    def rename(name, address):
        order = {"token": sam.token, "command": {"type": "rename", "id": 1, "name": name}}
        path, headers = f"/api/rooms/{code}/commands", {"X-Forwarded-For": address}
        return other.post(path, json=order, headers=headers).status_code

    assert 409 in [rename(name, "127.0.0.1:4000") for name in "ABC"]
    assert rename("D", THERE) == 200


async def test_slow_reads_are_shared_kept_and_taken_in_turns_by_address(monkeypatch):
    reads, done, go = slow_reads.SlowReads(3), [], threading.Event()

    def ask(key, address):
        def work():
            go.wait(30)
            done.append(key)
            return key.encode()

        return asyncio.ensure_future(reads.get(key, work, address))

    asked = [*(ask(key, HERE) for key in "aabc"), ask("z", THERE)]
    with pytest.raises(Refusal, match="3 reports"):
        await ask("d", HERE)
    go.set()
    assert b"".join(await asyncio.gather(*asked)) == b"aabcz"
    assert await ask("b", THERE) == b"b"
    assert done == list("azbc")
    reads.close()


@pytest.mark.parametrize(
    ("contact", "subject"),
    [
        ("Write to Ana <ana.b@example.org>.", "mailto:ana.b@example.org"),
        ("mailto:ops@example.org", "mailto:ops@example.org"),
        ("zoë@example.org", None),
        ("Ask at the bar", None),
        ("admin@pi.local", None),
        ("admin@Router.Home.ARPA.", None),
        ("admin@192.168.1.20", None),
        ("admin@local.example.org", "mailto:admin@local.example.org"),
    ],
)
def test_push_services_are_told_the_contacts_email_address(contact, subject):
    assert _subject_in(contact) == subject
