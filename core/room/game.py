"""A room, as a `Game`."""

from collections.abc import Callable, Container
from operator import attrgetter

from msgspec.structs import replace

from ..game import Audience, Decision, Game, PickClock, Presence, Sender, Use
from ..messages import Rekey
from . import decide, evolve, permissions
from .events import Event, Rewound
from .messages import Command, Leave, Rename, Unclaim, Unqueue, read_message
from .state import COMPUTER, Room, Spent
from .view import view_of

_USES: dict[type, Use] = {
    **dict.fromkeys((Rename, Rekey), "rename"),
    **dict.fromkeys((Leave, Unqueue, Unclaim), "departure"),
}
_MEMBERS_FIRST = Audience(None)


class RoomGame(Game[Room, Event]):
    name = "room"
    events = Event

    create = staticmethod(decide.create)
    evolve = staticmethod(evolve.evolve)
    read = staticmethod(read_message)
    due_at = staticmethod(decide.due_at)
    move_on = staticmethod(decide.move_on)
    restart_clock = staticmethod(decide.restart_clock)
    awaits_computer = staticmethod(decide.awaits_computer)
    seal_for_computer = staticmethod(decide.seal_for_computer)
    view = staticmethod(view_of)
    own_part = staticmethod(permissions.own_part)
    permissions_key = staticmethod(permissions.permissions_key)
    role_of = staticmethod(permissions.role_of)
    follow_key = staticmethod(attrgetter("seats", "queue", "deadline", "series.phase"))
    reveals = staticmethod(attrgetter("throws"))
    is_worth_keeping = staticmethod(attrgetter("spent.arrivals"))

    def __init__(self, made_up_names: Callable[[], Container[str]] = tuple) -> None:
        """Those are the names that the pages give to someone who has not chosen one."""
        self._made_up_names = made_up_names

    def empty(self, code: str) -> Room:
        return Room(code)

    def rewind(self, shown: Room, stored: Room) -> list[Event]:
        return [] if stored.round > shown.round else [Rewound(shown.round + 1)]

    def with_budgets_reset(self, room: Room) -> Room:
        """For a room that no store holds. Budgets protect a store, so there Endless really is."""
        return replace(room, throws=0, spent=Spent())

    def has_open_picks(self, room: Room) -> bool:
        return bool(room.picks or room.opening or (room.lists and not room.series.settled))

    def use_of(self, command: Command, is_a_member: bool) -> Use:
        return _USES.get(type(command)) or ("move" if is_a_member else "arrival")

    def decide(self, decision: Decision[Room, Event], sender: Sender, command: Command) -> None:
        decide.decide(decision, sender, command)
        if type(command) is Rename:
            decide.sign_result(decision, self._made_up_names())

    def pick_clock(self, room: Room) -> PickClock | None:
        if room.deadline is None or not room.rules.clock or room.series.phase != "playing":
            return None
        return PickClock(room.deadline, room.rules.clock)

    def audience(self, before: Room, room: Room, was: Presence, presence: Presence) -> Audience:
        return _MEMBERS_FIRST

    def knows(self, room: Room, player: str) -> bool:
        return room.seat_of(player) is not None or room.place_of(player) is not None

    def members(self, room: Room) -> tuple[set[str], set[str]]:
        seated = {player.id for player in room.seats if player and player.id != COMPUTER}
        return seated | {player.id for player in room.queue} if room.queue else seated, seated
