"""What a state asks of the person at the keyboard. The server says what they may do."""

import math
from collections.abc import Iterator

from msgspec import Struct
from rich.text import Text

from ...core.rules import GESTURES
from ...core.view import Seat, View
from .._backend import State
from .modes import look_of
from .narration import name_of, named, players
from .words import either, together


class Turn(Struct, frozen=True):
    question: str
    needs_answer: bool = False
    """Whether the game waits for this person, so that a script's next line is due."""


_NO_SEAT = {"seats_taken": " Every seat is taken."}
FATES = {
    "moved": "Your seat has moved to another device.",
    "handed_back": "Your seat was handed to another device. Type claim to take it back.",
    "released": "You were away, so your seat was opened.",
    "freed": "The host freed your seat.",
    "removed": "You were away, so you were put out of that game.",
    "replaced": "Your seat went to the next in line.",
    "dropped": "You were away, so you lost your place in the queue.",
}
_WORDS = {"hand_back": "return", "unclaim": "refuse"}
_MOVES = ("join", "queue", "unqueue", "start", "rematch", "undo", "end")
_ABOUT_SEATS = ("release", "claim", "hand_back", "unclaim")


def turn_of(state: State) -> Turn:
    view = state.view
    if not state.connected:
        return Turn("Reconnecting...")
    if state.place is not None:
        return Turn(f"You are number {state.place + 1} in the queue.")
    if state.seat is None:
        way_in = next((word for word in ("join", "queue") if word in state.may), None)
        why = f" {FATES[state.fate]}" if state.fate in FATES else ""
        if way_in and state.fate != "handed_back":
            why += f" Type {way_in} to play."
        return Turn(f"You are watching.{why or _NO_SEAT.get(state.no_seat or '', '')}", True)
    if is_asked(state):
        assert view.offer
        return Turn(f"{view.offer.kind.capitalize()}? Type yes or no:", True)
    if view.offer:
        return Turn(f"Waiting for {name_of(view, 1 - state.seat)} to answer...")
    if view.phase == "lobby":
        return _in_lobby(state)
    if view.phase == "over":
        return _when_over(state)
    if state.can_pick:
        seat = seat_to_name(state)
        whose = "Your" if seat is None else f"{name_of(view, seat)}'s"
        gestures = either(gesture.label for gesture in GESTURES[view.rules.gestures])
        return Turn(f"{whose} move ({gestures}):", True)
    if players(view)[state.seat].out:
        return Turn("You are out, and watching.")
    if view.claim:
        return Turn(f"Is that {name_of(view, view.claim.seat)}? Type return or refuse:")
    awaited = [name_of(view, seat) for seat in view.due]
    return Turn(f"Your pick is sealed. Waiting for {together(awaited) or 'an opponent'}...")


def words_offered(state: State) -> Iterator[str]:
    """What is worth typing now, besides help and exit."""
    if state.can_pick:
        yield from GESTURES[state.view.rules.gestures]
    if "decline" in state.may:
        yield from ("yes", "no") if is_asked(state) else ("no",)
    else:
        yield from (word for word in _MOVES if word in state.may)
    yield from (_WORDS.get(command, command) for command in _ABOUT_SEATS if command in state.may)


def roster(view: View, seconds_left: float | None, width: int) -> list[Text]:
    """Who has picked, who is away, and the clock, with no name parted from its news."""
    parts = [
        named(view, number) + _doing(view, seat)
        for number, seat in players(view).items()
        if not seat.out or view.phase != "playing"
    ]
    if view.spectators:
        parts.append(Text(f"{view.spectators} watching", "dim"))
    if seconds_left is not None and (view.phase == "playing" or view.next_up is not None):
        what = "s to pick" if view.phase == "playing" else "s to the next series"
        urgent = seconds_left <= 3 and view.phase == "playing"
        parts.append(Text(f"{math.ceil(seconds_left)} {what}", "red" if urgent else "yellow"))
    lines: list[Text] = []
    for part in parts:
        if lines and (longer := lines[-1] + "   " + part).cell_len <= width:
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def is_asked(state: State) -> bool:
    offer = state.view.offer
    return offer is not None and state.seat not in (None, offer.seat)


def may_play_again(state: State) -> bool:
    """Whether the open question is whether to play again."""
    view = state.view
    return "rematch" in state.may and not view.offer and not view.deadline


def move_due(state: State) -> object:
    """Something that differs for each move that the others wait for. None if there is none."""
    view = state.view
    if is_asked(state):
        return view.round, view.offer and view.offer.kind
    return (view.round, seat_to_name(state)) if state.can_pick and not view.offer else None


def seat_to_name(state: State) -> int | None:
    """On one phone, whose turn it is. Elsewhere a command names no seat."""
    view = state.view
    if not look_of(view.rules).takes_turns:
        return None
    return view.due[0] if view.due else view.series.first


def _in_lobby(state: State) -> Turn:
    if "start" in state.may:
        return Turn("Type start when everyone is here:", True)
    if state.seat == state.view.host:
        return Turn("Waiting for more to join...")
    return Turn(f"Waiting for {name_of(state.view, state.view.host or 0)} to start...")


def _when_over(state: State) -> Turn:
    view = state.view
    if view.deadline and view.next_up is not None:
        return Turn("The next series is about to start...")
    if "rematch" not in state.may:
        return Turn(f"{name_of(view, view.host or 0)} can call a rematch. Wait, or exit:", True)
    return Turn("Type rematch (y) to play again, or exit (n):", True)


def _doing(view: View, seat: Seat) -> Text:
    text = Text()
    if view.phase == "playing":
        text.append(*((" picked", "green") if seat.seal else (" thinking", "dim")))
    if not seat.online:
        text.append(" (gone)" if seat.gone else " (offline)", "yellow")
    return text
