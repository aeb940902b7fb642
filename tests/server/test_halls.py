"""Who is really in a tournament's lobby, and the spreadsheets of Everyone plays."""

import io

import openpyxl
import pytest

from tests.support.halls import Hall
from tests.support.processes import AlteredServer


@pytest.mark.slow
def test_two_workers_agree_on_who_has_gone_home_and_draw_only_the_rest(start, redis, connect):
    workers = [
        start(AlteredServer, {"rooms.roll_call.INTERVAL": 300}, redis=redis.url) for _ in "ab"
    ]
    hall = Hall(connect, workers, ["Ana", "Ben", "Cho", "Dev", "Eli"])
    projector = connect(workers[1], hall.code)
    hall.host.do("start")
    hall.play_out()
    hall.host.do("rematch")

    def the_lobby_has(*names):
        for screen, worker in zip((hall.host, projector), workers, strict=True):
            screen.until(lambda view: view["here"] == view["players"] == len(names))
            board = worker.get(f"/api/tournaments/{hall.code}/board").json()
            assert sorted(each["label"] for each in board["arrivals"]) == list(names)

    for player in hall.players[2:]:
        player.close()
    the_lobby_has("Ana", "Ben")
    connect(workers[1], hall.code, token=hall.players[2].token)  # Cho was on the other worker.
    the_lobby_has("Ana", "Ben", "Cho")
    assert hall.host.do("start")["players"] == 3


def test_the_spreadsheets_of_everyone_plays_have_points(server, connect):
    hall = Hall(connect, [server], ["=Ana", "Ben"], format="everyone", throws=3)
    hall.host.do("start")
    hall.play_out()
    results = f"/api/tournaments/{hall.code}/results"
    assert server.get(f"{results}.csv").content.decode("utf-8-sig").splitlines() == [
        "place,name,points",
        '1,"\'=Ana",6',
        '2,"Ben",0',
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(server.get(f"{results}.xlsx").content)).active
    assert list(sheet.values) == [("Place", "Name", "Points"), (1, "=Ana", 6), (2, "Ben", 0)]
