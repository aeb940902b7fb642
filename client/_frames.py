"""What the server sends, read so that a later release may add to it."""

from typing import Any

import msgspec
from msgspec import Struct

from ..core.refusals import Refusal
from ..core.tournament.view import Me, TournamentView
from ..core.view import View
from ._backend import State, Verdict
from ._errors import Unreachable


class StateFrame(Struct):
    room: View
    you: int | None = None
    ack: int = 0
    place: int | None = None
    may: tuple[str, ...] | None = None
    may_release: tuple[int, ...] = ()
    may_free: tuple[int, ...] = ()
    may_claim: tuple[int, ...] = ()
    no_seat: str | None = None
    fate: str | None = None

    def state(self, seals: Verdict) -> State:
        may = self._first_releases_may() if self.may is None else self.may
        seats = self.may_release, self.may_free, self.may_claim
        why_not = self.no_seat, self.fate
        return State(self.room, self.you, self.place, True, seals, may, *seats, *why_not)

    def _first_releases_may(self) -> tuple[str, ...]:
        """That server sends no `may`, and programs that ask `can_pick` must still work with it."""
        if self.you is None or self.room.phase != "playing":
            return ()
        own = self.room.seats if self.room.rules.mode == "local" else [self.room.seats[self.you]]
        return ("pick",) * any(seat and not seat.out and not seat.seal for seat in own)


class TournamentFrame(Struct):
    tournament: TournamentView
    me: Me
    may: tuple[str, ...]
    ack: int


class ErrorFrame(Struct):
    code: Any
    message: str
    id: int | None = None
    reason: str | None = None

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message, self.reason)


class Pong(Struct):
    now: int
    head: str | None = None
    available: bool = True


class ReactionFrame(Struct):
    reaction: str


Frame = StateFrame | TournamentFrame | ErrorFrame | Pong | ReactionFrame

_KINDS: dict[str, type[Frame]] = {
    "state": StateFrame,
    "tournament": TournamentFrame,
    "error": ErrorFrame,
    "pong": Pong,
    "reaction": ReactionFrame,
}


def read_frame(text: str | bytes) -> Frame | None:
    """None for a frame that this release doesn't know."""
    try:
        frame = msgspec.json.decode(text)
        kind = _KINDS["tournament" if "tournament" in frame else frame["type"]]
    except (ValueError, LookupError, TypeError, msgspec.DecodeError):
        return None
    try:
        return msgspec.convert(frame, kind)
    except msgspec.ValidationError as error:
        if "$.room.notice" in str(error):
            # A new kind of notice is no reason to stop playing.
            frame["room"]["notice"] = None
            return read_frame(msgspec.json.encode(frame))
        raise Unreachable(f"This room may need a newer Roshambo: {error!s:.200}.") from error
