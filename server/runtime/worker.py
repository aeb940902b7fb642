"""The application as `roshambo serve` runs it in each process."""

import asyncio
import contextlib
import dataclasses
import multiprocessing
import signal
import sys
from typing import Any

from starlette.applications import Starlette

from ..app import make_app
from ..rooms.hub import Hub
from ..settings import Settings
from . import gc_tuning
from .http_protocol import LimitedProtocol

SPARE_FILES = 128
"""Kept back from sockets and polls, for the store, page loads and health checks."""
_WINDOWS_SELECT = 512


def make_worker(settings: Settings) -> Starlette:
    files = raise_file_limit(settings.workers)
    most = min(settings.max_sockets or sys.maxsize, max(files - SPARE_FILES, files // 2))
    LimitedProtocol.most_connections = max(files - SPARE_FILES // 2, files * 3 // 4)
    # The loop waits this long for a computing thread after each of its system calls.
    sys.setswitchinterval(0.0005)
    return make_app(dataclasses.replace(settings, max_sockets=most), _on_start)


def raise_file_limit(workers: int) -> int:
    """Raise this process's limit on open files as far as it goes, and give it."""
    if sys.platform == "win32":
        # There, uvicorn runs several workers on select().
        return _WINDOWS_SELECT if workers > 1 else sys.maxsize
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS says "unlimited", and then refuses it.
    for soft in (hard, 10_240):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
            break
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit


def _on_start(hub: Hub) -> None:
    hub.background.keep_running(gc_tuning.collect(lambda: hub.limits.sockets))
    hub.background.spawn(_stop_if_orphaned())
    _set_on_signal(hub.stopping)


def _set_on_signal(stopping: asyncio.Event) -> None:
    """uvicorn would otherwise wait out the long polls."""
    loop = asyncio.get_running_loop()

    def handle(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(stopping.set)
        uvicorns[number](number, frame)

    uvicorns: dict[int, Any] = {
        number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)
    }


async def _stop_if_orphaned() -> None:
    """A worker whose supervisor was killed would hold the port against its restart."""
    if supervisor := multiprocessing.parent_process():
        while supervisor.is_alive():  # noqa: ASYNC110 - there is no event to wait on
            await asyncio.sleep(0.25)
        signal.raise_signal(signal.SIGTERM)
