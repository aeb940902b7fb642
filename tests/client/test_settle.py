import asyncio

import pytest

from roshambo.client import BrokenSeal, Refusal, connect
from roshambo.core.seals import seal
from tests.client.test_online import link_shown

ROCKS, PAPERS = ["rock"] * 5, ["paper"] * 5


async def test_programs_settle_it_by_hands_and_by_lot_though_a_seat_changes_hands(room):
    _, link = room(mode="settle", players=3, finds="order")
    async with connect(link) as sam, connect(link) as ana, connect(link) as bo:
        with pytest.raises(Refusal, match="not 4"):
            await sam.picks(ROCKS[:4])
        await sam.picks(ROCKS, name="Sam")
        await ana.join()
        removed = asyncio.create_task(ana.settle(ROCKS))
        await sam.until(lambda state: state.view.seats[1] and state.view.seats[1].seal)
        await sam.free(1)
        assert await removed is None
        await bo.picks(PAPERS)
        async with connect(link) as di:
            result = await di.settle(ROCKS)
        assert (result.show.answer[0], result.settled.by_lot) == (1, ((0, 2),))
        assert (await sam.until(lambda state: state.view.settled)).seals == "checked"


def other_hands(view, settled):
    settled["picks"][0] = ["scissors"] * 5


def other_hands_under_a_new_seal(view, settled):
    settled["nonces"][0] = "00"
    view["seats"][0]["seal"] = seal(view["code"], 1, 0, ",".join(PAPERS), "00")


def another_order(view, settled):
    settled["order"].reverse()


def too_few_hands(view, settled):
    settled["picks"][1].pop()


def another_answer(view, settled):
    view["result"]["show"]["answer"] = settled["order"][:1]


@pytest.mark.parametrize(
    ("cheat", "own"),
    [
        (other_hands, ROCKS),
        (other_hands_under_a_new_seal, ROCKS),
        (another_order, ROCKS),
        (another_order, PAPERS),
        (too_few_hands, ROCKS),
        (another_answer, ROCKS),
    ],
)
async def test_a_result_that_does_not_follow_from_the_seals_is_caught(room, relay, cheat, own):
    def tamper(frame):
        if (view := frame.get("room")) and view["settled"]:
            cheat(view, view["settled"])
            view["result"]["settled"] = view["settled"]
        return [frame]

    code, link = room(mode="settle", players=2)
    relay.down = tamper
    async with connect(link) as ana:
        await ana.picks(PAPERS)
    async with connect(f"{relay.url}/r/{code}") as sam:
        with pytest.raises(BrokenSeal):
            await sam.settle(own)


def test_terminals_make_one_start_without_the_last_and_go_again(terminal, server):
    flags = "--settle", "4", "--stake", "The dishes", "--name", "Sam"
    sam = terminal("play", server.url, *flags, tty=True)
    link = link_shown(sam)[0]
    sam.types("rps rrr").sees("That makes 6 hands").types("rock, rock").sees("Type 3 more")
    sam.types("undo").sees("Hand 2 of 5").types("s p p p").sees("Your hands are sealed")
    ana = terminal("play", link, "--name", "Ana", script="1\nRock\nr\nr\nsurprise me\n")
    sam.sees("2 of 4 are in: Sam and Ana. Missing: 2 who have yet to come.")
    bo = terminal("play", link, "--name", "Bo", script="PPPPP\nscore\n")
    sam.sees("3 of 4 are in")
    assert "s p p p" not in sam.screen
    sam.types("start\nscore")
    for game in (sam, ana, bo):
        game.sees("Bo   paper     +2  beats Sam and Ana", "Sam and Ana are level at the bottom.")
        game.sees("Sam  scissors  -1  loses to Ana", "Sam loses!", "The dishes", "seals checked")
    assert (ana.status(), bo.status()) == (0, 0)
    sam.types("again").sees("Again, with new hands.").types("remove bo").sees("Bo is no longer")
