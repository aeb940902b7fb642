"""Draws pictures on one thread and keeps the latest, within limits that protect play."""

import asyncio
import logging

from ....core.refusals import Refusal
from ...limits.slow_reads import SlowReads
from .content import Content

log = logging.getLogger(__name__)

QUEUE = 16
PATIENCE = 3.0
"""Seconds that a request waits. The drawing goes on, to be ready for the next one."""


class Pictures:
    def __init__(self) -> None:
        self._drawings = SlowReads(QUEUE, rest=0)

    async def get(self, content: Content) -> bytes | None:
        """The PNG, or None if it can't be had in time."""
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._drawings.get(content, lambda: _draw(content), address="")
        except (Refusal, TimeoutError):
            return None
        except Exception:
            log.exception("A picture could not be drawn")
            return None


def _draw(content: Content) -> bytes:
    # Imported on this thread, so that only a worker that draws pays for Pillow and HarfBuzz.
    from .drawing import draw

    return draw(content)
