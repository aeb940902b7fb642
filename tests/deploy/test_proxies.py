"""What every shipped proxy must do."""

import contextlib
import itertools
import re
import secrets

import httpx
import psutil
import pytest

from roshambo.server.limits.rates import PER_MINUTE
from tests.support.players import open_socket, throw
from tests.support.processes import Server, wait_until

pytestmark = pytest.mark.deploy

METRICS_SPELLINGS = [
    "/metrics",
    "/metrics?x=/../how",
    "/metrics#/../how",
    "/metrics/",
    "/metrics%0A",
    "/metrics%0a?x",
    "/METRICS",
    "/%6detrics",
    "/%256detrics",
    "/%2fmetrics",
    "//metrics",
    "/./metrics",
    "/how/../metrics",
    "/how/%2e%2e/metrics",
    "/how%2f..%2fmetrics",
    "/../metrics",
]


def test_a_match_is_played_and_watched_over_websockets(site, connect):
    code = site.new_room()
    sam, ana, fan = (connect(site, code, name) for name in ("Sam", "Ana", None))
    throw((sam, "paper"), (ana, "rock"))
    throw((sam, "rock"), (ana, "scissors"))
    assert fan.until(lambda room: room["phase"] == "over")["winner"] == 0


def sockets_by_app(site):
    lines = (
        re.search(r"^roshambo_sockets (.+)", app.get("/metrics").text, re.M) for app in site.apps
    )
    return [float(line[1]) for line in lines]


def apps_reached(site, connect, target):
    """Which of the apps get any of eight sockets."""
    wait_until(lambda: not any(sockets_by_app(site)), "earlier sockets to close")
    players = [connect(site, target) for _ in range(8)]
    reached = tuple(
        app for app, count in zip(site.apps, sockets_by_app(site), strict=True) if count
    )
    for player in players:
        player.close()
    return reached


def test_each_room_is_on_one_app_and_every_app_has_rooms(site, connect):
    used = set()
    for _ in range(30):
        [app] = apps_reached(site, connect, site.new_room())
        used.add(app)
        if len(used) == 2:
            break
    assert used == set(site.apps)


def test_polls_and_commands_go_to_the_app_that_has_the_rooms_sockets(site, connect):
    code, token = site.new_room(), secrets.token_hex(16)
    connect(site, code)
    for _ in range(4):
        for route, fields in ("poll", {}), ("commands", {"command": {"type": "ping"}}):
            site.post(
                f"/api/rooms/{code}/{route}", json={"token": token} | fields
            ).raise_for_status()
            # An app listens to a room's news for as long as it has the room.
            assert site.redis.call("PUBSUB", "NUMSUB", f"roshambo:{{{code}}}:news")[1] == 1


def test_a_crowd_is_spread_over_the_apps(site, connect):
    for code in site.new_tournament()[0], site.new_room():
        assert len(apps_reached(site, connect, f"{code}?crowd")) == 2


def test_links_have_the_address_that_the_player_used(site):
    room = site.post("/api/rooms", json={}, headers={"X-Forwarded-Host": "other.test"}).json()
    assert room["url"] == f"{site.url}/r/{room['code']}"


def test_a_large_cookie_stops_neither_the_page_nor_its_socket(site):
    code, cookie = site.new_room(), {"Cookie": "other=" + "x" * 30_000}
    assert site.get(f"/r/{code}", headers=cookie).is_success
    with open_socket(site, code, additional_headers=cookie) as link:
        assert link.response.status_code == 101


def test_a_quiet_long_poll_and_a_quiet_socket_outlast_twenty_seconds(site, connect):
    code, token = site.new_room(best_of=1), secrets.token_hex(16)
    sam = connect(site, code, "Sam")
    sam.pick("rock")

    cursor = None
    for _ in range(5):  # The poller's own arrival is news.
        reply = site.post(f"/api/rooms/{code}/poll", json={"token": token, "cursor": cursor})
        seen, cursor = cursor, reply.raise_for_status().json()["cursor"]
        if cursor == seen:
            break
    assert reply.elapsed.total_seconds() > 19

    pick = {"type": "pick", "id": 1, "round": 1, "gesture": "paper"}
    site.post(f"/api/rooms/{code}/commands", json={"token": token, "command": pick})
    assert sam.until(lambda room: room["phase"] == "over")["winner"] == 1


def test_no_spelling_of_metrics_gets_through(site):
    assert "roshambo_sockets" in site.apps[0].get("/metrics").text
    assert site.get_verbatim(f"{site.prefix}/%68ealthz") == (200, b"ok\n")
    targets = [start + path for start in ("", site.prefix, site.url) for path in METRICS_SPELLINGS]
    assert [each for each in targets if b"roshambo_sockets" in site.get_verbatim(each)[1]] == []


def test_a_client_is_known_by_its_own_address_whatever_it_claims(site):
    def caller(address):
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        return httpx.Client(base_url=site.url, transport=transport, timeout=30, trust_env=False)

    texts, most = itertools.count(), PER_MINUTE["QR codes"]

    def ask(client, claim):
        headers = {"X-Forwarded-For": claim, "X-Real-IP": claim, "Forwarded": f"for={claim}"}
        return client.post(
            "/api/qr", json={"text": f"{claim} {next(texts)}"}, headers=headers
        ).status_code

    # The apps trust the first address, so a claim that the proxy only added to would be believed.
    with caller("127.0.0.1") as liar, caller("127.0.0.2") as neighbour:
        statuses = [ask(liar, f"127.0.1.{number}") for number in range(most + 1)]
        assert statuses == [200] * most + [429]
        assert ask(neighbour, "127.0.0.1") == 200


def test_a_body_over_the_limit_gets_the_apps_own_refusal(site):
    reply = site.post("/api/rooms", json={"stake": "x" * 5000})
    assert (reply.status_code, reply.json()["code"]) == (413, "bad_message")


@contextlib.contextmanager
def down(app, stop):
    stop(app)
    try:
        yield
    finally:
        app.start()


@pytest.mark.parametrize("stop", [Server.kill, Server.terminate])
def test_a_match_goes_on_while_each_app_in_turn_is_down(site, connect, stop):
    code = site.new_room()
    sam, ana = connect(site, code, "Sam"), connect(site, code, "Ana")
    for app in site.apps:
        sam.pick("rock")
        with down(app, stop):
            assert len({site.new_room() for _ in range(6)}) == 6
            sam, ana = (connect(site, code, token=player.token) for player in (sam, ana))
            view = ana.pick("paper")
            assert view["last"]["picks"] == ["rock", "paper"]
        sam = connect(site, code, token=sam.token)
    assert view["winner"] == 1


def test_the_proxy_opens_no_other_port_and_calls_only_the_apps(site):
    first = psutil.Process(site.process.pid)
    links = [link for each in (first, *first.children()) for link in each.net_connections()]
    assert {link.laddr.ip for link in links} == {*site.addresses}
    listening = {link.laddr.port for link in links if not link.raddr}
    called = {link.raddr for link in links if link.laddr.port not in listening}
    assert listening == site.ports
    assert called <= {("127.0.0.1", app.port) for app in site.apps}
