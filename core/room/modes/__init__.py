"""The ways to play. Each is one file, which overrides only the rules that it changes."""

from ...rules import Rules
from .computer import Computer
from .duel import Duel
from .group import Group
from .local import Local
from .mode import Mode
from .winner_stays import WinnerStays

_MODES = {"online": Duel(), "local": Local(), "computer": Computer(), "group": Group()}
_WINNER_STAYS = WinnerStays()


def mode_of(rules: Rules) -> Mode:
    return _WINNER_STAYS if rules.winner_stays else _MODES[rules.mode]
