"""From the command line to a game: the questions, the menu, and finding the room and the seat."""

import asyncio
import contextlib
import shlex
import signal
import sys
from collections.abc import Awaitable, Callable

import click
from msgspec.structs import replace
from rich.text import Text

from ...core.refusals import Refusal, RefusalCode
from ...core.rules import GestureSet, Rules
from ...core.text import clean_name
from .._client import Client, connect
from .._errors import Unreachable
from .._links import Link, read_room_link
from .._rooms import create_room
from .._tournament import connect_tournament
from .game import Game, invite
from .modes import look_of
from .narration import name_of
from .offline import OfflineRoom
from .screen import Screen, harmless, open_screen
from .seats import KeptSeat, Seats, new_seat
from .tournament import attend
from .turn import FATES
from .words import VERSIONS, NotUnderstood, either, means_exit, means_no, means_yes, read_choice


def run(visit: Callable[[Screen], Awaitable[None]], bell: bool = True) -> None:
    async def main() -> None:
        if sys.platform != "win32" and (task := asyncio.current_task()):
            # So that the terminal is put back as it was found.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        with open_screen() as screen, contextlib.suppress(EOFError):
            screen.has_bell = bell
            await visit(screen)

    try:
        asyncio.run(main())
    except asyncio.CancelledError:
        sys.exit(128 + signal.SIGTERM)
    except (Refusal, Unreachable) as error:
        raise click.ClickException(harmless(str(error))) from error


async def play_offline(screen: Screen, name: str | None, rules: Rules, menu: bool) -> None:
    screen.say(Text("Roshambo", "bold"))
    name = name or await _ask_name(screen) or "Player"

    async def play(gestures: GestureSet, exit_does: str) -> None:
        room = Client(OfflineRoom(replace(rules, gestures=gestures), name), token="")
        await Game(screen, room, exit_does=exit_does).run()

    if menu:
        while gestures := await _ask_version(screen):
            await play(gestures, "return to the menu")
    else:
        await play(rules.gestures, "quit")
    screen.say(f"Goodbye, {name}.")


async def host(screen: Screen, server: Link, name: str | None, rules: Rules) -> None:
    shared = await create_room(str(server), rules)
    # The link to share may go by a public name that this machine can't reach.
    link = Link(server.server, read_room_link(shared).code)
    if not name and not screen.keyboard.scripted:
        name = await _ask_name(screen)
    await _sit(screen, link, new_seat((str(link), shared), name), made=True)


async def play_online(screen: Screen, link: Link, name: str | None) -> None:
    try:
        await _sit(screen, link, await _find_seat(screen, link, name, connect), made=False)
    except Refusal as refusal:
        if refusal.reason != "is_a_tournament":
            raise
        link = Link(link.server, link.code)
        await _enter(screen, link, await _find_seat(screen, link, name, connect_tournament))


async def watch(screen: Screen, link: Link) -> None:
    # The link is rebuilt without any token, and a new one holds no seat.
    try:
        async with connect(str(link)) as room:
            await Game(screen, room, link=str(link), exit_does="quit", watching=True).run()
    except Refusal as refusal:
        if refusal.reason != "is_a_tournament":
            raise
        async with connect_tournament(str(link)) as hall:
            await attend(screen, hall, watching=True)


async def _enter(screen: Screen, link: Link, seat: KeptSeat) -> None:
    async with connect_tournament(str(link), name=seat.name, token=seat.token) as hall:
        with Seats().sit_in(seat):
            try:
                await hall.join()
            except Refusal as refusal:
                screen.say(Text(refusal.message, "yellow"))
            await attend(screen, hall)


async def _find_seat(
    screen: Screen,
    link: Link,
    name: str | None,
    visit: Callable[[str], contextlib.AbstractAsyncContextManager[object]],
) -> KeptSeat:
    seats, room = Seats(), str(link)
    if link.token and (seat := await _adopt(screen, link, link.token, name)):
        return seat
    if not name:
        idle = seats.idle(room)
        if len(idle) == 1 or (idle and screen.keyboard.scripted):
            return idle[0]
        if not screen.keyboard.scripted:
            async with visit(room):  # A wrong link should be told before any question.
                _recall(screen, idle)
            name = await _ask_name(screen)
        if not name:
            return next((seat for seat in idle if not seat.name), None) or new_seat((room,), None)
    return seats.named(room, name) or new_seat((room,), name)


