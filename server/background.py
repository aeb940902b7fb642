"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, NoReturn

log = logging.getLogger(__name__)


class Background:
    """Keeps tasks from being collected, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._loops: list[asyncio.Task[None]] = []
        self.long_work = asyncio.Lock()
        """Held for each step of a long job, so that a turn of the loop has one and not many."""

    @property
    def healthy(self) -> bool:
        """False once a task that should run for ever has ended."""
        return not any(task.done() for task in self._loops)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def keep_running(self, loop: Coroutine[Any, Any, NoReturn]) -> None:
        self._loops.append(self.spawn(loop))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
