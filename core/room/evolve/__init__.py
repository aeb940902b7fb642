"""From a room and an event to the next room. It never asks which mode the room is in."""

from ..events import Event
from ..state import Room
from . import seats, series, throws  # noqa: F401 - each adds its events to EFFECTS
from .shared import EFFECTS


def evolve(room: Room, event: Event) -> Room:
    return EFFECTS[type(event)](room, event)
