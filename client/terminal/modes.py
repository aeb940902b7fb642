"""What the terminal shows in each way to play. What is allowed comes from the server."""

from msgspec import Struct

from ...core.view import RulesView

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


class Look(Struct, frozen=True):
    words: dict[str, str]
    """What can be typed in such a room, and what it does."""
    is_scored: bool = True
    """Otherwise players go out, and the last one in wins."""
    takes_turns: bool = False
    has_company: bool = True


_LOOKS = {
    "online": Look(_SERIES | _OFFERS | _GUESTS),
    "local": Look(_SERIES | _AGAIN, takes_turns=True),
    "computer": Look(_SERIES | _AGAIN, has_company=False),
    "group": Look(_GROUP | _AGAIN | _QUEUE | _GUESTS, is_scored=False),
}
_WINNER_STAYS = Look(_SERIES | _OFFERS | _QUEUE | _GUESTS)


def look_of(rules: RulesView) -> Look:
    return _WINNER_STAYS if rules.winner_stays else _LOOKS[rules.mode]
