"""Draws pictures on one thread and keeps the latest, within limits that protect play."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from .content import Content

log = logging.getLogger(__name__)

CAPACITY = 8 * 2**20
"""Bytes of pictures that a worker keeps."""
QUEUE = 16
PATIENCE = 3.0
"""Seconds that a request waits. The drawing goes on, to be ready for the next one."""


class Pictures:
    def __init__(self) -> None:
        self._kept: LRUCache[Content, bytes] = LRUCache(CAPACITY, len)
        self._drawing: dict[Content, asyncio.Task[bytes | None]] = {}
        self._thread = ThreadPoolExecutor(1, "pictures")

    async def get(self, content: Content) -> bytes | None:
        """The PNG, or None if it can't be had in time."""
        if picture := self._kept.get(content):
            return picture
        if content not in self._drawing:
            if len(self._drawing) >= QUEUE:
                return None
            self._drawing[content] = asyncio.create_task(self._make(content))
        done, _ = await asyncio.wait([self._drawing[content]], timeout=PATIENCE)
        return done.pop().result() if done else None

    async def _make(self, content: Content) -> bytes | None:
        try:
            picture = await asyncio.get_running_loop().run_in_executor(self._thread, _draw, content)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            del self._drawing[content]
        self._kept[content] = picture
        return picture


def _draw(content: Content) -> bytes:
    # Imported on this thread, so that only a worker that draws pays for Pillow and HarfBuzz.
    from .drawing import draw

    return draw(content)
