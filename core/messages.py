"""What clients send, and how it is read. docs/protocol.md is the reference."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from .refusals import Refusal
from .rules import Gesture, Rules
from .text import clean_stake

T = TypeVar("T")

# JavaScript can count this far.
Count = Annotated[int, Meta(ge=0, le=2**53)]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{32,256}\Z")]
Reaction = Literal["clap", "laugh", "wow", "fire", "heart"]


class _Message(Struct, frozen=True, omit_defaults=True, gc=False, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    token: Token
    name: str | None = None
    looking: bool = True


class Ping(_Message, frozen=True):
    pass


class Look(_Message, frozen=True):
    """Whether anyone can see the page. A hidden tab or a locked phone may keep its socket."""

    looking: bool


class Identified(_Message, frozen=True):
    id: Count


class Move(Identified, frozen=True):
    """A command that is good only for the round that its sender was looking at."""

    round: Count


class Join(Identified, frozen=True):
    name: str | None = None


class Pick(Move, frozen=True):
    gesture: Gesture
    seat: Count | None = None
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


class Rekey(Identified, frozen=True):
    token: Token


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


class React(Identified, frozen=True):
    reaction: Reaction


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


SeatedCommand = Undo | Rematch | Decline | End | Start | Leave | Free | Rename | Rekey | HandBack
Command = Join | Pick | Queue | Unqueue | Release | Claim | Unclaim | Notify | SeatedCommand
"""What the rules decide on."""
Message = Hello | Ping | Look | React | Command


class _WithId(Struct):
    id: Count | None = None


_MESSAGE: Decoder[Message] = Decoder(Message)
_WITH_ID = Decoder(_WithId)
_RULES = Decoder(Rules)


def type_of(message: _Message) -> str:
    return str(message.__struct_config__.tag)


def read(decoder: Decoder[T], text: str | bytes) -> T:
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        # msgspec quotes a wrong value, which could be most of the frame.
        raise Refusal("bad_message", f"{error!s:.200}.", "bad_field") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(
            "bad_message", "Expected a JSON object in valid Unicode.", "not_json"
        ) from None


def read_message(text: str | bytes) -> Message:
    return read(_MESSAGE, text)


def read_id(text: str | bytes) -> int | None:
    """The id of a command that may be wrong in every other way, so that its error can name it."""
    try:
        return read(_WITH_ID, text).id
    except Refusal:
        return None


def read_rules(body: bytes) -> Rules:
    rules = read(_RULES, body.strip() or b"{}")
    if rules.clock and rules.mode not in ("online", "group"):
        raise Refusal("bad_message", "`clock` is for online and group rooms.", "bad_field")
    if rules.winner_stays and rules.mode != "online":
        raise Refusal("bad_message", "`winner_stays` is for online rooms.", "bad_field")
    return replace(rules, stake=clean_stake(rules.stake))
