"""An export and a SQLite store that release 0.1 wrote, and what it showed of them. Never edit them.

They hold a duel with an open pick, a finished series with a rematch offer's first pick, a group,
winner stays, and a tournament that was played twice. Their key for notifications was never used.
"""

import contextlib
import csv
import json
import re
import sqlite3
import time
from pathlib import Path

import pytest

from tests.core.test_stored_rooms import assert_includes
from tests.support.processes import Server, roshambo

FOLDER = Path(__file__).with_name("release_0_1")
OPEN_PICK, OFFERED_PICK, TOURNAMENT = "6WQJQJ", "JKQDK9", "V3RKRG"


def from_the_export(data, expires):
    text = (FOLDER / "rooms.jsonl").read_text()
    text = re.sub(r'"expires":\d+', f'"expires":{expires * 1000}', text)
    done = roshambo("rooms", "import", "--data", data, input=text.encode())
    assert (done.returncode, done.stdout) == (0, "Rooms: 5 imported.\n")


def from_the_store(data, expires):
    data.mkdir()
    with contextlib.closing(sqlite3.connect(data / "rooms.sqlite3")) as db, db:
        db.executescript((FOLDER / "rooms.sql").read_text())
        for table in ("rooms", "fields"):
            db.execute(f"UPDATE {table} SET expires = ? WHERE expires IS NOT NULL", (expires,))


def rows_of(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


@pytest.mark.parametrize("fill", [from_the_export, from_the_store])
def test_every_game_opens_whole_and_its_sealed_picks_still_count(fill, tmp_path, connect):
    server = Server(tmp_path)
    fill(server.data, int(time.time()) + 3600)
    with server:
        for path, then in map(json.loads, (FOLDER / "shown.jsonl").read_text().splitlines()):
            reply = server.get(path).raise_for_status()
            if ".csv" in path:
                assert_includes(rows_of(reply.text), rows_of(then))
            else:
                assert_includes(reply.json(), then)

        def seat(code, name):
            return connect(server, code, token=name.encode().hex().ljust(32, "0"))

        assert seat(OPEN_PICK, "Zoë").pick("rock")["last"]["picks"] == ["paper", "rock"]
        answered = seat(OFFERED_PICK, "Ana").do("rematch", gesture="spock")
        assert answered["last"]["picks"] == ["rock", "spock"]
        assert seat(TOURNAMENT, "Eli").me["status"] == "champion"
