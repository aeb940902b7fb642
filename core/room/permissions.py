"""What one visitor may do now. `decide` and the state frame's `may` both ask here, so they agree.

Each command has a method. It gives None to allow it, NO_EFFECT if there is nothing left for it to
do, and otherwise a key of `reasons.REASONS`.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import astuple

from ..game import NO_EFFECT, Presence
from . import budgets
from .modes import mode_of
from .modes.queueing import LENGTH
from .state import Fate, Room


class OwnPart(Struct, omit_defaults=True):
    """A visitor's own part of the state frame. docs/protocol.md describes each field."""

    you: int | None
    may: list[str]
    may_release: list[int]
    may_free: list[int] = []
    may_claim: list[int] = []
    place: int | None = None
    no_seat: str | None = None
    fate: Fate | None = None


def permissions_key(room: Room, presence: Presence) -> tuple[object, ...]:
    """While this stays the same, a visitor's own part depends only on their `role_of`.

    Most throws leave it alone, so a server need not work out each own part again.
    """
    series, spent = room.series, room.spent
    is_near_a_limit = room.throws >= budgets.THROWS or max(astuple(spent)) >= budgets.ALLOWANCE
    return (
        room.seats, room.queue, room.host, room.formers, room.claim, presence,
        series.phase, series.out, series.throws is None, series.ended, room.offer, room.opening,
        len(room.lists), (spent, room.throws) if is_near_a_limit else None,
    )  # fmt: skip


def role_of(room: Room, player: str) -> tuple[str, bool] | None:
    if (seat := room.seat_by_id.get(player)) is not None:
        return player, seat in (room.picks or room.lists)
    # Whoever has sat, queued or claimed has spent something, unless their token is a new one.
    is_known = player in room.spent_by or player in room.formers
    return (player, False) if is_known else None


def own_part(room: Room, presence: Presence, player: str) -> OwnPart:
    return Permissions(room, presence, player).own_part()


