"""Every form of Redis URL carries a match, and none lets its password into a log or an error."""

import re
import subprocess
import tempfile
import traceback
from urllib.parse import quote

import pytest
import redis

from roshambo.server.settings import Settings, SetupError
from roshambo.server.stores.redis.address import RedisAddress
from roshambo.server.stores.redis.safety import check_usable
from roshambo.server.stores.redis.store import RedisStore
from tests.deploy.certificates import make_certificate
from tests.support.cluster import Cluster
from tests.support.players import throw
from tests.support.processes import ROSHAMBO, Redis, Server, clean_environment, free_port

# The word is at both ends, to show a leak of any part, however it is escaped.
WORD = "hunter2"
PASSWORD = f"{WORD}@:/?#%41+&= é{WORD}"
ESCAPED = quote(PASSWORD, safe="")
RIGHTS = (
    "~roshambo:* resetchannels &roshambo:* "
    "+@connection +@read +@write +@pubsub +@scripting +time -@dangerous "
    "+role +wait +info +config|get +cluster|info +cluster|slots"
)


class Sentinel(Redis):
    def __init__(self, folder, primary):
        super().__init__(folder)
        (self.folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\n"
            f'requirepass "s{PASSWORD}"\n'
            f"sentinel monitor game 127.0.0.1 {primary.port} 1\n"
            f'sentinel auth-pass game "{PASSWORD}"\n',
            encoding="utf-8",
        )
        self.command[1:] = ["sentinel.conf", "--sentinel"]


@pytest.fixture
def locked(start):
    return lambda *options: start(Redis, "--requirepass", PASSWORD, *options)


@pytest.fixture
def play(start, connect):
    def play_on(url, **variables):
        server = start(Server, "--log-level", "debug", redis=url, env=variables)
        code = server.new_room(best_of=1)
        sam, ana = connect(server, code, "Sam"), connect(server, code, "Ana")
        assert throw((sam, "paper"), (ana, "rock"))["winner"] == 0
        server.terminate()
        assert "its rooms in Redis" in server.log
        troubles = re.findall(r"(?:WARNING|ERROR).*", server.log)
        assert all(re.search("--public-url|ulimit", each) for each in troubles), troubles
        assert WORD not in server.log
        return code

    return play_on


@pytest.fixture
def complaint(caplog):
    """What is logged about a URL that doesn't work."""

    async def about(url):
        caplog.set_level("DEBUG", "roshambo")
        store = RedisStore(Settings(redis=url))
        await store.open()
        available = store.is_available("ROOM")
        await store.close()
        assert not available
        assert "Redis at" in caplog.text
        return caplog.text

    return about


@pytest.fixture
def tls(locked, tmp_path):
    """A Redis's address for TLS, and its certificate."""
    (chain, key), port = make_certificate(tmp_path), free_port()
    files = ["--tls-cert-file", chain, "--tls-key-file", key, "--tls-ca-cert-file", chain]
    locked("--tls-port", port, "--tls-auth-clients", "no", *files)
    return f"rediss://:{ESCAPED}@127.0.0.1:{port}", chain


def test_a_password_with_awkward_characters_and_a_database_number(locked, play):
    store = locked()
    code = play(f"redis://:{ESCAPED}@127.0.0.1:{store.port}/5")
    with redis.Redis("127.0.0.1", store.port, db=5, password=PASSWORD) as client:
        assert client.exists(f"roshambo:{{{code}}}:log")
        assert list(client.info("keyspace")) == ["db5"]


def test_a_user_with_only_the_documented_rights(start, play):
    store = start(Redis)
    store.call("ACL", "SETUSER", "game", "on", f">{PASSWORD}", *RIGHTS.split())
    store.call("ACL", "SETUSER", "default", "off")
    play(f"redis://game:{ESCAPED}@127.0.0.1:{store.port}")


def test_such_a_user_on_a_cluster(start, play):
    cluster = start(Cluster, replicas=0)
    for node in cluster.nodes:
        node.call("ACL", "SETUSER", "game", "on", f">{PASSWORD}", *RIGHTS.split())
        node.call("ACL", "SETUSER", "default", "off")
    play(cluster.url.replace("//", f"//game:{ESCAPED}@"))


async def test_several_hosts_are_only_for_a_cluster(start, complaint):
    store = start(Redis)
    assert "give just one host" in await complaint(f"{store.url}, 127.0.0.1:{store.port}")


def test_tls_with_a_private_authority(tls, play):
    url, authority = tls
    play(f"{url}?ssl_ca_certs={authority}")


