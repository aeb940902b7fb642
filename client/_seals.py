"""Checking that what is revealed is what was sealed."""

from ..core.rules import Gesture
from ..core.seals import seal
from ..core.tournament.view import LastThrow, Me, TournamentView
from ..core.view import Reveal, View
from ._backend import Verdict


class SealCheck:
    """Remembers the open round's seals, to hold the reveal against them."""

    def __init__(self) -> None:
        self._version = 0
        self._round: int | None = None
        self._seals: dict[int, str] = {}
        self._own: dict[int, Gesture] = {}
        self._judged: tuple[Reveal | None, Verdict] = None, "unseen"

    def expect(self, round: int, seat: int, gesture: Gesture) -> None:
        """Note a pick of our own that the server has acknowledged."""
        if round == self._round:
            self._own[seat] = gesture

    def check(self, view: View) -> Verdict:
        """Take in the next view, and judge its latest reveal."""
        # A store that lost data lost its picks too, and that is not cheating.
        rewound, self._version = view.version < self._version, view.version
        if rewound or view.round != self._round:
            if not rewound and view.last and view.last.round == self._round:
                self._judged = view.last, self._judge(view, view.last)
            self._round, self._seals, self._own = view.round, {}, {}
        for number, seat in enumerate(view.seats):
            if seat and seat.seal:
                self._seals.setdefault(number, seat.seal)
        reveal, verdict = self._judged
        return verdict if reveal == view.last else "unseen"

    def _judge(self, view: View, reveal: Reveal) -> Verdict:
        picks, nonces = dict(enumerate(reveal.picks)), dict(enumerate(reveal.nonces))
        verdict: Verdict = "unseen"
        for seat in self._seals.keys() | self._own.keys():
            pick, nonce = picks.get(seat), nonces.get(seat)
            if not pick and seat not in reveal.late and len(reveal.picks) > 2:
                continue  # Put out of a group's game, pick and all.
            if not pick or not nonce or pick != self._own.get(seat, pick):
                return "broken"
            if seat in self._seals:
                if seal(view.code, reveal.round, seat, pick, nonce) != self._seals[seat]:
                    return "broken"
                verdict = "checked"
        return verdict


class TournamentSealCheck:
    """The same, for the one match of a tournament that you are in."""

    def __init__(self) -> None:
        self._seals: dict[tuple[int, int | None], str] = {}
        self._own: dict[int, Gesture] = {}

    def expect(self, round: int, gesture: Gesture) -> None:
        self._own[round] = gesture

    def check(self, view: TournamentView, me: Me) -> Verdict:
        for each in (me, me.opponent):
            if each and each.seal:
                self._seals.setdefault((view.round, each.player), each.seal)
        is_yours = me.last and me.last.players[0].player == me.player
        return self._judge(view.code, me.last) if me.last and is_yours else "unseen"

    def _judge(self, code: str, last: LastThrow) -> Verdict:
        if self._own.get(last.round, last.picks[0]) != last.picks[0]:
            return "broken"
        verdict: Verdict = "unseen"
        for person, pick, nonce in zip(last.players, last.picks, last.nonces, strict=True):
            if seen := self._seals.get((last.round, person.player)):
                if (
                    not (pick and nonce)
                    or seal(code, last.round, person.player, pick, nonce) != seen
                ):
                    return "broken"
                verdict = "checked"
        return verdict
