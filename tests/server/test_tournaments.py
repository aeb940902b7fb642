import csv
import io
import json
import secrets

import openpyxl
import pytest

from roshambo.core.seals import seal
from tests.support.halls import Hall
from tests.support.processes import Server, StockUvicorn

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eli"]


@pytest.fixture(params=["sqlite", "redis"])
def servers(request, server, workers):
    return workers if request.param == "redis" else [server]


def test_five_play_to_a_champion_and_every_seal_holds(servers, connect):
    hall = Hall(connect, servers, NAMES, title=" Class 4B ")
    projector = connect(servers[-1], hall.code)
    assert (projector.me["player"], projector.me["host"]) == (None, False)
    hall.host.do("start")
    assert hall.play_out()["champion"] == {"player": 1, "label": "Ana"}
    assert projector.until(lambda view: view["phase"] == "over")["title"] == "Class 4B"

    seen = {
        (frame["tournament"]["round"], frame["me"]["player"]): frame["me"]["seal"]
        for player in hall.players
        for frame in player.frames
        if frame["me"]["seal"]
    }
    matches, after = [], 0
    while after is not None:
        page = servers[-1].get(f"/api/tournaments/{hall.code}/matches?after={after}&limit=3").json()
        matches, after = matches + page["matches"], page["next"]
    opened = {
        (throw["round"], player): seal(hall.code, throw["round"], player, pick, nonce)
        for match in matches
        for throw in match["throws"]
        for player, pick, nonce in zip(
            match["players"], throw["picks"], throw["nonces"], strict=True
        )
    }
    assert len(matches) == 4
    assert len(seen) >= 4
    assert seen.items() <= opened.items()


def test_a_pick_is_told_to_the_opponent_and_the_projector_and_to_no_other_phone(workers, connect):
    hall = Hall(connect, workers, NAMES[:4])
    projector = connect(workers[2], hall.code)
    for player in hall.players:  # The lobby's count is paced, and could come after the pick.
        player.until(lambda view: view["players"] == 4)
    hall.host.do("start")
    picker, *others = hall.due()
    [rival] = [each for each in others if each.me["opponent"]["player"] == picker.me["player"]]
    bystander = next(each for each in others if each is not rival)
    version = picker.pick("scissors")["version"]
    rival.until(lambda _: rival.me["opponent"]["seal"] == picker.me["seal"])
    projector.until(lambda view: view["picked"] == 1)
    assert "scissors" not in json.dumps([rival.frames, projector.frames, picker.frames])
    hall.host.do("pause")
    bystander.until(lambda view: view["version"] > version)
    assert version not in [frame["tournament"]["version"] for frame in bystander.frames]


def test_a_pong_never_has_a_head_that_its_phone_was_not_sent(server, connect):
    hall = Hall(connect, [server], NAMES[:4])
    hall.host.do("start")
    picker, *others = hall.due()
    picker.pick("rock")
    for player in others:
        player.send(type="ping")
        assert player.next("pong")["head"] == player.room["head"]


def test_a_fans_reaction_reaches_their_player_and_the_projector(workers, connect):
    hall = Hall(connect, workers, NAMES[:4])
    projector = connect(workers[1], hall.code)
    hall.host.do("start")
    hall.pick_all()
    hall.due()
    fan = next(each for each in hall.players if each.me["out"])
    hero = hall.players[fan.me["following"]["player"]["player"] - 1]
    fan.do("react", reaction="fire")
    assert hero.next("reaction")["reaction"] == projector.next("reaction")["reaction"] == "fire"


def test_a_poller_plays_and_its_poll_sleeps_through_other_peoples_picks(workers, connect):
    hall, token = Hall(connect, workers, NAMES[:3]), secrets.token_hex(16)

    def post(worker, route, **body):
        path = f"/api/rooms/{hall.code}/{route}"
        return workers[worker].post(path, json={"token": token} | body).json()

    assert post(0, "commands", command={"type": "join", "id": 1})["me"]["player"] == 4
    hall.host.do("start")
    before = post(1, "poll")
    next(each for each in hall.due() if each.me["opponent"]["player"] != 4).pick("rock")
    assert post(2, "poll")["cursor"] == before["cursor"]
    picked = post(2, "commands", command={"type": "pick", "id": 2, "round": 1, "gesture": "rock"})
    assert (picked["ack"], picked["me"]["due"]) == (2, False)


def test_a_player_on_any_worker_can_resume_once_the_host_has_gone(hasty, connect):
    hall = Hall(connect, hasty, NAMES[:2])
    hall.host.do("start")
    hall.host.do("pause")
    ben = hall.players[1]
    assert ben.ask("resume")["reason"] == "not_host"
    hall.host.close()
    ben.until(lambda _: "resume" in ben.state["may"])
    assert ben.do("resume")["phase"] == "playing"


def test_the_deadline_and_the_gap_pass_with_nobody_asking(clocked, clock, connect):
    hall = Hall(connect, [clocked], NAMES[:2], gap=15)
    assert hall.host.do("start")["deadline"] is None
    clock.skip(15_000)
    clock.skip_to(hall.due()[1].pick("rock")["deadline"])
    assert hall.players[0].until(lambda view: view["phase"] == "over")["champion"]["label"] == "Ben"


