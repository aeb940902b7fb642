"""From a tournament and an event to the next tournament."""

from typing import Any

from msgspec.structs import replace
from rpds import HashTrieMap

from ..game import SealedPick
from ..lookalikes import looks_of
from . import events as ev
from .formats import format_for
from .formats.format import Format, Progress
from .names import made_up_name
from .options import Options
from .state import EVERYONE, Edition, Entrant, Tournament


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
        case ev.Woke(player):
            draw = state.draw.after(event, state.round)
            return replace(state, draw=draw, concerns=(player, state.concerns))
        case _:
            return replace(_for_everyone(state, event), concerns=(EVERYONE, None))


def _for_everyone(state: Tournament, event: ev.Event) -> Tournament:
    spent = state.host_commands + 1
    match event:
        case ev.Created():
            options = Options(**{field: getattr(event, field) for field in ev.OPTIONS})
            return Tournament(state.code, event.host, None, options, event.language, event.names)
        case ev.Shared(second_host):
            return replace(state, second_host=second_host, host_commands=spent)
        case ev.Rekeyed():
            return replace(_rekeyed(state, event), host_commands=spent)
        case ev.Drawn() | ev.Paired() | ev.Settled():
            return _progressed(state, event)
        case ev.Locked(locked):
            return replace(state, locked=locked, host_commands=spent)
        case ev.Named(made_up):
            options = replace(state.options, made_up_names=made_up)
            if state.phase == "over":  # The result is still on the screens.
                *earlier, last = state.finished
                state = replace(state, finished=(*earlier, replace(last, made_up_names=made_up)))
            return replace(state, options=options, host_commands=spent)
        case ev.Scheduled(opens):
            return replace(state, opens=opens)
        case ev.Opened(deadline):
            expected = len(state.picks) + sum(1 for _ in state.owing_a_pick())
            running = {"phase": "playing", "paused_by": None, "opens": None, "overtime": False}
            return replace(state, expected=expected, deadline=deadline, **running)
        case ev.Extended(deadline):
            return replace(state, deadline=deadline, overtime=True)
        case ev.Revealed(at):
            draw = state.draw.thrown(state.picks, state.round)
            thrown = {player: (state.round, pick.gesture) for player, pick in state.picks.items()}
            revealed = {"revealed_at": at, "last_revealed": state.last_revealed.update(thrown)}
            return _next_round(state, state.round + 1, draw=draw, **revealed)
        case ev.Paused(by):
            stopped = {"phase": "paused", "paused_by": by, "opens": None, "deadline": None}
            was_silent = state.was_silent or by == "silence"
            return replace(state, was_silent=was_silent, host_commands=spent, **stopped)
        case ev.Restarted():
            lobby = {"phase": "lobby", "latecomers": 0, "carried_over": len(state.entrants)}
            return replace(state, host_commands=spent, **lobby)
        case ev.Rewound(round):
            if state.paused_by == "silence":  # The throw that it was waiting on is dropped.
                state = replace(state, phase="playing", paused_by=None)
            at_once = 0 if state.phase == "playing" else None
            return _next_round(state, round, opens=at_once, rewound=state.is_under_way)
    raise TypeError(event)


def _progressed(state: Tournament, event: Progress) -> Tournament:
    before = format_for(state.options) if state.phase == "lobby" else state.draw
    draw = before.after(event, state.round)
    if newcomers := len(draw.players) - len(before.players):
        state = replace(
            state,
            phase="playing" if state.phase == "lobby" else state.phase,
            latecomers=sum(player not in draw.players for player in state.all_entered()),
            places_drawn=state.places_drawn + newcomers,
        )
    return _with_draw(state, draw)


def _rekeyed(state: Tournament, event: ev.Rekeyed) -> Tournament:
    """Their place as a player goes with them, unless the new device has its own."""
    if (player := state.numbers.get(event.id)) and event.to not in state.numbers:
        entrants = state.entrants.insert(player, replace(state.entrants[player], id=event.to))
        numbers = state.numbers.remove(event.id).insert(event.to, player)
        state = replace(state, entrants=entrants, numbers=numbers)
    if event.id == state.host:
        second = None if state.second_host == event.to else state.second_host
        return replace(state, host=event.to, second_host=second)
    return replace(state, second_host=None if event.to == state.host else event.to)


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
        expected=state.expected + _owes_a_pick(state, event.player),
        latecomers=state.latecomers + _is_late(state, event.player),
    )


def _renamed(state: Tournament, event: ev.Renamed) -> Tournament:
    entrant = state.entrants[event.player]
    entrant = replace(entrant, label=event.label, changes=entrant.changes + 1)
    return _with_entrant(state, event.player, entrant)


def _left(state: Tournament, event: ev.Left) -> Tournament:
    player, entrant = event.player, state.entrants[event.player]
    was_entered, match, before = entrant.status == "entered", state.match_of(player), state.draw
    entrant = replace(entrant, status="left", changes=entrant.changes + 1)
    if event.removed:
        label = event.label or made_up_name(state, player)
        entrant = replace(entrant, status="removed", label=label)
    state = replace(
        _with_entrant(state, player, entrant),
        entered=state.entered - was_entered,
        removals=state.removals + event.removed,
        latecomers=state.latecomers - (was_entered and _is_late(state, player)),
    )
    if state.is_under_way:
        draw = before.withdrawn(player, state.round + bool(state.expected), bool(event.label))
        if match and state.is_throwing(match) and not draw.match_of(player):
            picks = state.picks.discard(match.players[0]).discard(match.players[1])
            state = replace(state, picks=picks, expected=state.expected - 2)
        elif was_entered:
            state = replace(state, expected=state.expected - _owes_a_pick(state, player))
        state = _with_draw(state, draw)
    if state.draw is before and (state.phase == "lobby" or not event.removed):
        return state
    # Their fans, and whoever their opponent plays next, can be anywhere in the hall.
    return replace(state, concerns=(EVERYONE, None))


def _owes_a_pick(state: Tournament, player: int) -> bool:
    return state.is_throwing(state.match_of(player)) and player not in state.picks


def _is_late(state: Tournament, player: int) -> bool:
    return state.phase != "lobby" and player not in state.draw.players


def _with_entrant(state: Tournament, player: int, entrant: Entrant) -> Tournament:
    looks, earlier = state.looks, state.entrants.get(player)
    for look in looks_of(earlier.label) if earlier else ():
        looks = looks.discard(look) if looks.get(look) == player else looks
    # Someone who has played keeps their label, since it is in the results.
    if entrant.status == "entered" or player in state.draw.players:
        for look in looks_of(entrant.label):
            looks = looks.insert(look, player)
    entrants = state.entrants.insert(player, entrant)
    return replace(state, entrants=entrants, looks=looks, concerns=(player, state.concerns))


def _with_draw(state: Tournament, draw: Format) -> Tournament:
    if draw.champion is None:
        return replace(state, draw=draw)
    # Unless a reveal has just done so, the round moves on, since its picks are dropped.
    round = state.round + (state.phase == "paused" or (state.opens, state.deadline) != (None, None))
    game = Edition(state.number, draw, state.entrants, state.options.made_up_names)
    ended = {"phase": "over", "paused_by": None, "finished": (*state.finished, game)}
    return _next_round(state, round, draw=draw, **ended)


def _next_round(state: Tournament, round: int, **changes: Any) -> Tournament:
    unset = {
        "opens": None,
        "deadline": None,
        "overtime": False,
        "was_silent": False,
        "rewound": False,
    }
    return replace(state, round=round, expected=0, picks=HashTrieMap(), **unset | changes)
