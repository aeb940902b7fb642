"""Goes through a crowd a few at a time, so that it never delays a pick."""

import asyncio
from collections.abc import Callable

from .visitor import Visitor

SLICE = 64
"""Visitors served in one turn of the event loop."""


class FanOut:
    def __init__(
        self, crowd: Callable[[], list[Visitor]], show: Callable[[list[Visitor]], None]
    ) -> None:
        self._crowd = crowd
        self._show = show
        self._reactions: list[bytes] = []
        self._running = self._again = False

    def start(self, *reactions: bytes) -> None:
        """Show everyone the state and these reactions, after any pass that is under way."""
        self._reactions += reactions
        if self._running:
            self._again = True
        else:
            waiting, self._reactions = self._reactions, []
            self._running, self._again = True, False
            self._serve(self._crowd(), 0, waiting)

    def _serve(self, visitors: list[Visitor], start: int, reactions: list[bytes]) -> None:
        self._show(some := visitors[start : start + SLICE])
        for reaction in reactions:
            for visitor in some:
                visitor.send_reaction(reaction)
        if start + SLICE < len(visitors):
            asyncio.get_running_loop().call_soon(self._serve, visitors, start + SLICE, reactions)
            return
        self._running = False
        if self._again:
            self.start()
