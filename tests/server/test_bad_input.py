"""Bad input gets a clear error, and leaves the room as it was."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tests.support.players import throw

TOKEN = "ab" * 16


def close_code(player):
    with pytest.raises(ConnectionClosed) as closed:
        player.next("never")
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    ("frame", "id"),
    [
        ("", None),
        ("rock", None),
        ("[]", None),
        ("[" * 4000, None),
        ('{"type": "ping", "x": ' + "[" * 2000 + "]" * 2000, None),
        (b'{"type": "ping"}', None),
        ('{"id": 7}', 7),
        ('{"type": "cheat", "id": 7}', 7),
        ('{"type": "pick", "round": 1, "gesture": "rock"}', None),
        ('{"type": "pick", "id": true, "round": 1, "gesture": "rock"}', None),
        ('{"type": "pick", "id": 1e999, "round": 1, "gesture": "rock"}', None),
        ('{"type": "pick", "id": 7, "gesture": "rock"}', 7),
        ('{"type": "pick", "id": 7, "round": "1", "gesture": "rock"}', 7),
        ('{"type": "pick", "id": 7, "round": 1, "gesture": "well"}', 7),
        ('{"type": "pick", "id": 7, "round": 1, "gesture": "lizard"}', 7),
        ('{"type": "pick", "id": 7, "round": 1, "gesture": "rock", "seat": -1}', 7),
        ('{"type": "rename", "id": 7, "name": "' + "x" * 25 + '"}', 7),
        ('{"type": "react", "id": 7, "reaction": "<script>"}', 7),
        (json.dumps({"type": "hello", "token": TOKEN}), None),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_a_bad_frame_gets_an_error_and_the_socket_carries_on(server, connect, frame, id):
    sam = connect(server, server.new_room())
    head = sam.do("join")["head"]
    sam.socket.send(frame)
    error = sam.next("error")
    assert (error["code"], error["id"]) == ("bad_message", id)
    assert sam.do("join")["head"] == head


def test_broken_unicode_gets_an_error(server, connect):
    sam = connect(server, server.new_room())
    sam.socket.send(b"\xff\xfe", text=True)
    sam.socket.send('{"type": "join", "id": 1, "name": "\\ud83d"}')
    assert [sam.next("error")["code"] for _ in range(2)] == ["bad_message"] * 2


def test_an_oversized_frame_closes_the_socket(server, connect):
    sam = connect(server, server.new_room())
    sam.socket.send('{"type": "ping"}'.ljust(4096))
    assert sam.next("pong")
    sam.socket.send('{"type": "ping"}'.ljust(4097))
    assert close_code(sam) == 1009


@pytest.mark.parametrize(
    "hello",
    [
        {"type": "join", "id": 1},
        {"type": "hello"},
        {"type": "hello", "token": "ab" * 15},
        {"type": "hello", "token": "xy" * 16},
        {"type": "hello", "token": TOKEN + "\n"},
        {"type": "hello", "token": TOKEN, "name": "x" * 25},
    ],
)
def test_a_bad_hello_can_be_followed_by_a_good_one(server, connect, hello):
    sam = connect(server, server.new_room(), hello=False)
    sam.send(**hello)
    assert sam.receive()["code"] == "bad_message"
    sam.send(type="hello", token=TOKEN)
    assert sam.receive()["room"]["seats"] == []


@pytest.mark.parametrize("code", ["ZZZZZZ", "nonsense", "%00", "%ff"])
def test_an_unknown_code_is_not_found_everywhere(server, connect, code):
    stranger = connect(server, code)
    assert (stranger.greeting["code"], close_code(stranger)) == ("not_found", 4404)
    for path in ("/api/rooms/{}", "/api/rooms/{}/history", "/api/rooms/{}/habits"):
        response = server.get(path.format(code))
        assert (response.status_code, response.json()["code"]) == (404, "not_found")
    page = server.get(f"/r/{code}")
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")


def test_an_untidy_code_is_found_everywhere(server, connect):
    code = server.new_room()
    for typed in (code.lower(), f"{code[:3]}%20{code[3:]}", f"{code}/", f"{code}.", f"{code}?a=b"):
        assert connect(server, typed).room["code"] == server.view(typed)["code"] == code
        assert server.get(f"/r/{typed}").status_code == 200


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"{", "JSON"),
        (b"\xff", "JSON"),
        (b"[]", "object"),
        (b'{"best_of": 2}', "best_of"),
        (b'{"best_of": true}', "best_of"),
        (b'{"best_of": "3"}', "best_of"),
        (b'{"bestof": 3}', "bestof"),
        (b'{"mode": "solo"}', "mode"),
        (b'{"level": "godlike"}', "level"),
        (b'{"clock": 5}', "clock"),
        (b'{"mode": "computer", "clock": 10}', "clock"),
        (b'{"mode": "group", "winner_stays": true}', "winner_stays"),
        (b'{"stake": "' + b"x" * 81 + b'"}', "80 characters"),
    ],
)
def test_wrong_rules_get_400_and_are_named(server, body, named):
    response = server.post("/api/rooms", content=body)
    assert response.status_code == 400
    assert named in response.json()["message"]


def test_no_body_means_the_default_rules(server):
    made = server.post("/api/rooms").json()
    assert made["watch_url"] == f"{server.url}/r/{made['code']}/watch"
    rules = {"mode": "online", "gestures": "classic", "best_of": 3, "ties": "replay"}
    assert server.view(made["code"])["rules"] == rules


@pytest.mark.parametrize("path", ["rooms", "rooms/{}/poll", "rooms/{}/commands", "qr"])
def test_an_oversized_body_gets_413_even_without_a_length(server, path):
    response = server.post(f"/api/{path.format(server.new_room())}", content=iter([b" " * 4097]))
    assert (response.status_code, "4 KiB" in response.json()["message"]) == (413, True)


@pytest.mark.parametrize("query", ["after=x", "after=-1", "limit=0", "limit=501", "series=%ff"])
def test_a_wrong_history_query_gets_400(server, query):
    assert server.get(f"/api/rooms/{server.new_room()}/history?{query}").status_code == 400


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=30),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)
KINDS = "hello ping join pick undo rematch decline end start leave free rename queue unqueue react"
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS.split()), "id": st.integers(0, 9), "round": st.integers(0, 3)},
    optional={
        "gesture": st.sampled_from(["rock", "spock"]) | ANYTHING,
        "seat": st.integers(-1, 9) | ANYTHING,
        "name": ANYTHING,
        "token": ANYTHING,
        "reaction": ANYTHING,
    },
)
MODES = st.sampled_from(["online", "local", "computer", "group"])


def test_no_frames_break_a_socket_or_harm_another_room(server, connect):
    bystander = connect(server, server.new_room(best_of=1))
    head = bystander.pick("rock")["head"]

    @settings(max_examples=settings.default.max_examples * 3 // 5)
    @given(MODES, st.lists((COMMANDS | ANYTHING).map(json.dumps) | st.binary(), max_size=15))
    def send(mode, frames):
        player = connect(server, server.new_room(mode=mode))
        for frame in frames:
            player.socket.send(frame)
        player.id = 100
        assert player.ask("unqueue")["type"] == "state"
        player.close()

    send()
    assert server.view(bystander.room["code"])["head"] == head
    guest = connect(server, bystander.room["code"])
    assert throw((bystander, "rock"), (guest, "paper"))["winner"] == 1
    assert "Traceback" not in server.log


def test_no_request_gives_a_500(server):
    code = server.new_room()
    fields = st.sampled_from(["mode", "best_of", "stake", "clock", "token", "text", "command"])
    bodies = (
        ANYTHING
        | st.dictionaries(fields, ANYTHING, max_size=2)
        | st.fixed_dictionaries({"token": st.just(TOKEN), "command": COMMANDS | ANYTHING})
    )
    paths = st.sampled_from(["rooms", f"rooms/{code}/poll", f"rooms/{code}/commands", "qr"])

    @settings(max_examples=settings.default.max_examples * 2)
    @given(paths, bodies.map(json.dumps) | st.binary(), st.binary(max_size=8))
    def request(path, body, junk):
        assert server.post(f"/api/{path}", content=body).status_code < 500
        assert server.get("/r/" + "".join(f"%{byte:02x}" for byte in junk)).status_code == 404

    request()
    assert "Traceback" not in server.log


@pytest.mark.parametrize("host", ['"><script>', "[", "a:b", "x" * 2000])
def test_a_wrong_host_header_gets_into_no_page(server, host):
    page = server.get("/", headers={"Host": host})
    assert page.status_code == 200
    assert '"><script>' not in page.text
