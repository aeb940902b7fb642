"""The rules: what a command or a deadline adds to a tournament."""

from collections.abc import Callable

from .. import game
from ..game import NO_EFFECT, Sender, player_id
from ..messages import Join, Rekey, check_gesture, type_of
from ..text import clean_name, required_name
from . import events as ev
from . import messages as msg
from .formats import format_for
from .formats.format import NOBODY
from .names import label_for
from .options import Options
from .permissions import Permissions, refusal
from .state import Tournament

Decision = game.Decision[Tournament, ev.Event]


def create(options: Options, host: str, language: str, names: ev.MadeUpNames) -> list[ev.Event]:
    chosen = {field: getattr(options, field) for field in ev.OPTIONS}
    created = ev.Created(host, language=language, names=names, **chosen)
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
            _join(decision, permissions, sender, clean_name(command.name) or sender.name)
        case msg.Rename():
            _rename(decision, player, command.name)
        case msg.Leave():
            decision.record(ev.Left(player))
            _go_on_if_ready(decision)
        case msg.Remove():
            _remove(decision, command.player, removed_in(state.language))
        case msg.Start():
            decision.record_all(map(ev.Left, state.gone_home(decision.presence)))
            entered = decision.state.all_entered()
            decision.record_all(format_for(state.options).pairing(entered, decision.entropy))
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
        case msg.ShareHost():
            second = command.token and player_id(state.code, command.token)
            if second not in (state.host, state.second_host):
                decision.record(ev.Shared(second))
        case Rekey() if (to := player_id(state.code, command.token)) != sender.player:
            decision.record(ev.Rekeyed(sender.player, to))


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


def _join(decision: Decision, permissions: Permissions, sender: Sender, name: str | None) -> None:
    state = decision.state
    number = permissions.number or len(state.entrants) + 1
    if not permissions.player:
        decision.record(ev.Joined(number, sender.player, label_for(state, number, name)))
    if permissions.is_away:
        decision.record(ev.Woke(number))


def _pick(decision: Decision, player: int, pick: msg.Pick, objection: str | None) -> None:
    state = decision.state
    check_gesture(pick.gesture, state.options.gestures)
    if player and pick.round != state.round:
        counted = state.last_revealed.get(player) == (pick.round, pick.gesture)
        raise refusal("round_over" if pick.round < state.round else "round_not_open", counted)
    if objection == "already_picked" and state.picks[player].gesture == pick.gesture:
        return
    if objection:
        raise refusal(objection)
    decision.record(ev.Sealed(player, pick.gesture, decision.sealed(pick.gesture).nonce))
    _go_on_if_ready(decision)


def _rename(decision: Decision, player: int, text: str) -> None:
    label = label_for(decision.state, player, required_name(text))
    if label != decision.state.entrants[player].label:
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
    state = decision.state
    entered = state.all_entered()
    decision.record_all(state.draw.settling(state.options.best_of, entered, decision.entropy))
    if decision.state.phase != "over":
        _schedule(decision)


def _schedule(decision: Decision) -> None:
    if gap := decision.state.options.gap:
        decision.record(ev.Scheduled(decision.now + gap * 1000))
    else:
        _open(decision)


def _open(decision: Decision) -> None:
    state = decision.state
    decision.record_all(state.draw.pairing(state.all_entered(), decision.entropy))
    decision.record(ev.Opened(_deadline(decision)))


def _deadline(decision: Decision) -> int:
    return decision.now + decision.state.options.clock * 1000
