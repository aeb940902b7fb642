"""What stops a room's log from growing for ever."""

from .room import Room

THROWS = 10_000
ALLOWANCE = 500


def allowance(room: Room) -> int:
    """The limit on each count in `room.spent`. People who are really playing never reach it."""
    return ALLOWANCE + room.throws
