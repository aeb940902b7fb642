"""What has happened in a room, in words: told from the difference between two views."""

import math
from collections.abc import Iterable, Iterator

from rich.text import Text

from ...core.view import Claim, Notice, Offer, Result, Reveal, RulesView, Seat, View
from .._room import was_undone
from .._states import State
from .modes import mode_of
from .words import VERSIONS, together

# By seat, as on the pages: a colour and its shade.
COLOURS = (
    ("#ff9433", "#d9570f"),
    ("#4db5ff", "#2378d6"),
    ("#5fd97a", "#259a51"),
    ("#ff8ac6", "#d94795"),
    ("#ffdc3d", "#c98f0a"),
    ("#b394ff", "#8159e8"),
    ("#3ddbd0", "#12969a"),
    ("#ff5f5f", "#cc2c40"),
)
_NOTICES = {
    "left": "{} left.",
    "freed": "The host freed {}'s seat.",
    "released": "{} had gone, so their seat is open.",
    "handed_back": "{}'s seat was handed back to them. Any pick of theirs was withdrawn unseen.",
    "taken_back": "{} took their seat back. Any pick made in it was withdrawn unseen.",
    "removed": "{} has gone, and is out.",
    "replaced": "{} makes way for the queue.",
    "rewound": "The server lost its latest moves, so this round starts again.",
}
_OFFERS = {"undo": "asks to undo the last round", "rematch": "wants a rematch"}
_UNDO_ANSWERS = {
    "allowed": "{} agreed to the undo.",
    "declined": "{} said no to the undo.",
    "lapsed": "The round was played, so your request to undo lapsed.",
}


def players(view: View) -> dict[int, Seat]:
    return {number: seat for number, seat in enumerate(view.seats) if seat}


def name_of(view: View, seat: int) -> str:
    if player := players(view).get(seat):
        return player.label
    return (seat == view.winner and view.series.winner_name) or f"Player {seat + 1}"


def named(view: View, seat: int) -> Text:
    return coloured(name_of(view, seat), seat)


def coloured(label: str, seat: int) -> Text:
    return Text.assemble((label, f"bold {COLOURS[seat % len(COLOURS)][1]}"))


def title(rules: RulesView) -> Text:
    terms = [_length(rules) if mode_of(rules).is_scored else "Odd one out"]
    if rules.finds:
        terms = [f"Settle it among {rules.players}, to find the {rules.finds}"]
    if rules.level:
        terms.append(f"against the computer on {rules.level.capitalize()}")
    if rules.winner_stays:
        terms.append("winner stays on")
    if rules.clock:
        terms.append(f"{rules.clock} s to pick")
    return Text.assemble((VERSIONS[rules.gestures], "bold"), ": ", ", ".join(terms), ".")


def opening(view: View) -> Iterator[Text]:
    """What someone who has just arrived needs to know."""
    yield from (Text(), title(view.rules))
    if view.rules.stake:
        yield Text(f"At stake: {view.rules.stake}")
    if players(view) and mode_of(view.rules).has_company:
        yield Text.assemble("Playing: ", names(view, players(view)), ".")
    if view.result and view.phase != "over" and mode_of(view.rules).is_scored:
        yield _earlier_result(view.result)
        yield from _remarks(view.result)
    yield from _queue(view)


def after_opening(state: State) -> Iterator[Text]:
    """What follows the last reveal, for someone who has just arrived."""
    view = state.view
    if view.phase == "over":
        yield from _result(view)
    if (answer := view.undo_answer) and answer.seat == state.seat:
        yield Text(_UNDO_ANSWERS[answer.outcome].format(name_of(view, 1 - answer.seat)))
    if view.offer:
        yield _offer(view, view.offer)
    if view.claim:
        yield _claim(view, view.claim)


def has_new_reveal(before: View, after: View) -> bool:
    """Whether `after.last` was revealed since `before`. After an undo, it is an old one."""
    return after.last is not None and after.last.round >= before.round


