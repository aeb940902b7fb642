"""A slow worker could lose every race to append, so after a few it asks the others to wait."""

import asyncio

LOSSES = 2
LONGEST_WAIT = 0.25
"""Seconds for which one request holds, in case its worker dies."""


class Fairness:
    __slots__ = ("starving",)

    def __init__(self) -> None:
        self.starving: dict[bytes, asyncio.Future[None]] = {}
        """The other workers that have asked. Each future ends when its worker has been served."""

    def hear(self, worker: bytes, is_starving: bool) -> None:
        if is_starving:
            self.starving.setdefault(worker, asyncio.get_running_loop().create_future())
        elif served := self.starving.pop(worker, None):
            served.set_result(None)

    async def give_way(self) -> None:
        await asyncio.wait(self.starving.values(), timeout=LONGEST_WAIT)
        self.starving.clear()
