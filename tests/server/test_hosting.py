"""What hosting platforms set, and what a wrong set-up is told."""

import asyncio
import secrets
from importlib.metadata import version

import click
import pytest
from starlette.requests import Request

from roshambo.server.checks import check_settings, diagnose
from roshambo.server.flags import FLAGS, ignored_variables, settings_from
from roshambo.server.limits.rates import PER_MINUTE
from roshambo.server.routes.health import prometheus
from roshambo.server.routes.proxies import Proxies
from roshambo.server.settings import Settings, SetupError
from tests.support.processes import AlteredServer, Redis, Server, free_port, roshambo, wait_until

PLATFORM = {"PORT": "5000", "REDIS_URL": "redis://127.0.0.1:1", "WEB_CONCURRENCY": " 3 "}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(*flags, **variables):
        monkeypatch.setattr("os.environ", variables | {"HOME": str(tmp_path)})
        return settings_from(click.Command(None, params=[*FLAGS]).make_context("", [*flags]).params)

    return read


def test_a_platforms_variables_come_below_flags_and_our_own(read):
    def chosen(*flags, **variables):
        settings = read(*flags, **PLATFORM | variables)
        return settings.port, settings.redis, settings.workers

    assert chosen() == (5000, "redis://127.0.0.1:1", 3)
    ours = {"ROSHAMBO_PORT": "1", "ROSHAMBO_REDIS": "redis://ours", "ROSHAMBO_WORKERS": "2"}
    assert chosen(**ours) == (1, "redis://ours", 2)
    assert chosen("--port=0", "--workers=1", **ours) == (0, "redis://ours", 1)
    assert chosen("--data=here") == chosen(ROSHAMBO_DATA="here") == (5000, None, 1)
    assert len(ignored_variables(read("--data=here", **PLATFORM))) == 2
    assert chosen(PORT="", WEB_CONCURRENCY="")[::2] == (8000, 1)
    with pytest.raises(SetupError, match="Set PORT to a whole number"):
        read(PORT="http")


def test_a_stores_flag_beats_every_variable_and_two_are_refused(read):
    variables = {"ROSHAMBO_REDIS": "redis://ours", "ROSHAMBO_DATA": "ours", **PLATFORM}
    folder = read("--data=here", **variables)
    assert (folder.data.name, folder.redis) == ("here", None)
    assert "ROSHAMBO_REDIS is ignored" in ignored_variables(folder)[0]
    assert read("--redis=redis://flag", **variables).redis == "redis://flag"
    with pytest.raises(SetupError, match="not both"):
        read("--data=here", "--redis=redis://flag")


@pytest.mark.slow
def test_a_variable_cannot_hide_a_folders_rooms_until_they_have_moved(tmp_path, redis):
    folder, there = tmp_path / "roshambo", {"ROSHAMBO_REDIS_PREFIX": secrets.token_hex(4)}
    stray = there | {"XDG_DATA_HOME": str(tmp_path), "REDIS_URL": redis.url}
    both = there | {"ROSHAMBO_DATA": str(folder), "ROSHAMBO_REDIS": redis.url}
    with Server(tmp_path / "server", "--data", folder) as server:
        code = server.new_room()
    serve = "serve", "--host", "127.0.0.1", "--port", 0
    for command, env in ((serve, stray), (("rooms", "list"), both)):
        done = roshambo(*command, env=env)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert f"{folder} holds rooms" in done.stderr
        assert f"Redis at 127.0.0.1:{redis.port}" in done.stderr
    export = roshambo("rooms", "export", "--data", folder, env=both).stdout
    roshambo("rooms", "import", "--redis", redis.url, env=stray, input=export.encode())
    assert code in roshambo("rooms", "list", env=stray).stdout


def test_a_server_starts_from_a_platforms_variables_and_warns_once(tmp_path, redis):
    server = Server(tmp_path)
    server.command[4:] = []
    server.env |= {
        "XDG_DATA_HOME": str(tmp_path),
        "PORT": str(server.port),
        "REDIS_URL": redis.url.replace("redis", "valkey"),
        "WEB_CONCURRENCY": "2",
        "ROSHAMBO_PORT": "tcp://10.0.0.5:80",
        "ROSHAMBO_METRICS_TOKEN": "s3cret\n",
    }
    with server:
        assert redis.call("EXISTS", f"roshambo:{{{server.new_room()}}}:log")
        wrong = ({}, {"Authorization": "Bearer s3cre"}, {"Authorization": b"Bearer \xe9"})
        assert {server.get("/metrics", headers=each).status_code for each in wrong} == {401}
        metrics = server.get("/metrics", headers={"Authorization": "bearer s3cret"}).text
    assert f'roshambo_build_info{{version="{version("roshambo")}"}} 1.0' in metrics
    assert f"with its rooms in Redis at 127.0.0.1:{redis.port}." in server.log
    for words in ("ROSHAMBO_PORT is ignored", "--public-url"):
        assert server.log.count(words) == 1


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "visitor"),
    [
        ("127.0.0.1,::1", "::ffff:127.0.0.1", ["203.0.113.7"], "203.0.113.7"),
        ("10.0.0.0/8", "::ffff:10.1.2.3", ["203.0.113.7, ::ffff:10.0.0.9"], "203.0.113.7"),
        ("10.0.0.0/8", "::ffff:11.1.2.3", ["203.0.113.7"], "::ffff:11.1.2.3"),
        ("::1", "::1", ["203.0.113.7:51234"], "203.0.113.7"),
        ("::1", "::1", ["[2001:db8::7]:51234"], "2001:db8::7"),
        ("*", "10.0.0.1", ["198.51.100.1, 203.0.113.7:4"], "203.0.113.7"),
        ("*", "10.0.0.1", ["198.51.100.1", "203.0.113.7"], "203.0.113.7"),
        ("*", "10.0.0.1", ["198.51.100.1, 2001:db8::7"], "2001:db8::7"),
    ],
)
async def test_a_visitors_address_is_one_that_a_trusted_proxy_wrote(
    trusted, peer, forwarded, visitor
):
    headers, reported = [(b"x-forwarded-for", each.encode()) for each in forwarded], []
    state = {"report_proxy": reported.append}
    scope = {"type": "http", "client": (peer, 1), "headers": headers, "state": state}
    await Proxies(lambda *_: asyncio.sleep(0), trusted)(scope, None, None)
    assert scope["client"][0] == visitor
    assert reported == (["11.1.2.3"] if visitor == peer else [])


