"""The client, when the network, the server or its honesty fails."""

import asyncio
import itertools
import shutil

import pytest

from roshambo.client import BrokenSeal, Refusal, Unreachable, _connection, connect
from roshambo.core.seals import seal
from tests.client.relay import Cut


@pytest.fixture
async def pair(room, relay):
    """Sam, through the relay and under a sub-path, and Ana, directly."""
    code, link = room(best_of=None)
    async with (
        connect(f"{relay.url}/games/r/{code}", name="Sam") as sam,
        connect(link, name="Ana") as ana,
    ):
        await sam.join()
        await ana.join()
        yield sam, ana


async def after_ana_picks(sam, ana, gesture):
    await ana.until(lambda state: state.can_pick)
    await ana.pick(gesture)
    await sam.until(lambda state: state.view.seats[-1].seal)


async def test_a_pick_lost_on_its_way_is_sent_again(pair, relay):
    sam, ana = pair

    def cut_once(frame):
        relay.up = lambda frame: [frame]
        raise Cut

    relay.up = cut_once
    await sam.pick("rock")
    assert (await ana.throw("paper")).picks == ("rock", "paper")
    assert relay.paths == [f"/games/ws/{sam.view.code}"] * 2


async def test_a_pick_whose_answer_is_lost_counts_once(pair, relay):
    sam, ana = pair
    await after_ana_picks(sam, ana, "paper")
    relay.lose_next_answer()
    await sam.pick("rock")
    assert [frame["round"] for frame in relay.sent if frame["type"] == "pick"] == [1, 1]
    assert (sam.view.last.picks, sam.state.seals) == (("rock", "paper"), "checked")
    assert sam.state.can_pick


async def test_a_lost_pick_is_never_played_in_a_later_round(pair, relay):
    sam, ana = pair
    relay.up = lambda frame: [] if frame["type"] == "pick" else [frame]
    pick = asyncio.create_task(sam.pick("rock"))

    def cut_at_the_end(frame):
        if frame["type"] == "state" and frame["room"]["phase"] == "over":
            relay.up = relay.down = lambda frame: [frame]
            raise Cut
        return [frame]

    relay.down = cut_at_the_end
    await ana.end()
    with pytest.raises(Refusal) as refusal:
        await pick
    assert refusal.value.code == "stale_round"


async def test_every_command_that_closes_a_round_survives_a_lost_answer(pair, relay):
    sam, ana = pair
    await asyncio.gather(sam.throw("rock"), ana.throw("paper"))
    await asyncio.gather(sam.throw("rock"), ana.throw("scissors"))

    async def unanswered(command):
        relay.lose_next_answer()
        await command
        await ana.until(lambda state: state.view.round == sam.view.round)

    await ana.undo()
    await unanswered(sam.undo())
    assert sam.view.last.picks == ("rock", "paper")
    await unanswered(sam.end())
    await ana.rematch()
    await unanswered(sam.rematch())
    assert sam.view.series.number == 2
    await unanswered(sam.free(1))
    await unanswered(sam.leave())
    assert (sam.view.seats, len(relay.paths)) == ([None, None], 6)


@pytest.mark.parametrize("code", ["unavailable", "rate_limited"])
async def test_a_command_is_repeated_while_the_server_asks_for_that(pair, relay, code):
    sam, _ = pair

    def refuse_once(frame):
        if frame.get("ack") not in [sent["id"] for sent in relay.sent if sent["type"] == "pick"]:
            return [frame]
        relay.down = lambda frame: [frame]
        return [{"type": "error", "id": frame["ack"], "code": code, "message": "Not now."}]

    relay.down = refuse_once
    await sam.pick("rock")
    assert [frame["type"] for frame in relay.sent].count("pick") == 2


@pytest.mark.parametrize("still_passed", [(), ("pong",)], ids=["stalled", "behind"])
async def test_a_socket_that_goes_quiet_is_replaced(room, relay, monkeypatch, still_passed):
    monkeypatch.setattr(_connection, "PING_INTERVAL", 0.3)
    code, link = room()
    async with connect(f"{relay.url}/r/{code}") as guest, connect(link, name="Ana") as ana:
        sockets = len(relay.paths)
        relay.down = lambda frame: (
            [frame] if len(relay.paths) > sockets or frame["type"] in still_passed else []
        )
        states = guest.states()
        await ana.join()
        seen = [await anext(states)]
        while not seen[-1].view.seats:
            seen.append(await anext(states))
        assert not all(state.connected for state in seen)


async def test_a_pick_waits_out_a_restart_and_a_room_that_has_gone_is_told(restartable):
    server = restartable
    async with connect(f"{server.url}/r/{server.new_room()}") as sam:
        await sam.join()
        server.kill()
        await sam.until(lambda state: not state.connected)
        pick = asyncio.create_task(sam.pick("rock"))
        await asyncio.to_thread(server.start)
        await pick
        assert sam.view.seats[0].seal

        server.kill()
        shutil.rmtree(server.data)
        await asyncio.to_thread(server.start)
        for waiting in (sam.until(lambda state: False), sam.leave()):
            with pytest.raises(Refusal) as refusal:
                await waiting
            assert refusal.value.code == "not_found"


