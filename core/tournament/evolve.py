"""From a tournament and an event to the next tournament."""

from typing import Any

from msgspec.structs import replace
from rpds import HashTrieMap

from ..game import SealedPick
from ..lookalikes import looks_of
from ..rules import Gesture, beats
from . import events as ev
from .bracket import Bracket, Match, Throw, drawn, settled, withdrawn
from .names import made_up_name
from .options import Options
from .state import EVERYONE, Entrant, Game, Tournament


def evolve(state: Tournament, event: ev.Event) -> Tournament:
    match event:
        case ev.Sealed():
            return _sealed(state, event)
        case ev.Joined():
            return _joined(state, event)
        case ev.Renamed():
            return _renamed(state, event)
        case ev.Left():
            return _left(state, event)
        case _:
            return replace(_for_everyone(state, event), concerns=(EVERYONE, None))


def _for_everyone(state: Tournament, event: ev.Event) -> Tournament:
    spent = state.host_commands + 1
    match event:
        case ev.Created(host, title, gestures, best_of, clock, gap, language, names):
            options = Options(title=title, gestures=gestures, best_of=best_of, clock=clock, gap=gap)
            return Tournament(state.code, host, options, language, names)
        case ev.Locked(locked):
            return replace(state, locked=locked, host_commands=spent)
        case ev.Named(made_up):
            options = replace(state.options, made_up_names=made_up)
            if state.phase == "over":  # The result is still on the screens.
                *earlier, last = state.finished
                state = replace(state, finished=(*earlier, replace(last, made_up_names=made_up)))
            return replace(state, options=options, host_commands=spent)
        case ev.Drawn(slots):
            bracket = drawn(slots, state.round)
            places = state.places_drawn + bracket.left
            return replace(state, phase="playing", bracket=bracket, places_drawn=places)
        case ev.Scheduled(opens):
            return replace(state, opens=opens)
        case ev.Opened(deadline):
            live = (state.bracket.matches[position] for position in state.bracket.live)
            expected = 2 * sum(match.first_round <= state.round for match in live)
            running = {"phase": "playing", "paused_by": None, "opens": None, "overtime": False}
            return replace(state, expected=expected, deadline=deadline, **running)
        case ev.Extended(deadline):
            return replace(state, deadline=deadline, overtime=True)
        case ev.Revealed(at):
            return _next_round(state, state.round + 1, bracket=_thrown(state), revealed_at=at)
        case ev.Settled(winners):
            bracket = state.bracket
            for position, winner in winners:
                bracket = settled(bracket, position, winner, state.round)
            return _with_bracket(state, bracket)
        case ev.Paused(by):
            stopped = {"phase": "paused", "paused_by": by, "opens": None, "deadline": None}
            was_silent = state.was_silent or by == "silence"
            return replace(state, was_silent=was_silent, host_commands=spent, **stopped)
        case ev.Restarted():
            return replace(state, phase="lobby", latecomers=0, host_commands=spent)
        case ev.Rewound(round):
            if state.paused_by == "silence":  # The throw that it was waiting on is dropped.
                state = replace(state, phase="playing", paused_by=None)
            at_once = 0 if state.phase == "playing" else None
            return _next_round(state, round, opens=at_once, rewound=state.is_under_way)
    raise TypeError(event)


def _sealed(state: Tournament, event: ev.Sealed) -> Tournament:
    picks = state.picks.insert(event.player, SealedPick(event.gesture, event.nonce))
    concerns = event.player, state.concerns
    return replace(state, picks=picks, picks_made=state.picks_made + 1, concerns=concerns)


def _joined(state: Tournament, event: ev.Joined) -> Tournament:
    earlier = state.entrants.get(event.player)
    entrant = Entrant(event.label, event.id, changes=earlier.changes if earlier else 0)
    return replace(
        _with_entrant(state, event.player, entrant),
        numbers=state.numbers.insert(event.id, event.player),
        entered=state.entered + 1,
        latecomers=state.latecomers + _is_late(state, event.player),
    )


