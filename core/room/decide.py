"""The way into the rules: what a command, a deadline or the computer's turn adds to a room."""

import re
from collections.abc import Container

from ..game import NO_EFFECT, Presence, Sender, player_id
from ..messages import Join, Move, Rekey, check_gesture, type_of
from ..rules import Gesture, Rules
from ..text import clean_name, required_name
from . import events as ev
from . import messages as msg
from .modes import mode_of
from .modes.computer import SEAT as COMPUTER_SEAT
from .modes.mode import Mode
from .permissions import Permissions
from .reasons import refusal
from .repeats import has_counted
from .state import Decision, Player, Room

_NO_SEAT = {"not_seated", "barred", "seats_taken", "game_under_way", "arrivals_spent"}
"""These come before a stale round, since sending the command again would not help."""
_WITH_A_GESTURE = msg.Pick, msg.Rematch
_ABOUT_A_SEAT = msg.Free, msg.Release, msg.Claim
_UNNAMED = re.compile(r"(Player|Guest) \d+")


def create(
    rules: Rules, language: str | None = None, names: tuple[str, ...] = ()
) -> list[ev.Event]:
    return [ev.Created(rules, mode_of(rules).has_lobby, language, names)]


def subscriber(room: Room, sender: Sender, presence: Presence) -> Player:
    """The player whom this sender's `notify` is for. Raises a Refusal."""
    permissions = Permissions(room, presence, sender.player)
    if objection := permissions.objection("notify"):
        raise refusal(objection)
    assert permissions.seat is not None
    return room.player(permissions.seat)


def due_at(room: Room, presence: Presence) -> int | None:
    """With no deadline, it may have to move on at once, for the computer or for who is there."""
    if room.deadline is not None:
        return room.deadline
    mode = mode_of(room.rules)
    is_overdue = (
        (room.claim and _is_claim_moot(room, presence))
        or (room.rules.clock and mode.owes_a_clock(room, presence))
        or (mode.owes_a_turn(room, presence) if room.queue else mode.awaits_computer(room))
    )
    return 0 if is_overdue else None


def move_on(decision: Decision) -> None:
    room, presence, mode = decision.state, decision.presence, mode_of(decision.state.rules)
    if _is_claim_moot(room, presence):
        decision.record(ev.Unclaimed())
    elif room.deadline is None and mode.owes_a_clock(room, presence):
        mode.start_clock(decision)
    else:
        mode.move_on(decision)


def restart_clock(decision: Decision) -> None:
    mode_of(decision.state.rules).start_clock(decision)


def awaits_computer(room: Room) -> bool:
    return mode_of(room.rules).awaits_computer(room)


def seal_for_computer(decision: Decision, gesture: Gesture) -> None:
    mode_of(decision.state.rules).seal(decision, COMPUTER_SEAT, decision.sealed(gesture))


def _is_claim_moot(room: Room, presence: Presence) -> bool:
    """Whether the seat's own browser is back, or everyone who could answer has left."""
    if not room.claim:
        return False
    return room.player(room.claim.seat).id in presence.online or len(room.taken) == 1


def decide(decision: Decision, sender: Sender, command: msg.Command) -> None:
    permissions = Permissions(decision.state, decision.presence, sender.player)
    if not _is_allowed(decision.state, sender, permissions, command):
        return
    mode = permissions.mode
    match command:
        case msg.Pick() | msg.Picks():
            seat = permissions.seat
            if seat is None:
                seat = mode.join(decision, sender.player, clean_name(command.name) or sender.name)
            if isinstance(command, msg.Pick):
                _pick(decision, mode, mode.acting_seat(seat, command.seat), command)
            else:
                mode.seal_list(decision, seat, command.gestures)
        case Join():
            mode.join(decision, sender.player, clean_name(command.name) or sender.name)
        case msg.Queue():
            mode.enqueue(decision, sender.player, clean_name(command.name) or sender.name)
        case msg.Rename():
            _rename(decision, permissions, sender.player, command)
        case msg.Unqueue():
            mode.unqueue(decision, sender.player)
        case msg.Release():
            mode.release(decision, permissions.seat, command.seat)
        case msg.Claim():
            mode.claim(decision, sender.player, command.seat)
        case msg.Unclaim():
            decision.record(ev.Unclaimed())
        case msg.Notify():
            pass  # A subscription is a secret, so the server keeps it apart from the events.
        case _:
            assert permissions.seat is not None
            _from_seat(decision, sender, permissions.seat, command)


