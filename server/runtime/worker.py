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

_SPARE_FILES = 128


def make_worker(settings: Settings) -> Starlette:
    most = min(settings.max_sockets or sys.maxsize, _raise_file_limit() - _SPARE_FILES)
    return make_app(dataclasses.replace(settings, max_sockets=most), _on_start)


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


def _raise_file_limit() -> int:
    """Raise this process's limit on open files as far as it goes, and give it."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS says "unlimited", and then refuses it.
    for soft in (hard, 10_240):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
            break
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
