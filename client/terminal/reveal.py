"""The count and the reveal."""

from collections.abc import Sequence

from rich.text import Text

from ...core.rules import Gesture
from ...core.view import Reveal, View
from .narration import name_of, named
from .pictures import WIDTH, hand
from .screen import Screen

_CALL = ("Rock", "paper", "scissors")
_HALF_BEAT = 0.13
_DUEL_GAP = 6


async def count(screen: Screen, view: View, reveal: Reveal) -> None:
    """Three beats of the fists, which take the place that the hands will."""
    if not screen.draws:
        return
    fists = [Gesture.ROCK if pick else None for pick in reveal.picks]
    for beat in range(1, len(_CALL) + 1):
        call = Text(", ".join(_CALL[:beat]) + "...", "bold")
        for raised in (True, False):
            rows = _rows(screen, view, reveal, fists, raised=raised, shown=False)
            await screen.flash([Text(), *rows, call], _HALF_BEAT)
    screen.clear()


def hands(screen: Screen, view: View, reveal: Reveal) -> list[Text]:
    if screen.draws:
        return [Text(), *_rows(screen, view, reveal, reveal.picks, raised=False, shown=True)]
    thrown = (f"{name_of(view, seat)}: {_label(reveal.picks[seat])}" for seat in _throwers(reveal))
    return [Text(), Text("  |  ".join(thrown))]


def _rows(
    screen: Screen,
    view: View,
    reveal: Reveal,
    gestures: Sequence[Gesture | None],
    raised: bool,
    shown: bool,
) -> list[Text]:
    """The hands side by side over their names, in as many rows as the width needs."""
    seats = _throwers(reveal)
    facing = len(seats) == 2 and screen.width >= 2 * WIDTH + _DUEL_GAP
    columns = []
    for seat in seats:
        picture = hand(
            gestures[seat],
            seat,
            colour=screen.colour,
            facing_left=facing and seat == seats[1],
            beaten=shown and bool(reveal.winners) and seat not in reveal.winners,
            raised=raised,
        )
        label = Text(_label(reveal.picks[seat]) if shown else "")
        columns.append([*picture, _centred(named(view, seat)), _centred(label)])
    gap = Text(" " * (_DUEL_GAP if facing else 1), no_wrap=True, overflow="crop")
    across = max(1, (screen.width + 1) // (WIDTH + 1))
    return [
        gap.join(parts)
        for start in range(0, len(columns), across)
        for parts in zip(*columns[start : start + across], strict=True)
    ]


def _throwers(reveal: Reveal) -> list[int]:
    return [seat for seat, pick in enumerate(reveal.picks) if pick or seat in reveal.late]


def _label(pick: Gesture | None) -> str:
    return pick.label if pick else "too late"


def _centred(text: Text) -> Text:
    text.truncate(WIDTH, overflow="ellipsis")
    text.align("center", WIDTH)
    return text
