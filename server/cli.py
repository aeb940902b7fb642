"""The `roshambo` command. It is the one module that knows both the server and the client."""

import asyncio
import sys
from collections.abc import Sequence
from typing import Any

import click

from ..client.commands import crowd, play, watch
from .flags import FLAGS, IMPORT_FLAGS, STORE_FLAGS, settings_from

__all__ = ["main"]


@click.group(commands=[play, watch, crowd])
@click.version_option(package_name="roshambo")
def main() -> None:
    """Rock paper scissors by link, or in this terminal."""


@main.command(
    params=[*FLAGS],
    epilog="Each flag is also a variable: ROSHAMBO_HOST, ROSHAMBO_PUBLIC_URL and so on.",
)
def serve(**given: Any) -> None:
    """Serve the game."""
    # Imported here, so that playing in a terminal doesn't wait for the server's libraries.
    from .runtime.serve import serve

    serve(settings_from(given))


@main.command(params=[*FLAGS])
def doctor(**given: Any) -> None:
    """Check how a server is set up. Exits with 1 if something is unsafe."""
    from .checks import check_workers, diagnose
    from .runtime.worker import raise_file_limit

    check_workers(settings := settings_from(given))
    findings = asyncio.run(diagnose(settings, raise_file_limit(settings.workers)))
    for finding in findings:
        click.echo(f"{'Unsafe' if finding.is_unsafe else 'Warning'}: {finding.message}")
    if any(finding.is_unsafe for finding in findings):
        sys.exit(1)
    click.echo("Nothing unsafe was found.")


@main.group()
def rooms() -> None:
    """Look at, move or erase stored rooms and tournaments, while servers run."""


def _add_rooms_command(
    action: str, help: str, *own: click.Parameter, flags: Sequence[click.Option] = ()
) -> None:
    """The action is given its `own` parameters, and `flags` go to the settings."""

    def run(**given: Any) -> None:
        from .admin import commands

        arguments = [given.pop(str(each.name)) for each in own]
        commands.run(action, given, *arguments)

    rooms.command(action, params=[*own, *STORE_FLAGS, *flags], help=help)(run)


_CODE, _NAME = click.Argument(["code"]), click.Argument(["name"])
_KEEP_PICKS = click.Option(
    ["--keep-picks"], is_flag=True, help="Keep the open picks of an export over 10 minutes old."
)

_add_rooms_command("list", "Print a line for each room.")
_add_rooms_command("show", "Print a room as JSON, without its sealed picks.", _CODE)
_add_rooms_command("delete", "Erase a room, and send its visitors away.", _CODE)
_add_rooms_command("redact", "Erase a name from a room. Its game goes on.", _CODE, _NAME)
_add_rooms_command("export", "Write every room to standard output, secrets included.")
_add_rooms_command("import", "Read an export from standard input.", _KEEP_PICKS, flags=IMPORT_FLAGS)
