"""From a word that was typed in a room to the command that it stands for."""

from collections.abc import Callable, Coroutine
from typing import Any

from .._backend import State
from .._client import Client
from .narration import label_of, players
from .turn import is_asked, may_play_again, seat_to_name
from .words import NotUnderstood, Order, either, tidy

Sending = Coroutine[Any, Any, object]


def command_for(room: Client, order: Order, state: State) -> Sending:
    if order.word == "yes":
        if is_asked(state):
            return room.accept()
        if may_play_again(state):
            return room.rematch()
        raise NotUnderstood("There is no offer to accept.")
    if order.word == "no" and not state.view.offer:
        raise NotUnderstood("There is no offer to turn down.")
    if order.word == "claim" and not order.text and len(state.may_claim) == 1:
        return room.claim(*state.may_claim)
    if order.word in ("remove", "release", "claim"):
        about_a_seat = {"remove": room.free, "release": room.release, "claim": room.claim}
        return about_a_seat[order.word](_seat_named(state, order))
    if order.word == "rename":
        if not order.text:
            raise NotUnderstood("Type rename, and then the new name.")
        return room.rename(order.text, seat=seat_to_name(state))
    commands: dict[str, Callable[[], Sending]] = {
        "end": room.end,
        "join": room.join,
        "leave": room.leave,
        "no": room.decline,
        "queue": room.queue,
        "rematch": room.rematch,
        "refuse": room.unclaim,
        "return": room.hand_back,
        "start": room.start,
        "undo": room.undo,
        "unqueue": room.unqueue,
    }
    return commands[order.word]()


def why_no_pick(state: State) -> str:
    if state.seat is None:
        return "You are watching."
    if state.view.phase != "playing":
        return "The game hasn't started." if state.view.phase == "lobby" else "This one is over."
    out = players(state.view)[state.seat].out
    return "You are out of this game." if out else "Your pick is sealed, and can't be changed."


def _seat_named(state: State, order: Order) -> int:
    """Another player: by label, by a label that only one comes close to, or by number."""
    others = {n: label_of(seat) for n, seat in players(state.view).items() if n != state.seat}
    typed = tidy(order.text)
    for matches in (
        [n for n, label in others.items() if label.casefold() == order.text.casefold()],
        [n for n, label in others.items() if typed and tidy(label) == typed],
        [n for n in others if str(n + 1) == typed],
    ):
        if len(matches) == 1:
            return matches[0]
    if not others:
        raise NotUnderstood("There is no other player.")
    choices = either(f"{n + 1} ({label})" for n, label in others.items())
    raise NotUnderstood(f"Type {order.word}, and then a name or a number: {choices}.")
