"""Notifications from real servers to a mock push service.

To show that a move sent nothing, a test makes a later one that must send, and looks at them all.
"""

import contextlib
import json
import re
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import roshambo.client
from tests.support.players import throw
from tests.support.processes import Redis, Server, wait_until
from tests.support.push import PushService, from_base64, to_base64

PICKED, UNDO = "Ben has picked.", "Ben asks for an undo."


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


class Site:
    """Ana plays on `near` and Ben on `far`, which are one server if the store is SQLite."""

    def __init__(self, servers, redis):
        self.near, self.far, self._redis = servers[0], servers[-1], redis

    def attachments(self, code):
        if self._redis:
            return self._redis.call("HGETALL", f"roshambo:{{{code}}}:attachments")
        query = "SELECT field, value FROM fields WHERE owner = ? AND map = 'attachments'"
        with contextlib.closing(sqlite3.connect(self.near.data / "rooms.sqlite3")) as db:
            return dict(db.execute(query, (code,)))

    def holds(self, code, device):
        return device.subscription["endpoint"] in repr(self.attachments(code))


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def site(request, service, redis, tmp_path_factory):
    store = redis if request.param == "redis" else None
    flags = "--push-origins", service.origin, "--log-level", "debug"
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(
                Server(tmp_path_factory.mktemp("push"), *flags, redis=store and store.url)
            )
            for _ in range(2 if store else 1)
        ]
        yield Site(servers, store)
    for server in servers:
        assert not re.search("Traceback|/push/", server.log), server.log


@pytest.fixture
def duel(site, service, connect):
    """Seat Ana, with a subscription, and Ben."""

    def make(*replies, **rules):
        code, device = site.near.new_room(**{"best_of": None} | rules), service.device(*replies)
        ana, ben = connect(site.near, code, "Ana"), connect(site.far, code, "Ben")
        ana.do("join")
        ben.do("join")
        subscribe(ana, device)
        return code, ana, ben, device

    return make


def subscribe(player, device):
    player.do("notify", subscription=device.subscription, language="en")


def look(player, looking):
    """It has no answer, but once a later command has been to the store, every worker has it."""
    player.send(type="look", looking=looking)
    player.do("join")


def close(player, witness):
    seat = player.state["you"]
    witness.do("join")
    witness.until(lambda room: room["seats"][seat]["online"])
    player.close()
    witness.until(lambda room: not room["seats"][seat]["online"])


@pytest.mark.sweep
def test_a_player_who_has_closed_the_page_is_told_with_a_signed_and_encrypted_push(site, duel):
    code, ana, ben, device = duel()
    ana.pick("rock")
    close(ana, ben)
    ben.pick("paper")
    device.bodies(1)
    [push] = device.pushes
    body = "Ben won the round. You 0, Ben 1."
    shown = {"title": "Your move", "body": body, "lang": "en", "dir": "ltr"}
    assert push.payload == shown | {"tag": code, "url": f"r/{code}"}
    assert (
        {"key": push.key} == site.near.get("/api/push").json() == site.far.get("/api/push").json()
    )
    assert push.subject == site.near.url.replace("http", "https")
    assert int(push.headers["TTL"]) >= 24 * 3600
    assert re.fullmatch("[0-9a-f]{32}", push.headers["Topic"])


def test_each_turn_is_told_once_whichever_worker_takes_the_move(site, duel, connect):
    code, ana, ben, device = duel()
    bens = ben, connect(site.near, code, token=ben.token)
    look(ana, False)
    bens[0].pick("paper")
    for turn in range(1, 5):
        device.bodies(turn)
        ana.pick("rock", round=2 * turn - 1)
        ana.pick("rock", round=2 * turn)
        bens[turn % 2].pick("paper", round=2 * turn)
        bens[1 - turn % 2].pick("paper", round=2 * turn + 1)
    device.bodies(5)
    ben.do("undo", round=9)
    rounds = [f"Ben won the round. You 0, Ben {score}." for score in (2, 4, 6, 8)]
    assert device.bodies(6) == [PICKED, *rounds, UNDO]
    assert len({push.headers["Topic"] for push in device.pushes}) == 1
    assert not re.search("(?i)rock|paper", repr([push.payload for push in device.pushes]))
    assert len(site.attachments(code)) == 3  # The subscription, and this round's two turns.


def test_joining_on_one_worker_and_picking_on_another_is_one_turn(site, service, connect):
    code, device = site.near.new_room(best_of=None), service.device()
    ana, ben = connect(site.near, code, "Ana"), connect(site.far, code, "Ben")
    again = connect(site.near, code, "Ben", token=ben.token)
    ana.do("join")
    subscribe(ana, device)
    look(ana, False)
    ben.begin("join")
    again.pick("rock")
    device.bodies(1)
    ben.do("end")
    assert device.bodies(2)[1:] == ["You 0, Ben 0."]


