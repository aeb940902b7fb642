"""A tournament in a few fields, for the list of someone's games."""

from msgspec import Struct

from ..game import Presence
from .permissions import Permissions
from .state import Tournament
from .view import Me, TournamentView, me_of, view_of

__all__ = ["TournamentSummary"]


class TournamentSummary(Struct, frozen=True):
    code: str
    tournament: TournamentView
    me: Me


def part_in(state: Tournament, id: str) -> TournamentSummary | None:
    """None unless this token is the host's or a player's. One who was removed is told so."""
    me = me_of(state, Permissions(state, id))
    if me.status == "watching" and not me.host:
        return None
    return TournamentSummary(state.code, view_of(state, Presence(), 0, ""), me)
