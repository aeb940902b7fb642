"""The way into the rules: what a command, a deadline or the computer's turn adds to a room."""

from hashlib import sha256
from random import Random

from msgspec import Struct

from . import events as ev
from . import messages as msg
from .decision import Decision
from .modes import mode_of
from .modes.computer import SEAT as COMPUTER_SEAT
from .modes.mode import Mode
from .permissions import NO_EFFECT, Permissions
from .reasons import refusal
from .refusals import Refusal
from .room import Player, Presence, Room
from .rules import GESTURES, Gesture, Rules
from .text import clean_name

_NO_SEAT = {"not_seated", "barred", "seats_taken", "game_under_way", "arrivals_spent"}
"""These come before a stale round, since sending the command again would not help."""
_WITH_A_GESTURE = msg.Pick, msg.Rematch
_ABOUT_A_SEAT = msg.Free, msg.Release, msg.Claim


class Sender(Struct, frozen=True):
    player: str
    """The hash of the token."""
    name: str | None = None


def player_id(code: str, token: str) -> str:
    # With the code in the hash, the store can't link one token's rooms to each other.
    return sha256(f"{code}:{token}".encode()).hexdigest()[:32]


def create(rules: Rules, language: str | None = None) -> list[ev.Event]:
    return [ev.Created(ev.StoredRules.of(rules), mode_of(rules).has_lobby, language)]


def decide(
    room: Room, sender: Sender, command: msg.Command, now: int, entropy: Random, presence: Presence
) -> Decision:
    """Raises a Refusal, or gives a decision, which has no events if the command is a repeat."""
    decision = Decision(room, now, entropy, presence)
    _decide(decision, sender, command)
    return decision


def subscriber(room: Room, sender: Sender, presence: Presence) -> Player:
    """The player whom this sender's `notify` is for. Raises a Refusal."""
    permissions = Permissions(room, presence, sender.player)
    if objection := permissions.objection("notify"):
        raise refusal(objection)
    assert permissions.seat is not None
    return room.player(permissions.seat)


def is_overdue(room: Room, presence: Presence) -> bool:
    """Whether the computer must pick, or the queue was away when its turn came and is back."""
    mode = mode_of(room.rules)
    return mode.owes_a_turn(room, presence) if room.queue else mode.awaits_computer(room)


def decide_overdue(room: Room, now: int, entropy: Random, presence: Presence) -> Decision:
    """Settle a room whose deadline has passed, or whose queue is owed a turn."""
    decision = Decision(room, now, entropy, presence)
    mode_of(room.rules).move_on(decision)
    return decision


def decide_fresh_clock(room: Room, now: int, entropy: Random, presence: Presence) -> Decision:
    """Start the pick clock again, since the server may have kept a pick from arriving."""
    assert room.rules.clock
    decision = Decision(room, now, entropy, presence)
    decision.record(ev.Timed(now + room.rules.clock * 1000))
    return decision


def awaits_computer(room: Room) -> bool:
    return mode_of(room.rules).awaits_computer(room)


def decide_computer(room: Room, gesture: Gesture, now: int, entropy: Random) -> Decision:
    """Seal the computer's pick in a room that `awaits_computer`."""
    decision = Decision(room, now, entropy, Presence())
    mode_of(room.rules).seal(decision, COMPUTER_SEAT, decision.sealed(gesture))
    return decision


