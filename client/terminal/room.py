"""A room in the terminal, offline or online."""

from collections.abc import Callable, Iterator

from rich.text import Text

from ...core.rules import GESTURES, Gesture
from .._http import Unreachable
from .._room import Client
from .._states import State
from . import narration, pictures, reports
from .modes import how_it_is_won, mode_of, words_of
from .narration import name_of, players
from .screen import Screen
from .session import Exit, Prompt, Sending, Session
from .words import NotUnderstood, Word, either, numbered, tidy, together

FATES = {
    "moved": "Your seat has moved to another device.",
    "handed_back": "Your seat was handed to another device. Type claim to take it back.",
    "released": "You were away, so your seat was opened.",
    "freed": "The host freed your seat.",
    "removed": "You were away, so you were put out of that game.",
    "replaced": "Your seat went to the next in line.",
    "dropped": "You were away, so you lost your place in the queue.",
}
_COMMANDS = {"no": "decline", "remove": "free", "return": "hand_back", "refuse": "unclaim"}
"""The words that differ from the names of their commands."""
_MOVES = ("join", "queue", "unqueue", "start", "rematch", "undo", "end")
_ABOUT_SEATS = ("release", "claim", "return", "refuse")
_FOR_WATCHING = ("score", "history", "link", "help", "exit")
_NAME_A_SEAT = ("remove", "release", "claim")


class RoomSession(Session[State]):
    _client: Client

    def __init__(
        self,
        screen: Screen,
        client: Client,
        *,
        link: str | None = None,
        exit_does: str,
        watching: bool = False,
    ) -> None:
        words = words_of(client.view.rules, online=link is not None) | {"exit": exit_does}
        if watching:
            words = {word: words[word] for word in _FOR_WATCHING}
        super().__init__(screen, client, client.view.rules.gestures, words, watching)
        self._link = link

    async def _narrate(self, before: State | None, state: State) -> None:
        screen, view = self._screen, state.view
        first = narration.before_reveal(before.view, view) if before else narration.opening(view)
        screen.say(*first)
        if view.last and (not before or narration.has_new_reveal(before.view, view)):
            # Skip the count if the room is a reveal ahead, so as never to fall behind it.
            if before and not narration.has_new_reveal(view, self._client.view):
                await pictures.count(screen, view, view.last)
            hands = pictures.hands(screen, view, view.last)
            screen.say(*hands, *narration.outcome(state, view.last))
        if before:
            screen.say(*narration.after_reveal(before, state))
            return
        screen.say(*narration.after_opening(state))
        if not self._watching:
            keys = numbered(view.rules.gestures)
            screen.say(Text(f"Numbers work too: {keys}. Type help for the rules, or exit.", "dim"))

    def _prompt(self, state: State) -> Prompt:
        is_silent = self._watching and state.connected
        question, needs_answer = ("", False) if is_silent else _question(state)
        words = [] if self._watching else list(_useful_words(state))
        shown = [word for word in words if not isinstance(word, Gesture)]
        status = [Text()]
        if self._link:
            status += narration.roster(state.view, self._client.seconds_left, self._screen.width)
        status.append(Text(", ".join([*shown, "score", "history", "help", "exit"]), "dim"))
        return Prompt(question, status, [*words, "help", "exit"], needs_answer, _move_due(state))

    async def _pick(self, gesture: Gesture, state: State) -> None:
        if self._screen.scripted:
            # A script can't see an offer coming. Its next move says no, and keeps for its round.
            while _is_asked(state) and state.view.phase == "playing":
                await self._send(self._client.decline())
                state = await self._catch_up(due=True)
        if not state.can_pick:
            raise NotUnderstood(f"{why_no_pick(state)} Type {either(self._prompt(state).words)}.")
        await self._send(self._client.pick(gesture, seat=_seat_to_name(state)))

    async def _do(self, word: Word, state: State) -> None:
        screen, view = self._screen, state.view
        try:
            match word.name:
                case "no" if _may_play_again(state):
                    raise Exit
                case "score":
                    screen.say(*reports.score(view))
                case "history":
                    screen.say(*reports.history(view, await self._client.history()))
                case "habits":
                    screen.say(*reports.habits(state, await self._client.habits()))
                case "help":
                    screen.say("", narration.title(view.rules), *self._what_beats_what())
                    screen.say(*how_it_is_won(view), *self._what_to_type())
                case "link":
                    invite(screen, self._link or "")
                case _:
                    await self._send(_command_for(self._client, word, state))
        except Unreachable as error:
            raise NotUnderstood(str(error)) from error


def invite(screen: Screen, link: str) -> None:
    picture = pictures.qr_code(link, colour=screen.colour)
    if screen.blocks and len(picture[0]) <= screen.width:
        screen.say("", *picture)
    screen.say("", "Share this link:")
    screen.say(Text(link, "bold"), unbroken=True)


