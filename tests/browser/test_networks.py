"""The ways in which phones' networks break such games."""

import re
import shutil
import ssl
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.phones import INSECURE_HOST
from tests.support.halls import Hall
from tests.support.processes import Redis, Server, wait_until

HAS_UNSENT = """Object.values(localStorage).some((saved) => saved.includes('"unsent":{'))"""


def test_the_seat_and_the_pick_outlive_the_socket(phone, server, network, connect):
    line = network(server)
    sam = phone("Sam").open(line.url)
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    ana = connect(server, sam.code, "Ana")
    line.cut()
    sam.sees("Reconnecting…")
    ana.until(lambda room: not room["seats"][0]["online"])
    ana.pick("scissors")
    line.connected = True
    sam.sees("You take it!")
    sam.sees_no("Reconnecting…")


@pytest.mark.sweep
@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))",
        "dispatchEvent(new Event('online'))",
    ],
    ids=["visibilitychange", "pageshow", "online"],
)
def test_waking_finds_out_a_dead_socket_that_says_it_is_open(
    phone, server, network, connect, waking
):
    line, sam = network(server), phone("Sam")
    # With the slow timers stopped, only the probe can put the page right.
    sam.before_load("const real = setTimeout; setTimeout = (f, ms) => ms < 2000 ? real(f, ms) : 0")
    sam.enter(line, server.new_room()).tap("Rock")
    sam.sees("Your pick is sealed")
    line.stall()
    connect(server, sam.code, "Ana").pick("scissors")
    sam.page.evaluate(waking)
    # The server still holds the old socket, as it does when Wi-Fi gives way to cellular.
    sam.sees("You take it!")


def test_the_heartbeat_notices_a_lost_update(phone, server, connect):
    sam, losing = phone("Sam"), []

    def relay(page):
        losing.clear()
        far = page.connect_to_server()
        far.on_message(lambda frame: (losing and '"state"' in frame) or page.send(frame))

    sam.before_load(
        "const real = setTimeout; setTimeout = (f, ms) => real(f, ms == 1e4 ? 2e3 : ms)"
    )
    sam.page.route_web_socket("**/ws/*", relay)
    sam.enter(server, server.new_room()).tap("Rock")
    sam.sees("Your pick is sealed")
    losing.append(True)
    connect(server, sam.code, "Ana").pick("scissors")
    sam.sees("You take it!")


def test_a_pick_tapped_offline_says_sending_until_it_is_sealed(phone, server, network):
    line = network(server)
    sam = phone("Sam").enter(line, server.new_room())
    line.cut()
    sam.tap("Rock")
    sam.sees("Sending…", "Reconnecting…")
    sam.sees_no("Picked")
    assert server.view(sam.code)["seats"] == []
    line.connected = True
    sam.sees("Picked")
    sam.sees_no("Sending")


def test_a_pick_that_is_still_sending_survives_a_reload(phone, server, network, challenge):
    code, _ = challenge()
    line = network(server)
    sam = phone().enter(line, code)
    line.stall()
    sam.tap("Paper")
    sam.page.reload()
    sam.sees("Paper covers rock")


def test_a_delayed_pick_cannot_land_in_another_round(phone, server, network, challenge, connect):
    code, _ = challenge()
    line = network(server)
    sam = phone().enter(line, code)
    line.cut()
    sam.tap("Scissors")
    connect(server, code, token=sam.token).pick("paper")
    line.connected = True
    sam.sees("That round ended before your pick arrived", "Paper covers rock")
    assert [seat["seal"] for seat in server.view(code)["seats"]] == [None, None]


def test_a_losing_pick_whose_answer_is_lost_is_not_called_late(phone, server, network, connect):
    hall, line = Hall(connect, [server], ["Ana", "Ben", "Cho"]), network(server)
    sam = phone("Sam").record(".toast").enter(line, hall.code)
    sam.tap("Join")
    sam.sees("You’re in!")
    hall.host.do("start")
    sam.sees("You play")
    line.deafen()
    sam.tap("Rock")
    hall.host.until(lambda view: view["picked"] == 1)
    line.cut()
    champion = hall.play_out()["champion"]["label"]
    line.connected = True
    sam.sees(champion)
    wait_until(lambda: not sam.page.evaluate(HAS_UNSENT), "the answer")
    assert sam.recorded() == []


