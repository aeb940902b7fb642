"""The one way out for a tournament's state. docs/protocol.md describes each field.

It is built field by field, so a secret stays in. Its size doesn't depend on the field's.
"""

from itertools import islice
from typing import Literal

from msgspec import Struct

from ..game import NO_EFFECT, Presence, T
from ..rules import Gesture, GestureSet
from .formats import format, format_for
from .formats.format import Side, point_of
from .names import label_of, label_on_show
from .options import FormatName
from .permissions import Permissions, players_may_resume
from .state import Phase, Tournament

__all__ = ["Contest", "LastThrow", "Me", "Opponent", "Person", "TournamentView"]

Status = Literal["watching", "entered", "next", "removed"] | format.Status

_MISSING_NAMED = 3


class Person(Struct, frozen=True, gc=False):
    player: int
    label: str


class Opponent(Person, frozen=True):
    seal: str | None


class TournamentView(Struct, frozen=True, gc=False):
    code: str
    version: int
    head: str
    phase: Phase
    round: int
    deadline: int | None
    players: int
    left: int
    champion: Person | None
    title: str | None
    gestures: GestureSet
    best_of: int
    clock: int
    gap: int
    made_up_names: bool
    locked: bool
    latecomers: int
    opens: int | None
    revealed_at: int | None
    picked: int
    expected: int
    overtime: bool
    paused_by: Literal["host", "silence"] | None
    number: int
    missing: tuple[Person, ...]
    players_may_resume: bool
    rewound: bool
    format: FormatName
    throws: int
    throws_left: int
    has_bracket: bool
    here: int | None
    second_host: bool
    removals: int


class Contest(Struct, frozen=True, gc=False):
    """Where the player whom you follow stands: yourself, or whoever you cheer for."""

    player: Person
    fans: int
    stage: int
    against: Person | None
    scores: tuple[int, int]


class LastThrow(Struct, frozen=True, gc=False):
    """Your side comes first in each pair."""

    round: int
    players: tuple[Person, Person]
    picks: tuple[Gesture | None, Gesture | None]
    nonces: tuple[str | None, str | None]
    point: int | None
    scores: tuple[int, int]
    settled: bool


class Me(Struct, frozen=True, gc=False):
    player: int | None
    host: bool
    due: bool = False
    out: bool = False
    opponent: Opponent | None = None
    status: Status = "watching"
    label: str | None = None
    seal: str | None = None
    place: int | None = None
    following: Contest | None = None
    last: LastThrow | None = None
    no_entry: str | None = None
    points: int = 0
    moved: int = 0
    gained: int | None = None


class OwnPart(Struct, frozen=True, gc=False):
    may: list[str]
    me: Me


def view_of(state: Tournament, presence: Presence, version: int, head: str) -> TournamentView:
    options, is_lobby = state.options, state.phase == "lobby"
    draw = format_for(options) if is_lobby else state.draw
    to_draw = state.entered - len(state.gone_home(presence))
    return TournamentView(
        code=state.code,
        version=version,
        head=head,
        phase=state.phase,
        round=state.round,
        deadline=state.deadline,
        players=to_draw if is_lobby else len(draw.players),
        left=to_draw if is_lobby else draw.left,
        champion=person(state, draw.champion) if draw.champion else None,
        title=options.title,
        gestures=options.gestures,
        best_of=options.best_of,
        clock=options.clock,
        gap=options.gap,
        made_up_names=options.made_up_names,
        locked=state.locked,
        latecomers=state.latecomers,
        opens=state.opens,
        revealed_at=state.revealed_at,
        picked=len(state.picks),
        expected=state.expected,
        overtime=state.overtime,
        paused_by=state.paused_by,
        number=state.number,
        missing=tuple(person(state, each) for each in islice(state.missing(), _MISSING_NAMED)),
        players_may_resume=players_may_resume(state, presence),
        rewound=state.rewound,
        format=options.format,
        throws=options.throws,
        throws_left=draw.throws_left,
        has_bracket=not is_lobby and draw.bracket is not None,
        here=max(0, state.entered - len(presence.absent)) if is_lobby else None,
        second_host=state.second_host is not None,
        removals=state.removals,
    )


def own_part(state: Tournament, presence: Presence, player: str) -> OwnPart:
    permissions = Permissions(state, player, presence)
    return OwnPart(permissions.may(), me_of(state, permissions))


def me_of(state: Tournament, permissions: Permissions) -> Me:
    player, host, draw = permissions.player, permissions.is_host, state.draw
    if not player:
        objection = permissions.objection("join")
        assert objection != NO_EFFECT
        status: Status = "removed" if objection == "removed" else "watching"
        has_played = state.phase != "lobby" and permissions.number in draw.players
        return Me(None, host, out=has_played, status=status, no_entry=objection)
    label = label_of(state, player)
    if state.phase == "lobby":
        return Me(player, host, status="entered", label=label)
    if player not in draw.players:
        return Me(player, host, status="waiting" if draw.takes_latecomers else "next", label=label)
    standing, match, last = draw.standing(player), draw.match_of(player), draw.last_throw(player)
    rival = match and sum(match.players) - player
    return Me(
        player=player,
        host=host,
        due=match is not None and not permissions.objection("pick"),
        out=standing.status == "out",
        opponent=Opponent(rival, label_on_show(state, rival), state.seal_of(rival))
        if rival
        else None,
        status=standing.status,
        label=label,
        seal=state.seal_of(player),
        place=standing.place,
        following=_following(state, player),
        last=last and _last_throw(state, last),
        points=standing.points,
        moved=standing.moved,
        gained=standing.gained,
    )


def person(state: Tournament, player: int) -> Person:
    return Person(player, label_on_show(state, player))


def _following(state: Tournament, player: int) -> Contest | None:
    if not (favourite := state.draw.favourite(player)):
        return None
    against, scores = None, (0, 0)
    if match := state.draw.match_of(favourite.player):
        near = match.players.index(favourite.player)
        against, scores = person(state, match.players[1 - near]), _from(near, match.scores)
    return Contest(
        person(state, favourite.player), favourite.fans, favourite.stage, against, scores
    )


def _last_throw(state: Tournament, side: Side) -> LastThrow:
    (match, near), throw = side, side.match.throws[-1]
    return LastThrow(
        round=throw.round,
        players=(person(state, match.players[near]), person(state, match.players[1 - near])),
        picks=_from(near, throw.picks),
        nonces=_from(near, throw.nonces),
        point=point_of(*_from(near, throw.picks)),
        scores=_from(near, match.scores),
        settled=match.winner is not None,
    )


def _from(near: int, pair: tuple[T, T]) -> tuple[T, T]:
    return pair[near], pair[1 - near]