def _decide(decision: Decision, sender: Sender, command: msg.Command) -> None:
    permissions = Permissions(decision.room, decision.presence, sender.player)
    if not _is_allowed(decision.room, permissions, command):
        return
    mode = permissions.mode
    match command:
        case msg.Pick():
            seat = permissions.seat
            if seat is None:
                seat = mode.join(decision, sender.player, clean_name(command.name) or sender.name)
            _pick(decision, mode, mode.acting_seat(seat, command.seat), command)
        case msg.Join():
            mode.join(decision, sender.player, clean_name(command.name) or sender.name)
        case msg.Queue():
            mode.enqueue(decision, sender.player, clean_name(command.name) or sender.name)
        case msg.Unqueue():
            decision.record(ev.Unqueued(sender.player))
        case msg.Release():
            mode.release(decision, command.seat)
        case msg.Claim():
            decision.record(ev.Claimed(command.seat, sender.player))
        case msg.Unclaim():
            decision.record(ev.Unclaimed())
        case msg.Notify():
            pass  # A subscription is a secret, so the server keeps it apart from the events.
        case _:
            assert permissions.seat is not None
            _from_seat(decision, sender, permissions.seat, command)


def _is_allowed(room: Room, permissions: Permissions, command: msg.Command) -> bool:
    """Raises a Refusal, or gives False for a command that would change nothing."""
    gesture = command.gesture if isinstance(command, _WITH_A_GESTURE) else None
    if gesture and gesture not in GESTURES[room.rules.gestures]:
        message = f"The {room.rules.gestures} game has no {gesture.label}."
        raise Refusal("bad_message", message, "no_such_gesture")
    named = command.seat if isinstance(command, _ABOUT_A_SEAT) else None
    objection = permissions.objection(msg.type_of(command), named)
    if isinstance(command, msg.Move) and command.round != room.round and objection not in _NO_SEAT:
        objection = "round_over" if command.round < room.round else "round_not_open"
    elif objection is None or objection == "already_picked":
        return True  # It may be the same pick again, which `_pick` can tell.
    elif objection == NO_EFFECT and gesture and room.opening and room.opening.gesture != gesture:
        objection = "already_picked"
    if objection != NO_EFFECT:
        raise refusal(objection)
    return False


def _from_seat(decision: Decision, sender: Sender, seat: int, command: msg.SeatedCommand) -> None:
    mode, offer = mode_of(decision.room.rules), decision.room.offer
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
        case msg.Rename():
            _rename(decision, mode.acting_seat(seat, command.seat), command.name)
        case msg.Rekey():
            _rekey(decision, seat, player_id(decision.room.code, command.token))
        case msg.HandBack():
            mode.hand_back(decision)


def _pick(decision: Decision, mode: Mode, seat: int, pick: msg.Pick) -> None:
    room = decision.room
    if sealed := room.picks.get(seat):
        if sealed.gesture != pick.gesture:
            raise refusal("already_picked")
    elif mode.awaits_computer(room):
        decision.postponed = pick
    else:
        mode.seal(decision, seat, decision.sealed(pick.gesture))


def _rematch(decision: Decision, sender: Sender, seat: int, rematch: msg.Rematch) -> None:
    mode = mode_of(decision.room.rules)
    if rematch.gesture and mode.has_lobby:
        raise refusal("no_first_pick")
    mode.rematch(decision, seat)
    room = decision.room
    if not rematch.gesture or room.seat_of(sender.player) is None:
        return
    if room.offer:
        pick = decision.sealed(rematch.gesture)
        decision.record(ev.Opened(pick.gesture, pick.nonce))
    else:
        whose = room.series.first if mode.shares_a_token else None
        _decide(decision, sender, msg.Pick(rematch.id, room.round, rematch.gesture, whose))


def _rename(decision: Decision, seat: int, text: str) -> None:
    if not (name := clean_name(text)):
        raise Refusal("bad_message", "A name needs at least one visible character.", "blank_name")
    if name != decision.room.player(seat).name:
        decision.record(ev.Renamed(seat, name))


def _rekey(decision: Decision, seat: int, player: str) -> None:
    room = decision.room
    if player == room.player(seat).id:
        return
    known = {each.id for each in (*room.seats, *room.queue) if each} | room.barred
    if player in known or (room.claim and room.claim.player == player):
        raise refusal("token_in_use")
    decision.record(ev.Rekeyed(seat, player))
