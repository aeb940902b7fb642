"""Real Redis and Roshambo processes, on loopback and free ports."""

import asyncio
import contextlib
import inspect
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

ROSHAMBO = str(Path(sys.executable).with_name("roshambo"))
_ROOT = Path(__file__).parents[2]
ALLOW_DATA_LOSS = {"ROSHAMBO_ALLOW_DATA_LOSS": "1"}


def free_port():
    """It is left in TIME_WAIT, so the system gives it to nobody else, but a server can bind it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return address[1]


def wait_until(condition, what, timeout=30):
    """Return the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.02)
    return value


async def eventually(condition, what, timeout=30):
    """`wait_until` for a running event loop. The condition may be a coroutine function."""
    deadline = time.monotonic() + timeout
    while not (await value if inspect.isawaitable(value := condition()) else value):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        await asyncio.sleep(0.02)


def clean_environment(**extra):
    """This process's environment, without settings that would change a server under test."""
    ours = re.compile(r"ROSHAMBO_.*|PORT|REDIS_URL|WEB_CONCURRENCY")
    kept = {k: v for k, v in os.environ.items() if not ours.fullmatch(k)}
    # numpy's spare threads spin as they start, which adds a tenth to a server's start.
    return kept | {"OPENBLAS_NUM_THREADS": "1"} | extra


def roshambo(*arguments, env=None, input=b""):
    """Run the command to its end. Its output is text."""
    command, env = [ROSHAMBO, *map(str, arguments)], clean_environment(**env or {})
    done = subprocess.run(command, env=env, input=input, capture_output=True, timeout=60)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Process:
    """A program in its own process group, which can be killed and started again."""

    def __init__(self, command, folder, env=None):
        self.command = [str(part) for part in command]
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = clean_environment(**(env or {}))
        self.process = None

    def answers(self):
        raise NotImplementedError

    def start(self):
        with (self.folder / "output.log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_until(lambda: self.process.poll() is not None or self.answers(), self.command[0])
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise
        return self

    @property
    def log(self):
        return (self.folder / "output.log").read_text(errors="replace")

    def signal(self, number):
        self.process.send_signal(number)

    def terminate(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """kill -9, with any workers."""
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Redis(Process):
    """Set TEST_REDIS_SERVER to run the tests on another build, such as valkey-server."""

    keeping = "--appendonly", "yes", "--appendfsync", "always"

    def __init__(self, folder, *options):
        name = os.environ.get("TEST_REDIS_SERVER", "redis-server")
        program = shutil.which(name)
        assert program, f"{name} is not installed: run `make test`"
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        listen = ["--bind", "127.0.0.1", "--port", self.port]
        super().__init__([program, *listen, "--save", "", *self.keeping, *options], folder)

    def call(self, *command):
        once = Retry(NoBackoff(), 0)
        with redis.Redis("127.0.0.1", self.port, socket_timeout=5, retry=once) as client:
            return client.execute_command(*command)

    @contextlib.contextmanager
    def monitor(self):
        """Gives a list that, after the block, holds each command's source and words."""
        commands = []
        with redis.Redis("127.0.0.1", self.port, protocol=2) as client, client.monitor() as monitor:
            yield commands
            self.call("ECHO", "end")
            while (seen := monitor.next_command())["command"] != "ECHO end":
                commands.append((seen["client_type"], seen["command"].split()))

    def answers(self):
        try:
            return self.call("PING")
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False


class StockRedis(Redis):
    """It keeps nothing through a crash, as a package's default settings have it."""

    keeping = ()


class Server(Process):
    """`roshambo serve`: on SQLite in `folder` unless given a Redis URL, with rate limits off."""

    def __init__(self, folder, *options, redis=None, env=None, program=ROSHAMBO):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = Path(folder) / "data"
        store = ["--redis", redis] if redis else ["--data", self.data]
        super().__init__(
            [program, "serve", "--host", "127.0.0.1", "--port", self.port, *store, *options],
            folder,
            {"ROSHAMBO_RATE_LIMITS": "off"} | (env or {}),
        )

    def client(self):
        # Plain http only, and loading the certificate store would cost more than a request.
        return httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)

    def request(self, method, path, **options):
        with self.client() as client:
            return client.request(method, path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def answers(self):
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def new_room(self, **rules):
        """Make a room and return its code."""
        response = self.post("/api/rooms", json=rules)
        assert response.status_code == 201, response.text
        return response.json()["code"]

    def new_tournament(self, **options):
        """Make a tournament with no gap between throws. Gives its code and the host's token."""
        order = {"token": secrets.token_hex(16), "gap": 0, "clock": 60} | options
        response = self.post("/api/tournaments", json=order)
        assert response.status_code == 201, response.text
        return response.json()["code"], order["token"]

    def view(self, code):
        return self.get(f"/api/rooms/{code}").raise_for_status().json()


class StockUvicorn(Server):
    """The application alone, under uvicorn's own command and set up by variables."""

    def __init__(self, folder, *options, redis=None, env=None):
        store = {"ROSHAMBO_REDIS": redis} if redis else {"ROSHAMBO_DATA": f"{folder}/data"}
        super().__init__(folder, env=store | (env or {}))
        self.command = [
            *(sys.executable, "-m", "uvicorn", "roshambo.server.asgi:app"),
            *("--port", str(self.port), "--log-level", "warning", *options),
        ]


def _roshambo_after(*lines):
    return sys.executable, "-c", "\n".join([*lines, "from roshambo.server import cli; cli.main()"])


class SharedClock:
    """The time on some `ClockedServer`s. It runs as usual between skips, and outlasts restarts."""

    def __init__(self, folder):
        self.file, self.servers, self._ahead = Path(folder) / "ahead", [], 0
        self.skip(0)

    def now(self):
        return time.time_ns() // 1_000_000 + self._ahead

    def skip(self, milliseconds):
        self._ahead += milliseconds
        (draft := self.file.with_suffix(".new")).write_text(str(self._ahead))
        draft.replace(self.file)
        for server in self.servers:
            server.signal(signal.SIGUSR1)

    def skip_to(self, when):
        """To a pick clock's deadline, it calls time. Well past it, the clock starts again."""
        self.skip(max(when - self.now(), 0))


class ClockedServer(Server):
    def __init__(self, folder, clock, *options, **named):
        super().__init__(folder, *options, **named)
        self.env["PYTHONPATH"] = str(_ROOT)
        follow = f"from tests.support.clock import follow; follow({str(clock.file)!r})"
        self.command[:1] = _roshambo_after(follow)
        clock.servers.append(self)


class AlteredServer(Server):
    """A server with some constants cut short: `{"routes.sockets.HELLO_SECONDS": 1}`."""

    def __init__(self, folder, constants, *options, **named):
        super().__init__(folder, *options, **named)
        lines = [
            f"import roshambo.server.{name.rpartition('.')[0]}; roshambo.server.{name} = {value!r}"
            for name, value in constants.items()
        ]
        self.command[:1] = _roshambo_after(*lines)


class HastyServer(AlteredServer):
    """A server on which a player is gone after a second away, in place of 30."""

    def __init__(self, folder, *options, pings=(20, 9), **named):
        constants = {
            "rooms.presence.GONE_AFTER": 1000,
            "runtime.serve.PING_INTERVAL": pings[0],
            "runtime.serve.PING_TIMEOUT": pings[1],
        }
        super().__init__(folder, constants, *options, **named)
