"""What only the projector shows: the latest arrivals, and the bracket of the last 16."""

from itertools import islice

from msgspec import Struct

from ..game import Presence
from ..rules import Gesture
from .formats.format import Bracket, Match, point_of
from .names import label_on_show
from .state import Tournament
from .view import Person, person

__all__ = ["Board", "Holder", "Pairing"]

ARRIVALS = 60
POSITIONS = 32
"""Those above this are the last 16 and the matches between them."""


class Holder(Struct, frozen=True):
    player: int
    label: str
    fans: int
    out: bool


class Pairing(Struct, frozen=True):
    scores: tuple[int, int]
    live: bool
    picked: tuple[bool, bool]
    picks: tuple[Gesture | None, Gesture | None] | None
    """From the latest reveal, if this match threw in it."""
    point: int | None


class Board(Struct, frozen=True):
    round: int
    arrivals: list[Person]
    size: int
    """The slots at the edge of the bracket that is shown: 16, or fewer for a small field."""
    holders: dict[int, Holder | None]
    """By position. None is a bye or nobody, and one that is undecided is left out."""
    matches: dict[int, Pairing]


def board_of(state: Tournament, presence: Presence) -> Board:
    if state.phase == "lobby":
        newest = range(len(state.entrants), 0, -1)
        here = (each for each in newest if state.has_entered(each) and each not in presence.absent)
        arrivals = [person(state, each) for each in islice(here, ARRIVALS)]
        return Board(state.round, arrivals, 0, {}, {})
    if not (bracket := state.draw.bracket):
        return Board(state.round, [], 0, {}, {})
    shown = range(min(POSITIONS, len(bracket.crowds)))
    holders = {each: _holder(state, bracket, each) for each in shown if each in bracket.holders}
    size = shown.stop // 2
    matches = {n: _pairing(state, bracket.matches[n]) for n in range(size) if n in bracket.matches}
    return Board(state.round, [], size, holders, matches)


def _holder(state: Tournament, bracket: Bracket, position: int) -> Holder | None:
    if not (player := bracket.holders[position]):
        return None
    is_out = state.draw.standing(player).status in ("out", "finished")
    return Holder(player, label_on_show(state, player), bracket.crowds[position] - 1, is_out)


def _pairing(state: Tournament, match: Match) -> Pairing:
    is_live, (one, other) = match.winner is None, match.players
    has_thrown = match.throws and match.throws[-1].round == state.round - 1
    picks = match.throws[-1].picks if has_thrown else None
    picked = is_live and one in state.picks, is_live and other in state.picks
    return Pairing(match.scores, is_live, picked, picks, point_of(*picks) if picks else None)