def _question(state: State) -> tuple[str, bool]:
    """The open question, and whether the game waits for its answer."""
    view = state.view
    if not state.connected:
        return "Reconnecting...", False
    if state.place is not None:
        return f"You are number {state.place + 1} in the queue.", False
    if state.seat is None:
        way_in = next((word for word in ("join", "queue") if word in state.may), None)
        why = f" {FATES[state.fate]}" if state.fate in FATES else ""
        if way_in and state.fate != "handed_back":
            why += f" Type {way_in} to play."
        if not why and state.no_seat == "seats_taken":
            why = " Every seat is taken."
        return f"You are watching.{why}", True
    if _is_asked(state):
        assert view.offer
        return f"{view.offer.kind.capitalize()}? Type yes or no:", True
    if view.offer:
        return f"Waiting for {name_of(view, 1 - state.seat)} to answer...", False
    if view.phase == "lobby":
        return _in_lobby(state)
    if view.phase == "over":
        return _when_over(state)
    if state.can_pick:
        seat = _seat_to_name(state)
        whose = "Your" if seat is None else f"{name_of(view, seat)}'s"
        gestures = either(gesture.label for gesture in GESTURES[view.rules.gestures])
        return f"{whose} move ({gestures}):", True
    if players(view)[state.seat].out:
        return "You are out, and watching.", False
    if view.claim:
        return f"Is that {name_of(view, view.claim.seat)}? Type return or refuse:", False
    awaited = [name_of(view, seat) for seat in view.due]
    return f"Your pick is sealed. Waiting for {together(awaited) or 'an opponent'}...", False


def _in_lobby(state: State) -> tuple[str, bool]:
    if "start" in state.may:
        return "Type start when everyone is here:", True
    if state.seat == state.view.host:
        return "Waiting for more to join...", False
    return f"Waiting for {name_of(state.view, state.view.host or 0)} to start...", False


def _when_over(state: State) -> tuple[str, bool]:
    view = state.view
    if view.deadline and view.next_up is not None:
        return "The next series is about to start...", False
    if "rematch" not in state.may:
        return f"{name_of(view, view.host or 0)} can call a rematch. Wait, or exit:", True
    return "Type rematch (y) to play again, or exit (n):", True


def _useful_words(state: State) -> Iterator[str]:
    """What is worth typing now, besides help and exit. The server says what may be done."""
    if state.can_pick:
        yield from GESTURES[state.view.rules.gestures]
    if "decline" in state.may:
        yield from ("yes", "no") if _is_asked(state) else ("no",)
    else:
        yield from (word for word in _MOVES if word in state.may)
    yield from (word for word in _ABOUT_SEATS if _COMMANDS.get(word, word) in state.may)


def _is_asked(state: State) -> bool:
    offer = state.view.offer
    return offer is not None and state.seat not in (None, offer.seat)


def _may_play_again(state: State) -> bool:
    """Whether the open question is whether to play again."""
    view = state.view
    return "rematch" in state.may and not view.offer and not view.deadline


def _seat_to_name(state: State) -> int | None:
    """On one phone, whose turn it is. Elsewhere a command names no seat."""
    view = state.view
    if not mode_of(view.rules).takes_turns:
        return None
    return view.due[0] if view.due else view.series.first


def _move_due(state: State) -> object:
    view = state.view
    if _is_asked(state):
        return view.round, view.offer and view.offer.kind
    return (view.round, _seat_to_name(state)) if state.can_pick and not view.offer else None


def _command_for(client: Client, word: Word, state: State) -> Sending:
    match word.name:
        case "yes" if _is_asked(state):
            return client.accept()
        case "yes" if _may_play_again(state):
            return client.rematch()
        case "yes":
            raise NotUnderstood("There is no offer to accept.")
        case "no" if not state.view.offer:
            raise NotUnderstood("There is no offer to turn down.")
        case "claim" if not word.text and len(state.may_claim) == 1:
            return client.claim(*state.may_claim)
        case "rename" if not word.text:
            raise NotUnderstood("Type rename, and then the new name.")
        case "rename":
            return client.rename(word.text, seat=_seat_to_name(state))
    # The client has a method named after each of the protocol's commands.
    method: Callable[..., Sending] = getattr(client, _COMMANDS.get(word.name, word.name))
    return method(_seat_named(state, word)) if word.name in _NAME_A_SEAT else method()


def why_no_pick(state: State) -> str:
    if state.seat is None:
        return "You are watching."
    if state.view.phase != "playing":
        return "The game hasn't started." if state.view.phase == "lobby" else "This one is over."
    out = players(state.view)[state.seat].out
    return "You are out of this game." if out else "Your pick is sealed, and can't be changed."


def _seat_named(state: State, word: Word) -> int:
    """Another player: by label, by a label that only one comes close to, or by number."""
    others = {n: seat.label for n, seat in players(state.view).items() if n != state.seat}
    typed = tidy(word.text)
    for matches in (
        [n for n, label in others.items() if label.casefold() == word.text.casefold()],
        [n for n, label in others.items() if typed and tidy(label) == typed],
        [n for n in others if str(n + 1) == typed],
    ):
        if len(matches) == 1:
            return matches[0]
    if not others:
        raise NotUnderstood("There is no other player.")
    choices = either(f"{n + 1} ({label})" for n, label in others.items())
    raise NotUnderstood(f"Type {word.name}, and then a name or a number: {choices}.")
