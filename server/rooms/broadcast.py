"""Sends a room's state to its visitors: one view for all, and each one's own part beside it."""

from ...core.room.events import Event
from ...core.room.permissions import Permissions, basis_of, role_of
from ...core.room.state import Room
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
        self._fan_out = FanOut(visitors.everyone, self._show_crowd)
        self._tip = self._viewed_presence = self._basis = object()
        self._view = b""
        self._seats: dict[str, int | None] = {}
        self._templates: dict[object, bytes] = {}
        """A state frame for each role, that lacks only the acknowledgement and the view."""

    def view(self) -> bytes:
        """The stored room, encoded once for everyone."""
        tip, presence = self._log.tip, self._presence.current
        if tip is not self._tip or presence is not self._viewed_presence:
            self._tip, self._viewed_presence, room = tip, presence, tip.room
            self._view = frames.encode(view_of(room, presence, tip.version, tip.head))
            if (basis := basis_of(room, presence)) != self._basis:
                self._basis, self._templates = basis, {}
                self._seats = {each.id: room.seat_of(each.id) for each in room.seats if each}
        return self._view

    def show(self, visitor: Visitor) -> None:
        self._send(self.view(), [visitor])

    def show_everyone(self) -> None:
        """The players at once, and then the spectators."""
        view, players, here = self.view(), [], self._visitors.by_player
        for player in self._seats:
            if player in here:
                players += here[player]
        self._send(view, players)
        if len(players) < self._visitors.count:
            self._fan_out.start()

    def react(self, reaction: str) -> None:
        self._fan_out.start(frames.reaction(reaction))

    def _show_crowd(self, visitors: list[Visitor]) -> None:
        """Most of a crowd get the very same frame, and need not be looked up again."""
        view, basis = self.view(), self._basis
        frame = self._templates[None] % (0, view) if None in self._templates else None
        for visitor in visitors:
            if (
                not frame
                or visitor.stranger_in is not basis
                or visitor.awaits_answer
                or visitor.ack
            ):
                self._send(view, [visitor])
            elif visitor.shown is not view:
                visitor.shown = view
                visitor.send_state(frame)

    def _send(self, view: bytes, visitors: list[Visitor]) -> None:
        room = self._log.tip.room
        for visitor in visitors:
            if visitor.shown is not view or visitor.awaits_answer:
                visitor.shown, visitor.awaits_answer = view, False
                player = visitor.sender.player
                if not (role := role_of(room, player, self._seats.get(player))):
                    visitor.stranger_in = self._basis
                if not (template := self._templates.get(role)):
                    standing = Permissions(room, self._presence.current, player).standing()
                    template = self._templates[role] = frames.template(standing)
                visitor.send_state(template % (visitor.ack, view))