def _is_allowed(room: Room, sender: Sender, permissions: Permissions, command: msg.Command) -> bool:
    """Raises a Refusal, or gives False for a command that would change nothing."""
    if gesture := command.gesture if isinstance(command, _WITH_A_GESTURE) else None:
        check_gesture(gesture, room.rules.gestures)
    named = command.seat if isinstance(command, _ABOUT_A_SEAT) else None
    objection = permissions.objection(type_of(command), named)
    if isinstance(command, Move) and command.round != room.round and objection not in _NO_SEAT:
        objection = "round_over" if command.round < room.round else "round_not_open"
    elif objection is None or objection == "already_picked":
        return True  # It may be the same pick again, which `_pick` can tell.
    elif objection == NO_EFFECT and gesture and room.opening and room.opening.gesture != gesture:
        objection = "already_picked"
    if objection != NO_EFFECT:
        raise refusal(objection, has_counted(room, sender.player, command))
    return False


def _from_seat(decision: Decision, sender: Sender, seat: int, command: msg.SeatedCommand) -> None:
    mode, offer = mode_of(decision.state.rules), decision.state.offer
    is_an_answer = isinstance(command, (msg.Undo, msg.Rematch)) and command.accept
    if is_an_answer and (not offer or offer.seat == seat):
        raise refusal("offer_withdrawn")
    match command:
        case msg.Undo():
            mode.undo(decision, seat)
        case msg.Rematch():
            _rematch(decision, sender, seat, command)
        case msg.Decline():
            decision.record(ev.Declined(seat))
        case msg.End():
            mode.end(decision, seat)
        case msg.Start():
            mode.start(decision, seat)
        case msg.Leave():
            mode.leave(decision, seat)
        case msg.Free():
            mode.free(decision, seat, command.seat)
        case Rekey():
            _rekey(decision, seat, player_id(decision.state.code, command.token))
        case msg.HandBack():
            mode.hand_back(decision)


def _pick(decision: Decision, mode: Mode, seat: int, pick: msg.Pick) -> None:
    room = decision.state
    if sealed := room.picks.get(seat):
        if sealed.gesture != pick.gesture:
            raise refusal("already_picked")
    elif mode.awaits_computer(room):
        decision.postponed = pick
    else:
        mode.seal(decision, seat, decision.sealed(pick.gesture))


def _rematch(decision: Decision, sender: Sender, seat: int, rematch: msg.Rematch) -> None:
    mode = mode_of(decision.state.rules)
    if rematch.gesture and mode.host_restarts:
        raise refusal("no_first_pick")
    is_the_queues_turn = mode.owes_a_turn(decision.state, decision.presence)
    mode.rematch(decision, seat)
    room = decision.state
    # Whoever says yes to a rematch, or picks for one, must not get a change of seats instead.
    is_unseated = room.seat_of(sender.player) is None
    if (rematch.accept and is_the_queues_turn) or (rematch.gesture and is_unseated):
        raise refusal("queue_waiting")
    if not rematch.gesture:
        return
    if room.offer:
        pick = decision.sealed(rematch.gesture)
        decision.record(ev.Opened(pick.gesture, pick.nonce))
    else:
        whose = room.series.first if mode.shares_a_token else None
        decide(decision, sender, msg.Pick(rematch.id, room.round, rematch.gesture, whose))


def _rename(decision: Decision, permissions: Permissions, player: str, rename: msg.Rename) -> None:
    room, name = decision.state, required_name(rename.name)
    if permissions.seat is not None:
        seat = permissions.mode.acting_seat(permissions.seat, rename.seat)
        if name != room.player(seat).name:
            decision.record(ev.Renamed(seat, name))
    elif (player, name) not in ((each.id, each.name) for each in room.queue):
        decision.record(ev.Queued(player, name))


def sign_result(decision: Decision, made_up_names: Container[str]) -> None:
    """A name that its player chose stays on a result, or a loser could rename out of it."""
    room = decision.state
    match decision.events, room.results:
        case [ev.Renamed(seat)], (result, _):
            for each in filter(None, result.players):
                is_made_up = each.name in made_up_names or _UNNAMED.fullmatch(each.name)
                if each.person == room.player(seat).person and is_made_up:
                    decision.record(ev.Signed(seat))


def _rekey(decision: Decision, seat: int, player: str) -> None:
    room = decision.state
    if player == room.player(seat).id:
        return
    known = {each.id for each in (*room.seats, *room.queue) if each}
    is_claiming = room.claim and room.claim.player == player
    if player in known or is_claiming or room.fate_of(player) == "freed":
        raise refusal("token_in_use")
    decision.record(ev.Rekeyed(seat, player))
