"""Two ways to keep a crowd from delaying a pick: less often, and a few at a time."""

import asyncio
from collections.abc import Callable

from .visitor import Visitor

SLICE = 64
"""Visitors served in one turn of the event loop."""


class Pacer:
    """Does something at once if it may, and otherwise as soon as it may."""

    __slots__ = ("_action", "_quiet_until", "_timer")

    def __init__(self, action: Callable[[], float]) -> None:
        """The action gives the seconds to wait before it may run again."""
        self._action = action
        self._timer: asyncio.TimerHandle | None = None
        self._quiet_until = 0.0

    def ask(self) -> None:
        if not self._timer:
            loop = asyncio.get_running_loop()
            if loop.time() < self._quiet_until:
                self._timer = loop.call_at(self._quiet_until, self._run)
            else:
                self._run()

    def _run(self) -> None:
        self._timer = None
        self._quiet_until = asyncio.get_running_loop().time() + self._action()


class FanOut:
    __slots__ = ("_again", "_crowd", "_reactions", "_running", "_show")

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
