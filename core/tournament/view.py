"""The one way out for a tournament's state. docs/protocol.md describes each field.

It is built field by field, so a secret stays in. Its size doesn't depend on the field's.
"""

from itertools import islice
from typing import Literal

from msgspec import Struct

from ..game import NO_EFFECT, Presence
from ..rules import Gesture, GestureSet
from .bracket import FINAL, stage_of
from .evolve import point_of
from .names import label_of, label_on_show
from .permissions import Permissions, players_may_resume
from .state import Phase, Tournament

__all__ = ["Contest", "LastThrow", "Me", "Opponent", "Person", "TournamentView"]

Status = Literal["watching", "entered", "next", "playing", "waiting", "out", "champion", "removed"]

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
    number: int = 1
    missing: tuple[Person, ...] = ()
    players_may_resume: bool = False
    rewound: bool = False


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


class OwnPart(Struct, frozen=True, gc=False):
    may: list[str]
    me: Me


def view_of(state: Tournament, presence: Presence, version: int, head: str) -> TournamentView:
    options, bracket, is_lobby = state.options, state.bracket, state.phase == "lobby"
    champion = bracket.holders[FINAL] if state.phase == "over" else None
    return TournamentView(
        code=state.code,
        version=version,
        head=head,
        phase=state.phase,
        round=state.round,
        deadline=state.deadline,
        players=state.entered if is_lobby else len(bracket.starts),
        left=state.entered if is_lobby else bracket.left,
        champion=person(state, champion) if champion else None,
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
    )


def own_part(state: Tournament, presence: Presence, player: str) -> OwnPart:
    permissions = Permissions(state, player, presence)
    return OwnPart(permissions.may(), me_of(state, permissions))


def me_of(state: Tournament, permissions: Permissions) -> Me:
    player, host, bracket = permissions.player, permissions.is_host, state.bracket
    if not player:
        objection = permissions.objection("join")
        assert objection != NO_EFFECT
        status: Status = "removed" if objection == "removed" else "watching"
        has_played = state.phase != "lobby" and permissions.number in bracket.starts
        return Me(None, host, out=has_played, status=status, no_entry=objection)
    label = label_of(state, player)
    if state.phase == "lobby" or player not in bracket.starts:
        return Me(player, host, status="entered" if state.phase == "lobby" else "next", label=label)
    following = _following(state, player)
    is_in = following is not None and following.player.player == player
    rival = following.against if following and is_in else None
    status = "playing" if rival else "champion" if state.phase == "over" else "waiting"
    return Me(
        player=player,
        host=host,
        due=rival is not None and not permissions.objection("pick"),
        out=not is_in,
        opponent=Opponent(rival.player, rival.label, state.seal_of(rival.player))
        if rival
        else None,
        status=status if is_in else "out",
        label=label,
        seal=state.seal_of(player),
        place=None if is_in and state.phase != "over" else bracket.place_of(player),
        following=following,
        last=_last_throw(state, player),
    )


def person(state: Tournament, player: int) -> Person:
    return Person(player, label_on_show(state, player))


def _following(state: Tournament, player: int) -> Contest | None:
    """Whoever holds a position is cheered by everyone who started under it."""
    bracket = state.bracket
    position = bracket.reach(player)
    if not (holder := bracket.holders[position]):
        return None
    side, match = position % 2, bracket.matches.get(position // 2)
    return Contest(
        player=person(state, holder),
        fans=bracket.crowds[position] - 1,
        stage=stage_of(position // 2),
        against=person(state, match.players[1 - side]) if match else None,
        scores=(match.scores[side], match.scores[1 - side]) if match else (0, 0),
    )


def _last_throw(state: Tournament, player: int) -> LastThrow | None:
    bracket, start = state.bracket, state.bracket.starts[player]
    position = bracket.reach(player)
    # From the match in play, back down the way that this player's side has come.
    for depth in range(max(position.bit_length() - 1, 1), start.bit_length()):
        below = start >> (start.bit_length() - depth - 1)
        if (match := bracket.matches.get(below // 2)) and match.throws:
            throw, near, far = match.throws[-1], below % 2, 1 - below % 2
            return LastThrow(
                round=throw.round,
                players=(person(state, match.players[near]), person(state, match.players[far])),
                picks=(throw.picks[near], throw.picks[far]),
                nonces=(throw.nonces[near], throw.nonces[far]),
                point=point_of(throw.picks[near], throw.picks[far]),
                scores=(match.scores[near], match.scores[far]),
                settled=match.winner is not None,
            )
    return None
