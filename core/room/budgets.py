"""What stops a room's log from growing for ever."""

from .state import Room, Spent

THROWS = 10_000
ALLOWANCE = 500
SHARED_ALLOWANCE = 10_000
"""For everyone together, since one person can make any number of tokens."""


def allowance(room: Room) -> int:
    """The limit on each count in a `Spent`. People who are really playing never reach it."""
    return ALLOWANCE + room.throws


def has_spent(room: Room, budget: str, player: str) -> bool:
    """Each player has their own, so that nobody can use up another's way in."""
    if (total := getattr(room.spent, budget)) < allowance(room):
        return False
    own: int = getattr(room.spent_by.get(player) or Spent(), budget)
    return own >= allowance(room) or total >= SHARED_ALLOWANCE + room.throws
