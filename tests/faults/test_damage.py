"""One room's log is damaged, in each way that each store allows."""

import pytest

from tests.faults.logs import database, log_key
from tests.faults.scenes import seat_two
from tests.support.players import throw
from tests.support.processes import Server

LATER_FORMAT = b'{"format": 99, "events": []}'
NO_SUCH_SEAT = b'{"format": 1, "events": [{"type": "renamed", "seat": 5, "name": "Sam"}]}'
TORN = b'{"format": 1, "events": [{"type": "sealed", "seat": 0, "gesture": "rock", "non'

# The room has five entries by then: made, two seats, and two picks.
IN_SQLITE = {
    "torn": ("UPDATE entries SET data = ? WHERE position = 3 AND code = ?", TORN),
    "later format": ("UPDATE entries SET data = ? WHERE position = 3 AND code = ?", LATER_FORMAT),
    "impossible": ("UPDATE entries SET data = ? WHERE position = 3 AND code = ?", NO_SUCH_SEAT),
    "entry missing": ("DELETE FROM entries WHERE position = 3 AND code = ?",),
    "end missing": ("DELETE FROM entries WHERE position = 4 AND code = ?",),
    "id": ("UPDATE entries SET id = x'ff' WHERE position = 4 AND code = ?",),
    "head": ("UPDATE rooms SET head = 'other' WHERE code = ?",),
}
IN_REDIS = {
    "torn": lambda key: ("LSET", key, 3, b"0" * 16 + TORN),
    "not text": lambda key: ("LSET", key, 3, b"0" * 16 + b"\xff\x00"),
    "empty": lambda key: ("LSET", key, 3, b""),
}


def test_on_sqlite_damaged_rooms_get_a_clear_error_and_the_others_go_on(start, play, connect):
    server = start(Server)

    def damage(code, query, *values):
        with database(server) as db:
            assert db.execute(query, (*values, code)).rowcount == 1

    rooms = {name: _played_room(connect, server) for name in IN_SQLITE}
    for name, (code, _) in rooms.items():
        damage(code, *IN_SQLITE[name])
    _check_refusals(server, server, rooms, play)


@pytest.mark.slow
def test_on_redis_damaged_rooms_get_a_clear_error_and_the_others_go_on(redis, start, play, connect):
    server = start(Server, redis=redis.url)
    rooms = {name: _played_room(connect, server) for name in IN_REDIS}
    for name, (code, _) in rooms.items():
        redis.call(*IN_REDIS[name](log_key(code)))
    _check_refusals(server, redis, rooms, play)


def test_on_redis_a_damaged_id_or_a_key_of_another_type_hangs_nothing(redis, workers, connect):
    damaged, replaced = workers[0].new_room(), workers[0].new_room()
    redis.call("RPUSH", log_key(damaged), b"\xff" * 16 + b'{"format": 1, "events": []}')
    redis.call("SET", log_key(replaced), "text")
    assert connect(workers[0], replaced).greeting["code"] == "unavailable"
    assert connect(workers[0], damaged).pick("rock")["seats"][0]["seal"]


def _played_room(connect, server):
    code, sam, ana = seat_two(connect, server, server)
    throw((sam, "rock"), (ana, "paper"))
    return code, sam.token


def _check_refusals(server, store, rooms, play):
    # A worker that has a room in memory doesn't read its old entries again.
    server.kill()
    server.start()
    crowd = play([server])
    pick = {"type": "pick", "id": 1, "round": 2, "gesture": "rock"}
    for name, (code, token) in rooms.items():
        for response in (
            server.post(f"/api/rooms/{code}/commands", json={"token": token, "command": pick}),
            server.get(f"/api/rooms/{code}"),
        ):
            assert response.status_code == 503, (name, response.text)
            assert response.json()["message"] == "This room's stored record can't be read.", name
        assert f"Room {code}" in server.log, name
    crowd.verify(store)
    assert "rock" not in server.log
