"""Play Roshambo from Python. docs/python.md is the reference.

The names in `__all__` are public. The sub-modules, but for `commands`, are private to Roshambo.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._exports import *  # noqa: F403
else:
    # Every server worker imports this package for its commands, and needs none of the rest.
    def __dir__():
        return [name for name in dir(import_module("._exports", __name__)) if name[0] != "_"]

    def __getattr__(name):
        exports = import_module("._exports", __name__)
        return __dir__() if name == "__all__" else getattr(exports, name)
