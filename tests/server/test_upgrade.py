"""A worker of the last release and one of today's, on one Redis."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.players import throw
from tests.support.processes import Server, roshambo, wait_until
from tests.support.releases import ReleasedServer


@pytest.fixture(scope="module")
def old(redis, tmp_path_factory):
    with ReleasedServer(tmp_path_factory.mktemp("old"), redis=redis.url) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def new(workers):
    return workers[0]


def assert_same_room(old, new, code):
    """Today's view has more fields, and none that differ."""

    def shared(now, then):
        if isinstance(then, dict):
            return {key: shared(now[key], then[key]) for key in then}
        return list(map(shared, now, then)) if isinstance(then, list) else now

    for path in (f"/api/rooms/{code}", f"/api/rooms/{code}/history"):
        wait_until(
            lambda path=path: shared(new.get(path).json(), then := old.get(path).json()) == then,
            path,
        )


@pytest.mark.parametrize("maker", ["old", "new"])
def test_they_share_a_duel_with_undo_rematch_and_a_departure(old, new, connect, maker):
    code = {"old": old, "new": new}[maker].new_room(clock=30, stake="Tea")
    sam, ana = connect(old, code, "Sam"), connect(new, code, "Ana")

    def agree(kind, first, second):
        round = first.do(kind)["round"]
        second.do(kind, round=round)
        first.until(lambda room: room["round"] > round)

    throw((sam, "rock"), (ana, "paper"))
    ana.do("undo")
    sam.do("decline")
    agree("undo", ana, sam)
    throw((ana, "rock"), (sam, "paper"))
    assert throw((sam, "paper"), (ana, "rock"))["winner"] == 0
    ana.do("rename", name="Anna")
    agree("rematch", sam, ana)
    throw((sam, "rock"), (ana, "rock"))
    assert_same_room(old, new, code)
    ana.do("leave")
    assert_same_room(old, new, code)


def test_they_share_a_room_from_which_a_name_was_redacted(old, new, redis, connect):
    code = old.new_room()
    sam, ana = connect(old, code, "Sam"), connect(new, code, "Ana")
    sam.pick("rock")
    assert roshambo("rooms", "redact", code, "Sam", "--redis", redis.url).returncode == 0
    assert ana.pick("paper")["seats"][0]["name"] == "Removed"
    assert sam.until(lambda room: room["last"])["last"]["picks"] == ["rock", "paper"]


def test_they_share_a_group(old, new, connect):
    code = new.new_room(mode="group")
    players = [connect(server, code) for server in (new, old, new)]
    for player in players:
        player.do("join")
    players[0].do("start")
    assert throw(*zip(players, ("paper", "rock", "rock"), strict=True))["winner"] == 0
    players[0].do("rematch")
    assert_same_room(old, new, code)


def test_the_old_worker_refuses_a_room_that_uses_something_new(old, new, connect):
    code = old.new_room()
    sam, ana = connect(old, code), connect(new, code)
    throw((sam, "rock"), (ana, "paper"))
    ana.do("rekey", token="5eed" * 8)
    assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
    assert old.get(f"/api/rooms/{code}").status_code == 503
    assert connect(new, code, token=sam.token).pick("rock")["seats"][1]["score"] == 1


def test_a_worker_serves_each_release_its_own_files_or_none(redis, start, new, old, tmp_path):
    copy = tmp_path / "next" / "roshambo"
    for folder in ("client", "core", "server", "web"):
        shutil.copytree(Path(__file__).parents[2] / folder, copy / folder)
    (copy / "web/css/base.css").write_text("body { color: teal }")
    following = Server(tmp_path / "run", redis=redis.url, env={"PYTHONPATH": str(copy.parent)})
    following.command[:1] = sys.executable, "-c", "from roshambo.server.cli import main; main()"

    def address(server):
        return re.search(r"/static/\w+/css/base.css", server.get("/").text)[0]

    with following:
        theirs = address(following)
        wait_until(lambda: new.get(theirs).is_success, "the files to be shared")
        assert following.get(address(new)).text == new.get(address(new)).text
    assert new.get(theirs).text == "body { color: teal }"
    # The last release shares no files.
    assert new.get(address(old)).status_code == 404
