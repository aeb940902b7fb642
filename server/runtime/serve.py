"""Starts a server: checks what can be wrong, says where it is, and hands over to uvicorn."""

import asyncio
import contextlib
import dataclasses
import errno
import io
import logging.config
import os
import signal
import socket
import sys
import tempfile
from functools import partial

import segno
import uvicorn
from uvicorn.supervisors import Multiprocess

from ..checks import check_at_start, check_workers
from ..limits.rates import FRAME_BYTES
from ..routes.addresses import lan_url, url_of
from ..settings import Settings, SetupError
from ..stores.redis.address import RedisAddress
from .http_protocol import LimitedProtocol
from .logs import log_config
from .uvicorn_protocol import TunedProtocol
from .worker import make_worker, raise_file_limit

log = logging.getLogger(__name__)

_BACKLOG = 4096

IDLE_SECONDS = 620
"""Longer than a proxy keeps an idle connection, so that it never reuses a closing one. Google's
load balancers keep theirs for 600."""
PING_INTERVAL, PING_TIMEOUT = 20, 9
"""Together they are under the 30 s after which a silent player has gone."""


def serve(settings: Settings) -> None:
    """Raises SetupError if it can't start."""
    check_workers(settings)
    logging.config.dictConfig(log_config(settings))
    with _bind(settings) as listener, contextlib.suppress(KeyboardInterrupt):
        for finding in asyncio.run(check_at_start(settings, raise_file_limit(settings.workers))):
            log.warning("%s", finding.message)
        listener.listen(_BACKLOG)
        settings = dataclasses.replace(settings, port=listener.getsockname()[1])
        _announce(settings)
        if settings.workers == 1:
            # uvicorn raises the signal again once it has stopped, and stopping is no failure.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
            uvicorn.Server(_config(settings)).run([listener])
        else:
            with tempfile.TemporaryDirectory(prefix="roshambo-metrics-") as folder:
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
                _Supervisor(_config(settings), [listener]).run()


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # With this end open too, a worker that died while being pinged would be waited for.
        for process in self.processes:
            process.child_conn.close()
        super().keep_subprocess_alive()

    def terminate_all(self) -> None:
        super().terminate_all()
        # Left open while the workers drain, it would hold new callers who could go elsewhere.
        for listener in self.sockets:
            listener.close()


def _config(settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        partial(make_worker, settings),
        factory=True,
        workers=settings.workers,
        backlog=_BACKLOG,
        lifespan="on",
        loop="auto" if sys.platform == "win32" else "roshambo.server.runtime.event_loop:Loop",
        http=LimitedProtocol,
        ws=TunedProtocol,
        ws_ping_interval=PING_INTERVAL,
        ws_ping_timeout=PING_TIMEOUT,
        ws_max_size=FRAME_BYTES,
        # Compression triples a socket's memory, and Safari has had faults with it.
        ws_per_message_deflate=False,
        proxy_headers=False,  # The application reads them.
        server_header=False,
        access_log=False,
        log_config=log_config(settings),
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,
    )


def _bind(settings: Settings) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in settings.host else socket.AF_INET)
    try:
        if os.name != "nt":  # There it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((settings.host, settings.port))
    except (OSError, TypeError) as error:
        listener.close()
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"Port {settings.port} is in use. Stop what is using it, or set --port."
        elif number == errno.EACCES:
            problem = f"This user may not open port {settings.port}. Set --port to 1024 or more."
        else:
            problem = (
                f"Can't listen on {settings.host!r}. Set --host to an address of this machine."
            )
        raise SetupError(problem) from None
    return listener


def _announce(settings: Settings) -> None:
    here = url_of(
        "localhost" if settings.host in ("0.0.0.0", "::") else settings.host, settings.port
    )
    shared = settings.public_url or lan_url(settings)
    kept = f"Redis at {RedisAddress(settings)}" if settings.redis else settings.data
    if settings.log_format == "json":
        log.info("Roshambo is at %s, with its rooms in %s.", shared or here, kept)
        return
    lines = [f"Roshambo is at {here}, with its rooms in {kept}."]
    if shared:
        code = io.StringIO()
        segno.make_qr(shared).terminal(code, border=2, compact=True)
        lines += [f"On a phone, open {shared}", code.getvalue()]
    # A terminal that can't draw the QR code still gets the address.
    print(
        "\n".join(lines).encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding),
        flush=True,
    )
