"""Starting, and what an operator sees."""

import json
import subprocess
from types import SimpleNamespace

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from roshambo.server.routes import addresses
from roshambo.server.settings import Settings
from tests.support.players import throw
from tests.support.processes import ROSHAMBO, Server, clean_environment, free_port, wait_until


def failure(tmp_path, *flags):
    """The one line with which `serve` gives up."""
    settings = {"HOST": "127.0.0.1", "PORT": str(free_port()), "DATA": str(tmp_path / "data")}
    env = clean_environment(**{f"ROSHAMBO_{name}": value for name, value in settings.items()})
    command = [ROSHAMBO, "serve", *map(str, flags)]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--workers", 2], "--redis"),
        (["--redis", "localhost:6379"], "redis://"),
        (["--redis", "redis://127.0.0.1:port"], "redis://"),
        (["--redis", "redis://127.0.0.1/rooms"], "redis://"),
        (["--public-url", "example.org"], "--public-url"),
        (["--trusted-proxies", "caddy"], "--trusted-proxies"),
        (["--redis-prefix", "{x}"], "--redis-prefix"),
        (["--retention-days", "nan"], "--retention-days"),
    ],
)
def test_a_wrong_setting_gets_one_line_with_the_remedy(tmp_path, flags, remedy):
    assert remedy in failure(tmp_path, *flags)


def test_a_port_or_a_folder_in_use_gets_one_line_with_the_remedy(tmp_path, server):
    assert f"Port {server.port} is in use" in failure(tmp_path, "--port", server.port)
    assert "Another server is using" in failure(tmp_path, "--data", server.data)


def test_a_folder_that_cannot_be_used_gets_one_line_with_the_remedy(tmp_path):
    (tmp_path / "rooms.sqlite3").write_text("This is not a database. " * 10)
    assert "--data" in failure(tmp_path, "--data", tmp_path)
    assert "--data" in failure(tmp_path, "--data", tmp_path / "rooms.sqlite3" / "inside")


def test_the_public_address_is_printed_with_a_qr_code_and_used_in_links(start):
    server = start(Server, env={"ROSHAMBO_PUBLIC_URL": "https://example.org/play/"})
    assert "On a phone, open https://example.org/play\n" in server.log
    assert server.log.count("█") > 100
    assert server.post("/api/rooms").json()["url"].startswith("https://example.org/play/r/")
    assert server.terminate() == 0


def test_a_link_made_on_localhost_gets_the_address_that_a_phone_can_reach(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.1.1",
        "wlan0": "192.168.1.7",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(is_IPv4=True, ip=ip)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_route", lambda: None)

    def site(host, settings, *headers):
        scope = {"type": "http", "path": "/", "state": {"settings": settings}}
        scope["headers"] = [(b"host", host), *headers]
        return addresses.site_url(addresses.HTTPConnection(scope))

    assert site(b"localhost:8000", Settings()) == "http://192.168.1.7:8000"
    assert site(b"games.lan:8000", Settings()) == "http://games.lan:8000"
    assert site(b"localhost:8000", Settings(host="127.0.0.1")) == "http://localhost:8000"
    assert site(b"localhost", Settings(), (b"x-forwarded-for", b"::1")) == "http://localhost"

    virtual = SimpleNamespace(is_IPv4=True, ip="172.22.0.1")
    adapters.insert(0, SimpleNamespace(nice_name="Hyper-V Virtual Ethernet Adapter", ips=[virtual]))
    monkeypatch.setattr(addresses, "_default_route", lambda: "192.168.1.7")
    assert site(b"localhost:8000", Settings()) == "http://192.168.1.7:8000"


def test_json_logs_are_json_and_hold_no_secret_even_at_debug_level(start, connect):
    server = start(Server, "--log-format", "json", "--log-level", "debug")
    code = server.new_room()
    sam = connect(server, f"{code}?token=cafe1234", "Samira")
    sam.pick("scissors")
    server.terminate()
    assert any(code in json.loads(line)["message"] for line in server.log.splitlines())
    assert not any(secret in server.log for secret in (sam.token, "scissors", "Samira", "cafe1234"))


def test_metrics_add_up_over_workers_and_forget_one_that_was_killed(start, redis, connect):
    server = start(Server, "--workers", 2, redis=redis.url)

    def metrics():
        families = text_string_to_metric_families(server.get("/metrics").text)
        return {each.name: each.value for family in families for each in family.samples}

    def sockets_by_worker():
        ports = {player.socket.local_address[1] for player in people}
        return {
            worker: sum(
                each.laddr.port == server.port and each.raddr.port in ports
                for each in worker.net_connections()
                if each.raddr
            )
            for worker in psutil.Process(server.process.pid).children()
        }

    code = server.new_room()
    people = [connect(server, code), connect(server, code)]
    throw((people[0], "rock"), (people[1], "paper"))
    people[0].ask("pick", gesture="rock", round=1)

    def spread():
        people.append(connect(server, code))
        return sum(count > 0 for count in sockets_by_worker().values()) == 2

    wait_until(spread, "both workers to hold the room")
    expected = {
        "roshambo_sockets": len(people),
        "roshambo_rooms": 1,
        "roshambo_rooms_made_total": 1,
        "roshambo_rounds_total": 1,
        "roshambo_errors_total": 1,
        "roshambo_pick_to_reveal_seconds_count": 1,
    }
    wait_until(lambda: expected.items() <= metrics().items(), f"{expected}")
    assert "roshambo_conflicts_total" in metrics()

    worker, held = max(sockets_by_worker().items(), key=lambda each: each[1])
    worker.kill()
    expected = {"roshambo_sockets": len(people) - held, "roshambo_rounds_total": 1}
    wait_until(lambda: not worker.is_running(), "the worker to be replaced")
    wait_until(lambda: expected.items() <= metrics().items(), f"{expected}")
