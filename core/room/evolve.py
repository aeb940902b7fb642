"""From a room and an event to the next room."""

from .effects import seats, series, throws  # noqa: F401 - each adds its events to EFFECTS
from .effects.shared import EFFECTS
from .events import Event
from .state import Room


def evolve(room: Room, event: Event) -> Room:
    return EFFECTS[type(event)](room, event)
