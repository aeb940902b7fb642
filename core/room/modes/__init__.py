"""The ways to play. Each is one file, which overrides only the rules that it changes."""

from ...rules import Rules
from .computer import Computer
from .duel import Duel
from .group import Group
from .local import Local
from .mode import Mode
from .quick import Quick
from .settle import Settle
from .winner_stays import WinnerStays

_MODES = {
    "online": Duel(),
    "local": Local(),
    "computer": Computer(),
    "group": Group(),
    "settle": Settle(),
}
_WINNER_STAYS, _QUICK = WinnerStays(), Quick()


def mode_of(rules: Rules) -> Mode:
    return _WINNER_STAYS if rules.winner_stays else _QUICK if rules.quick else _MODES[rules.mode]
