"""What a tournament stores. Later releases must read every name and field here."""

from typing import Literal

from msgspec import Struct

from ..game import BaseEvent
from ..rules import Gesture


class MadeUpNames(Struct, frozen=True):
    """Stored, so that a corrected translation renames nobody."""

    name: str = "{{mood}} {{animal}}"
    moods: tuple[str, ...] = ()
    animals: tuple[str, ...] = ()


class Created(BaseEvent, frozen=True):
    host: str
    title: str | None
    gestures: Literal["classic", "five"]
    best_of: Literal[1, 3]
    clock: int
    gap: int
    language: str
    names: MadeUpNames
    format: Literal["knockout", "everyone"] = "knockout"
    throws: int = 7


OPTIONS = "title", "gestures", "best_of", "clock", "gap", "format", "throws"
"""The options that `Created` holds."""


class Shared(BaseEvent, frozen=True):
    second_host: str | None


class Rekeyed(BaseEvent, frozen=True):
    """A host moved to another device."""

    id: str
    to: str


class Joined(BaseEvent, frozen=True):
    player: int
    id: str
    label: str


class Renamed(BaseEvent, frozen=True):
    player: int
    label: str


class Left(BaseEvent, frozen=True):
    player: int
    removed: bool = False
    label: str | None = None
    """What stands for a removed player's name. One who is still in then gets no place.

    Format 3 has none, and gave them a made-up name and a place.
    """


class Locked(BaseEvent, frozen=True):
    locked: bool


class Named(BaseEvent, frozen=True):
    made_up: bool


class Drawn(BaseEvent, frozen=True):
    slots: list[int]
    """The first stage, in pairs, with 0 for a bye."""


class Paired(BaseEvent, frozen=True):
    pairs: list[tuple[int, int]]
    sitter: int
    """Who sits this throw out, or 0."""


class Woke(BaseEvent, frozen=True):
    """A player who was no longer being paired is back."""

    player: int


class Scheduled(BaseEvent, frozen=True):
    opens: int


class Opened(BaseEvent, frozen=True):
    """The clock starts, for a new throw or after a pause."""

    deadline: int


class Extended(BaseEvent, frozen=True):
    deadline: int


class Sealed(BaseEvent, frozen=True):
    player: int
    gesture: Gesture
    nonce: str


class Revealed(BaseEvent, frozen=True):
    at: int


class Settled(BaseEvent, frozen=True):
    winners: list[tuple[int, int]]
    """Each finished match's position, and its winner: 0 if both are out."""


class Paused(BaseEvent, frozen=True):
    by: Literal["host", "silence"]


class Restarted(BaseEvent, frozen=True):
    pass


class Rewound(BaseEvent, frozen=True):
    """The store lost events, so the open picks may have been shown."""

    round: int


Event = (
    Created | Joined | Renamed | Left | Locked | Named | Drawn | Scheduled | Opened | Extended
    | Sealed | Revealed | Settled | Paused | Restarted | Rewound | Shared | Rekeyed | Paired | Woke
)  # fmt: skip
