"""Sends a tournament's state to those whom each change concerns, and counts at a gentle pace."""

from collections.abc import Callable, Iterable

from ....core.room.state import Presence
from ....core.tournament.events import Event
from ....core.tournament.permissions import Permissions, players_may_resume
from ....core.tournament.state import EVERYONE, Tournament
from ....core.tournament.view import me_of, view_of
from .. import frames
from ..fan_out import FanOut
from ..log import Log
from ..visitor import Visitor, Visitors
from .pacer import Pacer

_PACE = 0.25
_COUNTS_A_SECOND = 2000
"""Frames that a worker will spend on keeping counts fresh."""


class Broadcast:
    def __init__(
        self, log: Log[Tournament, Event], visitors: Visitors, presence: Callable[[], Presence]
    ) -> None:
        self._log = log
        self._visitors = visitors
        self._presence = presence
        self._everyone = FanOut(visitors.everyone, self._show_each)
        self._watchers = FanOut(lambda: self._found_watchers, self._show_each)
        self._found_watchers: list[Visitor] = []
        self._reactions: list[bytes] = []
        self._everyone_soon = Pacer(self._refresh_everyone)
        self._watchers_soon = Pacer(self._refresh_watchers)
        self._told, self._told_may_resume = log.tip.room, False
        self._viewed = self._viewed_presence = object()
        self._view = self._gist = b""

    def view(self) -> bytes:
        """The part of a frame that everyone shares, encoded once."""
        tip, presence = self._log.tip, self._presence()
        if tip is not self._viewed or presence is not self._viewed_presence:
            view = view_of(tip.room, tip.version, tip.head, presence)
            self._viewed, self._viewed_presence, self._view = tip, presence, frames.encode(view)
            turning_points = view.phase, view.round, view.deadline, view.opens, view.locked
            pause = view.missing, view.players_may_resume
            self._gist = f"{turning_points} {pause} {view.players:.1e} {view.left:.1e}".encode()
        return self._view

    def show(self, visitor: Visitor) -> None:
        state, view = self._log.tip.room, self.view()
        permissions = Permissions(state, visitor.sender.player, self._presence())
        own_part = frames.encode({"may": permissions.may(), "me": me_of(state, permissions)})[1:-1]
        if visitor.awaits_answer or visitor.shown != own_part + view:
            visitor.shown, visitor.awaits_answer = own_part + view, False
            frame = frames.tournament(own_part, visitor.ack, view)
            # A phone's poll must not end at every pick in the hall.
            is_a_phone = permissions.player and not permissions.is_host
            visitor.send_state(frame, own_part + self._gist if is_a_phone else None)

    def tell_of_changes(self) -> None:
        before, state = self._told, self._log.tip.room
        may_resume = state.phase == "paused" and players_may_resume(state, self._presence())
        may_have_changed = may_resume != self._told_may_resume
        self._told, self._told_may_resume = state, may_resume
        if may_have_changed or (players := _concerned(before, state)) is None:
            self._everyone.start()
        elif players:
            self._show_each(self.visitors_of(players))
            self._watchers_soon.ask()
            if state.entered != before.entered or state.paused_by == "silence":
                self._everyone_soon.ask()

    def visitors_of(self, players: Iterable[int]) -> list[Visitor]:
        entrants, here = self._log.tip.room.entrants, self._visitors.by_player
        ids = (entrants[player].id for player in players if player in entrants)
        return [visitor for id in ids for visitor in here.get(id, ())]

    def show_watchers(self, reactions: list[bytes], most: int) -> None:
        self._reactions = (self._reactions + reactions)[-most:]
        self._watchers_soon.ask()

    def _show_each(self, visitors: list[Visitor]) -> None:
        for visitor in visitors:
            self.show(visitor)

    def _refresh_everyone(self) -> float:
        self._everyone.start()
        return _PACE + self._visitors.count / _COUNTS_A_SECOND

    def _refresh_watchers(self) -> float:
        """They are the projector, the host, and anyone else who has not joined."""
        state, reactions, self._reactions = self._log.tip.room, self._reactions, []
        self._found_watchers = [
            visitor
            for id, own in self._visitors.by_player.items()
            if id == state.host or id not in state.numbers
            for visitor in own
        ]
        self._watchers.start(*reactions)
        return _PACE + len(self._found_watchers) * (1 + len(reactions)) / _COUNTS_A_SECOND


def _concerned(before: Tournament, state: Tournament) -> set[int] | None:
    """The players whose screens have changed, or None for everyone."""
    players: set[int] = set()
    chain = state.concerns
    while chain is not before.concerns:
        if chain is None or chain[0] == EVERYONE:
            return None
        player, chain = chain
        players.update(match.players if (match := state.match_of(player)) else (player,))
    return players