async def test_valkeys_and_a_certificate_that_is_not_checked(tls):
    url = tls[0].replace("rediss", "Valkeys")
    with pytest.raises(SetupError, match="--redis-verify off"):
        await check_usable(Settings(redis=url), for_moves=True)
    await check_usable(Settings(redis=f" {url}?ssl_cert_reqs=none\n"), for_moves=True)


def test_a_platforms_url_with_a_self_signed_certificate_needs_no_rewriting(tls, play):
    play(tls[0], ROSHAMBO_REDIS_VERIFY="off")


def test_a_unix_socket(locked, play):
    with tempfile.TemporaryDirectory() as folder:  # pytest's folders are too long for a socket.
        locked("--unixsocket", f"{folder}/redis.sock")
        play(f"unix://:{ESCAPED}@{folder}/redis.sock?db=2")


def test_sentinel_with_a_password_of_its_own_and_one_sentinel_down(locked, start, play):
    sentinels = f"127.0.0.1:{free_port()},127.0.0.1:{start(Sentinel, locked()).port}"
    play(f"redis+sentinel://:{ESCAPED}@{sentinels}/game/1?sentinel_password=s{ESCAPED}")


async def test_a_certificate_from_an_unknown_authority_is_refused(tls, complaint):
    logged = await complaint(tls[0])
    assert "certificate verify failed" in logged
    assert WORD not in logged


@pytest.mark.parametrize("login", [f":x{ESCAPED}", f"nobody:{ESCAPED}"])
async def test_a_wrong_password_is_explained_and_not_logged(locked, complaint, login):
    logged = await complaint(f"redis://{login}@127.0.0.1:{locked().port}")
    assert "password" in logged
    assert WORD not in logged


@pytest.mark.parametrize(
    ("primarys", "service", "sentinels"), [("x", "game", "s"), ("", "game", "x"), ("", "none", "s")]
)
async def test_no_password_is_logged_when_sentinel_is_set_up_wrongly(
    locked, start, complaint, primarys, service, sentinels
):
    place = f"127.0.0.1:{start(Sentinel, locked()).port}/{service}"
    url = f"redis+sentinel://:{primarys}{ESCAPED}@{place}?sentinel_password={sentinels}{ESCAPED}"
    assert WORD not in await complaint(url)


async def test_no_password_is_logged_when_redis_is_down(complaint, tmp_path):
    await complaint(f"redis://:{ESCAPED}@127.0.0.1:{free_port()}")
    assert WORD not in await complaint(f"unix://{tmp_path}/none?password={ESCAPED}")


async def test_no_password_is_logged_when_redis_is_too_old_and_quotes_it(locked, complaint):
    store = locked("--rename-command", "HELLO", "")  # As before Redis 6.
    assert WORD not in await complaint(f"redis://:{ESCAPED}@127.0.0.1:{store.port}")


@pytest.mark.parametrize(
    "url",
    [
        f"{WORD}@127.0.0.1",
        f"http://:{WORD}@127.0.0.1",
        f"redis://:{WORD}",
        f"redis://:{WORD}@",
        f"redis://127.0.0.1:{WORD}",
        f"redis://:{WORD}@127.0.0.1/{WORD}",
        f"redis://:{WORD}@127.0.0.1?{WORD}=1",
        f"redis://:{WORD}@127.0.0.1?socket_timeout={WORD}",
        f"redis://:{WORD}@[::1",
        f"redis://:{WORD}/{WORD}@127.0.0.1",
        # Left unescaped, these would turn a part of the password into the host, which is logged.
        f"redis://:x@{WORD}#x@127.0.0.1",
        f"redis://:x@{WORD}?x@127.0.0.1",
        f"redis://:{WORD}@127.0.0.1,:{WORD}",
        f"redis://:{WORD},{WORD}",
        f"unix://:x/{WORD}@/run/redis.sock",
        f"unix://:{WORD}@",
        f"redis+sentinel://:{WORD}@127.0.0.1",
        f"redis+sentinel://:{WORD}@127.0.0.1:{WORD}/game",
        f"redis+sentinel://127.0.0.1/game?sentinel_password=x@{WORD}/x",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url):
    with pytest.raises(SetupError, match="malformed") as refusal:
        RedisAddress(Settings(redis=url))
    assert WORD not in "".join(traceback.format_exception(refusal.value))


def test_the_command_explains_a_malformed_url_in_one_line():
    command = [ROSHAMBO, "serve", "--host", "127.0.0.1", "--port", "0"]
    command += ["--redis", f"redis://:{WORD}/{WORD}@127.0.0.1"]
    result = subprocess.run(
        command, env=clean_environment(), capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert "malformed" in line
    assert WORD not in line