def outcome(state: State, reveal: Reveal) -> Iterator[Text]:
    view = state.view
    if not mode_of(view.rules).is_scored:
        yield _group_outcome(view, reveal)
    else:
        said = Text.assemble((f"{reveal.reason}.", "bold"))
        if reveal.winners:
            said += Text.assemble(" ", named(view, reveal.winners[0]), " wins the round.")
        yield said
        checked = "  (seals checked)" if state.seals == "checked" else ""
        yield Text.assemble(score(view), (checked, "dim"))


def _result(view: View) -> Iterator[Text]:
    """How a series or a group's game came out."""
    seated, winner, is_scored = players(view), view.winner, mode_of(view.rules).is_scored
    scores = "-".join(map(str, sorted((seat.score for seat in seated.values()), reverse=True)))
    yield Text()
    if view.result and view.result.ended_by is not None:
        yield Text.assemble(named(view, view.result.ended_by), " ended the series.")
    elif view.last and view.last.why == "tie" and not view.series.ended:
        yield Text("That tie used up a round, which settled the series.")
    if winner is None:
        yield Text(f"The series is drawn, {scores}.", "bold")
    else:
        how = f"the series, {scores}" if is_scored else "the game"
        yield Text.assemble(named(view, winner), (f" wins {how}!", "bold"))
        if view.rules.stake:
            yield Text(f"At stake: {view.rules.stake}")
    if view.result:
        yield from _remarks(view.result)
    if sum(seat.wins for seat in seated.values()) > 1:
        yield tally(view)
    if view.streak and view.streak.wins > 1:
        yield Text.assemble(named(view, view.streak.seat), f" has won {view.streak.wins} in a row.")
    yield from _queue(view)


def tally(view: View) -> Text:
    wins = ", ".join(f"{seat.label} {seat.wins}" for seat in players(view).values())
    return Text(f"{'Series' if mode_of(view.rules).is_scored else 'Games'} won: {wins}")


def before_reveal(before: View, after: View) -> Iterator[Text]:
    """Who came and went, and what began or was taken back."""
    restarted = after.series.number != before.series.number
    departure = after.notice if after.notice != before.notice or restarted else None
    if departure:
        yield Text(_notice(departure), "yellow")
        if departure.kind == "rewound" and mode_of(after.rules).is_scored:
            yield score(after)
    earlier = players(before)
    is_new_round = after.round != before.round and not (
        departure and departure.kind in ("handed_back", "taken_back")
    )
    for number, seat in players(after).items():
        was = earlier.get(number)
        if not was or (is_new_round and departure and was.label in _gone(departure)):
            yield Text.assemble(named(after, number), " takes a seat.")
        elif was.name != seat.name:
            yield Text.assemble(f"{was.label} is now ", named(after, number), ".")
        elif was.gone != seat.gone:
            yield Text.assemble(named(after, number), " has gone." if seat.gone else " is back.")
    if after.phase == "lobby" != before.phase:
        yield from (Text(), Text("Back to the lobby.", "bold"))
    elif before.phase == "lobby" != after.phase:
        yield from (Text(), Text.assemble("The game is on: ", names(after, players(after)), "."))
    elif restarted and len(players(after)) == 2:
        yield from (Text(), Text.assemble("A new series: ", names(after, players(after)), "."))
    elif was_undone(before, after):
        yield Text("The series goes on." if before.series.ended else "The last round is undone.")
        yield score(after)


def after_reveal(earlier: State, state: State) -> Iterator[Text]:
    """What the reveal settled, and what is now offered or claimed."""
    before, after = earlier.view, state.view
    # This doesn't wait for a new reveal, since a server that cheats can make one look old.
    if state.seals == "broken" and (earlier.seals, before.last) != ("broken", after.last):
        yield Text("Warning: these picks are not the ones that were sealed!", "bold red")
    same_result = before.phase == "over" and before.series.number == after.series.number
    if after.phase == "over" and (not same_result or has_new_reveal(before, after)):
        yield from _result(after)
    elif [one.name for one in after.queue] != [one.name for one in before.queue]:
        yield from _queue(after)
    if after.offer != before.offer or after.round != before.round:
        if after.offer:
            yield _offer(after, after.offer)
        elif before.offer and after.round == before.round:
            is_queues_turn = before.offer.kind == "rematch" and after.next_up is not None
            why = "Someone is waiting to play. " * is_queues_turn
            yield Text(f"{why}No {before.offer.kind}, then.")
    if after.claim and after.claim != before.claim:
        yield _claim(after, after.claim)
    elif before.claim and not after.claim and after.notice == before.notice:
        yield Text("That seat stays as it is.")
    if after.deadline and not before.deadline and after.phase == "playing":
        yield Text(f"The clock is running: {after.rules.clock} s to pick.", "yellow")


