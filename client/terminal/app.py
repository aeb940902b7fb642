"""From the command line to a game: the questions, the menu, and finding the room and the seat."""

import asyncio
import contextlib
import io
import os
import shlex
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TextIO, TypeVar

import click
from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from ...core.refusals import Refusal, RefusalCode
from ...core.rules import Rules
from .._http import Unreachable
from .._links import Link, read_link, read_room_link
from .._room import Client, connect
from .._server import Server, create_room
from .._tournament import TournamentClient, connect_tournament
from . import menu
from .anyone import play_anyone
from .modes import mode_of
from .narration import name_of
from .offline import OfflineClient
from .room import FATES, RoomSession, invite
from .screen import Program, Screen, harmless
from .seats import KeptSeat, Seats, new_seat
from .settle import SettleSession
from .tournament import TournamentSession
from .words import NotUnderstood, either, read_name, read_yes, short_answer

T = TypeVar("T")

_WHERE = {
    "friend": "Paste their link, or give a Roshambo server's address to make one:",
    "anyone": "Which Roshambo server? Give its address:",
}


def run(program: Program, bell: bool = True) -> None:
    async def main() -> None:
        if sys.platform != "win32" and (task := asyncio.current_task()):
            # So that the terminal is put back as it was found.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await run_on(sys.stdin, sys.stdout, program, bell)

    try:
        asyncio.run(main())
    except asyncio.CancelledError:
        sys.exit(128 + signal.SIGTERM)


async def run_on(stdin: TextIO | None, stdout: TextIO | None, program: Program, bell: bool) -> None:
    if isinstance(stdout, io.TextIOWrapper):
        stdout.reconfigure(errors="replace")
    is_tty = stdout is not None and stdout.isatty()
    colour = is_tty and not os.environ.get("NO_COLOR")
    console = Console(file=stdout, force_terminal=is_tty, color_system="auto" if colour else None)
    screen = Screen(console, stdin, bell)
    try:
        if stdin and screen.attended and not console.is_dumb_terminal and sys.platform != "win32":
            from .live import LiveScreen  # A script needn't wait for the line editor to load.

            await LiveScreen(console, stdin, bell).run(program)
        else:
            await program(screen)
    except EOFError:
        pass
    except (Refusal, Unreachable) as error:
        raise click.ClickException(harmless(str(error))) from error


async def play_offline(screen: Screen, name: str | None, rules: Rules) -> None:
    name = await _greet(screen, name) or "Player"
    await RoomSession(screen, OfflineClient(rules, name), exit_does="quit").run()
    screen.say(f"Goodbye, {name}.")


async def play_from_menu(screen: Screen, name: str | None, offline: Rules, online: Rules) -> None:
    """The rules are for the computer, and for a friend."""
    name = await _greet(screen, name)
    while True:
        screen.say(*menu.lines(offline.level))
        if not (choice := await _ask(screen, "Choose 1, 2, 3 or a word:", menu.read_choice)):
            break
        if choice.against == "computer":
            offline = replace(
                offline, gestures=choice.gestures, level=choice.level or offline.level
            )
            room = OfflineClient(offline, name or "Player")
            await RoomSession(screen, room, exit_does="return to the menu").run()
        elif link := choice.link or await _ask(screen, _WHERE[choice.against], _read_address):
            try:
                if choice.against == "anyone":
                    await play_anyone(screen, Link(link.server))
                elif link.code:
                    await play_online(screen, link, name)
                else:
                    await play_new_room(
                        screen, link, name, replace(online, gestures=choice.gestures)
                    )
            except (Refusal, Unreachable) as error:
                if screen.scripted:
                    raise
                screen.say(Text(str(error), "red"))
            else:
                return
    screen.say(f"Goodbye, {name or 'Player'}.")


async def play_new_room(screen: Screen, server: Link, name: str | None, rules: Rules) -> None:
    shared = await create_room(str(server), rules)
    # The link to share may go by a public name that this machine can't reach.
    link = Link(server.server, read_room_link(shared).code)
    if not name and not screen.scripted:
        name = await _ask_name(screen)
    await _play(screen, link, new_seat((str(link), shared), name), is_new=True)


async def play_online(screen: Screen, link: Link, name: str | None) -> None:
    await _play(screen, link, await _find_seat(screen, link, name), is_new=False)


async def watch(screen: Screen, link: Link) -> None:
    """Given only a server, a duel between strangers there."""
    if not link.code:
        if not (live := await Server(link.server).live()):
            raise click.ClickException("No strangers are playing there just now. Try again later.")
        link = read_room_link(live)
    async with _connect(link) as client:
        if isinstance(client, TournamentClient):
            await TournamentSession(screen, client, watching=True).run()
        else:
            await _session(screen, client, str(link), "quit", watching=True).run()


def _session(
    screen: Screen, room: Client, link: str, exit_does: str, watching: bool = False
) -> RoomSession:
    kind = SettleSession if room.view.rules.mode == "settle" else RoomSession
    return kind(screen, room, link=link, exit_does=exit_does, watching=watching)