def test_visitors_have_their_own_limits_behind_a_router_that_appends_its_address(start):
    def ask(chain):
        order, headers = {"text": secrets.token_hex(4)}, {"X-Forwarded-For": chain}
        return server.post("/api/qr", json=order, headers=headers).status_code

    flags = "--rate-limits", "on", "--trusted-proxies", "192.0.2.1, *, 2001:db8::1"
    server = start(AlteredServer, {"limits.rates.PER_MINUTE": PER_MINUTE | {"QR codes": 1}}, *flags)
    assert ask("203.0.113.7, 192.0.2.1") == ask("203.0.113.8, 192.0.2.1") == 200
    assert ask("198.51.100.1, 203.0.113.7, 2001:db8::1") == 429


def test_links_use_the_host_that_a_trusted_proxy_forwards(server, start):
    def link(server, host):
        headers = {"X-Forwarded-Host": host, "X-Forwarded-For": "203.0.113.7"}
        headers["X-Forwarded-Proto"] = "https"
        room = server.post("/api/rooms", json={}, headers=headers).json()
        site = room["url"].removesuffix(f"/r/{room['code']}")
        assert (
            f'"og:image" content="{site}/' in server.get(f"/r/{room['code']}", headers=headers).text
        )
        return site

    assert link(server, "play.example.org:8443, inner") == "https://play.example.org:8443"
    assert link(server, '"><b>/x') == link(server, "") == f"https://127.0.0.1:{server.port}"
    wary = start(Server, "--trusted-proxies", "192.0.2.1")
    assert link(wary, "play.example.org") == wary.url


def test_metrics_without_a_token_are_not_given_through_a_proxy(server):
    assert server.get("/metrics").status_code == 200
    for name in ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "X-Real-IP", "Via"):
        refusal = server.get("/metrics", headers={name: "10.0.0.7"})
        assert (refusal.status_code, "--metrics-token" in refusal.text) == (403, True)


@pytest.mark.parametrize(
    ("peer", "status"),
    [("::ffff:10.0.0.7", 200), ("100.64.0.7", 200), ("11.1.2.3", 403), ("::ffff:11.1.2.3", 403)],
)
async def test_metrics_without_a_token_are_for_private_addresses(peer, status):
    state = {"settings": Settings()}
    request = Request({"type": "http", "client": (peer, 1), "headers": [], "state": state})
    assert (await prometheus(request)).status_code == status


def test_an_untrusted_proxy_is_reported_once_and_the_doctor_hears_of_it(start):
    server = start(Server, "--trusted-proxies", "192.0.2.1")
    for _ in range(3):
        server.get("/healthz", headers={"X-Forwarded-For": "203.0.113.7"})
    server.new_room()  # It is written after the note.
    assert server.log.count("Forwarded headers came from 127.0.0.1") == 1
    unsafe = roshambo("doctor", "--data", server.data, "--trusted-proxies", "192.0.2.1")
    assert (unsafe.returncode, "Unsafe: Forwarded headers" in unsafe.stdout) == (1, True)
    mended = roshambo("doctor", "--data", server.data, "--public-url", "https://example.org")
    assert (mended.returncode, mended.stdout.endswith("Nothing unsafe was found.\n")) == (0, True)


async def unsafe(url):
    return " ".join(
        each.message for each in await diagnose(Settings(redis=url), 65536) if each.is_unsafe
    )


async def test_the_doctor_finds_a_redis_that_is_full_or_down(start):
    own = start(Redis)
    assert await unsafe(own.url) == ""
    own.call("CONFIG", "SET", "maxmemory", 1)
    assert "refuses writes" in await unsafe(own.url)
    password = secrets.token_hex(8)
    words = await unsafe(f"redis://:{password}@127.0.0.1:{free_port()}")
    assert ("unreachable" in words, password in words) == (True, False)


def test_a_low_file_limit_is_a_warning():
    settings = Settings(public_url="https://example.org")
    assert check_settings(settings, 65536) == []
    assert "only 1,024 files" in check_settings(settings, 1024)[0].message


async def test_an_address_that_is_really_a_sentinel_is_named(tmp_path, start):
    sentinel = Redis(tmp_path / "sentinel", "--sentinel")
    (sentinel.folder / "sentinel.conf").touch()
    sentinel.command.insert(1, "sentinel.conf")
    with sentinel:
        assert "it is a Sentinel" in await unsafe(sentinel.url)
        server = start(Server, redis=sentinel.url)
        assert "redis+sentinel://" in server.log
        assert server.get("/readyz").status_code == 503


def test_a_full_redis_is_not_ready(start):
    own = start(Redis)
    server = start(Server, redis=own.url)
    assert server.get("/readyz").status_code == 200
    own.call("CONFIG", "SET", "maxmemory", 1)
    assert (server.get("/readyz").status_code, server.get("/healthz").status_code) == (503, 200)
    own.call("CONFIG", "SET", "maxmemory", 0)
    wait_until(lambda: server.get("/readyz").is_success, "it to be ready")