def test_an_earlier_game_keeps_its_results_on_every_route(server, connect):
    hall = Hall(connect, [server], NAMES[:3])
    routes = f"/api/tournaments/{hall.code}"

    def results(query=""):
        texts = [
            server.get(f"{routes}/{r}{query}").text for r in ("matches", "table", "results.csv")
        ]
        return texts, [[cell.value for cell in row] for row in workbook(server, hall, query)]

    hall.host.do("start")
    hall.play_out()
    first = results()
    hall.players[0].do("leave")
    assert hall.host.do("rematch")["number"] == 2
    assert results() == first
    assert server.get(f"{routes}/table?number=2").json()["reason"] == "no_such_game"
    hall.host.do("start")
    assert hall.players[2].do("leave")["champion"]["label"] == "Ben"
    assert server.get(f"{routes}/table").json()["rows"][0]["label"] == "Ben"
    assert results("?number=1") == first
    for path, champion in (("/s/1", "Ana"), ("/s/2", "Ben"), ("", "Ben")):
        assert f"<title>{champion} is the champion" in server.get(f"/r/{hall.code}{path}").text
    page = server.get(f"{routes}/table?number=1&limit=2").json()
    rest = server.get(f"{routes}/table?number=1&after={page['next']}").json()
    assert ([len(each["rows"]) for each in (page, rest)], rest["next"]) == ([2, 1], None)
    assert server.get(f"{routes}/results.xlsx?number=x").status_code == 400


def workbook(server, hall, query=""):
    reply = server.get(f"/api/tournaments/{hall.code}/results.xlsx{query}")
    return list(openpyxl.load_workbook(io.BytesIO(reply.content)).active.rows)


def test_the_results_keep_names_as_text(server, connect):
    values = [
        "=1+1",
        '@a,"b";c',
        "＋81",
        "007",
        "May 5",
        "TRUE",
        "wahr",
        "5 déc",
        "5月5日",
        "3pm",
        "#N/A",
        "{=1}",
    ]
    words = ["Zoë 李", "May", "Player 1", "<r>&</r>", "http://a.example"]
    split = {"x;=1+1;y": "x;'=1+1;y", 'x;"=1': "x;'\"=1"}
    names = [*values, *words, *split]
    hall = Hall(connect, [server], names)
    hall.host.do("start")
    hall.play_out()
    reply = server.get(f"/api/tournaments/{hall.code}/results.csv")
    header, *rows = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert header == ["place", "name", "matches_won", "beaten_by"]
    assert {row[1] for row in rows} == {*(f"'{name}" for name in values), *words, *split.values()}
    assert (rows[0][:2], rows[0][3], rows[1][3]) == (["1", "'=1+1"], "", "'=1+1")
    _, *rows = workbook(server, hall)
    cells = {(row[1].value, row[1].data_type, row[1].number_format) for row in rows}
    assert cells == {(name, "s", "@") for name in names}
    assert (rows[0][0].value, rows[1][3].value, rows[1][3].data_type) == (1, "=1+1", "s")


@pytest.mark.parametrize(
    "wrong",
    [
        {"token": None},
        {"best_of": 5},
        {"clock": 4},
        {"gap": 16},
        {"title": "x" * 49},
        {"mode": "group"},
    ],
)
def test_a_wrong_option_is_named(server, wrong):
    reply = server.post("/api/tournaments", json={"token": secrets.token_hex(16)} | wrong)
    assert (reply.status_code, next(iter(wrong)) in reply.json()["message"]) == (400, True)


def test_rooms_and_tournaments_share_their_links_but_not_their_routes(server, connect):
    hall, room = Hall(connect, [server], ["<b>"], title="<Cup>"), server.new_room()
    assert "<title>&lt;Cup&gt;</title>" in server.get(f"/r/{hall.code.lower()}").text
    assert server.get(f"/api/rooms/{hall.code}").json()["reason"] == "is_a_tournament"
    assert server.get(f"/api/tournaments/{room}").json()["reason"] == "is_a_room"
    assert hall.host.ask("undo")["code"] == "bad_message"
    games = [{"code": hall.code, "token": each} for each in (hall.host.token, "5eed" * 8)]
    own, other = server.post("/api/games", json={"games": games}).json()["games"]
    assert (own["me"]["host"], own["tournament"]["players"], other) == (True, 1, None)


def test_it_runs_under_stock_uvicorn_and_outlasts_a_restart(start, connect):
    server = start(StockUvicorn)
    hall = Hall(connect, [server], NAMES[:2])
    hall.host.do("start")
    ana, ben = hall.due()
    ana.pick("paper")
    server.kill()
    ben = connect(server.start(), hall.code, token=ben.token)
    assert ben.pick("rock")["champion"]["label"] == "Ana"


def test_a_venue_behind_one_address_gets_in_whatever_is_mistyped_there(start, connect):
    server = start(Server, env={"ROSHAMBO_RATE_LIMITS": "on"})
    code, _ = server.new_tournament()
    with server.client() as venue:
        assert {venue.get("/r/ZZZZZZ").status_code for _ in range(300)} == {404}
        assert venue.get(f"/r/{code}").status_code == 200
        assert {venue.post("/api/qr", json={"text": code}).status_code for _ in range(130)} == {200}
        assert [venue.get("/r/ZZZZZZ").status_code for _ in range(301)][-1] == 429
        assert venue.get(f"/r/{code}").status_code == 200
    assert connect(server, code).do("join")["players"] == 1
