"""`make run-redis`: two workers and a durable Redis of their own, which stops when they do."""

import contextlib
import fcntl
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import redis
from platformdirs import user_data_path

DURABLE = "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"


@contextlib.contextmanager
def running_redis(folder: Path) -> Iterator[str]:
    """Gives its URL."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    place = "--bind", "127.0.0.1", "--port", str(port), "--logfile", "redis.log", "--save", ""
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"Another Redis is using {folder}. Stop the other `make run-redis` first.")
        # In a session of its own, it outlasts Ctrl-C until the workers have finished with it.
        process = subprocess.Popen(
            ["redis-server", *place, *DURABLE],
            cwd=folder,
            start_new_session=True,
            pass_fds=[lock.fileno()],
        )
    try:
        while not _answers(port):
            if process.poll() is not None:
                sys.exit(f"Redis didn't start. See {folder / 'redis.log'}.")
            time.sleep(0.05)
        yield f"redis://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def _answers(port: int) -> bool:
    with contextlib.suppress(redis.ConnectionError), redis.Redis("127.0.0.1", port) as client:
        return bool(client.ping())
    return False


def main() -> int:
    folder = user_data_path("roshambo-redis", appauthor=False)
    with running_redis(folder) as url:
        print(f"Redis keeps its files in {folder}.", flush=True)
        program = Path(sys.executable).with_name("roshambo")
        server = subprocess.Popen([program, "serve", "--redis", url, "--workers=2", *sys.argv[1:]])
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: server.terminate())
        return server.wait()


if __name__ == "__main__":
    sys.exit(main())
