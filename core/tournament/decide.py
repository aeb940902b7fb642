"""The rules: what a command or a deadline adds to a tournament."""

from collections.abc import Callable

from .. import game
from ..game import NO_EFFECT, Sender
from ..messages import Join, type_of
from ..refusals import Refusal
from ..rules import GESTURES
from ..text import clean_name
from . import events as ev
from . import messages as msg
from .bracket import NOBODY, Match, slots_for
from .names import label_for
from .options import Options
from .permissions import Permissions, refusal
from .state import Tournament

Decision = game.Decision[Tournament, ev.Event]


def create(options: Options, host: str, language: str, names: ev.MadeUpNames) -> list[ev.Event]:
    rules = options.gestures, options.best_of, options.clock, options.gap
    created = ev.Created(host, options.title, *rules, language, names)
    return [created, *[ev.Named(True)] * options.made_up_names]


def decide(
    decision: Decision, sender: Sender, command: msg.Command, removed_in: Callable[[str], str]
) -> None:
    state = decision.state
    permissions = Permissions(state, sender.player, decision.presence)
    objection, player = permissions.objection(type_of(command)), permissions.player or NOBODY
    match command:
        case msg.Pick():
            _pick(decision, player, command, objection)
        case _ if objection == NO_EFFECT:
            pass
        case _ if objection:
            raise refusal(objection)
        case Join():
            number = permissions.number or len(state.entrants) + 1
            name = clean_name(command.name) or sender.name
            decision.record(ev.Joined(number, sender.player, label_for(state, number, name)))
        case msg.Rename():
            _rename(decision, player, command.name)
        case msg.Leave():
            decision.record(ev.Left(player))
            _go_on_if_ready(decision)
        case msg.Remove():
            _remove(decision, command.player, removed_in(state.language))
        case msg.Start():
            players = sorted(n for n, each in state.entrants.items() if each.status == "entered")
            decision.entropy.shuffle(players)
            decision.record(ev.Drawn(slots_for(players)))
            _schedule(decision)
        case msg.Pause():
            decision.record(ev.Paused("host"))
        case msg.Resume():
            _open(decision)
            _go_on_if_ready(decision)
        case msg.Lock() if command.locked != state.locked:
            decision.record(ev.Locked(command.locked))
        case msg.Names() if command.made_up != state.options.made_up_names:
            decision.record(ev.Named(command.made_up))
        case msg.Rematch():
            decision.record(ev.Restarted())


def move_on(decision: Decision) -> None:
    """Open the throw that is scheduled, or deal with the deadline."""
    state = decision.state
    if state.opens is not None:
        _open(decision)
    elif state.was_silent or not state.lacks_too_many_picks:
        _reveal(decision)
    elif state.overtime:
        decision.record(ev.Paused("silence"))
    else:
        decision.record(ev.Extended(_deadline(decision)))


def restart_clock(decision: Decision) -> None:
    decision.record((ev.Extended if decision.state.overtime else ev.Opened)(_deadline(decision)))


def _pick(decision: Decision, player: int, pick: msg.Pick, objection: str | None) -> None:
    state = decision.state
    if pick.gesture not in GESTURES[state.options.gestures]:
        message = f"The {state.options.gestures} game has no {pick.gesture.label}."
        raise Refusal("bad_message", message, "no_such_gesture")
    if player and pick.round != state.round:
        raise refusal("round_over" if pick.round < state.round else "round_not_open")
    if objection == "already_picked" and state.picks[player].gesture == pick.gesture:
        return
    if objection:
        raise refusal(objection)
    decision.record(ev.Sealed(player, pick.gesture, decision.sealed(pick.gesture).nonce))
    _go_on_if_ready(decision)


def _rename(decision: Decision, player: int, text: str) -> None:
    if not (name := clean_name(text)):
        raise Refusal("bad_message", "A name needs at least one visible character.", "blank_name")
    if (label := label_for(decision.state, player, name)) != decision.state.entrants[player].label:
        decision.record(ev.Renamed(player, label))


def _remove(decision: Decision, player: int, removed: str) -> None:
    if not (entrant := decision.state.entrants.get(player)):
        raise refusal("no_such_player")
    if entrant.status != "removed":
        decision.record(ev.Left(player, removed=True, label=f"{removed} ({player})"))
        _go_on_if_ready(decision)


def _go_on_if_ready(decision: Decision) -> None:
    if decision.state.paused_by == "silence" and not decision.state.lacks_too_many_picks:
        _open(decision)  # Phones come back one by one, so the rest get a whole clock.
    state = decision.state
    if state.deadline is not None and len(state.picks) == state.expected:
        _reveal(decision)


def _reveal(decision: Decision) -> None:
    decision.record(ev.Revealed(decision.now))
    bracket, target = decision.state.bracket, decision.state.options.best_of // 2 + 1
    results = ((each, _winner(bracket.matches[each], target)) for each in sorted(bracket.live))
    if winners := [(position, winner) for position, winner in results if winner is not None]:
        decision.record(ev.Settled(winners))
    if decision.state.phase != "over":
        _schedule(decision)


def _schedule(decision: Decision) -> None:
    if gap := decision.state.options.gap:
        decision.record(ev.Scheduled(decision.now + gap * 1000))
    else:
        _open(decision)


def _open(decision: Decision) -> None:
    decision.record(ev.Opened(_deadline(decision)))


def _deadline(decision: Decision) -> int:
    return decision.now + decision.state.options.clock * 1000


def _winner(match: Match, target: int) -> int | None:
    """None if the match goes on."""
    if match.throws and match.throws[-1].picks == (None, None):
        return NOBODY
    return match.players[match.scores.index(target)] if target in match.scores else None
