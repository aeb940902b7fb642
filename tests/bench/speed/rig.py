"""One run's processes: a fresh server on one core, its load on the other, and the meters."""

import contextlib
import json
import operator
import select
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.cluster import SYNC_AT_ONCE, Cluster
from tests.support.processes import ALLOW_DATA_LOSS, Redis, wait_until

from . import machine
from .machine import HERE, LOAD_CORE, ROOT, SERVER_CORE, cpu_seconds, pinned
from .servers import Peer

PATIENCE = 90
"""Seconds for any one order."""


class RunError(Exception):
    """A refusal, a dropped socket, a wrong reveal or a time-out. The run has no figures."""


class Load:
    """A load generator. load/main.js lists its orders."""

    def __init__(self, dialect, ports, niceness):
        command = ["nice", "-n", niceness, "node", HERE / "load" / "main.js", dialect, *ports]
        self.process = subprocess.Popen(
            pinned(LOAD_CORE, command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )

    def ask(self, order, **details):
        with contextlib.suppress(BrokenPipeError):  # Its last line says why.
            self.process.stdin.write(json.dumps({"order": order, **details}).encode() + b"\n")
        line = b""
        while not line.endswith(b"\n"):
            if not select.select([self.process.stdout], [], [], PATIENCE)[0]:
                raise RunError(f"`{order}` took over {PATIENCE} s")
            if not (chunk := self.process.stdout.read(2**20)):
                raise RunError("The load generator died")
            line += chunk
        reply = json.loads(line.splitlines()[-1])
        if "error" in reply:
            raise RunError(reply["error"])
        return reply["answer"]

    def kill(self):
        with self.process:
            self.process.kill()


class Rig:
    def __init__(self, setup, profile=None):
        self.setup = setup
        self._profile = None if setup.peer else profile
        self._servers, self._workers, self._primaries, self.loads = [], [], [], []
        # Not in the system's temporary folder, which may be in memory and make fsync free.
        self._folder = tempfile.TemporaryDirectory(prefix="speed-", dir=ROOT / "build")

    def start(self):
        if self._servers:
            return
        folder, setup = Path(self._folder.name), self.setup
        url = self._start_redis(folder) if setup.redis else None
        for number in range(setup.workers):
            own = folder / str(number)
            if setup.peer:
                worker = Peer(own, setup.peer, url)
            else:
                worker = setup.server(own, *setup.flags, redis=url, env=ALLOW_DATA_LOSS)
            self._workers.append(self._start(worker))

    def close(self):
        # The servers first, or each closed socket would hold an ephemeral port for a minute.
        for server in reversed(self._servers):
            if server.process:
                server.kill()
        for load in self.loads:
            load.kill()
        self._folder.cleanup()

    def restart_workers(self):
        """Empty their caches. The store keeps its rooms, and the loads are gone."""
        while self.loads:
            self.loads.pop().kill()
        for worker in self._workers:
            worker.kill()
            worker.start()

    def load(self, niceness=0):
        ports = [worker.port for worker in self._workers]
        self.loads.append(Load(self.setup.dialect, ports, niceness))
        return self.loads[-1]

    def cpu_seconds(self):
        """Of the workers and Redis together, as is `memory`."""
        return cpu_seconds(*_pids(self._servers))

    def memory(self):
        return machine.resident_bytes(*_pids(self._servers))

    def complaints(self):
        logs = (line for worker in self._workers for line in worker.log.splitlines())
        return [line for line in logs if "Traceback" in line or "error" in line.lower()]

    @contextlib.contextmanager
    def window(self, load):
        """Measure a load that is playing, and stop it. The figures arrive when the block ends."""
        figures = {}
        with self._profiler():
            load.ask("measure")
            loads_before = self._primaries_loads()
            began, before = time.monotonic(), self._meters()
            yield figures
            after, seconds = self._meters(), time.monotonic() - began
            loads_after = self._primaries_loads()
            figures |= load.ask("stop")
        server, workers, loads, cores = (
            (end - start) / seconds for start, end in zip(before, after, strict=True)
        )
        figures |= {
            "cpu_us": server / figures["rate"] * 1e6,
            "redis_us": (server - workers) / figures["rate"] * 1e6 if self.setup.redis else 0,
            "server_share": server,
            "load_share": loads,
            "others_share": max(0, cores - server - loads),
        }
        for name, starts in loads_before.items():
            most = max(map(operator.sub, loads_after[name], starts), default=0)
            figures[name] = most / seconds / figures["rate"]

    def _primaries_loads(self):
        """Each primary's so far. The figures are the busiest one's, for each round."""
        stats = [each.call("INFO", "stats") for each in self._primaries]
        return {
            "primary_us": [cpu_seconds(each.process.pid) * 1e6 for each in self._primaries],
            "primary_commands": [each["total_commands_processed"] for each in stats],
        }

    def _start_redis(self, folder):
        setup = self.setup
        if setup.primaries:
            cluster = Cluster(folder, *setup.redis, primaries=setup.primaries, replicas=0)
            self._primaries = cluster.form(self._start)
            return cluster.url
        self._primaries = [
            primary := self._start(Redis(folder / "redis", *setup.redis, *SYNC_AT_ONCE))
        ]
        for number in range(setup.replicas):
            follow = "--replicaof", "127.0.0.1", primary.port
            self._start(Redis(folder / f"replica-{number}", *setup.redis, *follow))
        wait_until(lambda: len(primary.call("ROLE")[2]) == setup.replicas, "the replicas")
        return primary.url

    def _start(self, server):
        server.command = pinned(SERVER_CORE, server.command)
        self._servers.append(server)
        server.start()
        if (addresses := machine.listening_on(server.process.pid)) != {"127.0.0.1"}:
            raise RunError(f"A server listens on {addresses}, and not on loopback alone")
        return server

    def _meters(self):
        groups = self._servers, self._workers, self.loads
        return *(cpu_seconds(*_pids(group)) for group in groups), machine.busy_seconds()

    @contextlib.contextmanager
    def _profiler(self):
        if not self._profile:
            yield
            return
        kind = {".svg": "flamegraph", ".json": "speedscope"}.get(self._profile.suffix, "raw")
        command = ["py-spy", "record", "--nonblocking", "--rate", 250, "--format", kind]
        command += ["--output", self._profile, "--pid", self._workers[0].process.pid]
        with subprocess.Popen(pinned(LOAD_CORE, command), stdout=subprocess.DEVNULL) as spy:
            try:
                yield
                spy.send_signal(signal.SIGINT)
                if spy.wait(PATIENCE):
                    raise RunError("py-spy failed")
            finally:
                spy.kill()


def _pids(group):
    return [each.process.pid for each in group]
