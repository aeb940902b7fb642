"""Sends a room's state to its visitors: one view for all, and each one's own part beside it."""

from ...core.events import Event
from ...core.permissions import Permissions, basis_of, role_of
from ...core.room import Room
from ...core.view import view_of
from . import frames
from .fan_out import FanOut
from .log import Log
from .presence import PresenceTracker
from .visitor import Visitor, Visitors


class Broadcast:
    def __init__(
        self, log: Log[Room, Event], presence: PresenceTracker, visitors: Visitors
    ) -> None:
        self._log = log
        self._presence = presence
        self._visitors = visitors
        self._fan_out = FanOut(visitors.everyone, self.show)
        self._tip = self._viewed_presence = self._basis = object()
        self._view = b""
        self._own_parts: dict[object, bytes] = {}

    def view(self) -> bytes:
        """The stored room, encoded once for everyone."""
        tip, presence = self._log.tip, self._presence.current
        if tip is not self._tip or presence is not self._viewed_presence:
            self._tip, self._viewed_presence = tip, presence
            self._view = frames.encode(view_of(tip.room, presence, tip.version, tip.head))
            if (basis := basis_of(tip.room, presence)) != self._basis:
                self._basis, self._own_parts = basis, {}
        return self._view

    def show(self, visitor: Visitor) -> None:
        view = self.view()
        if visitor.awaits_answer or visitor.shown is not view:
            visitor.shown, visitor.awaits_answer = view, False
            room, player = self._log.tip.room, visitor.sender.player
            if not (own_part := self._own_parts.get(role := role_of(room, player))):
                standing = Permissions(room, self._presence.current, player).standing()
                own_part = self._own_parts[role] = frames.own_part(standing)
            visitor.send_state(frames.state(own_part, visitor.ack, view))

    def show_everyone(self) -> None:
        """The players at once, and then the spectators."""
        shown = 0
        for player in {player.id for player in self._log.tip.room.seats if player}:
            for visitor in self._visitors.by_player.get(player, ()):
                self.show(visitor)
                shown += 1
        if shown < self._visitors.count:
            self._fan_out.start()

    def react(self, reaction: str) -> None:
        self._fan_out.start(frames.reaction(reaction))
