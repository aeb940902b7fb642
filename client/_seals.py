"""Checking that what is revealed is what was sealed. docs/protocol.md gives the rules.

web/js/play/seal-log.js does the same, and both must pass tests/client/seal_vectors.json.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Generic

from msgspec import Struct

from ..core.messages import Identified
from ..core.room.messages import Pick, Rematch
from ..core.rules import Gesture
from ..core.seals import seal
from ..core.tournament import messages as tournament
from ..core.view import Reveal, View
from ._states import S, State, TournamentState, Verdict

# With a colon in its nonce, one seal could be opened as two different picks.
_NONCE = re.compile(r"[0-9a-f]+")


class BrokenSeal(Exception):
    """A revealed pick is not the one that was sealed."""


class _Seen(Struct):
    """What is known of one round, by seat."""

    seals: dict[int, str] = {}
    held: dict[int, str] = {}
    """The seals that had been seen when our pick was sent. Only a new pick releases them."""
    own: dict[int, Gesture] = {}
    may_be_lost: bool = False
    """Our pick is only part of an offer, or the server has taken a pick back, as after a loss."""


class SealCheck(ABC, Generic[S]):
    """It keeps every round's seals. Nothing that the server says, `version` included, clears it."""

    def __init__(self) -> None:
        self._rounds: defaultdict[int, _Seen] = defaultdict(_Seen)
        self._round = 0
        self._on_show: dict[int, str] = {}
        self._revealed: int | None = None
        """The round of the reveal on show."""
        self._revealed_at_sending: int | None = None

    def sending(self, command: Identified) -> None:
        """Hear of a command as it first leaves, and not when it is sent again."""
        self._revealed_at_sending = self._revealed
        if isinstance(command, Pick):
            self._note_sent(command.round, shares_a_device=command.seat is not None)
        elif isinstance(command, Rematch) and command.gesture:
            self._note_sent(command.round + 1)
        elif isinstance(command, tournament.Pick):
            self._note_sent(command.round)

    @abstractmethod
    def verdict(self, state: S, acknowledged: Identified | None) -> Verdict:
        """Take in each state as it arrives, with the command that it answers."""

    def _note_seals(self, round: int, seals: Sequence[str | None]) -> None:
        """Take in the open round's seals, by seat."""
        shown = {seat: sealed for seat, sealed in enumerate(seals) if sealed}
        current, reopened = self._rounds[round], []
        if round < self._round:
            reopened = [seen for number, seen in self._rounds.items() if number >= round]
        elif (current.seals.keys() | current.own.keys()) - shown.keys():
            reopened = [current]
        for seen in reopened:
            seen.seals, seen.may_be_lost = {}, True
        # The first stands, or a server could change a seal and then match it.
        current.seals = shown | current.seals
        self._round, self._on_show = round, shown

    def _note_sent(self, round: int, shares_a_device: bool = False) -> None:
        """A new pick is leaving, so from now on the server may know it."""
        seen = self._rounds[round]
        if seen.may_be_lost:
            standing = self._on_show if shares_a_device else {}
            seen.own = {seat: pick for seat, pick in seen.own.items() if seat in standing}
            seen.held, seen.may_be_lost = {}, False
        seen.held = seen.seals | seen.held

    def _note_own(self, round: int, seat: int, gesture: Gesture, is_an_offer: bool = False) -> None:
        """A pick that the server has acknowledged."""
        seen = self._rounds[round]
        seen.own[seat] = gesture
        seen.may_be_lost |= is_an_offer

    def _note_answer(self, round: int, revealed: int) -> None:
        """A pick against a seal sets off the reveal, so that is its own, whatever its number."""
        if self._rounds[round].held and revealed != self._revealed_at_sending:
            self._rounds[revealed] = self._rounds[round]

    def _judge(
        self,
        code: str,
        round: int,
        picks: Sequence[Gesture | None],
        nonces: Sequence[str | None],
        ours: Collection[int],
        numbers: Mapping[int, int] | None = None,
        put_out: Collection[int] = (),
    ) -> Verdict:
        """`ours` are the seats that we hold now. A tournament's seals name `numbers`, not seats."""
        seen = self._rounds.get(round) or _Seen()
        thrown, opened = dict(enumerate(picks)), dict(enumerate(nonces))
        seals, own = seen.seals | seen.held, seen.own
        if seen.may_be_lost and not any(thrown.get(seat) for seat in ours):
            seals, own = seen.seals, {}  # It was not played.
        verdict: Verdict = "unseen"
        for seat in seals.keys() | own.keys():
            pick, nonce = thrown.get(seat), opened.get(seat) or ""
            if not pick and seat in put_out:
                continue
            if not pick or pick != own.get(seat, pick):
                return "broken"
            if seat in seals:
                number = (numbers or {}).get(seat, seat)
                if not _NONCE.fullmatch(nonce):
                    return "broken"
                if seal(code, round, number, pick, nonce) != seals[seat]:
                    return "broken"
                verdict = "checked"
        return verdict


