"""The `roshambo rooms` commands. Each gives its result on standard output, and notes on error."""

import asyncio
import contextlib
import io
import os
import stat
import sys
from typing import Any, NoReturn

import click

from ...core.codes import read_code
from ...core.text import visible_part
from ..flags import settings_from
from ..settings import Settings, SetupError
from ..stores.choice import make_store
from ..stores.redis.safety import check_usable
from ..stores.sqlite.files import FILE
from ..stores.sqlite.store import SqliteStore
from ..stores.store import Store, Unavailable, Unreadable
from . import records, reports, transfer

_ONLY_READ = "list", "show", "export"


def run(action: str, flags: dict[str, Any], *arguments: Any) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may be in any script.
    try:
        session = _Session(settings_from(flags))
        asyncio.run(session.run(action, *arguments))
    except Unreadable:
        message = "That room is damaged, or is from a later release. It can still be deleted."
        raise click.ClickException(message) from None
    except Unavailable:
        message = "The store failed before the command had finished. It is safe to run it again."
        raise click.ClickException(message) from None
    except BrokenPipeError:
        raise  # The reader has had enough, and click ends quietly.
    except OSError as error:
        raise click.ClickException(f"The command could not finish: {error}.") from None
    if session.has_failed:
        sys.exit(1)


class _Session:
    def __init__(self, settings: Settings) -> None:
        self.has_failed = False
        self._settings = settings
        self._store: Store

    async def run(self, action: str, *arguments: Any) -> None:
        settings = self._settings
        if settings.redis:
            await check_usable(settings, for_moves=action == "import")
        elif action != "import" and not (settings.data / FILE).is_file():
            raise SetupError(
                f"{settings.data} holds no rooms. Give the server's --data or --redis."
            )
        if settings.redis or action not in _ONLY_READ:
            self._store = make_store(settings, is_server=False)
        else:
            self._store = SqliteStore(settings.data, is_server=False, only_reads=True)
        async with self._store:
            await getattr(self, f"_{action}")(*arguments)

    async def _list(self) -> None:
        click.echo(reports.HEADING)
        for code in await self._store.codes():
            if row := await reports.row_of(self._store, code):
                click.echo(row)

    async def _show(self, text: str) -> None:
        code = _code_in(text)
        click.echo(await reports.details_of(self._store, code) or _missing(code))

    async def _delete(self, text: str) -> None:
        was_there = await self._store.delete(code := _code_in(text))
        await self._store.purge()  # Even if it wasn't, to finish a command that stopped here.
        if not was_there:
            _missing(code)
        click.echo(f"Deleted {code}.")

    async def _redact(self, text: str, name: str) -> None:
        if not visible_part(name):
            raise click.ClickException("Give a name with at least one visible character.")
        if (changed := await records.redact(self._store, code := _code_in(text), name)) is None:
            _missing(code)
        await self._store.purge()
        if not changed:
            message = f"That name is not in {code}. `roshambo rooms show {code}` lists its names."
            raise click.ClickException(message)
        click.echo(f"Removed the name from {changed:,} of the entries of {code}.")

    async def _export(self) -> None:
        _keep_output_private()
        async for line in transfer.export(self._store, self._complain):
            click.echo(line)

    async def _import(self, keeps_picks: bool) -> None:
        if sys.stdin.isatty():
            raise click.ClickException("Give the export as input: roshambo rooms import < FILE")
        source = sys.stdin.buffer
        outcomes = await transfer.import_(self._store, source, keeps_picks, self._complain)
        dropped = outcomes.pop("picks dropped", 0)
        counts = [f"{count:,} {outcome}" for outcome, count in outcomes.items()]
        click.echo(f"Rooms: {', '.join(counts) or 'none imported'}.")
        if dropped:
            click.echo(
                f"Open picks were dropped in {dropped:,} of them, since the export is over 10 "
                "minutes old. If nobody has played since, import it again with --keep-picks.",
                err=True,
            )

    def _complain(self, words: str) -> None:
        self.has_failed = True
        click.echo(words, err=True)


def _keep_output_private() -> None:
    """The shell makes a file that every user can read."""
    with contextlib.suppress(OSError, NotImplementedError, TypeError):  # Windows has no modes.
        if stat.S_ISREG(os.fstat(output := sys.stdout.fileno()).st_mode):
            os.chmod(output, 0o600)  # noqa: PTH101 - it is a descriptor


def _code_in(text: str) -> str:
    """A link will do."""
    if not (code := read_code(text.rpartition("/r/")[2])):
        raise click.ClickException(f"{text!a:.80} is not a room's code or link.")
    return code


def _missing(code: str) -> NoReturn:
    raise click.ClickException(f"This store has no room {code}. It may have expired.")