async def _adopt(screen: Screen, link: Link, token: str, name: str | None) -> KeptSeat | None:
    """Whoever wrote the link knows its token, so the seat is taken under a new one."""
    async with connect(str(link), token=token) as room:
        if room.state.seat is None:
            screen.say(Text("That link holds no seat, or has been used already.", "yellow"))
            return None
        whose = name_of(room.view, room.state.seat)
        question = f"Move {whose}'s seat to this terminal? Yes or no:"
        if not screen.keyboard.scripted and not await _agrees(screen, question):
            return None
        seat = new_seat((str(link),), name)
        with Seats().sit_in(seat):  # Kept first, so that a crash can't lose it.
            await room.rekey(seat.token)
        return seat


async def _sit(screen: Screen, link: Link, seat: KeptSeat, made: bool) -> None:
    seats, shared = Seats(), seat.links[-1]
    async with connect(str(link), name=seat.name, token=seat.token) as room:
        # Kept before it is taken, so that no crash can leave a seat with no way back to it.
        with seats.sit_in(seat) as kept:
            if not kept:
                screen.say(Text(f"Your seat can't be kept: can't write to {seats.folder}.", "red"))
            if turned_away := await _take_seat(screen, room) == "room_full":
                _recall(screen, seats.idle(str(link)))
            if made and look_of(room.view.rules).has_company:
                invite(screen, shared)
            try:
                with contextlib.suppress(EOFError):
                    await Game(screen, room, link=shared, exit_does="quit, keeping your seat").run()
            finally:
                # A token that never sat down must not be taken for the seat next time.
                if turned_away and room.state.seat is None and room.state.place is None:
                    seats.forget(seat)
            if kept and room.state.seat is not None:
                as_whom = ["--name", seat.name] if seat.name else []
                screen.say("Your seat is kept. To return:")
                screen.say_whole(Text(shlex.join(["roshambo", "play", str(link), *as_whom])))


async def _take_seat(screen: Screen, room: Client) -> RefusalCode | None:
    """Sit down or join the queue. Whoever is refused is told why, and watches."""
    if (fate := room.state.fate) in FATES and fate != "freed":
        screen.say(Text(FATES[fate], "yellow"))
        if fate == "handed_back":
            return None
    try:
        await (room.queue() if "queue" in look_of(room.view.rules).words else room.join())
    except Refusal as refusal:
        if refusal.code == "not_found":
            raise
        screen.say(Text(refusal.message, "yellow"))
        return refusal.code
    return None


def _recall(screen: Screen, idle: list[KeptSeat]) -> None:
    if names := [seat.name for seat in idle if seat.name]:
        screen.say(f"You have played in this room as {either(names)}.")


async def _agrees(screen: Screen, question: str) -> bool:
    while not (means_yes(line := await _answer(screen, question)) or means_no(line)):
        if means_exit(line):
            raise EOFError
        screen.say(Text("Type yes or no.", "red"))
    return means_yes(line)


async def _ask_name(screen: Screen) -> str | None:
    while True:
        line = await _answer(screen, "What is your name?")
        if means_exit(line):
            raise EOFError
        try:
            return clean_name(line)
        except Refusal as refusal:
            screen.say(Text(refusal.message, "red"))


async def _ask_version(screen: Screen) -> GestureSet | None:
    choices = enumerate([*VERSIONS.values(), "Quit"], 1)
    screen.say("", *(Text.assemble((f"  {number}", "bold"), f" {to}") for number, to in choices))
    while True:
        try:
            return read_choice(await _answer(screen, "Choose 1, 2 or 3:"))
        except NotUnderstood as error:
            screen.say(Text(str(error), "red"))


async def _answer(screen: Screen, question: str) -> str:
    screen.ask(question)
    line = await screen.keyboard.line()
    screen.echo(line)
    screen.clear()
    return line
