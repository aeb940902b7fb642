"""Reactions, which are passed on and never stored."""

import random
from collections.abc import Callable

from ...core.messages import Reaction
from ...core.refusals import Refusal
from ..limits.rates import Bucket
from . import frames
from .broadcast import Broadcast
from .pacing import Pacer
from .signals import Reacted, Signal
from .visitor import Visitors

_PACE = 0.2
_FOR_A_PLAYER, _FOR_THE_PROJECTOR = 3, 6
"""The most that one worker passes on at a time. A screen could show no more."""


class Reactions:
    """Everyone sees each one."""

    def __init__(
        self, broadcast: Broadcast, bucket: Bucket, tell: Callable[[Signal], None]
    ) -> None:
        self._broadcast = broadcast
        self._bucket = bucket
        self._tell = tell

    def add(self, player: str, reaction: Reaction) -> None:
        if not self.hear(reacted := Reacted({player: [reaction]})):
            message = f"A room is limited to {self._bucket.rate:g} reactions a second."
            raise Refusal("rate_limited", message, "too_many_reactions")
        self._tell(reacted)

    def hear(self, reacted: Reacted) -> bool:
        if is_allowed := self._bucket.take():
            self._broadcast.to_everyone.start(*map(frames.reaction, _all_of(reacted)))
        return is_allowed


class Cheers:
    """In a crowd, each goes to one player and a few to the projector, so nobody is flooded."""

    def __init__(
        self, broadcast: Broadcast, visitors: Visitors, tell: Callable[[Signal], None]
    ) -> None:
        self._broadcast = broadcast
        self._visitors = visitors
        self._tell = tell
        self._waiting: dict[str, list[Reaction]] = {}
        self._send_soon = Pacer(self._send)

    def add(self, player: str, reaction: Reaction) -> None:
        if len(waiting := self._waiting.setdefault(player, [])) < _FOR_A_PLAYER:
            waiting.append(reaction)
        self._send_soon.ask()

    def hear(self, reacted: Reacted) -> None:
        for player, reactions in reacted.reactions.items():
            for visitor in self._visitors.of([player]):
                for reaction in reactions:
                    visitor.send_reaction(frames.reaction(reaction))
        everything = _all_of(reacted)
        sample = random.sample(everything, min(len(everything), _FOR_THE_PROJECTOR))
        self._broadcast.show_watchers([*map(frames.reaction, sample)], _FOR_THE_PROJECTOR)

    def _send(self) -> float:
        reacted, self._waiting = Reacted(self._waiting), {}
        self._tell(reacted)
        self.hear(reacted)
        return _PACE


def _all_of(reacted: Reacted) -> list[Reaction]:
    return [each for reactions in reacted.reactions.values() for each in reactions]
