"""What a tournament's workers tell each other apart from its log."""

from msgspec import Struct
from msgspec.json import Decoder

from ....core.messages import Reaction


class Cheers(Struct, tag=True):
    reactions: dict[int, list[Reaction]]
    """By the player for whom they are meant, or 0 for nobody in particular."""


class Starving(Struct, tag=True):
    worker: str
    is_starving: bool


NEWS: Decoder[Cheers | Starving] = Decoder(Cheers | Starving)