@contextlib.asynccontextmanager
async def _connect(
    link: Link, name: str | None = None, token: str | None = None
) -> AsyncIterator[Client | TournamentClient]:
    """To whichever kind of game is there. Any token in the link is left out."""
    async with contextlib.AsyncExitStack() as stack:
        client: Client | TournamentClient
        try:
            client = await stack.enter_async_context(connect(str(link), name=name, token=token))
        except Refusal as refusal:
            if refusal.reason != "is_a_tournament":
                raise
            opening = connect_tournament(str(link), name=name, token=token)
            client = await stack.enter_async_context(opening)
        yield client


async def _find_seat(screen: Screen, link: Link, name: str | None) -> KeptSeat:
    seats, room = Seats(), str(link)
    if link.token and (seat := await _adopt(screen, link, link.token, name)):
        return seat
    if not name:
        idle = seats.idle(room)
        if len(idle) == 1 or (idle and screen.scripted):
            return idle[0]
        if not screen.scripted:
            async with _connect(link):  # A wrong link should be told before any question.
                _recall(screen, idle)
            name = await _ask_name(screen)
        if not name:
            return next((seat for seat in idle if not seat.name), None) or new_seat((room,), None)
    return seats.named(room, name) or new_seat((room,), name)


async def _adopt(screen: Screen, link: Link, token: str, name: str | None) -> KeptSeat | None:
    """Whoever wrote the link knows its token, so the seat is taken under a new one."""
    async with _connect(link, token=token) as room:
        if isinstance(room, TournamentClient):
            return None
        if room.state.seat is None:
            screen.say(Text("That link holds no seat, or has been used already.", "yellow"))
            return None
        whose = name_of(room.view, room.state.seat)
        question = f"Move {whose}'s seat to this terminal? Yes or no:"
        if not screen.scripted and not await _ask(screen, question, read_yes):
            return None
        seat = new_seat((str(link),), name)
        with Seats().sit_in(seat):  # Kept first, so that a crash can't lose it.
            await room.rekey(seat.token)
        return seat


async def _play(screen: Screen, link: Link, seat: KeptSeat, is_new: bool) -> None:
    seats = Seats()
    async with _connect(link, seat.name, seat.token) as client:
        # Kept before it is taken, so that no crash can leave a seat with no way back to it.
        with seats.sit_in(seat) as kept:
            if not kept:
                screen.say(Text(f"Your seat can't be kept: can't write to {seats.folder}.", "red"))
            if isinstance(client, TournamentClient):
                await _try_to_join(screen, client.join())
                await TournamentSession(screen, client).run()
                return
            await _play_in_room(screen, client, seat, is_new)
            if kept and client.state.seat is not None:
                as_whom = ["--name", seat.name] if seat.name else []
                screen.say("Your seat is kept. To return:")
                screen.say(shlex.join(["roshambo", "play", str(link), *as_whom]), unbroken=True)


async def _play_in_room(screen: Screen, room: Client, seat: KeptSeat, is_new: bool) -> None:
    seats, shared = Seats(), seat.links[-1]
    if is_full := await _take_seat(screen, room) == "room_full":
        _recall(screen, seats.idle(room.link))
    if is_new and mode_of(room.view.rules).has_company:
        invite(screen, shared)
    try:
        with contextlib.suppress(EOFError):
            await _session(screen, room, shared, "quit, keeping your seat").run()
    finally:
        # A token that never sat down must not be taken for the seat next time.
        if is_full and room.state.seat is None and room.state.place is None:
            seats.forget(seat)


async def _take_seat(screen: Screen, room: Client) -> RefusalCode | None:
    """Sit down or join the queue."""
    if (fate := room.state.fate) in FATES and fate != "freed":
        screen.say(Text(FATES[fate], "yellow"))
        if fate == "handed_back":
            return None
    has_queue = "queue" in mode_of(room.view.rules).words
    return await _try_to_join(screen, room.queue() if has_queue else room.join())


async def _try_to_join(screen: Screen, command: Awaitable[object]) -> RefusalCode | None:
    """Whoever is refused is told why, and watches."""
    try:
        await command
    except Refusal as refusal:
        if refusal.code == "not_found":
            raise
        screen.say(Text(refusal.message, "yellow"))
        return refusal.code
    return None


def _recall(screen: Screen, idle: list[KeptSeat]) -> None:
    if names := [seat.name for seat in idle if seat.name]:
        screen.say(f"You have played in this room as {either(names)}.")


async def _ask_name(screen: Screen) -> str | None:
    return await _ask(screen, "What is your name?", read_name)


async def _greet(screen: Screen, name: str | None) -> str | None:
    screen.say(Text("Roshambo", "bold"))
    return name or await _ask_name(screen)


def _read_address(line: str) -> Link | None:
    """None is back to the menu."""
    return None if short_answer(line) in ("", "exit") else read_link(line)


async def _ask(screen: Screen, question: str, read: Callable[[str], T]) -> T:
    """Ask until the answer can be read."""
    while True:
        screen.ask(question)
        screen.echo(line := await screen.line())
        screen.ask(None)
        try:
            return read(line)
        except (NotUnderstood, Refusal, ValueError) as error:
            screen.say(Text(str(error), "red"))
