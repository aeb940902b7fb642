"""The formats of a tournament. Each is one file, and nothing else asks which it has."""

from ..options import Options
from .everyone import Everyone
from .format import Format
from .knockout import Knockout


def format_for(options: Options) -> Format:
    """Before anyone is paired."""
    return Everyone(options.throws) if options.format == "everyone" else Knockout()
