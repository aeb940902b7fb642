"""What `score`, `history` and `habits` print."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from ...core.habits import SeatHabits
from ...core.history import PastRound
from ...core.view import View
from .._states import State
from . import narration
from .modes import mode_of
from .words import NotUnderstood, side_by_side, together

_ROUNDS_SHOWN = 50
_TELLS = {
    "stay": "the same again",
    "up": "what beats the last pick",
    "down": "what the last pick beats",
    None: "no pattern",
}


def score(view: View) -> Iterator[Text]:
    seated = narration.players(view)
    if not seated:
        yield Text("Nobody is playing yet.")
    elif mode_of(view.rules).is_scored:
        is_open = view.phase == "playing" and view.series.target
        yield narration.score(view) + f"  (first to {view.series.target})" * bool(is_open)
    elif view.phase == "lobby":
        yield Text("The game hasn't started.")
    else:
        for heading, is_out in (("Still in: ", False), ("Out: ", True)):
            if seats := [number for number, seat in seated.items() if seat.out == is_out]:
                yield Text.assemble(heading, narration.names(view, seats), ".")
    if any(seat.wins for seat in seated.values()):
        yield narration.tally(view)


def history(view: View, rounds: Sequence[PastRound]) -> Iterator[Text]:
    """The latest rounds under their series. One that was undone has no number."""
    if not rounds:
        yield Text("No rounds yet.")
        return
    rows = []
    for series, played in groupby(rounds, lambda round: round.series):
        number = 0
        for round in played:
            number += not round.undone
            rows.append((series, _row(number, round)))
    yield Text()
    if len(rows) > _ROUNDS_SHOWN:
        yield Text(f"The last {_ROUNDS_SHOWN} of {len(rows):,} rounds:", "dim")
    kind = "Series" if mode_of(view.rules).is_scored else "Game"
    for series, shown in groupby(rows[-_ROUNDS_SHOWN:], lambda row: row[0]):
        yield Text(f"{kind} {series}", "bold")
        yield from (line for _, line in shown)


def habits(state: State, seats: Sequence[SeatHabits | None]) -> Iterator[Text]:
    """Your own, or on one phone both players'."""
    view = state.view
    if state.seat is None:
        raise NotUnderstood("You are watching, so you have no habits here.")
    for seat, found in enumerate(seats):
        if found and (seat == state.seat or mode_of(view.rules).takes_turns):
            yield from (Text(), Text.assemble("The habits of ", narration.named(view, seat), ":"))
            yield from (Text(f"  {line}") for line in _findings(found))


def _row(number: int, round: PastRound) -> Text:
    labels = [label or f"Player {seat + 1}" for seat, label in enumerate(round.labels)]
    thrown = zip(labels, round.picks, strict=False)
    hands = side_by_side((label, pick) for label, pick in thrown if pick or len(round.picks) == 2)
    winners = [label for seat, label in enumerate(labels) if seat in round.winners]
    verb = "wins" if len(round.picks) == 2 else "stays in" if len(winners) == 1 else "stay in"
    outcome = f"{together(winners)} {verb}" if winners else "Tie"
    mark = " (undone)" * round.undone + " (void)" * round.voided
    place = "" if round.undone else f"{number}."
    return Text(f"{place:>5} {hands}. {outcome}.{mark}", "dim" if mark else "")


def _findings(found: SeatHabits) -> Iterator[str]:
    yield ", ".join(f"{gesture.label} {count}" for gesture, count in found.gestures.items())
    if found.enough:
        yield f"Favourite: {found.favourite.label if found.favourite else 'none'}."
        for outcome, moves in found.after.items():
            too_few = moves.needed and f"too few to tell, {moves.needed} more needed"
            yield f"After a {outcome}: {too_few or _TELLS[moves.habit]}."
    else:
        yield f"Too few rounds to tell. Play {found.needed} more!"
    yield f"Rounds counted: {found.throws:,}, from every series so far."
    if found.undone:
        yield f"Undone rounds among them: {found.undone:,}. They were seen, so they count."
    if found.late:
        yield f"Rounds left out because time ran out: {found.late:,}."
