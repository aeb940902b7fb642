"""One visit to one room, offline or online: tell what happens, and do what is typed."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from rich.text import Text

from ...core.refusals import Refusal
from ...core.rules import Gesture
from .._backend import State
from .._client import Client
from .._errors import Unreachable
from . import narration, reports, reveal
from .help import help_text, words_known
from .orders import command_for, why_no_pick
from .pictures import qr_code
from .screen import LiveScreen, Screen
from .turn import (
    Turn,
    is_asked,
    may_play_again,
    move_due,
    roster,
    seat_to_name,
    turn_of,
    words_offered,
)
from .words import Corrections, NotUnderstood, either, means_exit, numbered, read_move

_TICK = 0.25
_FOR_WATCHING = ("score", "history", "link", "help", "exit")


class _Exit(Exception):
    pass


class Game:
    def __init__(
        self,
        screen: Screen,
        room: Client,
        *,
        link: str | None = None,
        exit_does: str,
        watching: bool = False,
    ) -> None:
        self._screen = screen
        self._room = room
        self._link = link
        self._watching = watching
        self._words = words_known(room.view, online=link is not None, exit_does=exit_does)
        if watching:
            self._words = {word: self._words[word] for word in _FOR_WATCHING}
        self._told: State | None = None
        """The state that the screen has caught up with, or None while it is telling one."""
        self._caught_up = asyncio.Event()
        self._rung_for: object = None
        self._corrections = Corrections()

    async def run(self) -> None:
        """Returns at `exit`, and raises EOFError at the end of input."""
        parts = [self._tell()]
        if isinstance(self._screen, LiveScreen):
            parts += [self._listen(), self._tick()]
        elif not self._watching:
            parts.append(self._listen())
        try:
            await _first_of(*parts)
        except _Exit:
            pass
        finally:
            self._screen.clear()

    # Telling

    async def _tell(self) -> None:
        before = None
        async for state in self._room.states():
            self._told = None
            if before:
                await self._tell_change(before, state)
            else:
                self._tell_opening(state)
            self._told = before = state
            if state is self._room.state:
                self._ask()
                self._ring(state)
                self._caught_up.set()

    def _tell_opening(self, state: State) -> None:
        screen, view = self._screen, state.view
        screen.say("", *narration.opening(view))
        if view.last:
            screen.say(*reveal.hands(screen, view, view.last), *narration.outcome(state, view.last))
        if view.phase == "over":
            screen.say(*narration.result(view))
        screen.say(*narration.undo_answer(state))
        if view.offer:
            screen.say(narration.offer(view))
        if view.claim:
            screen.say(narration.claim(view))
        if not self._watching:
            keys = numbered(view.rules.gestures)
            screen.say(Text(f"Numbers work too: {keys}. Type help for the rules, or exit.", "dim"))

    async def _tell_change(self, before: State, state: State) -> None:
        screen, view = self._screen, state.view
        screen.say(*narration.before_reveal(before.view, view))
        if view.last and narration.is_news(before.view, view):
            # Skip the count if the room is a reveal ahead, so as never to fall behind it.
            if not narration.is_news(view, self._room.view):
                await reveal.count(screen, view, view.last)
            screen.say(*reveal.hands(screen, view, view.last), *narration.outcome(state, view.last))
        screen.say(*narration.warning(before, state), *narration.after_reveal(before.view, view))

    def _ring(self, state: State) -> None:
        if (due := move_due(state)) and due != self._rung_for:
            self._rung_for = due
            self._screen.ring()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self._ask()

    def _ask(self) -> None:
        if not (state := self._told):
            return
        status = [Text()]
        if self._link:
            status += roster(state.view, self._room.seconds_left, self._screen.width)
        words = [word for word in self._offered(state) if not isinstance(word, Gesture)]
        words[-2:-2] = "score", "history"
        status.append(Text(", ".join(words), "dim"))
        self._screen.ask(self._turn(state).question, status)

    def _turn(self, state: State) -> Turn:
        return Turn("") if self._watching and state.connected else turn_of(state)

    def _offered(self, state: State) -> list[str]:
        return [*(() if self._watching else words_offered(state)), "help", "exit"]

    # Listening

    async def _listen(self) -> None:
        keyboard = self._screen.keyboard
        while True:
            await self._catch_up(due=keyboard.scripted)
            self._ask()
            line = await keyboard.line()
            try:
                await self._obey(line)
            except (NotUnderstood, Refusal) as error:
                state = await self._catch_up()
                self._screen.say(Text(str(error), "red"))
                if not keyboard.scripted:
                    self._corrections.note(error, _question(state))

    async def _catch_up(self, due: bool = False) -> State:
        """Wait until everything has been told and, if `due`, until the game needs an answer."""
        while True:
            state = self._room.state
            if self._told is state and (not due or self._turn(state).needs_answer):
                return state
            self._caught_up.clear()
            await self._caught_up.wait()

    async def _obey(self, line: str) -> None:
        state = await self._catch_up()
        if (meant := self._corrections.apply(line, _question(state))) is None:
            return
        gestures = state.view.rules.gestures
        move = read_move(meant, gestures, self._offered(state), list(self._words))
        if isinstance(move, Gesture):
            await self._pick(move, state)
            return
        self._screen.echo(line)
        match move.word:
            case "exit":
                raise _Exit
            case "no" if may_play_again(state):
                raise _Exit
            case "score":
                self._screen.say(*reports.score(state.view))
            case "history" | "habits":
                await self._report(move.word, state)
            case "help":
                self._screen.say(*help_text(state.view, self._words, playing=not self._watching))
            case "link":
                invite(self._screen, self._link or "")
            case _:
                await self._send(command_for(self._room, move, state))

    async def _report(self, word: str, state: State) -> None:
        try:
            if word == "history":
                lines = reports.history(state.view, await self._room.history())
            else:
                lines = reports.habits(state, await self._room.habits())
        except Unreachable as error:
            raise NotUnderstood(str(error)) from error
        self._screen.say(*lines)

    async def _pick(self, gesture: Gesture, state: State) -> None:
        if self._screen.keyboard.scripted:
            # A script can't see an offer coming. Its next move says no, and keeps for its round.
            while is_asked(state) and state.view.phase == "playing":
                await self._send(self._room.decline())
                state = await self._catch_up(due=True)
        if not state.can_pick:
            raise NotUnderstood(f"{why_no_pick(state)} Type {either(self._offered(state))}.")
        await self._send(self._room.pick(gesture, seat=seat_to_name(state)))

    async def _send(self, command: Coroutine[Any, Any, object]) -> None:
        if self._link and not self._screen.keyboard.scripted:
            await _first_of(command, self._allow_exit())
        else:
            await command

    async def _allow_exit(self) -> None:
        """A command waits for as long as the server is away, but a person needn't."""
        await self._room.until(lambda state: not state.connected)
        self._screen.say(Text("That will be sent as soon as the server is back.", "yellow"))
        while not means_exit(await self._screen.keyboard.line()):
            self._screen.say(Text("Still reconnecting. Wait, or type exit.", "yellow"))
        raise _Exit


def invite(screen: Screen, link: str) -> None:
    picture = qr_code(link, colour=screen.colour)
    if screen.blocks and len(picture[0]) <= screen.width:
        screen.say("", *picture)
    screen.say("", "Share this link:")
    screen.say_whole(Text(link, "bold"))


def _question(state: State) -> object:
    return state.view.round, state.view.offer


async def _first_of(*coroutines: Coroutine[Any, Any, object]) -> None:
    """Run them together until one returns or raises."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()
