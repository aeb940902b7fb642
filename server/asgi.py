"""The application for any ASGI server: `uvicorn roshambo.server.asgi:app`."""

import click

from .app import make_app
from .flags import FLAGS, settings_from
from .settings import SetupError

__all__ = ["app"]

try:
    _given = click.Command(None, params=[*FLAGS]).make_context(None, []).params
except click.BadParameter as error:
    raise SetupError(error.format_message()) from None

# The ASGI server chooses where to listen, so links assume no more than the address that was used.
app = make_app(settings_from(_given | {"host": _given["host"] or "localhost"}))
