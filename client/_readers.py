"""From a server's frames to a client's states, with each reveal checked against its seals."""

from abc import ABC, abstractmethod
from typing import Generic

from ..core.messages import Identified, Pick
from ..core.refusals import Refusal
from ..core.tournament import messages as tournament
from ._backend import S, State, TournamentState
from ._frames import StateFrame, TournamentFrame
from ._seals import SealCheck, TournamentSealCheck


class Reader(ABC, Generic[S]):
    @abstractmethod
    def state(self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None) -> S:
        """Raises a Refusal for a frame of the other kind."""


class RoomReader(Reader[State]):
    def __init__(self) -> None:
        self._seals = SealCheck()

    def state(self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None) -> State:
        if not isinstance(frame, StateFrame):
            raise Refusal("not_allowed", "That link is a tournament's.", "is_a_tournament")
        if isinstance(pick := acknowledged, Pick) and frame.you is not None:
            seat = frame.you if pick.seat is None else pick.seat
            self._seals.expect(pick.round, seat, pick.gesture)
        return frame.state(self._seals.check(frame.room))


class TournamentReader(Reader[TournamentState]):
    def __init__(self) -> None:
        self._seals = TournamentSealCheck()

    def state(
        self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None
    ) -> TournamentState:
        if not isinstance(frame, TournamentFrame):
            raise Refusal("not_allowed", "That link is a room's, not a tournament's.", "is_a_room")
        if isinstance(acknowledged, tournament.Pick):
            self._seals.expect(acknowledged.round, acknowledged.gesture)
        verdict = self._seals.check(frame.tournament, frame.me)
        return TournamentState(frame.tournament, frame.me, frame.may, seals=verdict)
