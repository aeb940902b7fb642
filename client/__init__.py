"""Play Roshambo from Python. docs/python.md is the reference.

The names in `__all__` are public. The sub-modules are private to Roshambo.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BrokenSeal",
    "Client",
    "Refusal",
    "Server",
    "State",
    "TournamentClient",
    "TournamentState",
    "Unreachable",
    "connect",
    "connect_tournament",
    "create_room",
    "create_tournament",
]

if TYPE_CHECKING:
    from ..core.refusals import Refusal
    from ._backend import State, TournamentState
    from ._client import Client, connect
    from ._errors import BrokenSeal, Unreachable
    from ._rooms import create_room, create_tournament
    from ._server import Server
    from ._tournament import TournamentClient, connect_tournament
else:
    _HOMES = {
        "BrokenSeal": "._errors",
        "Client": "._client",
        "Refusal": "..core.refusals",
        "Server": "._server",
        "State": "._backend",
        "TournamentClient": "._tournament",
        "TournamentState": "._backend",
        "Unreachable": "._errors",
        "connect": "._client",
        "connect_tournament": "._tournament",
        "create_room": "._rooms",
        "create_tournament": "._rooms",
    }

    # Every server worker imports this package for its commands, and needs none of these.
    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__():
        return __all__
