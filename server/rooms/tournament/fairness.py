"""A slow worker could lose every race to append, so after a few it asks the others to wait."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Iterator

from .news import Starving

LOSSES = 2
LONGEST_WAIT = 0.25
"""Seconds for which one request holds, in case its worker dies."""


class Fairness:
    def __init__(self, tell: Callable[[Starving], None]) -> None:
        self._tell = tell
        self._worker = secrets.token_hex(8)
        self._starving: set[str] = set()
        self._all_served = asyncio.Event()

    def hear(self, news: Starving) -> None:
        if news.is_starving:
            self._starving.add(news.worker)
            self._all_served.clear()
        else:
            self._starving.discard(news.worker)
            if not self._starving:
                self._all_served.set()

    async def give_way(self) -> None:
        if self._starving:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._all_served.wait(), LONGEST_WAIT)
            self._starving.clear()

    @contextlib.contextmanager
    def racing(self) -> Iterator[Callable[[], None]]:
        """Gives a function to call at each attempt."""
        attempts = 0

        def attempt() -> None:
            nonlocal attempts
            if (attempts := attempts + 1) > LOSSES:
                self._tell(Starving(self._worker, True))

        try:
            yield attempt
        finally:
            if attempts > LOSSES:
                self._tell(Starving(self._worker, False))
