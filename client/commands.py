"""The `play`, `watch` and `crowd` commands.

Every server worker imports this module, so the terminal itself is imported only when it runs.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

import click

from ..core.refusals import Refusal
from ..core.rules import Finds, GestureSet, Level, Rules, Ties
from ..core.tournament.options import FormatName, Options

__all__ = ["crowd", "play", "watch"]

_LENGTHS: dict[str, Any] = {"1": 1, "3": 3, "5": 5, "7": 7, "endless": None}
_MODES: dict[str, Any] = {"group": "group", "level": "computer", "settle": "settle"}
_FOR_NEW_ROOMS = ("group", "winner_stays", "clock", "settle", "anyone")


def _one_of(*choices: object) -> click.Choice[object]:
    return click.Choice(choices, case_sensitive=False)


@click.command()
@click.argument("link", required=False)
@click.option("--name", metavar="NAME", help="Your name. It skips that question.")
@click.option(
    "--gestures",
    type=_one_of(*get_args(GestureSet)),
    help="Five adds lizard and Spock. It skips the menu.",
)
@click.option(
    "--level",
    type=_one_of(*get_args(Level)),
    help="The computer's level: easy unless given. On a server, it makes a computer room.",
)
@click.option(
    "--best-of", type=_one_of(*_LENGTHS), help="The length: Endless offline, and 3 on a server."
)
@click.option(
    "--ties", type=_one_of(*get_args(Ties)), help="Replay a tie, as is usual, or count its round."
)
@click.option("--stake", metavar="TEXT", help='What it is for, such as "loser buys lunch".')
@click.option("--group", is_flag=True, help="Make a room for Odd one out: three to eight people.")
@click.option("--winner-stays", is_flag=True, help="Make a room with a queue for the loser's seat.")
@click.option("--clock", type=_one_of(10, 30), help="Make a room with this many seconds to pick.")
@click.option(
    "--settle",
    type=click.IntRange(2, 8),
    metavar="PEOPLE",
    help="Make a room for Settle it, in which each seals five hands. --stake says what for.",
)
@click.option(
    "--finds", type=_one_of(*get_args(Finds)), help="What --settle finds: a loser unless given."
)
@click.option("--anyone", is_flag=True, help="Play whoever else on the server wants a game.")
@click.option("--no-bell", is_flag=True, help="Don't ring the terminal's bell at your move.")
def play(link: str | None, name: str | None, no_bell: bool = False, **options: Any) -> None:
    """Play in this terminal.

    With no LINK, a menu offers the computer, a friend or anyone. With a room's link, take a seat in
    it, and with a tournament's, enter it. With a server's address, make a room there.
    """
    chosen = {option: value for option, value in options.items() if value}
    with contextlib.suppress(KeyboardInterrupt):
        from ..core.text import clean_name
        from ._links import read_link
        from .terminal import anyone, app

        with _explained():
            name, address = clean_name(name), None if link is None else read_link(link)
            if address and address.code and chosen:
                click.echo(f"A room keeps its own rules: ignoring {_flags(*chosen)}.", err=True)
                chosen = {}
            rules = _rules(chosen, online=address is not None)
        run = partial(app.run, bell=not no_bell)
        if not address and "gestures" in chosen:
            run(lambda screen: app.play_offline(screen, name, rules))
        elif not address:
            online = _rules({key: chosen[key] for key in chosen.keys() - {"level"}}, online=True)
            run(lambda screen: app.play_from_menu(screen, name, rules, online))
        elif "anyone" in chosen:
            if name:
                click.echo("Strangers play under made-up names: ignoring --name.", err=True)
            run(lambda screen: anyone.play_anyone(screen, address))
        elif address.code:
            run(lambda screen: app.play_online(screen, address, name))
        else:
            run(lambda screen: app.play_new_room(screen, address, name, rules))


@click.command()
@click.argument("link")
def watch(link: str) -> None:
    """Follow the match at LINK, without taking a seat.

    Given only a server's address, follow a duel between strangers there.
    """
    with contextlib.suppress(KeyboardInterrupt):
        from ._links import read_link
        from .terminal import app

        with _explained():
            address = read_link(link)
        app.run(lambda screen: app.watch(screen, address))


@click.command()
@click.argument("url")
@click.option(
    "--players", type=click.IntRange(1, 10_000), default=50, help="How many: 50 unless given."
)
@click.option(
    "--think",
    type=click.FloatRange(0, 60),
    default=3,
    metavar="SECONDS",
    help="The longest that each takes to pick: 3 unless given.",
)
@click.option(
    "--format",
    type=_one_of(*get_args(FormatName)),
    help="For a tournament that it makes: knockout unless given.",
)
def crowd(url: str, players: int, think: float, format: FormatName | None = None) -> None:
    """Fill the tournament at URL with simulated players.

    Given only a server's address, make a tournament there and play it through.
    """
    with contextlib.suppress(KeyboardInterrupt):
        from ._links import read_link
        from .terminal import app
        from .terminal.crowd import Crowd

        with _explained():
            address = read_link(url)
        if address.code and format:
            click.echo("A tournament keeps its own format: ignoring --format.", err=True)
        options = Options(format=format or "knockout")
        app.run(lambda screen: Crowd(players, think, screen.say).fill(address, options))


def _rules(chosen: dict[str, Any], online: bool) -> Rules:
    from ..core.text import clean_stake

    if for_rooms := [option for option in _FOR_NEW_ROOMS if option in chosen]:
        if not online:
            raise click.UsageError(f"{_flags(*for_rooms)}: give a server's address as well.")
        if "level" in chosen:
            raise click.UsageError(f"--level is for the computer, and {_flags(*for_rooms)} isn't.")
    if "group" in chosen and "winner_stays" in chosen:
        raise click.UsageError("--winner-stays is for two players, and --group isn't.")
    if "finds" in chosen and "settle" not in chosen:
        raise click.UsageError("--finds needs --settle, with the number of people.")
    for option, takes in (("settle", {"finds", "gestures", "stake"}), ("anyone", set())):
        if option in chosen and (extra := sorted(chosen.keys() - takes - {option})):
            raise click.UsageError(f"--{option} has its own rules, so leave out {_flags(*extra)}.")
    return Rules(
        mode=next((mode for option, mode in _MODES.items() if option in chosen), "online"),
        players=chosen.get("settle"),
        finds=chosen.get("finds", "loser"),
        gestures=chosen.get("gestures", "classic"),
        best_of=_LENGTHS[chosen.get("best_of", "3" if online else "endless")],
        ties=chosen.get("ties", "replay"),
        level=chosen.get("level", "easy"),
        clock=chosen.get("clock"),
        winner_stays="winner_stays" in chosen,
        stake=clean_stake(chosen.get("stake")),
    )


def _flags(*options: str) -> str:
    return ", ".join(f"--{option.replace('_', '-')}" for option in options)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """Turn a bad argument into one line."""
    try:
        yield
    except (ValueError, Refusal) as error:
        raise click.ClickException(str(error)) from error
