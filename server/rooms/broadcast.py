"""Sends a room's state to those whom it concerns: one view for all, and each one's own part."""

from collections.abc import Hashable, Iterable
from typing import Any

from . import frames
from .log import Log
from .pacing import FanOut, Pacer
from .presence import PresenceTracker
from .visitor import Visitor, Visitors

_PACE = 0.25
_COUNTS_A_SECOND = 2000
"""Frames that a worker will spend on keeping a room's counts fresh."""


class Broadcast:
    def __init__(self, log: Log[Any, Any], presence: PresenceTracker, visitors: Visitors) -> None:
        self.to_everyone = FanOut(visitors.everyone, self._show_crowd)
        self._log, self._game = log, log.game
        self._presence = presence
        self._visitors = visitors
        self._frame = frames.state_format(log.game.name)
        self._to_watchers = FanOut(lambda: self._watchers, self._show_crowd)
        self._everyone_soon = Pacer(self._refresh_everyone)
        self._watchers_soon = Pacer(self._refresh_watchers)
        self._watchers: list[Visitor] = []
        self._reactions: list[bytes] = []
        self._told, self._told_presence = log.snapshot.state, presence.current
        self._viewed = self._viewed_presence = self._permissions_key = self._poll_key = object()
        self._encoded = b""
        self._own_parts: dict[Hashable, bytes] = {}
        """By role."""

    def view(self) -> bytes:
        """What is stored, encoded once for everyone."""
        snapshot, presence = self._log.snapshot, self._presence.current
        if snapshot is not self._viewed or presence is not self._viewed_presence:
            self._viewed, self._viewed_presence, state = snapshot, presence, snapshot.state
            view = self._game.view(state, presence, snapshot.version, snapshot.head)
            self._encoded, self._poll_key = frames.encode(view), self._game.poll_key(view)
            if (key := self._game.permissions_key(state, presence)) != self._permissions_key:
                self._permissions_key, self._own_parts = key, {}
        return self._encoded

    def show(self, visitors: Iterable[Visitor]) -> None:
        """Send the state to each that lacks it, or is owed an acknowledgement."""
        view, game, state = self.view(), self._game, self._log.snapshot.state
        for visitor in visitors:
            player = visitor.sender.player
            if (role := game.role_of(state, player)) is None:
                visitor.roleless_key = self._permissions_key
            if not (own := self._own_parts.get(role)):
                own = frames.encode(game.own_part(state, self._presence.current, player))[1:-1]
                self._own_parts[role] = own
            if visitor.awaits_answer or visitor.shown != (own, view):
                visitor.shown, visitor.awaits_answer = (own, view), False
                key = visitor.is_polling and not game.is_a_watcher(state, player) and self._poll_key
                frame = self._frame % (own, visitor.ack, view)
                visitor.send_state(frame, b"%s %r" % (own, key) if key else None)

    def tell_of_changes(self) -> None:
        state, presence = self._log.snapshot.state, self._presence.current
        players, others = self._game.audience(self._told, state, self._told_presence, presence)
        self._told, self._told_presence = state, presence
        players = self._presence.members if players is None else players
        if self._visitors.by_player.keys() <= players:
            self.show(self._visitors.everyone())
            return
        self.show(self._visitors.of(players))
        if others == "nobody":
            return
        if others == "now":
            self.to_everyone.start()
            return
        self._watchers_soon.ask()
        if others == "soon":
            self._everyone_soon.ask()

    def show_watchers(self, reactions: list[bytes], most: int) -> None:
        self._reactions = (self._reactions + reactions)[-most:]
        self._watchers_soon.ask()

    def _show_crowd(self, visitors: list[Visitor]) -> None:
        """Most spectators get the very same frame, and need not be looked up again."""
        view, key, others = self.view(), self._permissions_key, []
        shown = own, _ = self._own_parts.get(None), view
        frame = own and self._frame % (own, 0, view)
        for visitor in visitors:
            if not frame or visitor.roleless_key is not key or visitor.ack or visitor.awaits_answer:
                others.append(visitor)
            elif visitor.shown != shown:
                visitor.shown = shown
                visitor.send_state(frame)
        self.show(others)

    def _refresh_everyone(self) -> float:
        self.to_everyone.start()
        return _PACE + self._visitors.count / _COUNTS_A_SECOND

    def _refresh_watchers(self) -> float:
        state, reactions, self._reactions = self._log.snapshot.state, self._reactions, []
        ids = (id for id in self._visitors.by_player if self._game.is_a_watcher(state, id))
        self._watchers = self._visitors.of(ids)
        self._to_watchers.start(*reactions)
        return _PACE + len(self._watchers) * (1 + len(reactions)) / _COUNTS_A_SECOND
