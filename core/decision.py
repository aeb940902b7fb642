"""What a command comes to: its events, and the room that they make."""

from random import Random

from .messages import Pick
from .room.events import Event
from .room.evolve import evolve
from .room.state import Presence, Room, SealedPick
from .rules import Gesture


class Decision:
    """The events decided so far, and the room as they leave it.

    Nothing is real until the store has the events, so a refusal midway leaves no trace.
    """

    __slots__ = ("entropy", "events", "now", "postponed", "presence", "room")

    def __init__(self, room: Room, now: int, entropy: Random, presence: Presence) -> None:
        self.room = room
        self.now = now
        self.entropy = entropy
        self.presence = presence
        self.events: list[Event] = []
        self.postponed: Pick | None = None
        """A pick that must be decided again, once the computer has sealed."""

    def record(self, event: Event) -> None:
        self.room = evolve(self.room, event)
        self.events.append(event)

    def sealed(self, gesture: Gesture) -> SealedPick:
        return SealedPick(gesture, self.entropy.randbytes(16).hex())
