"""What a room's workers tell each other apart from its log. None of it is stored."""

from msgspec import Struct
from msgspec.json import Decoder

from ...core.messages import Reaction


class _Signal(Struct, frozen=True, tag=True):
    pass


class AbsencesChanged(_Signal, frozen=True):
    pass


class LookedAway(_Signal, frozen=True):
    """This player's latest poll says that they are not looking."""

    player: str


class Present(_Signal, frozen=True):
    """Those on the game's roll who are connected to the sender."""

    numbers: list[int]


class Reacted(_Signal, frozen=True):
    reactions: dict[str, list[Reaction]]
    """By the player for whom they are meant, or "" for nobody in particular."""


class Starving(_Signal, frozen=True):
    """The sender keeps losing the race to append, or has won it at last."""

    is_starving: bool


class TimeIsUp(_Signal, frozen=True):
    """The sender was not interrupted before this deadline, and has stored the picks that it had."""

    deadline: int


Signal = AbsencesChanged | LookedAway | Present | Reacted | Starving | TimeIsUp
SIGNAL: Decoder[Signal] = Decoder(Signal)
