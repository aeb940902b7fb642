"""The words that a room knows, and what `help` prints."""

from collections.abc import Iterator

from rich.text import Text

from ...core.rules import GESTURES, GestureSet, beats, reason
from ...core.view import RulesView, View
from .modes import look_of
from .narration import title
from .words import numbered


def words_known(view: View, *, online: bool, exit_does: str) -> dict[str, str]:
    """Each word that a player may type in this room, and what it does."""
    words = dict(look_of(view.rules).words)
    words["score"] = "show the score"
    words["history"] = "show the rounds so far"
    words["rename"] = "change your name: rename NAME"
    if online:
        words["join"] = "take a free seat"
        words["leave"] = "give up your seat"
        words["link"] = "show the link and its QR code"
    return words | {"help": "show this", "exit": exit_does}


def help_text(view: View, words: dict[str, str], *, playing: bool) -> Iterator[Text]:
    yield from (Text(), title(view.rules))
    yield from what_beats_what(view.rules.gestures)
    yield from map(Text, _how_it_is_won(view.rules, view.series.target))
    yield from what_to_type(view.rules.gestures, words, playing=playing)


def what_beats_what(gestures: GestureSet) -> Iterator[Text]:
    members = GESTURES[gestures]
    for winner in members:
        wins = (f"{reason(winner, loser)}." for loser in members if beats(winner, loser))
        yield Text(f"  {' '.join(wins)}")


def what_to_type(gestures: GestureSet, words: dict[str, str], *, playing: bool) -> Iterator[Text]:
    yield Text()
    if playing:
        yield Text(f"Type a move, its first letters or its number: {numbered(gestures)}.")
        yield Text("You can also type:")
    for word, meaning in words.items():
        yield Text.assemble((f"  {word:<9}", "bold"), meaning)


def _how_it_is_won(rules: RulesView, target: int | None) -> Iterator[str]:
    if not look_of(rules).is_scored:
        yield "All throw at once. If one gesture shown is unbeaten, the others are out."
        yield "Otherwise everyone throws again. The last one in wins."
    elif rules.best_of is None:
        yield "The same move is a tie. The score runs until someone ends the series."
    elif rules.ties == "count":
        yield f"The same move is a tie, and uses up a round. Most wins in {rules.best_of} takes it."
    else:
        yield f"The same move is a tie, and is played again. The first to {target} wins."
    if rules.winner_stays:
        yield "The loser's seat then goes to the first in the queue."
    if rules.clock:
        yield f"After a round's first pick, whoever takes over {rules.clock} s loses it."
