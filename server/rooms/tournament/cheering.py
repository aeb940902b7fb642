"""Reactions. Each goes to one player and to the projector, so a hall of fans floods nobody."""

import random
from collections.abc import Callable

from ....core.messages import Reaction
from .. import frames
from .broadcast import Broadcast
from .news import Cheers
from .pacer import Pacer

_PACE = 0.2
_FOR_A_PLAYER, _FOR_THE_PROJECTOR = 3, 6
"""The most that one worker passes on at a time. A screen could show no more."""


class Cheering:
    def __init__(self, broadcast: Broadcast, tell: Callable[[Cheers], None]) -> None:
        self._broadcast = broadcast
        self._tell = tell
        self._waiting: dict[int, list[Reaction]] = {}
        self._send_soon = Pacer(self._send)

    def add(self, player: int, reaction: Reaction) -> None:
        if len(waiting := self._waiting.setdefault(player, [])) < _FOR_A_PLAYER:
            waiting.append(reaction)
        self._send_soon.ask()

    def hear(self, cheers: Cheers) -> None:
        for player, reactions in cheers.reactions.items():
            for visitor in self._broadcast.visitors_of([player]):
                for reaction in reactions:
                    visitor.send_reaction(frames.reaction(reaction))
        everything = [each for reactions in cheers.reactions.values() for each in reactions]
        sample = random.sample(everything, min(len(everything), _FOR_THE_PROJECTOR))
        self._broadcast.show_watchers([*map(frames.reaction, sample)], _FOR_THE_PROJECTOR)

    def _send(self) -> float:
        cheers, self._waiting = Cheers(self._waiting), {}
        self._tell(cheers)
        self.hear(cheers)
        return _PACE
