"""Checking that what is revealed is what was sealed. docs/protocol.md gives the rules.

web/js/play/seal-log.js does the same for throws, and both must pass
tests/client/seal_vectors.json.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Generic

from msgspec import Struct

from ..core.messages import Identified
from ..core.room.messages import Pick, Picks, Rematch
from ..core.room.modes.settle import HANDS, show_of
from ..core.rules import Gesture
from ..core.seals import seal
from ..core.tournament import messages as tournament
from ..core.view import Reveal, Settled, View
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
        self._hands: _HandsCheck | None = None
        self._previous: State | None = None
        self._seat_at_sending: int | None = None

    def sending(self, command: Identified) -> None:
        super().sending(command)
        self._seat_at_sending = self._previous.seat if self._previous else None

    def verdict(self, state: State, acknowledged: Identified | None) -> Verdict:
        view = state.view
        if self._is_group is None:
            self._is_group = view.rules.mode == "group"
            self._hands = _HandsCheck() if view.rules.mode == "settle" else None
        if self._hands:
            return self._hands.verdict(state, acknowledged)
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


class _HandsCheck:
    """For Settle it, in which a seat can be given up and sealed anew within one round."""

    def __init__(self) -> None:
        self._previous: View | None = None
        self._seals: defaultdict[int, dict[int, str]] = defaultdict(dict)
        """By round and seat, those that were seen before the reveal."""
        self._own: dict[int, tuple[int, tuple[Gesture, ...]]] = {}
        """By round, our seat and the hands that were acknowledged."""

    def verdict(self, state: State, acknowledged: Identified | None) -> Verdict:
        view = state.view
        if isinstance(acknowledged, Picks) and state.seat is not None:
            self._own[acknowledged.round] = state.seat, acknowledged.gestures
        self._note(state)
        if not (view.result and (settled := view.result.settled)):
            return "broken" if view.settled else "unseen"
        seals, picks = self._seals[settled.round], dict(enumerate(settled.picks))
        opened = {
            seat: seal(view.code, settled.round, seat, ",".join(hands), nonce)
            for seat, (hands, nonce) in enumerate(zip(settled.picks, settled.nonces, strict=False))
            if hands and len(hands) == HANDS and nonce and _NONCE.fullmatch(nonce)
        }
        own = self._own.get(settled.round)
        is_honest = (
            view.settled in (None, settled)
            and len(opened) == sum(map(bool, settled.picks)) > 1
            and all(seat < len(view.result.seats) for seat in opened)
            and seals.items() <= opened.items()
            and (not view.settled or _shown(view).items() <= opened.items())
            and (not own or picks.get(own[0]) == own[1])
            and _is_in_order(settled)
            and view.result.show == show_of(settled, view.rules.finds or "loser")
        )
        return "broken" if not is_honest else "checked" if seals else "unseen"

    def _note(self, state: State) -> None:
        view, before, shown = state.view, self._previous, _shown(state.view)
        self._previous = view
        if before and not before.settled and view.version - before.version not in (0, 1):
            # In the moves that we missed, anyone but us may have left and been replaced.
            seen = self._seals[before.round].items()
            self._seals[before.round] = {
                seat: each for seat, each in seen if seat == state.seat or shown.get(seat) == each
            }
            if state.seat is None:
                self._own.pop(before.round, None)
        if not view.settled:
            first = self._seals[view.round]
            self._seals[view.round] = {seat: first.get(seat, each) for seat, each in shown.items()}
            if state.seat not in shown:
                self._own.pop(view.round, None)


def _shown(view: View) -> dict[int, str]:
    return {number: seat.seal for number, seat in enumerate(view.seats) if seat and seat.seal}


def _is_in_order(settled: Settled) -> bool:
    """By the hands, and then by the lot that the nonces draw."""
    nonces, levels = (
        ":".join(filter(None, settled.nonces)),
        show_of(settled, "order").steps[-1].levels,
    )

    def lot(seat: int) -> str:
        return sha256(f"{nonces}:{seat}".encode()).hexdigest()

    order = tuple(seat for level in levels for seat in sorted(level, key=lot))
    by_lot = tuple(tuple(level) for level in levels if len(level) > 1)
    return (settled.order, settled.by_lot) == (order, by_lot)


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