def _renamed(state: Tournament, event: ev.Renamed) -> Tournament:
    entrant = state.entrants[event.player]
    entrant = replace(entrant, label=event.label, changes=entrant.changes + 1)
    return _with_entrant(state, event.player, entrant)


def _left(state: Tournament, event: ev.Left) -> Tournament:
    player, entrant = event.player, state.entrants[event.player]
    was_entered, match = entrant.status == "entered", state.match_of(player)
    entrant = replace(entrant, status="left", changes=entrant.changes + 1)
    if event.removed:
        label = event.label or made_up_name(state, player)
        entrant = replace(entrant, status="removed", label=label)
    state = replace(
        _with_entrant(state, player, entrant),
        entered=state.entered - was_entered,
        latecomers=state.latecomers - (was_entered and _is_late(state, player)),
    )
    if state.is_under_way and state.bracket.is_in(player):
        bracket = withdrawn(state.bracket, player, state.round + bool(state.expected))
        if event.label:
            bracket = replace(bracket, unplaced=bracket.unplaced.insert(player))
        if match and state.is_throwing(match):
            picks = state.picks.discard(match.players[0]).discard(match.players[1])
            state = replace(state, picks=picks, expected=state.expected - 2)
        state = _with_bracket(state, bracket)
    elif state.phase == "lobby" or not event.removed:
        return state
    # Their fans, and whoever their opponent plays next, can be anywhere in the hall.
    return replace(state, concerns=(EVERYONE, None))


def _is_late(state: Tournament, player: int) -> bool:
    return state.phase != "lobby" and player not in state.bracket.starts


def _with_entrant(state: Tournament, player: int, entrant: Entrant) -> Tournament:
    looks, earlier = state.looks, state.entrants.get(player)
    for look in looks_of(earlier.label) if earlier else ():
        looks = looks.discard(look) if looks.get(look) == player else looks
    # Someone who has played keeps their label, since it is in the results.
    if entrant.status == "entered" or player in state.bracket.starts:
        for look in looks_of(entrant.label):
            looks = looks.insert(look, player)
    entrants = state.entrants.insert(player, entrant)
    return replace(state, entrants=entrants, looks=looks, concerns=(player, state.concerns))


def _with_bracket(state: Tournament, bracket: Bracket) -> Tournament:
    if not bracket.is_over:
        return replace(state, bracket=bracket)
    # Unless a reveal has just done so, the round moves on, since its picks are dropped.
    round = state.round + (state.phase == "paused" or (state.opens, state.deadline) != (None, None))
    game = Game(state.number, bracket, state.entrants, state.options.made_up_names)
    ended = {"phase": "over", "paused_by": None, "finished": (*state.finished, game)}
    return _next_round(state, round, bracket=bracket, **ended)


def _next_round(state: Tournament, round: int, **changes: Any) -> Tournament:
    unset = {
        "opens": None,
        "deadline": None,
        "overtime": False,
        "was_silent": False,
        "rewound": False,
    }
    return replace(state, round=round, expected=0, picks=HashTrieMap(), **unset | changes)


def _thrown(state: Tournament) -> Bracket:
    matches = state.bracket.matches
    for position in state.bracket.live:
        if state.is_throwing(match := matches[position]):
            matches = matches.insert(position, _with_throw(state, match))
    return replace(state.bracket, matches=matches)


def _with_throw(state: Tournament, match: Match) -> Match:
    one, other = state.picks.get(match.players[0]), state.picks.get(match.players[1])
    throw = Throw(
        state.round,
        (one.gesture if one else None, other.gesture if other else None),
        (one.nonce if one else None, other.nonce if other else None),
    )
    point = point_of(*throw.picks)
    scores = match.scores[0] + (point == 0), match.scores[1] + (point == 1)
    return replace(match, throws=(*match.throws, throw), scores=scores)


def point_of(one: Gesture | None, other: Gesture | None) -> int | None:
    """Which side takes a throw. A missing pick loses to any other."""
    if one == other:
        return None
    return int(one is None or (other is not None and beats(other, one)))
