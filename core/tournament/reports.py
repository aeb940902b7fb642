"""What is read on request: finished matches, the table, and a search among the players."""

import math
import unicodedata
from itertools import chain

from msgspec import Struct

from ..refusals import Refusal
from ..text import visible_part
from .formats.format import Throw
from .names import label_of, label_on_show
from .state import Edition, Tournament

__all__ = ["Finished", "Found", "Row", "Search", "Throw"]


class Finished(Struct, frozen=True):
    players: tuple[int, int]
    winner: int | None
    throws: tuple[Throw, ...]
    playoff: bool


class MatchesPage(Struct, frozen=True):
    matches: list[Finished]
    next: int | None


class Row(Struct, frozen=True):
    player: int
    label: str
    place: int | None = None
    points: int = 0
    beaten_by: str | None = None
    removed: bool = False
    moved: int = 0


class TablePage(Struct, frozen=True):
    rows: list[Row]
    next: int | None
    total: int


class Found(Struct, frozen=True):
    player: int
    label: str
    out: bool
    left: bool
    missing: bool


class Search(Struct, frozen=True):
    players: list[Found]
    total: int


def matches_page(
    state: Tournament, after: int, limit: int, number: int | None = None
) -> MatchesPage:
    matches, end = (_game(state, number) or state).draw.finished(), after + limit
    return MatchesPage(
        [Finished(m.players, m.winner or None, m.throws, m.playoff) for m in matches[after:end]],
        end if end < len(matches) else None,
    )


def table(state: Tournament, number: int | None = None) -> list[Row]:
    """The best first. Before the first game it lists those who have entered."""
    if game := _game(state, number):
        rows = [_row(state, game, player) for player in game.draw.players]
    else:
        rows = [Row(player, label_of(state, player)) for player in state.all_entered()]
    # Those who are still in have no place yet, and those who were removed never will.
    rows.sort(
        key=lambda row: (row.place or (math.inf if row.removed else 0), -row.points, row.label)
    )
    return rows


def table_page(state: Tournament, after: int, limit: int, number: int | None = None) -> TablePage:
    rows, end = table(state, number), after + limit
    return TablePage(rows[after:end], end if end < len(rows) else None, len(rows))


def search(state: Tournament, text: str, limit: int) -> Search:
    """The missing first, and then the newest. Letter case, accents and spaces don't matter."""
    wanted, missing, draw = _folded(text), set(state.missing()), state.draw
    has_played = draw.players if state.phase != "lobby" else ()
    # A name stays in the results after its player has changed it, or left. The latest is listed.
    shown = chain(
        ((n, label_of(state, n, game)) for game in state.finished for n in game.draw.players),
        ((n, label_of(state, n)) for n in state.all_entered()),
        ((n, label_on_show(state, n)) for n in has_played),
    )
    found = []
    for player, label in {n: label for n, label in shown if wanted in _folded(label)}.items():
        if (status := state.entrants[player].status) != "removed":
            is_out = player in has_played and draw.standing(player).status == "out"
            found.append(Found(player, label, is_out, status == "left", player in missing))
    found.sort(key=lambda each: (not each.missing, each.left, -each.player))
    return Search(found[:limit], len(found))


def _game(state: Tournament, number: int | None) -> Edition | None:
    if not (game := state.game(number)) and number is not None:
        raise Refusal("not_found", f"Game {number} has not started.", "no_such_game")
    return game


def _row(state: Tournament, game: Edition, player: int) -> Row:
    standing = game.draw.standing(player)
    return Row(
        player,
        label_of(state, player, game),
        standing.place,
        standing.points,
        label_of(state, standing.beaten_by, game) if standing.beaten_by else None,
        state.entrants[player].status == "removed",
        standing.moved,
    )


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", visible_part(text).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
