"""The messages that every game takes, and how one is read. docs/protocol.md is the reference."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.json import Decoder

from .refusals import Refusal
from .rules import GESTURES, Gesture, GestureSet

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


class Rekey(Identified, frozen=True):
    token: Token


class React(Identified, frozen=True):
    reaction: Reaction


class _WithId(Struct):
    id: Count | None = None


_WITH_ID = Decoder(_WithId)


def type_of(message: _Message) -> str:
    return str(message.__struct_config__.tag)


def check_gesture(gesture: Gesture, gestures: GestureSet) -> None:
    if gesture not in GESTURES[gestures]:
        message = f"The {gestures} game has no {gesture.label}."
        raise Refusal("bad_message", message, "no_such_gesture")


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


def read_id(text: str | bytes) -> int | None:
    """The id of a command that may be wrong in every other way, so that its error can name it."""
    try:
        return read(_WITH_ID, text).id
    except Refusal:
        return None
