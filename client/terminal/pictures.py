"""The count, the hands and the QR code, drawn in half blocks: two square pixels to a character."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rich.text import Text

from ...core.rules import Gesture
from ...core.view import Reveal, View
from .narration import COLOURS, name_of, named
from .screen import Screen
from .words import label_of, side_by_side

_BEATEN = ("#9e9e9e", "#6c6c6c")
_WIDTH = 19
_CALL = ("Rock", "paper", "scissors")
_HALF_BEAT = 0.13
_DUEL_GAP = 6

# Each points right. `#` is skin, `+` a crease, `=` the cuff and `o` an eye.
_HANDS = {
    Gesture.ROCK: """
        ...................
        ...................
        ......#######......
        .....##########....
        ....#####+++++##...
        ==.######+######...
        ==.######+######...
        ==.#######+++++#...
        ==.######+######...
        ==.######+######...
        ==.#######+++++#...
        ....###########....
        .....#########.....
        ...................
    """,
    Gesture.PAPER: """
        ........###........
        .......###.........
        ......###..........
        .....############..
        ....##############.
        ==.#######++++++++.
        ==.################
        ==.################
        ==.#######++++++++.
        ==.###############.
        ==.##############..
        ....######+++++....
        .....###########...
        ......#########....
    """,
    Gesture.SCISSORS: """
        ...............###.
        .............#####.
        ......####.#####...
        .....#########.....
        ....########.......
        ==.#########.......
        ==.###############.
        ==.################
        ==.#######++++.....
        ==.######+#####....
        ==.######+#####....
        ....######++++.....
        .....########......
        ...................
    """,
    Gesture.LIZARD: """
        ...................
        .......######......
        .....###########...
        ....#####oo######..
        ....#####oo#######.
        ==.################
        ==.#######+++++####
        ==.######+......##.
        ==.#####+..........
        ==.######+......##.
        ==.#######+++++###.
        ....##############.
        .....###########...
        ...................
    """,
    Gesture.SPOCK: """
        ......##.......###.
        .....###.....####+.
        .....###...####++##
        ....####.####++####
        ....#######++####..
        ==.############....
        ==.##########......
        ==.#########.......
        ==.##########......
        ==.############....
        ==.########++####..
        ....#########++####
        .....##########++##
        .............####..
    """,
}
_NOTHING = ["." * _WIDTH] * 14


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
    screen.ask(None)


def hands(screen: Screen, view: View, reveal: Reveal) -> list[Text]:
    if screen.draws:
        return [Text(), *_rows(screen, view, reveal, reveal.picks, raised=False, shown=True)]
    thrown = ((name_of(view, seat), reveal.picks[seat]) for seat in _throwers(reveal))
    return [Text(), Text(side_by_side(thrown))]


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
    facing = len(seats) == 2 and screen.width >= 2 * _WIDTH + _DUEL_GAP
    columns = []
    for seat in seats:
        picture = _hand(
            gestures[seat],
            seat,
            colour=screen.colour,
            facing_left=facing and seat == seats[1],
            beaten=shown and bool(reveal.winners) and seat not in reveal.winners,
            raised=raised,
        )
        label = Text(label_of(reveal.picks[seat]) if shown else "")
        columns.append([*picture, _centred(named(view, seat)), _centred(label)])
    gap = Text(" " * (_DUEL_GAP if facing else 1), no_wrap=True, overflow="crop")
    across = max(1, (screen.width + 1) // (_WIDTH + 1))
    return [
        gap.join(parts)
        for start in range(0, len(columns), across)
        for parts in zip(*columns[start : start + across], strict=True)
    ]


def _throwers(reveal: Reveal) -> list[int]:
    return [seat for seat, pick in enumerate(reveal.picks) if pick or seat in reveal.late]


def _centred(text: Text) -> Text:
    text.truncate(_WIDTH, overflow="ellipsis")
    text.align("center", _WIDTH)
    return text


def _hand(
    gesture: Gesture | None,
    seat: int,
    *,
    colour: bool,
    facing_left: bool = False,
    beaten: bool = False,
    raised: bool = False,
) -> list[Text]:
    rows = _HANDS[gesture].split() if gesture else _NOTHING
    if raised:
        rows = rows[2:] + rows[:2]
    if facing_left:
        rows = [row[::-1] for row in rows]
    skin, crease = _BEATEN if beaten else COLOURS[seat % len(COLOURS)]
    # Without colour, a crease or an eye can only be a gap.
    inks = {"#": skin, "=": crease, "+": crease} if colour else {"#": "", "=": ""}
    return _draw(rows, inks)


def qr_code(text: str, *, colour: bool) -> list[Text]:
    import segno

    code = segno.make_qr(text, error="l")
    rows = ["".join(".#"[dark] for dark in row) for row in code.matrix_iter(border=2)]
    # Without colour the light squares are the ones drawn, which suits a dark terminal.
    return _draw(rows, {"#": "#000000", ".": "#ffffff"} if colour else {".": ""})


def _draw(rows: Sequence[str], inks: Mapping[str, str]) -> list[Text]:
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=""):
        line = Text(no_wrap=True, overflow="crop")
        for pixels in zip_longest(upper, lower, fillvalue=""):
            match [inks.get(pixel) for pixel in pixels]:
                case [None, None]:
                    line.append(" ")
                case [top, None]:
                    line.append("▀", top)
                case [None, bottom]:
                    line.append("▄", bottom)
                case ["", ""]:
                    line.append("█")
                case [top, bottom]:
                    # A background fills the gaps that some fonts leave between rows.
                    line.append("█" if top == bottom else "▀", f"{top} on {bottom}")
        lines.append(line)
    return lines