class Permissions:
    __slots__ = ("_player", "_presence", "_room", "mode", "seat")

    def __init__(self, room: Room, presence: Presence, player: str) -> None:
        self._room = room
        self._presence = presence
        self._player = player
        self.mode = mode_of(room.rules)
        self.seat = room.seat_by_id.get(player)

    def objection(self, command: str, seat: int | None = None) -> str | None:
        """`seat` is the one that the command names, if it is about another player's."""
        if self.seat is None and command not in _OPEN_TO_SPECTATORS:
            return "not_seated"
        if reason := self.mode.lacks.get(command):
            return reason
        check = _CHECKS[command]
        return check(self) if seat is None else check(self, seat)

    def own_part(self) -> OwnPart:
        room, is_seated = self._room, self.seat is not None
        commands = _FOR_PLAYERS if is_seated else _FOR_SPECTATORS
        own = OwnPart(self.seat, [each for each in commands if not self.objection(each)], [])
        if self._presence.gone:
            own.may_release = self._seats_for("release", own.may)
        if is_seated:
            own.may_free = self._seats_for("free", own.may) if self._leads() else []
        else:
            own.may_claim = self._seats_for("claim", own.may)
            own.place, own.no_seat = room.place_of(self._player), self._join()
            own.fate = room.fate_of(self._player)
        return own

    def _seats_for(self, command: str, may: list[str]) -> list[int]:
        if seats := [seat for seat in self._room.taken if not self.objection(command, seat)]:
            may.append(command)
        return seats

    # Taking a seat

    def _join(self) -> str | None:
        room = self._room
        if self.seat is not None:
            return NO_EFFECT
        if self._is_barred():
            return "barred"
        if self.mode.open_seat(room) is None:
            is_full = self.mode.free_seat(room) is None
            return "seats_taken" if is_full else "game_under_way"
        return self._within("arrivals", self._player)

    def _queue(self) -> str | None:
        room = self._room
        if self._is_barred():
            return "barred"
        if self.seat is not None or room.place_of(self._player) is not None:
            return NO_EFFECT
        if self.mode.open_seat(room) is not None:
            return self._join()
        if sum(player.id not in self._presence.gone for player in room.queue) >= LENGTH:
            return "queue_full"
        return self._within("queueings", self._player)

    def _unqueue(self) -> str | None:
        return NO_EFFECT if self._room.place_of(self._player) is None else None

    def _rename(self) -> str | None:
        if self.seat is not None:
            return self._within("renames", self._room.player(self.seat).origin)
        is_queued = self._room.place_of(self._player) is not None
        return self._within("queueings", self._player) if is_queued else "not_seated"

    # Playing

    def _pick(self) -> str | None:
        room, seat = self._room, self.seat
        if seat is None and (objection := self._join()):
            return objection
        if seat in room.lists:  # The last to send may not have heard that it was settled.
            return "already_picked"
        if room.series.phase != "playing":
            return "series_over" if room.series.phase == "over" else "not_started"
        if seat in room.series.out:
            return "out"
        if seat in room.picks and not self.mode.shares_a_token:
            return "already_picked"
        return "throws_spent" if room.throws >= budgets.THROWS else None

    def _undo(self) -> str | None:
        return self._offer("undo") if self._room.series.undoable else "nothing_to_undo"

    def _rematch(self) -> str | None:
        room = self._room
        if room.series.phase != "over":
            return "not_over"
        if self.mode.host_restarts:
            return None if self._leads() else "not_host"
        objection = self._offer("rematch")
        # One's own offer can still be given its first pick.
        return None if objection == NO_EFFECT and not room.opening else objection

    def _offer(self, kind: str) -> str | None:
        room = self._room
        if not room.offer:
            is_spent = self.mode.has_guests and room.spent.offers >= budgets.allowance(room)
            return "offers_spent" if is_spent else None
        if room.offer.kind != kind:
            return f"{room.offer.kind}_offered"
        return NO_EFFECT if room.offer.seat == self.seat else None

    def _decline(self) -> str | None:
        return None if self._room.offer else NO_EFFECT

    def _end(self) -> str | None:
        room = self._room
        if room.rules.best_of is not None:
            return "not_endless"
        if room.series.phase == "over":
            return "already_over"
        return "offers_spent" if room.spent.offers >= budgets.allowance(room) else None

    def _start(self) -> str | None:
        room = self._room
        if not self._leads():
            return "not_host"
        return "game_over" if room.series.phase == "over" else self.mode.objection_to_start(room)

    # Another player's seat

    def _free(self, seat: int) -> str | None:
        room = self._room
        if objection := self._about(seat):
            return objection
        if not self._leads():
            return "not_host"
        if room.series.settled:
            return "already_over"
        if self.mode.has_lobby and room.series.phase == "playing":
            if seat in room.series.out:
                return NO_EFFECT
            return None if room.player(seat).id in self._presence.gone else "only_if_gone"
        return None

    def _release(self, seat: int) -> str | None:
        room, gone = self._room, self._presence.gone
        # With every player gone, the queue would otherwise wait for ever.
        if self.seat is None and (
            room.place_of(self._player) is None
            or any(player and player.id not in gone for player in room.seats)
        ):
            return "not_seated"
        if objection := self._about(seat):
            return objection
        # From the queue it voids a group's game, which a few locked phones are no reason to do.
        voids = self.seat is None and self.mode.has_lobby and room.series.phase == "playing"
        if voids and any(each and each.id not in self._presence.long_gone for each in room.seats):
            return "not_long_gone"
        return None if room.player(seat).id in gone else "not_gone"

    def _claim(self, seat: int) -> str | None:
        room = self._room
        if self.seat is not None:
            return NO_EFFECT
        if self._is_barred():
            return "barred"
        if (own := room.seat_taken_from(self._player)) is not None:
            return None if seat == own else "not_your_seat"
        if room.claim and (room.claim.player, room.claim.seat) == (self._player, seat):
            return NO_EFFECT
        if objection := self._about(seat):
            return objection
        # A page that was hidden a moment ago is still online, and alone it has no score to lose.
        is_unattended = len(room.taken) == 1 and room.player(seat).id not in self._presence.looking
        if not is_unattended and (objection := self._while_offline(seat)):
            return objection
        return self._within("claims", self._player)

    def _unclaim(self) -> str | None:
        if not (claim := self._room.claim):
            return NO_EFFECT
        return "not_seated" if self.seat is None and claim.player != self._player else None

    def _hand_back(self) -> str | None:
        claim = self._room.claim
        return self._while_offline(claim.seat) if claim and claim.seat != self.seat else "no_claim"

    def _about(self, seat: int) -> str | None:
        seats = self._room.seats
        is_another = seat != self.seat and seat < len(seats) and seats[seat]
        return None if is_another else "no_such_player"

    def _while_offline(self, seat: int) -> str | None:
        return "still_online" if self._room.player(seat).id in self._presence.online else None

    def _within(self, budget: str, player: str) -> str | None:
        return f"{budget}_spent" if budgets.has_spent(self._room, budget, player) else None

    def _is_barred(self) -> bool:
        return self._room.fate_of(self._player) == "freed"

    def _leads(self) -> bool:
        return self.mode.leads(self._room, self._presence, self.seat)

    def _leave(self) -> None:
        return None

    _react = _notify = _leave
    _picks, _rekey = _pick, _rename


_FOR_SPECTATORS = "join", "queue", "unqueue", "pick", "picks", "rename", "unclaim", "react"
_FOR_PLAYERS = (
    "pick", "picks", "undo", "rematch", "decline", "end", "start", "leave", "rename", "rekey",
    "hand_back", "unclaim", "react", "notify",
)  # fmt: skip
_OPEN_TO_SPECTATORS = {*_FOR_SPECTATORS, "release", "claim"}
_CHECKS: dict[str, Callable[..., str | None]] = {
    command: getattr(Permissions, f"_{command}")
    for command in (*_FOR_PLAYERS, *_OPEN_TO_SPECTATORS, "free")
}
