"""The public names of `roshambo.client`."""

from ..core.refusals import Refusal as Refusal
from ._anyone import connect_anyone as connect_anyone
from ._http import Unreachable as Unreachable
from ._room import Client as Client
from ._room import connect as connect
from ._seals import BrokenSeal as BrokenSeal
from ._server import Server as Server
from ._server import create_room as create_room
from ._server import create_tournament as create_tournament
from ._states import State as State
from ._states import TournamentState as TournamentState
from ._tournament import TournamentClient as TournamentClient
from ._tournament import connect_tournament as connect_tournament