def roster(view: View, seconds_left: float | None, width: int) -> list[Text]:
    """Who has picked, who is away, and the clock, with no name parted from what they are doing."""
    parts = [
        named(view, number) + _doing(view, seat)
        for number, seat in players(view).items()
        if not seat.out or view.phase != "playing"
    ]
    if view.spectators:
        parts.append(Text(f"{view.spectators} watching", "dim"))
    if seconds_left is not None and (view.phase == "playing" or view.next_up is not None):
        what = "s to pick" if view.phase == "playing" else "s to the next series"
        urgent = seconds_left <= 3 and view.phase == "playing"
        parts.append(Text(f"{math.ceil(seconds_left)} {what}", "red" if urgent else "yellow"))
    lines: list[Text] = []
    for part in parts:
        if lines and (longer := lines[-1] + "   " + part).cell_len <= width:
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def _offer(view: View, offer: Offer) -> Text:
    return Text.assemble(named(view, offer.seat), f" {_OFFERS[offer.kind]}.")


def _claim(view: View, claim: Claim) -> Text:
    return Text.assemble("Someone says that ", named(view, claim.seat), "'s seat is theirs.")


def _remarks(result: Result) -> Iterator[Text]:
    if result.undo_used:
        yield Text("Undo was used.", "dim")
    if result.handed_back:
        yield Text("A seat changed hands.", "yellow")


def _earlier_result(result: Result) -> Text:
    scores = ", ".join(f"{seat.label} {seat.score}" for seat in result.seats if seat)
    return Text(f"The last series ended: {scores}.")


def _length(rules: RulesView) -> str:
    if rules.best_of is None:
        return "Endless"
    return f"best of {rules.best_of}, ties {'count' if rules.ties == 'count' else 'replayed'}"


def score(view: View) -> Text:
    scores = (named(view, number) + f" {seat.score}" for number, seat in players(view).items())
    return Text.assemble("Score: ", Text(", ").join(scores))


def _group_outcome(view: View, reveal: Reveal) -> Text:
    said = Text.assemble((f"{reveal.reason}. ", "bold"))
    if not reveal.out:
        return said + "Everyone throws again." * (not reveal.winners)
    said += names(view, reveal.out) + (" is out." if len(reveal.out) == 1 else " are out.")
    if reveal.why == "beaten_and_late":
        said += Text.assemble(" Too late: ", names(view, reveal.late), ".")
    return said


def names(view: View, seats: Iterable[int]) -> Text:
    return listed(named(view, seat) for seat in seats)


def listed(parts: Iterable[Text]) -> Text:
    *first, last = parts
    return Text.assemble(Text(", ").join(first), " and " if first else "", last)


def _queue(view: View) -> Iterator[Text]:
    if view.queue:
        yield Text(f"Next to play: {together(each.label for each in view.queue)}.")


def _gone(notice: Notice) -> list[str]:
    return [*(notice.others or ()), notice.name or ""]


def _notice(notice: Notice) -> str:
    sentence = "{} make way for the queue." if notice.others else _NOTICES[notice.kind]
    return sentence.format(together(_gone(notice))) + " The series is void." * notice.voided


def _doing(view: View, seat: Seat) -> Text:
    text = Text()
    if view.phase == "playing":
        text.append(*((" picked", "green") if seat.seal else (" thinking", "dim")))
    if not seat.online:
        text.append(" (gone)" if seat.gone else " (offline)", "yellow")
    return text
