"""From a server's frames to a client's states, with each reveal checked against its seals."""

from abc import ABC, abstractmethod
from typing import Generic

from ..core.messages import Identified
from ..core.refusals import Refusal
from ..core.room.messages import Pick, Rematch
from ..core.tournament import messages as tournament
from ..core.view import Reveal, View
from ._backend import S, State, TournamentState, Verdict
from ._frames import StateFrame, TournamentFrame
from ._seals import SealLog


class Reader(ABC, Generic[S]):
    routes: str
    """Where this kind's routes are, under `/api`."""

    def __init__(self) -> None:
        self._seals = SealLog()
        self._revealed: int | None = None
        """The round of the reveal on show."""
        self._revealed_at_sending: int | None = None

    def sending(self, command: Identified) -> None:
        """Hear of a command as it first leaves, and not when it is sent again."""
        self._revealed_at_sending = self._revealed
        if isinstance(command, Pick):
            self._seals.note_sent(command.round, shares_a_device=command.seat is not None)
        elif isinstance(command, Rematch) and command.gesture:
            self._seals.note_sent(command.round + 1)
        elif isinstance(command, tournament.Pick):
            self._seals.note_sent(command.round)

    def _note_answer(self, round: int, revealed: int) -> None:
        if revealed != self._revealed_at_sending:
            self._seals.note_answer(round, revealed)

    @abstractmethod
    def state(self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None) -> S:
        """Raises a Refusal for a frame of the other kind."""


class RoomReader(Reader[State]):
    routes = "rooms"

    def __init__(self) -> None:
        super().__init__()
        self._is_group: bool | None = None
        self._previous: StateFrame | None = None
        self._seat_at_sending: int | None = None

    def sending(self, command: Identified) -> None:
        super().sending(command)
        self._seat_at_sending = self._previous.you if self._previous else None

    def state(self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None) -> State:
        if not isinstance(frame, StateFrame):
            raise Refusal("not_allowed", "That link is a tournament's.", "is_a_tournament")
        view = frame.room
        if self._is_group is None:
            self._is_group = view.rules.mode == "group"
        if isinstance(acknowledged, (Pick, Rematch)):
            self._note_own(acknowledged, frame)
        self._seals.note_seals(view.round, [seat.seal if seat else None for seat in view.seats])
        self._previous, self._revealed = frame, view.last.round if view.last else None
        return frame.state(self._judge(view, view.last, frame.you) if view.last else "unseen")

    def _note_own(self, command: Pick | Rematch, frame: StateFrame) -> None:
        seat = frame.you if self._seat_at_sending is None else self._seat_at_sending
        if seat is None or not command.gesture:
            return
        if isinstance(command, Pick):
            seat = seat if command.seat is None else command.seat
            self._seals.note_own(command.round, seat, command.gesture)
            last, is_ours = frame.room.last, frame.you == seat and not self._is_group
            if last and is_ours and any(last.picks[seat : seat + 1]):
                self._note_answer(command.round, last.round)
            return
        assert self._previous
        before, round = self._previous.room, command.round + 1
        if before.rules.mode == "local":
            seat = frame.room.series.first
        offer, has_begun = before.offer, frame.room.round >= round
        self._seals.note_own(round, seat, command.gesture, is_an_offer=not has_begun)
        is_answered = has_begun and before.round == command.round
        if is_answered and offer and offer.seal and offer.seat != seat:
            self._seals.note_offer(round, offer.seat, offer.seal)

    def _judge(self, view: View, last: Reveal, you: int | None) -> Verdict:
        ours = () if you is None else (0, 1) if view.rules.mode == "local" else (you,)
        # Only a group goes on without a player who had picked, and that player takes no part.
        taking_part = {*last.late, *last.out, *last.winners}
        put_out = [
            number
            for number, seat in enumerate(view.seats)
            if self._is_group and (not seat or seat.out) and number not in taking_part
        ]
        return self._seals.judge(
            view.code, last.round, last.picks, last.nonces, ours, put_out=put_out
        )


class TournamentReader(Reader[TournamentState]):
    """Your side is seat 0, and your opponent's is seat 1."""

    routes = "tournaments"

    def state(
        self, frame: StateFrame | TournamentFrame, acknowledged: Identified | None
    ) -> TournamentState:
        if not isinstance(frame, TournamentFrame):
            raise Refusal("not_allowed", "That link is a room's, not a tournament's.", "is_a_room")
        view, me = frame.tournament, frame.me
        if isinstance(acknowledged, tournament.Pick):
            self._seals.note_own(acknowledged.round, 0, acknowledged.gesture)
        self._seals.note_seals(view.round, [me.seal, me.opponent.seal if me.opponent else None])
        verdict: Verdict = "unseen"
        if last := me.last:
            numbers = {side: person.player for side, person in enumerate(last.players)}
            ours = [0] if numbers[0] == me.player else []
            if isinstance(acknowledged, tournament.Pick) and ours and last.picks[0]:
                self._note_answer(acknowledged.round, last.round)
            self._revealed = last.round
            verdict = self._seals.judge(
                view.code, last.round, last.picks, last.nonces, ours, numbers
            )
        return TournamentState(view, me, frame.may, seals=verdict)
