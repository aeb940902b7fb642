"""What a host chooses when making a tournament."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..rules import GestureSet

__all__ = ["Options"]

FormatName = Literal["knockout", "everyone"]


class Options(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    title: str | None = None
    gestures: GestureSet = "classic"
    best_of: Literal[1, 3] = 1
    clock: Annotated[int, Meta(ge=5, le=60)] = 10
    """Seconds to pick."""
    gap: Annotated[int, Meta(ge=0, le=15)] = 4
    """Seconds from a reveal to the next throw."""
    made_up_names: bool = False
    format: FormatName = "knockout"
    throws: Annotated[int, Meta(ge=3, le=15)] = 7
    """For Everyone plays, in which `best_of` is for the playoff."""
