"""What is read on request: finished matches, the standings, and a search among the players."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from ..text import visible_part
from .bracket import Throw
from .names import label_of
from .state import Tournament

__all__ = ["Finished", "Found", "Search", "Throw"]


class Finished(Struct, frozen=True):
    players: tuple[int, int]
    winner: int | None
    throws: tuple[Throw, ...]


class MatchesPage(Struct, frozen=True):
    matches: list[Finished]
    next: int | None


class Standing(NamedTuple):
    place: int | None
    name: str
    matches_won: int
    beaten_by: str | None


class Found(Struct, frozen=True):
    player: int
    label: str
    out: bool


class Search(Struct, frozen=True):
    players: list[Found]
    total: int


def matches_page(state: Tournament, after: int, limit: int) -> MatchesPage:
    bracket = state.bracket
    end = min(after + limit, len(bracket.finished))
    matches = (bracket.matches[bracket.finished[index]] for index in range(after, end))
    return MatchesPage(
        [Finished(each.players, each.winner or None, each.throws) for each in matches],
        end if end < len(bracket.finished) else None,
    )


def standings(state: Tournament) -> list[Standing]:
    """The best first. In the lobby they are the last tournament's, if there was one."""
    rows = [_standing(state, player) for player in state.bracket.starts] or [
        Standing(None, label_of(state, player), 0, None) for player in _entered(state)
    ]
    return sorted(rows, key=lambda row: (row.place or 0, -row.matches_won, row.name))


def search(state: Tournament, text: str, limit: int) -> Search:
    """The newest first. Letter case, accents and spaces don't matter."""
    wanted, bracket = _folded(text), state.bracket
    found = [each for each in _entered(state) if wanted in _folded(label_of(state, each))]
    has_played = bracket.starts if state.phase != "lobby" else ()
    players = [
        Found(each, label_of(state, each), each in has_played and not bracket.is_in(each))
        for each in found[:limit]
    ]
    return Search(players, len(found))


def _standing(state: Tournament, player: int) -> Standing:
    bracket = state.bracket
    matches = (bracket.matches.get(position) for position in bracket.path(player))
    winners = [match.winner for match in matches if match and player in match.players]
    beaten_by = winners[-1] if winners and winners[-1] != player else None
    return Standing(
        bracket.place_of(player),
        label_of(state, player),
        winners.count(player),
        label_of(state, beaten_by) if beaten_by else None,
    )


def _entered(state: Tournament) -> Iterator[int]:
    newest_first = range(len(state.entrants), 0, -1)
    return (player for player in newest_first if state.entrants[player].status == "entered")


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", visible_part(text).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
