"""What one visitor may do now. `decide` and `may` both ask here, so they agree."""

from collections.abc import Callable

from ..game import NO_EFFECT, Presence
from ..refusals import Refusal, RefusalCode
from .state import Tournament

PLAYERS = 5000
ARRIVALS = 20_000
CHANGES = 20
HOST_COMMANDS = 2000
PICKS = 200_000
NOBODY_KNOWN = Presence()

REASONS: dict[str, tuple[RefusalCode, str]] = {
    "not_joined": ("not_seated", "Only a player can do that, and you are watching."),
    "not_host": ("not_allowed", "Only the host can do that."),
    "second_host": ("not_allowed", "Only the first host can share the controls."),
    "removed": ("barred", "The host removed you. You can still watch."),
    "locked": ("not_allowed", "The host has locked the doors. You can watch."),
    "tournament_full": ("room_full", f"A tournament is limited to {PLAYERS:,} players."),
    "made_up_names": ("not_allowed", "The host has chosen made-up names."),
    "no_such_player": ("not_allowed", "No player has that number."),
    "round_over": ("stale_round", "That round is over."),
    "round_not_open": ("stale_round", "That round is not open."),
    "not_started": ("not_allowed", "The host has not started the tournament yet."),
    "tournament_over": ("not_allowed", "The tournament is over."),
    "paused": ("not_allowed", "The tournament is paused."),
    "not_due": ("not_allowed", "You have no match in this round."),
    "already_picked": ("already_picked", "Your pick is sealed, and can't be changed."),
    "too_few": ("not_allowed", "A tournament needs at least 2 players."),
    "not_over": ("not_allowed", "A rematch comes once the tournament is over."),
    "arrivals_spent": ("limit_reached", f"A tournament is limited to {ARRIVALS:,} arrivals."),
    "changes_spent": ("limit_reached", f"A player can leave or rename {CHANGES} times."),
    "host_commands_spent": ("limit_reached", f"A host is limited to {HOST_COMMANDS:,} commands."),
    "picks_spent": ("limit_reached", "This tournament has been played enough. Make a new one."),
}  # fmt: skip


def refusal(reason: str, counted: bool = False) -> Refusal:
    return Refusal(*REASONS[reason], reason, counted)


def players_may_resume(state: Tournament, presence: Presence) -> bool:
    """Going on without the missing puts them out, and the host may be cut off along with them."""
    away = presence.long_gone if state.paused_by == "silence" else presence.gone
    return state.phase == "paused" and away >= {state.host, state.second_host or state.host}


class Permissions:
    """Each command's method gives None, NO_EFFECT or a key of REASONS."""

    __slots__ = ("_entrant", "_id", "_presence", "_state", "is_host", "number", "player")

    def __init__(self, state: Tournament, id: str, presence: Presence = NOBODY_KNOWN) -> None:
        self._state = state
        self._id = id
        self._presence = presence
        self.is_host = state.is_host(id)
        self.number = state.numbers.get(id)
        self._entrant = state.entrants[self.number] if self.number else None
        self.player = self.number if self._entrant and self._entrant.status == "entered" else None
        """`number`, unless they have left."""

    @property
    def is_away(self) -> bool:
        """Whether they must say that they are back, to be paired again."""
        draw = self._state.draw
        if not (self.number and draw.throws_left and self.number in draw.players):
            return False
        return draw.standing(self.number).status == "away"

    def objection(self, command: str) -> str | None:
        if command in _FOR_THE_HOST and not self.is_host:
            return "not_host"
        check: Callable[[], str | None] = getattr(self, f"_{command}")
        return check()

    def may(self) -> list[str]:
        commands = _FOR_ANYONE + _FOR_THE_HOST if self.is_host else _FOR_ANYONE
        return [command for command in commands if not self.objection(command)]

    def _join(self) -> str | None:
        state, entrant = self._state, self._entrant
        if self.player:
            return None if self.is_away else NO_EFFECT
        if entrant and entrant.status == "removed":
            return "removed"
        if state.locked and not (entrant or self.is_host):
            return "locked"
        if state.entered >= PLAYERS:
            return "tournament_full"
        if entrant:
            return "changes_spent" if entrant.changes >= CHANGES else None
        return "arrivals_spent" if len(state.entrants) >= ARRIVALS else None

    def _leave(self) -> str | None:
        return None if self.player else NO_EFFECT

    def _rename(self) -> str | None:
        if not (self.player and self._entrant):
            return "not_joined"
        if self._state.options.made_up_names:
            return "made_up_names"
        return "changes_spent" if self._entrant.changes >= CHANGES else None

    def _pick(self) -> str | None:
        state = self._state
        if not self.player:
            return "not_joined"
        if self.player in state.picks:
            return "already_picked"
        if state.phase != "playing" and state.paused_by != "silence":
            return _NOT_PLAYING[state.phase]
        if not state.expected:
            return "round_not_open"
        if not state.is_throwing(state.match_of(self.player)):
            return "not_due"
        return "picks_spent" if state.picks_made >= PICKS else None

    def _start(self) -> str | None:
        state = self._state
        if state.phase != "lobby":
            return NO_EFFECT if state.is_under_way else "tournament_over"
        return "too_few" if state.entered - len(state.gone_home(self._presence)) < 2 else None

    def _pause(self) -> str | None:
        if (phase := self._state.phase) != "playing":
            return NO_EFFECT if phase == "paused" else _NOT_PLAYING[phase]
        return self._within_budget()

    def _resume(self) -> str | None:
        state = self._state
        # Anyone can join late, and must not be able to put players out by that.
        has_a_say = self.player in state.draw.players or state.paused_by != "silence"
        stands_in = self.player and has_a_say and players_may_resume(state, self._presence)
        if not (self.is_host or stands_in):
            return "not_host"
        if (phase := state.phase) != "paused":
            return NO_EFFECT if phase == "playing" else _NOT_PLAYING[phase]
        return None

    def _remove(self) -> str | None:
        return None if self._state.entrants else "no_such_player"

    def _rematch(self) -> str | None:
        state = self._state
        if state.phase != "over":
            return "not_over" if state.is_under_way else NO_EFFECT
        # Half the budget is more than the largest tournament needs, so none runs out midway.
        # Every game is kept, so a place in a draw costs as much even if nobody picks.
        spent = max(state.picks_made, state.places_drawn)
        return "picks_spent" if spent >= PICKS // 2 else self._within_budget()

    def _share_host(self) -> str | None:
        return self._within_budget() if self._id == self._state.host else "second_host"

    def _within_budget(self) -> str | None:
        return "host_commands_spent" if self._state.host_commands >= HOST_COMMANDS else None

    def _react(self) -> None:
        return None

    _lock = _names = _rekey = _within_budget


_NOT_PLAYING = {"lobby": "not_started", "paused": "paused", "over": "tournament_over"}
_FOR_ANYONE = "join", "pick", "leave", "rename", "react", "resume"
_FOR_THE_HOST = "start", "pause", "remove", "lock", "names", "rematch", "share_host", "rekey"
