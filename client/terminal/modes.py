"""What the terminal shows in each way to play. What is allowed comes from the server."""

from collections.abc import Iterator

from msgspec import Struct

from ...core.view import RulesView, View

_SERIES = {
    "undo": "take back the last round",
    "rematch": "play again, once the series is over",
    "end": "finish an Endless series",
    "habits": "show what your picks give away",
}
_AGAIN = {"yes": "play again, when you are asked", "no": "stop there"}
_OFFERS = {"yes": "accept an undo or a rematch", "no": "turn it down, or withdraw your own"}
_QUEUE = {"queue": "wait for a seat", "unqueue": "stop waiting"}
_GUESTS = {
    "release": "open the seat of a player who has gone: release NAME",
    "remove": "the host puts a player out for good: remove NAME",
    "claim": "ask for your seat back: claim NAME",
    "return": "hand a seat back to whoever claims it",
    "refuse": "turn that claim down, or withdraw your own",
}
_GROUP = {"start": "the host opens the game", "rematch": "the host returns everyone to the lobby"}
_SETTLE = {
    "surprise": "choose the rest of your hands at random",
    "undo": "take back the last hand that you typed, until all five are sealed",
    "start": "the host settles it among those who are in",
    "remove": _GUESTS["remove"],
    "rematch": "the host asks the same people for new hands",
    "score": "show who is missing",
    "history": "show again how it was settled",
}
_ANYWHERE = {
    "score": "show the score",
    "history": "show the rounds so far",
    "rename": "change your name: rename NAME",
}
_ONLINE = {
    "join": "take a free seat",
    "leave": "give up your seat",
    "link": "show the link and its QR code",
}


class Mode(Struct, frozen=True):
    words: dict[str, str]
    """What can be typed in such a room, and what it does."""
    is_scored: bool = True
    """Otherwise players go out, and the last one in wins."""
    takes_turns: bool = False
    has_company: bool = True


_MODES = {
    "online": Mode(_SERIES | _OFFERS | _GUESTS),
    "local": Mode(_SERIES | _AGAIN, takes_turns=True),
    "computer": Mode(_SERIES | _AGAIN, has_company=False),
    "group": Mode(_GROUP | _AGAIN | _QUEUE | _GUESTS, is_scored=False),
    "settle": Mode(_SETTLE | _AGAIN, is_scored=False),
}
_STRANGERS = Mode({word: does for word, does in _SERIES.items() if word != "end"} | _OFFERS)
_WINNER_STAYS = Mode(_SERIES | _OFFERS | _QUEUE | _GUESTS)


def mode_of(rules: RulesView) -> Mode:
    return (
        _WINNER_STAYS if rules.winner_stays else _STRANGERS if rules.quick else _MODES[rules.mode]
    )


def words_of(rules: RulesView, online: bool) -> dict[str, str]:
    """Each word that a player may type in this room, but for exit, and what it does."""
    own, common = mode_of(rules).words, _ANYWHERE | (_ONLINE if online else {})
    return (
        own | {word: own.get(word, does) for word, does in common.items()} | {"help": "show this"}
    )


def how_it_is_won(view: View) -> Iterator[str]:
    rules, target = view.rules, view.series.target
    if rules.finds:
        yield "Each seals five hands, which are played out in turn once everyone is in."
        yield "In a throw, you score 1 for each player level with you whom you beat, and lose 1"
        yield "for each who beats you. That splits you. Anyone level at the end is placed by lot."
    elif not mode_of(rules).is_scored:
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
