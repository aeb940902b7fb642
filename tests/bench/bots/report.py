"""What the parts of the benchmark print."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import track
from rich.table import Table

T = TypeVar("T")

console = Console()


class Target(NamedTuple):
    met: bool
    name: str
    measured: str


def progress(items: Sequence[T], description: str) -> Iterable[T]:
    return track(items, description, console=Console(stderr=True))


def show(columns: Iterable[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*columns, box=None, padding=(0, 2))
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*row)
    console.print(table, "")