def test_an_offer_that_is_made_again_and_again_is_told_once(duel):
    _, ana, ben, device = duel()
    throw((ben, "rock"), (ana, "rock"))
    look(ana, False)
    for kind in ("undo", "decline") * 3:
        ben.do(kind)
    device.bodies(1)
    ben.pick("rock")
    assert device.bodies(2) == [UNDO, PICKED]


def test_a_player_who_was_looking_gets_none_for_that_turn(duel):
    _, ana, ben, device = duel()
    look(ana, False)
    look(ana, True)
    throw((ana, "rock"), (ben, "paper"))
    look(ana, False)
    ben.pick("paper")
    ben.do("undo")
    assert device.bodies(1) == [UNDO]


def test_one_page_in_view_on_any_worker_is_enough(site, duel, connect):
    code, ana, ben, device = duel()
    second = connect(site.far, code, token=ana.token)
    look(ana, False)
    throw((ana, "rock"), (ben, "paper"))
    look(ana, True)
    look(second, False)
    throw((ana, "rock"), (ben, "paper"))
    look(ana, False)
    ben.do("undo")
    assert device.bodies(1) == [UNDO]


def test_a_socket_can_say_hello_without_looking(site, duel, connect):
    code, ana, ben, device = duel()
    close(ana, ben)
    hidden = connect(site.near, code, hello=False)
    hidden.send(type="hello", token=ana.token, looking=False)
    ben.until(lambda room: room["seats"][0]["online"])
    ben.pick("rock")
    assert device.bodies(1) == [PICKED]


def test_over_http_the_latest_poll_says_who_is_looking(site, service, connect):
    code, device, token = site.near.new_room(best_of=None), service.device(), secrets.token_hex(16)

    def send(server, route, **body):
        return server.post(f"/api/rooms/{code}/{route}", json={"token": token} | body).json()

    def command(server, kind, **fields):
        return send(server, "commands", command={"type": kind, "id": 7} | fields)

    command(site.near, "pick", round=1, gesture="rock")
    assert command(site.near, "notify", subscription=device.subscription)["ack"] == 7
    assert command(site.near, "look", looking=False)["reason"] == "look_over_http"
    ben = connect(site.far, code, "Ben")
    with ThreadPoolExecutor() as pool:
        ben.do("join")
        waiting = pool.submit(send, site.far, "poll", cursor=send(site.far, "poll")["cursor"])
        ben.pick("rock")
        waiting.result()
    send(site.near, "poll", looking=False)
    command(site.near, "join")
    ben.do("undo")
    assert device.bodies(1) == [UNDO]


def test_null_stops_them_and_a_new_subscription_replaces_the_old(site, service, duel):
    code, ana, ben, first = duel()
    second, third = service.device(), service.device()
    look(ana, False)
    ana.do("notify", subscription=None)
    assert not site.holds(code, first)
    subscribe(ana, second)
    subscribe(ana, third)
    ben.pick("rock")
    assert (third.bodies(1), first.pushes, second.pushes) == ([PICKED], [], [])


@pytest.mark.parametrize("way", ["leave", "free", "rekey", "hand_back"])
def test_a_subscription_does_not_follow_a_seat(way, site, service, connect):
    code, old, new = site.near.new_room(), service.device(), service.device()
    ben, ana, kim = connect(site.far, code, "Ben"), *(connect(site.near, code) for _ in range(2))
    ben.do("join")
    ana.do("join")
    subscribe(ana, old)
    if way == "leave":
        ana.do("leave")
    elif way == "free":
        ben.do("free", seat=1)
    elif way == "rekey":
        ana.do("rekey", token=kim.token)
    else:
        close(ana, ben)
        kim.do("claim", seat=1)
        ben.do("hand_back")
    wait_until(lambda: not site.holds(code, old), "the subscription to be removed")
    look(kim, False)
    subscribe(kim, new)
    ben.pick("rock", round=kim.room["round"])
    assert (new.bodies(1), old.pushes) == ([PICKED], [])


def test_a_subscription_is_in_no_frame_and_adds_nothing_to_the_log(site, duel):
    code, ana, ben, device = duel()
    version = ana.room["version"]
    subscribe(ana, device)
    assert site.far.view(code)["version"] == version
    throw((ana, "rock"), (ben, "paper"))
    shown = json.dumps([ana.frames, ben.frames, site.far.get(f"/api/rooms/{code}/history").text])
    secret = device.subscription["endpoint"], *device.subscription["keys"].values()
    assert not any(each in shown for each in secret)


