"""What a link says of its room in a messenger. These are the server's only words for a page."""

import unicodedata

from msgspec import Struct

from ...core.room import Room
from ...core.rules import Rules


class Preview(Struct, frozen=True):
    title: str
    description: str = "Rock paper scissors by link. Picks stay sealed until everyone has thrown."


HOME = Preview("Roshambo: rock paper scissors by link")
HOW = Preview("How to play Roshambo")
MISSING = Preview(
    "No such room", "This game of rock paper scissors has expired, or the link is wrong."
)


def preview_of(room: Room, watching: bool) -> Preview:
    return Preview(_title(room, watching), _description(room.rules))


def _title(room: Room, watching: bool) -> str:
    series = room.series
    names = {seat: _isolated(room.player(seat).name) for seat in room.taken}
    if room.host is None or room.host not in names:
        return "Rock paper scissors?"
    host = names[room.host]
    if room.rules.mode == "group":
        if series.winner is not None:
            winner = names.get(series.winner) or _isolated(series.winner_name or "")
            return f"{winner} won Odd one out."
        if series.phase == "lobby" and not watching:
            return f"{host} invites you to Odd one out."
        return f"Watch {host} and friends play Odd one out."
    if len(names) < 2:
        if watching:
            return f"Watch {host} play rock paper scissors."
        return f"{host} has picked. Your move." if room.picks else f"{host} challenges you."
    if series.phase != "over":
        return f"{names[0]} against {names[1]}. Watch live."
    high, low = sorted(series.scores, reverse=True)
    if series.winner is None:
        return f"{names[0]} and {names[1]} drew {high}-{low}."
    return f"{names[series.winner]} beat {names[1 - series.winner]} {high}-{low}."


def _description(rules: Rules) -> str:
    game = "Rock paper scissors lizard Spock" if rules.gestures == "five" else "Rock paper scissors"
    if rules.mode == "group":
        length = "last one in wins"
    else:
        length = f"best of {rules.best_of}" if rules.best_of else "Endless"
    stake = f" At stake: {_isolated(rules.stake)}" if rules.stake else ""
    return f"{game}, {length}.{stake}"


def _isolated(text: str) -> str:
    """What <bdi> does in a page: right-to-left text can't reorder the words around it."""
    right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return f"\u2068{text}\u2069" if right_to_left else text
