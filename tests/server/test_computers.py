import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from roshambo.server.rooms import computers
from tests.support.games import Game
from tests.support.processes import Server


def sealed(player):
    return player.until(lambda room: len(room["seats"]) == 2 and room["seats"][1]["seal"])


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_the_computer_seals_first_after_every_reveal_undo_and_rematch(server, connect, level):
    sam = connect(
        server, server.new_room(mode="computer", level=level, gestures="five", best_of=None)
    )
    sam.do("join")
    seals = []
    for then in ([], ["undo"], ["end", "rematch"], []):
        seals.append(sealed(sam)["seats"][1]["seal"])
        sam.pick("spock")
        for command in then:
            sam.do(command)
    rounds = server.get(f"/api/rooms/{sam.room['code']}/history").json()["rounds"]
    assert [each["seals"][1] for each in rounds] == seals


def test_an_early_pick_is_held_until_the_computers_seal_has_been_shown(server, connect):
    sam = connect(server, server.new_room(mode="computer"))
    assert sam.pick("rock")["last"]["picks"][0] == "rock"
    before = sam.frames[-2]["room"]
    assert [bool(seat["seal"]) for seat in before["seats"]] == [False, True]


def test_workers_that_hold_one_room_make_one_pick_between_them(workers, connect):
    code = workers[0].new_room(mode="computer", level="hard", best_of=None)
    first = connect(workers[0], code)
    tabs = [first] + [connect(worker, code, token=first.token) for worker in workers[1:]]
    for round in range(1, 31):
        tabs[round % 3].pick("rock", round=round)
    rounds = workers[0].get(f"/api/rooms/{code}/history").json()["rounds"]
    final = {each["round"]: each["seals"][1] for each in rounds}
    for tab in tabs:
        tab.until(lambda room: room["round"] == 31)
        for room in (frame["room"] for frame in tab.frames):
            if room["seats"] and room["round"] in final:
                assert room["seats"][1]["seal"] in (None, final[room["round"]])


def test_it_remembers_a_favourite_after_a_restart(start, connect):
    server = start(Server)
    code = server.new_room(mode="computer", level="medium", best_of=None)
    sam = connect(server, code)
    for _ in range(30):
        sam.pick("rock")
    server.kill()
    sam = connect(server.start(), code, token=sam.token)
    assert [sam.pick("rock")["last"]["picks"][1] for _ in range(6)] == ["paper"] * 6
    habits = server.get(f"/api/rooms/{code}/habits").json()["seats"][0]
    assert (habits["throws"], habits["favourite"]) == (36, "rock")


def always(gesture, undone=False):
    game = Game("sam", mode="computer", level="medium", best_of=None)
    for _ in range(30):
        game.computer_picks("rock")
        game.throw(sam=gesture)
        if undone:
            game.do("sam", "undo")
    return game.room


async def test_a_cached_bot_is_rebuilt_if_the_history_is_another_and_knows_undone_rounds():
    cache = computers.Computers()
    assert {await cache.pick(always("rock")) for _ in range(10)} == {"paper"}
    assert {await cache.pick(always("paper", undone=True)) for _ in range(10)} == {"scissors"}
    cache.close()


async def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(computers, "CAPACITY", 3)
    cache, room = computers.Computers(), always("rock")
    for code in "ABCAD":
        await cache.pick(replace(room, code=code))
    assert set(cache._bots) == {"C", "A", "D"}
    cache.close()


async def test_the_bots_of_idle_rooms_are_dropped():
    cache, room = computers.Computers(), always("rock")
    await cache.pick(replace(room, code="A"))
    between = cache._bots.timer()
    await cache.pick(replace(room, code="B"))
    cache._bots.expire(between + computers.IDLE_SECONDS)
    assert set(cache._bots) == {"B"}
    cache.close()


def endless(level, *throws):
    game = Game("sam", mode="computer", level=level, gestures="five", best_of=None)
    for gesture in throws:
        game.computer_picks("rock")
        game.throw(sam=gesture)
    return game


async def test_a_long_room_is_known_by_its_latest_throws():
    cache = computers.Computers()
    room = endless("medium", *["rock"] * 700, *["spock"] * 200).room
    assert {await cache.pick(room) for _ in range(40)} == {"paper", "lizard"}
    cache.close()


async def test_a_worker_that_followed_a_room_has_the_bot_that_another_rebuilds(monkeypatch):
    monkeypatch.setitem(computers._KNOWN_WHOLE, "five", 24)
    monkeypatch.setattr(computers, "_STRIDE", 8)
    follower, game, rng = computers.Computers(), endless("expert"), Random(1)
    for _ in range(50):
        game.computer_picks(await follower.pick(game.room))
        game.throw(sam=rng.choice(["rock", "rock", "paper", "spock"]))
        newcomer = computers.Computers()
        await asyncio.gather(follower.pick(game.room), newcomer.pick(game.room))
        followed, rebuilt = (each._bots[game.room.code].bot for each in (follower, newcomer))
        assert followed._strategy.chances() == rebuilt._strategy.chances()
        newcomer.close()
    follower.close()
