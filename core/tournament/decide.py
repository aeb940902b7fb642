"""The rules: what a command or a deadline adds to a tournament."""

from random import Random

from ..messages import type_of
from ..refusals import Refusal
from ..room.decide import Sender
from ..room.permissions import NO_EFFECT
from ..room.state import Presence
from ..rules import GESTURES
from ..text import clean_name
from . import events as ev
from . import messages as msg
from .bracket import NOBODY, Match, slots_for
from .evolve import evolve
from .names import label_for
from .options import Options
from .permissions import Permissions, refusal
from .state import Tournament


def create(options: Options, host: str, language: str, names: ev.MadeUpNames) -> list[ev.Event]:
    rules = options.gestures, options.best_of, options.clock, options.gap
    created = ev.Created(host, options.title, *rules, language, names)
    return [created, *[ev.Named(True)] * options.made_up_names]


def due_at(state: Tournament) -> int | None:
    """When `Decision.move_on` is next needed."""
    return state.deadline if state.opens is None else state.opens


def cheered_by(state: Tournament, id: str) -> int:
    """Whom a reaction is for: a fan's player, a player's opponent, or NOBODY."""
    player, bracket = state.numbers.get(id, NOBODY), state.bracket
    if state.phase == "lobby" or player not in bracket.starts:
        return NOBODY
    if match := state.match_of(player):
        return sum(match.players) - player
    holder = bracket.holders[bracket.reach(player)]
    return NOBODY if holder == player else holder


class Decision:
    """The events of any number of commands, and the tournament as they leave it."""

    def __init__(
        self, state: Tournament, now: int, entropy: Random, removed: str = "Removed"
    ) -> None:
        """`removed` is the word, in the hall's language, that replaces a removed player's name."""
        self.room = state
        self.events: list[ev.Event] = []
        self._now = now
        self._entropy = entropy
        self._removed = removed

    def run(self, sender: Sender, command: msg.Command, presence: Presence) -> None:
        """Raises a Refusal before it records anything, so the other commands are unharmed."""
        permissions = Permissions(self.room, sender.player, presence)
        objection, player = permissions.objection(type_of(command)), permissions.player or NOBODY
        if isinstance(command, msg.Pick):
            self._pick(player, command, objection)
        elif objection and objection != NO_EFFECT:
            raise refusal(objection)
        elif isinstance(command, msg.Join) and not objection:
            number = permissions.number or len(self.room.entrants) + 1
            name = clean_name(command.name) or sender.name
            self._record(ev.Joined(number, sender.player, label_for(self.room, number, name)))
        elif not objection:
            self._carry_out(player, command)

    def move_on(self) -> None:
        """Open the throw that is scheduled, or deal with the deadline."""
        state = self.room
        if state.opens is not None:
            self._open()
        elif state.was_silent or not state.lacks_too_many_picks:
            self._reveal()
        elif state.overtime:
            self._record(ev.Paused("silence"))
        else:
            self._record(ev.Extended(self._deadline()))

    def restart_clock(self) -> None:
        """The server may have kept a pick from arriving."""
        self._record((ev.Extended if self.room.overtime else ev.Opened)(self._deadline()))

    def _carry_out(self, player: int, command: msg.Command) -> None:
        state = self.room
        match command:
            case msg.Rename():
                self._rename(player, command.name)
            case msg.Leave():
                self._depart(ev.Left(player))
            case msg.Remove():
                if not (entrant := state.entrants.get(command.player)):
                    raise refusal("no_such_player")
                if entrant.status != "removed":
                    label = f"{self._removed} ({command.player})"
                    self._depart(ev.Left(command.player, removed=True, label=label))
            case msg.Start():
                players = sorted(
                    n for n, each in state.entrants.items() if each.status == "entered"
                )
                self._entropy.shuffle(players)
                self._record(ev.Drawn(slots_for(players)))
                self._schedule()
            case msg.Pause():
                self._record(ev.Paused("host"))
            case msg.Resume():
                self._open()
                self._go_on_if_ready()
            case msg.Lock() if command.locked != state.locked:
                self._record(ev.Locked(command.locked))
            case msg.Names() if command.made_up != state.options.made_up_names:
                self._record(ev.Named(command.made_up))
            case msg.Rematch():
                self._record(ev.Restarted())

    def _pick(self, player: int, pick: msg.Pick, objection: str | None) -> None:
        state = self.room
        if pick.gesture not in GESTURES[state.options.gestures]:
            message = f"The {state.options.gestures} game has no {pick.gesture.label}."
            raise Refusal("bad_message", message, "no_such_gesture")
        if player and pick.round != state.round:
            raise refusal("round_over" if pick.round < state.round else "round_not_open")
        if objection == "already_picked" and state.picks[player].gesture == pick.gesture:
            return
        if objection:
            raise refusal(objection)
        self._record(ev.Sealed(player, pick.gesture, self._entropy.randbytes(16).hex()))
        self._go_on_if_ready()

    def _rename(self, player: int, text: str) -> None:
        if not (name := clean_name(text)):
            message = "A name needs at least one visible character."
            raise Refusal("bad_message", message, "blank_name")
        if (label := label_for(self.room, player, name)) != self.room.entrants[player].label:
            self._record(ev.Renamed(player, label))

    def _depart(self, event: ev.Left) -> None:
        self._record(event)
        self._go_on_if_ready()

    def _go_on_if_ready(self) -> None:
        if self.room.paused_by == "silence" and not self.room.lacks_too_many_picks:
            self._open()  # Phones come back one by one, so the rest get a whole clock.
        state = self.room
        if state.deadline is not None and len(state.picks) == state.expected:
            self._reveal()

    def _reveal(self) -> None:
        self._record(ev.Revealed(self._now))
        bracket, target = self.room.bracket, self.room.options.best_of // 2 + 1
        results = ((each, _winner(bracket.matches[each], target)) for each in sorted(bracket.live))
        if winners := [(position, winner) for position, winner in results if winner is not None]:
            self._record(ev.Settled(winners))
        if self.room.phase != "over":
            self._schedule()

    def _schedule(self) -> None:
        if gap := self.room.options.gap:
            self._record(ev.Scheduled(self._now + gap * 1000))
        else:
            self._open()

    def _open(self) -> None:
        self._record(ev.Opened(self._deadline()))

    def _deadline(self) -> int:
        return self._now + self.room.options.clock * 1000

    def _record(self, event: ev.Event) -> None:
        self.room = evolve(self.room, event)
        self.events.append(event)


def _winner(match: Match, target: int) -> int | None:
    """None if the match goes on."""
    if match.throws and match.throws[-1].picks == (None, None):
        return NOBODY
    return match.players[match.scores.index(target)] if target in match.scores else None
