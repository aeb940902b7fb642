"""What a room's clients send. docs/protocol.md is the reference."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from ..messages import Count, Hello, Identified, Join, Look, Move, Ping, React, Rekey, read
from ..refusals import Refusal
from ..rules import Gesture, Rules
from ..text import clean_stake


class Pick(Move, frozen=True):
    gesture: Gesture
    seat: Count | None = None
    name: str | None = None


class Picks(Move, frozen=True):
    gestures: tuple[Gesture, ...]
    name: str | None = None


class Undo(Move, frozen=True):
    accept: bool = False
    """Only as an answer: if the other's offer has gone, it must not become a new one."""


class Rematch(Move, frozen=True):
    gesture: Gesture | None = None
    accept: bool = False


class Decline(Move, frozen=True):
    pass


class End(Move, frozen=True):
    pass


class Start(Move, frozen=True):
    pass


class Leave(Move, frozen=True):
    pass


class Free(Move, frozen=True):
    seat: Count


class Release(Move, frozen=True):
    seat: Count


class Claim(Identified, frozen=True):
    seat: Count


class Unclaim(Identified, frozen=True):
    pass


class HandBack(Move, frozen=True, tag="hand_back"):
    pass


class Rename(Identified, frozen=True):
    name: str
    seat: Count | None = None


class Queue(Identified, frozen=True):
    name: str | None = None


class Unqueue(Identified, frozen=True):
    pass


class SubscriptionKeys(Struct, frozen=True, gc=False):
    p256dh: Annotated[str, Meta(max_length=128)]
    auth: Annotated[str, Meta(max_length=32)]


class Subscription(Struct, frozen=True, gc=False):
    """A browser's `PushSubscription`. It is a secret, so no traceback may show it."""

    endpoint: Annotated[str, Meta(max_length=2048)]
    keys: SubscriptionKeys

    def __repr__(self) -> str:
        return "Subscription(...)"


class Notify(Identified, frozen=True):
    subscription: Subscription | None
    language: Annotated[str, Meta(max_length=35)] | None = None


SeatedCommand = Undo | Rematch | Decline | End | Start | Leave | Free | Rekey | HandBack
Command = (
    Join
    | Pick
    | Picks
    | Queue
    | Unqueue
    | Rename
    | Release
    | Claim
    | Unclaim
    | Notify
    | SeatedCommand
)
"""What the rules decide on."""
Message = Hello | Ping | Look | React | Command

read_message: Callable[[str | bytes], Message] = partial(read, Decoder(Message))
_RULES = Decoder(Rules)


def read_rules(body: bytes) -> Rules:
    rules = read(_RULES, body.strip() or b"{}")
    if rules.clock and rules.mode not in ("online", "group"):
        raise Refusal("bad_message", "`clock` is for online and group rooms.", "bad_field")
    if rules.winner_stays and rules.mode != "online":
        raise Refusal("bad_message", "`winner_stays` is for online rooms.", "bad_field")
    if (rules.players is None) == (rules.mode == "settle"):
        message = "`players` is needed for Settle it, and is for no other mode."
        raise Refusal("bad_message", message, "bad_field")
    if rules.quick:
        raise Refusal("bad_message", "Ask /api/quick for a game with a stranger.", "bad_field")
    return replace(rules, stake=clean_stake(rules.stake))
