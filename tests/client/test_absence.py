"""Seats that are opened, moved and handed back, from the Python client and the terminal."""

import pytest

import roshambo.client
from roshambo.client import Refusal
from roshambo.server.rooms.presence import GONE_AFTER
from tests.support.players import throw


@pytest.fixture
def duel(clocked, connect):
    """Sam leads Ana 1-0, on a server whose clock can be moved ahead."""
    code = clocked.new_room(best_of=5)
    sam, ana = connect(clocked, code, "Sam"), connect(clocked, code, "Ana")
    throw((sam, "paper"), (ana, "rock"))
    return f"{clocked.url}/r/{code}", sam, ana


async def test_a_program_is_told_what_it_may_do_and_why_not(duel, clock):
    link, sam, ana = duel
    async with roshambo.client.connect(link, token=ana.token) as room:
        with pytest.raises(Refusal) as caught:
            await room.release(0)
        assert (caught.value.reason, "release" in room.state.may) == ("not_gone", False)
        sam.close()
        await room.until(lambda state: not state.view.seats[0].online)
        clock.skip(GONE_AFTER)
        await room.until(lambda state: state.may_release == (0,))
        await room.release(0)
        assert room.view.seats[0] is None


async def test_a_program_moves_its_seat_to_a_new_token(duel):
    link, _, ana = duel
    async with roshambo.client.connect(link, token=ana.token) as room:
        assert await room.rekey() == room.token != ana.token
        await room.pick("rock")
        assert room.state.seat == 1
    assert ana.ask("leave")["reason"] == "not_seated"


async def test_a_program_offers_a_rematch_with_a_pick_and_another_accepts(room):
    _, link = room(best_of=1)
    async with roshambo.client.connect(link) as sam, roshambo.client.connect(link) as ana:
        await sam.pick("rock")
        await ana.pick("paper")
        await sam.until(lambda state: "rematch" in state.may)
        await sam.rematch("scissors")
        await ana.until(lambda state: state.view.offer)
        await ana.accept()
        assert (await ana.throw("paper")).picks == ("scissors", "paper")


async def test_a_token_in_a_link_never_takes_a_free_seat(room):
    _, link = room()
    async with roshambo.client.connect(f"{link}#seat={'5eed' * 8}") as guest:
        assert guest.token != "5eed" * 8


def test_a_terminal_asks_before_it_takes_a_seat_link_and_then_kills_the_link(terminal, duel):
    link, _, ana = duel
    arguments = "play", f"{link}#seat={ana.token}", "--name", "Ana"
    moved = terminal(*arguments, tty=True).sees("Move Ana's seat to this terminal?")
    assert ana.do("join")["seats"][1]
    moved.types("yes").sees("Your move")
    assert ana.ask("leave")["reason"] == "not_seated"


def test_one_terminal_claims_a_seat_and_another_hands_it_back(terminal, duel):
    link, sam, ana = duel
    ana.close()
    sam.until(lambda room: not room["seats"][1]["online"])
    host = terminal("play", f"{link}#seat={sam.token}", "--name", "Sam", tty=True)
    host.sees("Move Sam's seat").types("y").sees("Your move")
    again = terminal("play", link, "--name", "Ana", tty=True).sees("No seat is free", "claim")
    again.types("claim ana")
    host.sees("Someone says that Ana's seat is theirs.").types("return")
    again.sees("handed back", "Your move").types("rock")
    host.types("paper").sees("Score: Sam 2, Ana 0")


def test_a_terminal_opens_the_seat_of_a_host_who_has_gone(terminal, duel, clock):
    link, sam, ana = duel
    guest = terminal("play", f"{link}#seat={ana.token}", "--name", "Ana", tty=True)
    guest.sees("Move Ana's seat").types("y").sees("Your move")
    sam.close()
    guest.sees("(offline)")
    clock.skip(GONE_AFTER)
    guest.sees("release").types("release sam").sees("Sam had gone, so their seat is open.")


def test_a_terminal_whose_seat_was_handed_on_is_told_and_takes_it_back(
    terminal, server, room, connect
):
    code, link = room(best_of=1)
    arguments = "play", link, "--name", "Sam"
    assert terminal(*arguments, tty=True).sees("Your move").types("exit").status() == 0
    ana, second = connect(server, code, "Ana"), connect(server, code)
    ana.pick("rock")
    ana.until(lambda view: not view["seats"][0]["online"])
    second.do("claim", seat=0)
    ana.do("hand_back")
    second.pick("scissors")
    # Looking once and leaving must not cost it the way back.
    told = "Your seat was handed", "A seat changed hands"
    assert terminal(*arguments, tty=True).sees(*told).types("exit").status() == 0
    terminal(*arguments, tty=True).sees(*told).types("claim").sees("Sam took their seat back")


def test_a_terminal_says_what_came_of_an_undo_while_it_was_closed(terminal, server, room, connect):
    code, link = room()
    ana, arguments = connect(server, code, "Ana"), ("play", link, "--name", "Sam")
    ana.pick("rock")
    sam = terminal(*arguments, tty=True).sees("Your move").types("paper")
    sam.sees("Score:", "Your move").types("undo").sees("Waiting for Ana")
    assert sam.types("exit").status() == 0
    ana.do("undo")
    terminal(*arguments, tty=True).sees("Ana agreed to the undo.", "Your move")
