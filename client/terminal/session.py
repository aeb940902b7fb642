"""What rooms and tournaments share in the terminal: tell what happens, and do what is typed."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Iterator
from typing import Any, Generic, NamedTuple

from rich.text import Text

from ...core.refusals import Refusal
from ...core.rules import GESTURES, Gesture, GestureSet, beats, reason
from .._base import BaseClient
from .._http import T
from .._states import S
from .screen import Screen
from .words import Corrections, NotUnderstood, Word, numbered, read_move, short_answer

Sending = Coroutine[Any, Any, object]
"""A client's command, not yet awaited."""

_TICK = 0.25
"""Seconds between looks at the clock."""


class Prompt(NamedTuple):
    """What a state asks of the person at the keys."""

    question: str
    status: list[Text]
    """The lines above the question."""
    words: list[str]
    """What is worth typing now."""
    needs_answer: bool
    """Whether the game waits for this person, so that a script's next line is due."""
    move_due: object
    """Something that differs for each move that the others wait for. None if there is none."""


class Exit(Exception):
    """The person has asked to leave the session."""


class Session(ABC, Generic[S]):
    def __init__(
        self,
        screen: Screen,
        client: BaseClient[S],
        gestures: GestureSet,
        words: dict[str, str],
        watching: bool,
    ) -> None:
        self._screen = screen
        self._client = client
        self._gestures = gestures
        self._words = words
        """What can be typed besides a gesture, and what each does."""
        self._watching = watching
        self._told: S | None = None
        """The state that the screen has caught up with, or None while it is telling one."""
        self._caught_up = asyncio.Event()
        self._corrections = Corrections()

    async def run(self) -> None:
        """Returns at `exit`, and raises EOFError at the end of input."""
        parts = [self._tell()]
        if self._screen.attended or not self._watching:
            parts.append(self._listen())
        if self._screen.redraws:
            parts.append(self._tick())
        try:
            await first_of(*parts)
        except Exit:
            pass
        finally:
            self._screen.ask(None)

    # What each kind of game provides

    @abstractmethod
    async def _narrate(self, before: S | None, state: S) -> None:
        """Say what has changed, or at first how things stand."""

    @abstractmethod
    def _prompt(self, state: S) -> Prompt: ...

    @abstractmethod
    async def _pick(self, gesture: Gesture, state: S) -> None: ...

    @abstractmethod
    async def _do(self, word: Word, state: S) -> None: ...

    # Telling

    async def _tell(self) -> None:
        before, rung_for = None, None
        async for state in self._client.states():
            self._told = None
            await self._narrate(before, state)
            self._told = before = state
            if state is self._client.state:
                self._ask()
                if (due := self._prompt(state).move_due) and due != rung_for:
                    rung_for = due
                    self._screen.ring()
                self._caught_up.set()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self._ask()

    def _ask(self) -> None:
        if self._told:
            prompt = self._prompt(self._told)
            self._screen.ask(prompt.question, prompt.status)

    def _what_beats_what(self) -> Iterator[str]:
        members = GESTURES[self._gestures]
        for winner in members:
            wins = (f"{reason(winner, loser)}." for loser in members if beats(winner, loser))
            yield f"  {' '.join(wins)}"

    def _what_to_type(self) -> Iterator[Text | str]:
        yield ""
        if not self._watching:
            yield f"Type a move, its first letters or its number: {numbered(self._gestures)}."
            yield "You can also type:"
        for word, meaning in self._words.items():
            yield Text.assemble((f"  {word:<9}", "bold"), meaning)

    # Listening

    async def _listen(self) -> None:
        while True:
            await self._catch_up(due=self._screen.scripted)
            self._ask()
            line = await self._screen.line()
            try:
                await self._obey(line)
            except (NotUnderstood, Refusal) as error:
                state = await self._catch_up()
                self._screen.say(Text(str(error), "red"))
                if not self._screen.scripted:
                    self._corrections.note(error, (state.view.round, self._prompt(state).move_due))

    async def _catch_up(self, due: bool = False) -> S:
        """Wait until everything has been told and, if `due`, until the game needs an answer."""
        while True:
            state = self._client.state
            if self._told is state and (not due or self._prompt(state).needs_answer):
                return state
            self._caught_up.clear()
            await self._caught_up.wait()

    async def _obey(self, line: str) -> None:
        state = await self._catch_up()
        meant = self._corrections.apply(line, (state.view.round, self._prompt(state).move_due))
        if meant is not None:
            await self._act(meant, state)

    async def _act(self, line: str, state: S) -> None:
        move = read_move(line, self._gestures, self._prompt(state).words, list(self._words))
        if isinstance(move, Gesture):
            # It is not echoed, since an opponent may share the screen.
            await self._pick(move, state)
            return
        self._screen.echo(line)
        if move.name == "exit":
            raise Exit
        await self._do(move, state)

    async def _send(self, command: Sending) -> None:
        if self._screen.scripted:
            await command
        else:
            await first_of(command, self._allow_exit())

    async def _allow_exit(self) -> None:
        """A command waits for as long as the server is away, but a person needn't."""
        await self._client.until(lambda state: not state.connected)
        self._screen.say(Text("That will be sent as soon as the server is back.", "yellow"))
        while short_answer(await self._screen.line()) != "exit":
            self._screen.say(Text("Still reconnecting. Wait, or type exit.", "yellow"))
        raise Exit


async def first_of(*coroutines: Coroutine[Any, Any, T]) -> T:
    """Run them together until one returns or raises."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return next(task for task in tasks if task in done).result()
