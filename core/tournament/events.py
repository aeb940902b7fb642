"""What a tournament stores. Later releases must read every name and field here."""

from typing import Literal

import msgspec
from msgspec import Struct

from ..rules import Gesture


class _Event(Struct, frozen=True, omit_defaults=True, gc=False, tag=str.lower):
    pass


class MadeUpNames(Struct, frozen=True):
    """Stored, so that a corrected translation renames nobody."""

    name: str = "{{mood}} {{animal}}"
    moods: tuple[str, ...] = ()
    animals: tuple[str, ...] = ()


class Created(_Event, frozen=True):
    host: str
    title: str | None
    gestures: Literal["classic", "five"]
    best_of: Literal[1, 3]
    clock: int
    gap: int
    language: str
    names: MadeUpNames


class Joined(_Event, frozen=True):
    player: int
    id: str
    label: str


class Renamed(_Event, frozen=True):
    player: int
    label: str


class Left(_Event, frozen=True):
    player: int
    removed: bool = False
    label: str | None = None
    """What stands for a removed player's name. One who is still in then gets no place.

    Format 3 has none, and gave them a made-up name and a place.
    """


class Locked(_Event, frozen=True):
    locked: bool


class Named(_Event, frozen=True):
    made_up: bool


class Drawn(_Event, frozen=True):
    slots: list[int]
    """The first stage, in pairs, with 0 for a bye."""


class Scheduled(_Event, frozen=True):
    opens: int


class Opened(_Event, frozen=True):
    """The clock starts, for a new throw or after a pause."""

    deadline: int


class Extended(_Event, frozen=True):
    deadline: int


class Sealed(_Event, frozen=True):
    player: int
    gesture: Gesture
    nonce: str


class Revealed(_Event, frozen=True):
    at: int


class Settled(_Event, frozen=True):
    winners: list[tuple[int, int]]
    """Each finished match's position, and its winner: 0 if both are out."""


class Paused(_Event, frozen=True):
    by: Literal["host", "silence"]


class Restarted(_Event, frozen=True):
    pass


class Rewound(_Event, frozen=True):
    """The store lost events, so the open picks may have been shown."""

    round: int


Event = (
    Created | Joined | Renamed | Left | Locked | Named | Drawn | Scheduled | Opened | Extended
    | Sealed | Revealed | Settled | Paused | Restarted | Rewound
)  # fmt: skip


class _Entry(Struct, gc=False):
    kind: Literal["tournament"]
    format: Literal[3, 4]
    """Above those of rooms, so that a release without tournaments refuses one cleanly."""
    events: list[Event]


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Entry).decode


def encode_events(events: list[Event]) -> bytes:
    return _encode(_Entry("tournament", 4, events))


def decode_events(data: bytes) -> list[Event]:
    """Raises ValueError for a damaged entry, or one from a later release."""
    return _decode(data).events


def is_a_tournaments(data: bytes) -> bool:
    return data.startswith(b'{"kind":"tournament"')
