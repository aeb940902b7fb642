"""Play anyone in the terminal: the wait, the duel, and on to the next stranger."""

import asyncio
import contextlib

from rich.text import Text

from ...core.rules import Gesture, Rules
from .._anyone import connect_anyone
from .._links import Link
from .._room import Client
from .._states import State
from .offline import OfflineClient
from .room import RoomSession
from .screen import Screen
from .session import Exit, Prompt, first_of
from .words import NotUnderstood, Word

PATIENCE = 5.0
"""Seconds of waiting, after which it seems that nobody is around."""


class Another(Exception):
    """This duel is done with, and the person wants the next."""


async def play_anyone(screen: Screen, server: Link) -> None:
    with contextlib.suppress(Exit):
        while True:
            with contextlib.suppress(Another):
                return await _play_one(screen, server)


async def _play_one(screen: Screen, server: Link) -> None:
    screen.say("", "Looking for someone to play...")
    async with contextlib.AsyncExitStack() as stack:
        room = await first_of(
            stack.enter_async_context(connect_anyone(str(server))), _meanwhile(screen)
        )
        assert room.state.seat is not None
        you, other = (room.view.seats[seat] for seat in (room.state.seat, 1 - room.state.seat))
        if you and other:
            screen.say("", Text(f"Someone is here! You are {you.label}, against {other.label}."))
        await _StrangerSession(screen, room).run()


async def _meanwhile(screen: Screen) -> Client:
    """It never returns, but raises Exit if the person gives up."""
    await asyncio.sleep(PATIENCE)
    screen.say(Text("Nobody else is around just now. Still looking...", "yellow"))
    if screen.scripted:  # Its moves are meant for a person.
        await asyncio.Future()
    screen.say("You can play the computer until someone comes.")
    await RoomSession(screen, OfflineClient(Rules(best_of=None), None), exit_does="quit").run()
    raise Exit


class _StrangerSession(RoomSession):
    def __init__(self, screen: Screen, client: Client) -> None:
        super().__init__(screen, client, link=client.watch_link, exit_does="quit")
        kept = self._words.keys() - {"rename", "join", "leave"}
        words = {word: meaning for word, meaning in self._words.items() if word in kept}
        self._words = {"another": "play someone else"} | words

    async def _narrate(self, before: State | None, state: State) -> None:
        await super()._narrate(before, state)
        # After a result, nobody is put into a game with a clock without asking for it.
        if _is_deserted(state) and not state.view.result:
            raise Another

    def _prompt(self, state: State) -> Prompt:
        prompt = super()._prompt(state)
        if state.connected and _is_deserted(state):
            question = "They have gone. Type another (y) for someone else, or exit (n):"
            return Prompt(question, [], ["another", "help", "exit"], True, None)
        if state.connected and state.view.phase == "over" and not state.view.offer:
            question = "Type rematch (y) to play again, another for someone else, or exit (n):"
            return prompt._replace(question=question, words=["another", *prompt.words])
        return prompt

    async def _pick(self, gesture: Gesture, state: State) -> None:
        if _is_deserted(state):
            raise NotUnderstood("Your opponent has gone. Type another or exit.")
        await super()._pick(gesture, state)

    async def _do(self, word: Word, state: State) -> None:
        if word.name == "another" or (word.name == "yes" and _is_deserted(state)):
            raise Another
        if word.name == "no" and _is_deserted(state):
            raise Exit
        await super()._do(word, state)


def _is_deserted(state: State) -> bool:
    """A dropped connection is given time to mend only while there is a series to finish."""
    is_over = state.view.phase == "over"
    seats = [seat for seat in state.view.seats if seat]
    return len(seats) < 2 or any(not seat.online if is_over else seat.gone for seat in seats)