def test_the_first_tap_waits_for_the_network(phone, server, network):
    line = network(server)
    sam = phone().open(line.url)
    expect(sam.button("Rock")).to_be_visible()
    line.cut()
    sam.tap("Rock")
    sam.sees("reach the game", "Sending…")
    line.connected = True
    sam.sees("Your pick is sealed")


@pytest.mark.sweep
@pytest.mark.parametrize("fault", ["refuse", "hang"])
def test_a_match_is_played_without_websockets(phone, server, network, challenge, fault):
    code, ana = challenge()
    line = network(server)
    line.sockets = fault
    sam = phone("Sam").enter(line, code)
    sam.tap("Paper")
    sam.sees("Paper covers rock")
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    assert ana.pick("scissors", round=2)["seats"][1]["online"]
    sam.sees("You win!")


def test_a_watcher_recovers_unattended_from_a_restart(phone, start, connect):
    server = start(Server)
    code = server.new_room()
    screen = phone().enter(server, code, "/watch")
    server.kill()
    screen.sees("Reconnecting…")
    server.start()
    ana = connect(server, code, "Ana")
    ana.do("join")
    expect(screen.seat(0)).to_contain_text("thinking")
    ana.close()
    expect(screen.seat(0)).to_contain_text("offline")


def test_a_room_that_has_gone_says_so_and_leaves_the_home_page(phone, start):
    redis = start(Redis)
    server = start(Server, redis=redis.url)
    sam = phone().open(server.url)
    sam.tap("Friend", re.compile("Send a link"))
    sam.sees("Pick now")
    redis.call("FLUSHALL")
    sam.page.keyboard.press("r")
    sam.sees("This game has expired")
    sam.page.get_by_role("link", name="Start a new game").click()
    expect(sam.button("Rock")).to_be_visible()
    sam.sees_no("Your games")


def test_everything_works_on_plain_http_with_storage_blocked(phone, server, connect):
    sam = phone()
    sam.before_load(
        """for (const store of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, store, {get() { throw new Error("Blocked") }});
        }"""
    )
    site = f"http://{INSECURE_HOST}:{server.port}"
    sam.open(site)
    missing = "[crypto.subtle, crypto.randomUUID, navigator.clipboard, navigator.wakeLock]"
    assert sam.page.evaluate(missing) == [None] * 4
    sam.tap("Rock", "Share")
    sam.sees("Copied")
    expect(sam.page.get_by_role("textbox", name="Link")).to_have_value(f"{site}/r/{sam.code}")

    sam.page.reload()
    sam.sees("Your pick is sealed")
    connect(server, sam.code, "Ana").pick("scissors")
    sam.sees("You take it!")
    sam.tap("Menu", "Details", "Seals match")
    sam.sees("Matches the seal")


def test_links_and_qr_codes_use_the_public_address(phone, start):
    server = start(Server, "--public-url", f"https://{INSECURE_HOST}/play")
    sam = phone().open(server.url)
    with sam.page.expect_request("**/api/qr") as asked:
        sam.tap("Rock", "Share")
    link = f"https://{INSECURE_HOST}/play/r/{sam.code}"
    assert asked.value.post_data_json == {"text": link}
    expect(sam.page.get_by_role("textbox", name="Link")).to_have_value(link)


@pytest.fixture
def tls(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    command = [shutil.which("openssl"), *request, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.mark.slow
def test_it_works_behind_tls_under_a_sub_path(phone, server, network, tls):
    proxy = network(server, prefix="/games/rps", tls=tls)
    sam, ana = (phone(ignore_https_errors=True).add_share_sheet() for _ in range(2))
    refused, sockets = [], []
    for each in (sam, ana):
        each.page.on("response", lambda reply: reply.status < 400 or refused.append(reply.url))
        each.page.on("websocket", lambda socket: sockets.append(socket.url))
    sam.open(f"{proxy.url}/").tap("Rock", "Share")
    assert sam.shared()["url"] == f"{proxy.url}/r/{sam.code}"
    ana.open(f"{sam.shared()['url'].lower()}/?utm_source=chat").tap("Paper")
    ana.sees("You take it!")
    ana.tap("Menu", "Details")
    expect(ana.page.get_by_role("dialog")).to_contain_text("Paper covers rock")
    assert refused == []
    assert set(sockets) == {f"{proxy.url.replace('https', 'wss')}/ws/{sam.code}"}