class RoomSealCheck(SealCheck[State]):
    def __init__(self) -> None:
        super().__init__()
        self._is_group: bool | None = None
        self._previous: State | None = None
        self._seat_at_sending: int | None = None

    def sending(self, command: Identified) -> None:
        super().sending(command)
        self._seat_at_sending = self._previous.seat if self._previous else None

    def verdict(self, state: State, acknowledged: Identified | None) -> Verdict:
        view = state.view
        if self._is_group is None:
            self._is_group = view.rules.mode == "group"
        seat = state.seat if self._seat_at_sending is None else self._seat_at_sending
        if seat is not None and isinstance(acknowledged, Pick):
            self._note_pick(acknowledged, seat, state)
        elif seat is not None and isinstance(acknowledged, Rematch) and acknowledged.gesture:
            self._note_first_pick(acknowledged.round + 1, seat, acknowledged.gesture, view)
        self._note_seals(view.round, [each.seal if each else None for each in view.seats])
        self._previous, self._revealed = state, view.last.round if view.last else None
        return self._judge_reveal(view, view.last, state.seat) if view.last else "unseen"

    def _note_pick(self, pick: Pick, seat: int, state: State) -> None:
        seat = seat if pick.seat is None else pick.seat
        self._note_own(pick.round, seat, pick.gesture)
        last, is_ours = state.view.last, state.seat == seat and not self._is_group
        if last and is_ours and any(last.picks[seat : seat + 1]):
            self._note_answer(pick.round, last.round)

    def _note_first_pick(self, round: int, seat: int, gesture: Gesture, view: View) -> None:
        """One that came with a rematch, and is for the round that it opens."""
        assert self._previous
        before = self._previous.view
        if before.rules.mode == "local":
            seat = view.series.first
        offer, has_begun = before.offer, view.round >= round
        self._note_own(round, seat, gesture, is_an_offer=not has_begun)
        is_answered = has_begun and before.round == round - 1
        if is_answered and offer and offer.seal and offer.seat != seat:
            self._rounds[round].held[offer.seat] = offer.seal

    def _judge_reveal(self, view: View, last: Reveal, you: int | None) -> Verdict:
        ours = () if you is None else (0, 1) if view.rules.mode == "local" else (you,)
        # Only a group goes on without a player who had picked, and that player takes no part.
        taking_part = {*last.late, *last.out, *last.winners}
        put_out = [
            number
            for number, seat in enumerate(view.seats)
            if self._is_group and (not seat or seat.out) and number not in taking_part
        ]
        return self._judge(view.code, last.round, last.picks, last.nonces, ours, put_out=put_out)


class TournamentSealCheck(SealCheck[TournamentState]):
    """Your side is seat 0, and your opponent's is seat 1."""

    def verdict(self, state: TournamentState, acknowledged: Identified | None) -> Verdict:
        view, me = state.view, state.me
        if isinstance(acknowledged, tournament.Pick):
            self._note_own(acknowledged.round, 0, acknowledged.gesture)
        self._note_seals(view.round, [me.seal, me.opponent.seal if me.opponent else None])
        if not (last := me.last):
            return "unseen"
        numbers = {side: person.player for side, person in enumerate(last.players)}
        ours = [0] if numbers[0] == me.player else []
        if isinstance(acknowledged, tournament.Pick) and ours and last.picks[0]:
            self._note_answer(acknowledged.round, last.round)
        self._revealed = last.round
        return self._judge(view.code, last.round, last.picks, last.nonces, ours, numbers)
