"""The `roshambo` command. It is the one module that knows both the server and the client."""

from typing import Any

import click

from ..client.commands import crowd, play, watch
from .flags import FLAGS, settings_from
from .settings import SetupError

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

    try:
        serve(settings_from(given))
    except SetupError as error:
        raise click.ClickException(str(error)) from None
