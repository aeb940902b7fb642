"""The store's lists for pairing. With one worker they need no disk: it renews them as it starts."""

import math
from collections.abc import Sequence

from cachetools import TLRUCache, TTLCache

from ..store import CALLER_LIFE


class Pairing:
    def __init__(self) -> None:
        self._last: TTLCache[str, str] = TTLCache(math.inf, CALLER_LIFE)
        self._waiting, self._paired = _lapsing(), _lapsing()

    def pair(self, caller: str, known: str, own: str, life: float) -> str:
        if (last := self._last.get(caller, known)) != known:
            return last
        self._waiting.pop(known, None)
        self._waiting.pop(own, None)
        code = own
        if own not in self._paired:
            if other := next(iter(self._waiting), None):
                code, self._paired[other] = other, life
                self._waiting.pop(other, None)
                if own and own == known:
                    self._paired[own] = life
            elif own:
                self._waiting[own] = life
        if code:
            self._last[caller] = code
        return code

    def offer(self, waiting: Sequence[str], paired: Sequence[str], life: float) -> None:
        self._waiting.update({code: life for code in waiting if code not in self._paired})
        self._paired.update(dict.fromkeys(paired, life))

    def paired(self, count: int) -> list[str]:
        return list(self._paired)[: -count - 1 : -1]


def _lapsing() -> "TLRUCache[str, float]":
    """Each code with its life."""
    return TLRUCache(math.inf, lambda _, life, now: now + life)