def test_what_could_not_be_sent_to_is_refused_and_leaves_the_old_subscription(site, service, duel):
    code, ana, _, device = duel()
    good, keys = device.subscription, device.subscription["keys"]

    def refusal(**changes):
        frame = ana.ask("notify", subscription=good | changes)
        return frame["code"], frame["reason"]

    with PushService() as unlisted:
        endpoint = unlisted.device().subscription["endpoint"]
        assert refusal(endpoint=endpoint) == ("not_allowed", "unlisted_origin")
    assert refusal(endpoint="") == ("not_allowed", "unlisted_origin")
    off_the_curve = to_base64(from_base64(keys["p256dh"])[:33] + bytes(32))
    for wrong in ({"auth": "c2hvcnQ"}, {"auth": "é"}, {"p256dh": ""}, {"p256dh": off_the_curve}):
        assert refusal(keys=keys | wrong) == ("bad_message", "bad_keys")
    assert refusal(keys={}) == ("bad_message", "bad_field")
    assert refusal(endpoint=f"{service.origin}/{'x' * 2048}") == ("bad_message", "bad_field")
    assert ana.ask("notify")["code"] == "bad_message"
    assert site.holds(code, device)


def test_spectators_and_games_on_one_device_are_refused(site, service, connect):
    subscription = service.device().subscription
    player = connect(site.near, site.near.new_room(mode="computer"))
    assert player.ask("notify", subscription=subscription)["code"] == "not_seated"
    player.do("join")
    assert player.ask("notify", subscription=subscription)["reason"] == "nobody_to_wait_for"


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_forgotten_and_no_room_takes_it_again(status, site, duel):
    code, ana, ben, device = duel((status, {}))
    look(ana, False)
    ben.pick("rock")
    wait_until(lambda: not site.holds(code, device), "the subscription to be forgotten")
    assert len(device.pushes) == 1
    for player in (ana, duel()[2]):
        assert (
            player.ask("notify", subscription=device.subscription)["reason"] == "subscription_gone"
        )


def test_play_goes_on_while_the_service_does_not_answer(duel):
    _, ana, ben, device = duel()
    device.answering.clear()
    look(ana, False)
    for turn in range(1, 4):
        throw((ana, "rock"), (ben, "paper"))
        device.bodies(turn)
    device.answering.set()


def test_a_retry_is_dropped_once_the_player_is_looking(site, duel):
    def outdated():
        return re.findall('outcome="outdated"} (.*)', site.far.get("/metrics").text)

    _, ana, ben, device = duel((429, {"Retry-After": "0"}))
    before = outdated()
    device.answering.clear()
    look(ana, False)
    ben.pick("rock")
    device.bodies(1)
    look(ana, True)
    ben.do("join")
    device.answering.set()
    wait_until(lambda: outdated() != before, "the retry to be dropped")
    assert len(device.pushes) == 1


def test_a_name_arrives_as_it_was_typed(duel):
    _, ana, ben, device = duel()
    look(ana, False)
    ben.do("rename", name="{own} <b>سام")
    ben.pick("rock")
    assert device.bodies(1) == ["\u2068{own} <b>سام\u2069 has picked."]


async def test_the_python_client_can_subscribe_and_stop(site, service):
    code, device = site.near.new_room(), service.device()
    async with roshambo.client.connect(f"{site.near.url}/r/{code}") as ana:
        await ana.join()
        await ana.notify(device.subscription, language="en")
        assert site.holds(code, device)
        with pytest.raises(roshambo.client.Refusal, match="endpoint"):
            await ana.notify({})
        await ana.notify(None)
        assert not site.holds(code, device)


@pytest.mark.slow
def test_workers_that_start_together_make_one_key(start, service):
    url = start(Redis).url
    servers = [start(Server, "--push-origins", service.origin, redis=url) for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(lambda each: each.get("/api/push").json()["key"], servers * 4))
    assert len(from_base64(key)) == 65


def test_the_key_and_a_subscription_outlast_a_restart(start, service, connect):
    variables = {"ROSHAMBO_PUSH_ORIGINS": service.origin}
    server = start(Server, "--public-url", "https://game.test/play", env=variables)
    code, device, key = server.new_room(), service.device(), server.get("/api/push").json()["key"]
    ana = connect(server, code)
    ana.pick("rock")
    subscribe(ana, device)
    server.kill()
    connect(server.start(), code, "Ben").pick("paper")
    device.bodies(1)
    assert (device.pushes[0].key, device.pushes[0].subject) == (key, "https://game.test/play")
