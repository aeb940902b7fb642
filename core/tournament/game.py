"""A tournament, as a `Game`."""

from collections.abc import Callable
from operator import attrgetter

from ..game import Audience, Decision, Game, PickClock, Presence, Sender, Use
from ..messages import Join
from ..text import REMOVED
from . import decide, evolve
from .events import Event, Rewound
from .formats.format import NOBODY
from .messages import Command, Leave, Rename, read_message
from .permissions import players_may_resume
from .state import EVERYONE, Tournament
from .view import TournamentView, own_part, view_of

_USES: dict[type, Use] = {Join: "arrival", Rename: "rename", Leave: "departure"}


class TournamentGame(Game[Tournament, Event]):
    name = "tournament"
    events = Event
    is_a_crowd = True

    create = staticmethod(decide.create)
    evolve = staticmethod(evolve.evolve)
    read = staticmethod(read_message)
    move_on = staticmethod(decide.move_on)
    restart_clock = staticmethod(decide.restart_clock)
    follow_key = staticmethod(attrgetter("host", "second_host", "deadline"))
    view = staticmethod(view_of)
    own_part = staticmethod(own_part)

    def __init__(self, removed_in: Callable[[str], str] = lambda language: REMOVED) -> None:
        """That gives the word which replaces a removed player's name."""
        self._removed_in = removed_in

    def empty(self, code: str) -> Tournament:
        return Tournament(code)

    def rewind(self, shown: Tournament, stored: Tournament) -> list[Event]:
        return [] if stored.round > shown.round else [Rewound(shown.round + 1)]

    def has_open_picks(self, state: Tournament) -> bool:
        return bool(state.picks)

    def use_of(self, command: Command, is_a_member: bool) -> Use:
        return _USES.get(type(command), "move")

    def decide(
        self, decision: Decision[Tournament, Event], sender: Sender, command: Command
    ) -> None:
        decide.decide(decision, sender, command, self._removed_in)

    def due_at(self, state: Tournament, presence: Presence) -> int | None:
        return state.deadline if state.opens is None else state.opens

    def pick_clock(self, state: Tournament) -> PickClock | None:
        return None if state.deadline is None else PickClock(state.deadline, state.options.clock)

    def poll_key(self, view: TournamentView) -> object:
        """A phone's poll must not end at every pick in the hall."""
        turning_points = view.phase, view.round, view.deadline, view.opens, view.locked
        counts = f"{view.players:.1e} {view.left:.1e} {view.here or 0:.1e}"
        return turning_points, view.missing, view.players_may_resume, view.removals, counts

    def audience(
        self, before: Tournament, state: Tournament, was: Presence, presence: Presence
    ) -> Audience:
        if players_may_resume(state, was) != players_may_resume(state, presence):
            return Audience()
        players: set[int] = set()
        chain = state.concerns
        while chain is not before.concerns:
            if chain is None or chain[0] == EVERYONE:
                return Audience()
            player, chain = chain
            players.update(match.players if (match := state.match_of(player)) else (player,))
        ids = {state.entrants[player].id for player in players}
        is_for_all = state.entrants is not before.entrants or presence.absent != was.absent
        if is_for_all or (players and state.paused_by == "silence"):
            return Audience(ids, "soon")
        return Audience(ids, "only watchers" if players else "nobody")

    def is_a_watcher(self, state: Tournament, player: str) -> bool:
        return state.is_host(player) or player not in state.numbers

    def cheered_by(self, state: Tournament, player: str) -> str:
        """A player's opponent, or a fan's player."""
        number, draw = state.numbers.get(player, NOBODY), state.draw
        if state.phase == "lobby" or number not in draw.players:
            return ""
        if match := state.match_of(number):
            return state.entrants[sum(match.players) - number].id
        favourite = draw.favourite(number)
        return (
            state.entrants[favourite.player].id if favourite and favourite.player != number else ""
        )

    def knows(self, state: Tournament, player: str) -> bool:
        return player in state.numbers or state.is_host(player)

    def members(self, state: Tournament) -> tuple[set[str], set[str]]:
        """Only the hosts, so that no list of tokens is sent between workers."""
        return {state.host, state.second_host or state.host}, set()

    def roll(self, state: Tournament) -> dict[str, int]:
        if state.is_under_way:
            return {}
        return {state.entrants[player].id: player for player in state.all_entered()}

    def reveals(self, state: Tournament) -> int:
        return state.revealed_at or 0
