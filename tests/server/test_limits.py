import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.test_bad_input import close_code
from tests.support.players import throw
from tests.support.processes import AlteredServer, Server, wait_until

ON = {"ROSHAMBO_RATE_LIMITS": "on"}


@pytest.fixture
def strict(start):
    return start(Server, env=ON)


def from_address(address):
    return {"headers": {"X-Forwarded-For": address}}


def test_a_socket_gets_a_burst_of_forty_and_a_flood_is_closed(strict, connect):
    sam = connect(strict, strict.new_room())
    for id in range(1, 201):
        sam.send(type="join", id=id)
    error = sam.next("error")
    assert (error["code"], error["id"] >= 40) == ("rate_limited", True)
    assert "20 a second" in error["message"]

    def flood():
        for _ in range(5000):
            sam.socket.send("flood")
        sam.next("never")

    with pytest.raises(ConnectionClosed) as closed:
        flood()
    assert closed.value.rcvd.code == 1008


def test_the_fallback_and_reactions_have_limits_too(strict, connect):
    code, token = strict.new_room(), secrets.token_hex(16)
    fan = connect(strict, code)
    assert (
        wait_until(lambda: fan.ask("react", reaction="wow").get("code"), "a refusal")
        == "rate_limited"
    )

    order = {"token": token, "command": {"type": "join", "id": 1}}
    with strict.client() as client:
        replies = [client.post(f"/api/rooms/{code}/commands", json=order) for _ in range(300)]
    assert {reply.status_code for reply in replies[:40]} == {200}
    assert {reply.status_code for reply in replies} == {200, 429}


def test_new_rooms_are_counted_by_address_across_workers(start, redis):
    prefix = secrets.token_hex(4)
    workers = [start(Server, "--redis-prefix", prefix, redis=redis.url, env=ON) for _ in range(2)]

    def make(n, address):
        return workers[n % 2].post("/api/rooms", **from_address(address))

    # One IPv6 customer has all of these.
    assert {make(n, f"2001:db8::{n:x}").status_code for n in range(120)} == {201}
    refused = make(0, "2001:db8::ffff")
    assert (refused.status_code, "120 new rooms" in refused.json()["message"]) == (429, True)
    assert make(0, "192.0.2.1").status_code == 201


def test_only_a_trusted_proxy_can_name_the_address(start):
    server = start(Server, "--trusted-proxies", "192.0.2.0/24", env=ON)
    made = [server.post("/api/rooms", **from_address(f"198.51.100.{n}")) for n in range(121)]
    assert [each.status_code for each in made[-2:]] == [201, 429]


def test_guessing_codes_stops_but_a_seated_player_at_that_address_plays_on(strict, connect):
    code, elsewhere = strict.new_room(), strict.new_room()
    sam = connect(strict, code)
    sam.do("join")
    with strict.client() as guesser:
        statuses = [guesser.get("/api/rooms/ZZZZZZ").status_code for _ in range(601)]
    assert statuses[-2:] == [404, 429]

    assert strict.get(f"/api/rooms/{elsewhere}").status_code == 429
    assert connect(strict, elsewhere).greeting == connect(strict, "ZZZZZZ").greeting
    assert connect(strict, code, token=sam.token).pick("rock")["seats"][0]["seal"]
    pick = {"type": "pick", "id": 1, "round": 1, "gesture": "rock"}
    reply = strict.post(f"/api/rooms/{code}/commands", json={"token": sam.token, "command": pick})
    assert reply.status_code == 200


def test_thirty_phones_behind_one_address_play_without_a_refusal(strict, connect):
    for _ in range(15):
        code = strict.new_room()
        assert strict.get(f"/r/{code}").status_code == 200
        assert strict.post("/api/qr", json={"text": code}).status_code == 200
        sam, ana = connect(strict, code), connect(strict, code)
        throw((sam, "rock"), (ana, "paper"))
        assert throw((sam, "rock"), (ana, "paper"))["winner"] == 1


def test_a_full_worker_turns_sockets_and_polls_away_until_there_is_room(start, connect):
    server = start(Server, "--max-sockets", 2)
    code = server.new_room()
    first, _, third = (connect(server, code, hello=n < 2) for n in range(3))
    assert "limited to 2 sockets" in third.receive()["message"]
    assert close_code(third) == 1013

    def poll():
        return server.post(f"/api/rooms/{code}/poll", json={"token": first.token}).status_code

    assert poll() == 503
    first.close()
    wait_until(lambda: poll() == 200, "a place")


def test_a_socket_that_never_says_hello_is_closed(start, connect):
    server = start(AlteredServer, {"routes.sockets.HELLO_SECONDS": 0.1})
    silent = connect(server, server.new_room(), hello=False)
    assert "limited to 0.1 s" in silent.receive()["message"]
    assert close_code(silent) == 1008


def test_a_room_lives_a_day_until_someone_sits_down_and_then_thirty(workers, redis, connect):
    code = workers[0].new_room()
    sam = connect(workers[0], code)

    def days():
        return round(redis.call("TTL", f"roshambo:{{{code}}}:log") / 86400, 2)

    assert days() == 1
    sam.do("join")
    assert days() == 30
    sam.do("leave")
    assert days() == 30
