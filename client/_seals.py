"""Checking that what is revealed is what was sealed. docs/protocol.md gives the rules.

web/js/match/seal-log.js does the same, and both must pass tests/client/seal_vectors.json.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from ..core.rules import Gesture
from ..core.seals import seal
from ._backend import Verdict

# With a colon in its nonce, one seal could be opened as two different picks.
_NONCE = re.compile(r"[0-9a-f]+")


class _Seen(Struct):
    """What is known of one round, by seat."""

    seals: dict[int, str] = {}
    held: dict[int, str] = {}
    """The seals that had been seen when our pick was sent. Only a new pick releases them."""
    own: dict[int, Gesture] = {}
    may_be_lost: bool = False
    """Our pick is only part of an offer, or the server has taken a pick back, as after a loss."""


class SealLog:
    """Every round's seals. Nothing that the server says, `version` included, clears it."""

    def __init__(self) -> None:
        self._rounds: defaultdict[int, _Seen] = defaultdict(_Seen)
        self._round = 0
        self._on_show: dict[int, str] = {}

    def note_seals(self, round: int, seals: Sequence[str | None]) -> None:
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

    def note_sent(self, round: int, shares_a_device: bool = False) -> None:
        """A new pick is leaving, so from now on the server may know it."""
        seen = self._rounds[round]
        if seen.may_be_lost:
            standing = self._on_show if shares_a_device else {}
            seen.own = {seat: pick for seat, pick in seen.own.items() if seat in standing}
            seen.held, seen.may_be_lost = {}, False
        seen.held = seen.seals | seen.held

    def note_own(self, round: int, seat: int, gesture: Gesture, is_an_offer: bool = False) -> None:
        """A pick that the server has acknowledged."""
        seen = self._rounds[round]
        seen.own[seat] = gesture
        seen.may_be_lost |= is_an_offer

    def note_answer(self, round: int, revealed: int) -> None:
        """A pick against a seal sets off the reveal, so that is its own, whatever its number."""
        if self._rounds[round].held:
            self._rounds[revealed] = self._rounds[round]

    def note_offer(self, round: int, seat: int, sealed: str) -> None:
        """The seal of a rematch offer that we answered with a pick for `round`."""
        self._rounds[round].held[seat] = sealed

    def judge(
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