def test_pauses_grow_to_a_limit_and_differ():
    pauses = list(itertools.islice(_connection.pauses(), 100))
    assert pauses[0] <= 0.2
    assert all(1 < pause <= 5 for pause in pauses[10:])
    assert len(set(pauses)) > 90


async def test_unknown_frames_fields_and_notices_are_ignored(pair, relay):
    sam, ana = pair

    def from_the_future(frame):
        if frame["type"] == "state":
            frame["room"] |= {"weather": "fine", "notice": {"kind": "eclipse"}}
            frame["room"]["rules"]["wagers"] = True
        return [{"type": "confetti"}, [1], {"type": []}, frame | {"extra": 1}]

    relay.down = from_the_future
    reveal, _ = await asyncio.gather(sam.throw("rock"), ana.throw("scissors"))
    assert (reveal.winners, len(relay.paths)) == ((0,), 1)


async def test_a_view_that_cannot_be_read_is_an_error_and_not_a_hang(pair, relay):
    sam, _ = pair
    relay.down = lambda frame: [frame | {"room": {"phase": "overtime"}}]
    with pytest.raises(Unreachable, match="newer Roshambo"):
        await sam.pick("rock")


@pytest.mark.parametrize(
    ("seat", "changed_to"), [(1, "paper"), (1, None), (0, "paper")], ids=["hers", "dropped", "own"]
)
async def test_a_changed_pick_breaks_the_seal(pair, relay, seat, changed_to):
    sam, ana = pair
    await after_ana_picks(sam, ana, "scissors")

    def cheat(frame):
        if frame["type"] == "state" and frame["room"]["last"]:
            frame["room"]["last"]["picks"][seat] = changed_to
        return [frame]

    relay.down = cheat
    with pytest.raises(BrokenSeal):
        await sam.throw("rock")
    assert sam.state.seals == "broken"


async def test_a_seal_swapped_before_the_reveal_is_caught(pair, relay):
    sam, ana = pair
    await after_ana_picks(sam, ana, "scissors")

    def cheat(frame):
        room = frame.get("room")
        if room and room["last"]:
            room["last"]["picks"][1], room["last"]["nonces"][1] = "paper", "00"
        elif room:
            room["seats"][1]["seal"] = seal(room["code"], 1, 1, "paper", "00")
        return [frame]

    relay.down = cheat
    await sam.rename("Samuel")
    with pytest.raises(BrokenSeal):
        await sam.throw("rock")


async def test_a_lower_version_does_not_excuse_a_changed_seal(pair, relay):
    sam, ana = pair
    await after_ana_picks(sam, ana, "scissors")

    def cheat(frame):
        if room := frame.get("room"):
            room["version"] = 1
            if room["last"]:
                room["last"]["picks"][1], room["last"]["nonces"][1] = "paper", "00"
            else:
                room["seats"][1]["seal"] = seal(room["code"], 1, 1, "paper", "00")
        return [frame]

    relay.down = cheat
    await sam.rename("Samuel")
    with pytest.raises(BrokenSeal, match="round 1"):
        await sam.throw("rock")


async def test_a_false_reveal_that_comes_after_the_throw_has_returned_is_raised_next(pair, relay):
    sam, ana = pair
    await after_ana_picks(sam, ana, "scissors")
    await sam.throw("rock")

    def cheat_once(frame):
        if frame["type"] == "state":
            frame["room"]["last"]["picks"][1] = "paper"
            relay.down = lambda frame: [frame]
        return [frame]

    relay.down = cheat_once
    await sam.rename("Samuel")
    await after_ana_picks(sam, ana, "rock")
    with pytest.raises(BrokenSeal, match="a recent round"):
        await sam.throw("rock")


async def test_a_server_put_back_from_an_older_copy_is_not_accused(restartable, tmp_path):
    server = restartable
    link = f"{server.url}/r/{server.new_room()}"
    async with connect(link, name="Sam") as sam, connect(link, name="Ana") as ana:
        await sam.join()
        await ana.join()
        shutil.copytree(server.data, tmp_path / "copy")
        throw = asyncio.create_task(sam.throw("rock"))
        await ana.until(lambda state: state.view.seats[0].seal)
        await sam.until(lambda state: not state.can_pick)

        server.kill()
        shutil.rmtree(server.data)
        shutil.copytree(tmp_path / "copy", server.data)
        await asyncio.to_thread(server.start)
        assert await throw is None
        await ana.until(lambda state: not state.view.seats[0].seal)
        reveal, _ = await asyncio.gather(sam.throw("paper"), ana.throw("scissors"))
        assert (reveal.round, reveal.picks) == (1, ("paper", "scissors"))
