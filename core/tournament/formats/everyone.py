"""Everyone plays: a fixed number of throws for points, and a knockout if the top is level."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from .. import events as ev
from .format import NOBODY, Favourite, Match, Picks, Progress, Side, Standing, Status
from .knockout import Knockout, slots_for

WIN, TIE, SITTING_OUT = 2, 1, 1
MISSES = 2
"""Someone who has missed this many throws running is not paired until they are back."""
_SWAPS = 3
"""How many pairs may be changed to spare one player a second meeting."""

Pair = tuple[int, int]


class Record(Struct, frozen=True, gc=False):
    points: int = 0
    met: tuple[int, ...] = ()
    sat_out: int = 0
    missed: int = 0
    gained: int | None = None
    last: Match | None = None
    """Their match in the latest throw."""
    is_unplaced: bool = False


_NEW = Record()


class Everyone(Struct, frozen=True, gc=False):
    throws_left: int
    records: "HashTrieMap[int, Record]" = HashTrieMap()
    paired: Mapping[int, Match | None] | None = None
    """By player, from the pairing to the reveal. Whoever sits out has no match."""
    played: tuple[Match, ...] = ()
    places: Sequence[int] = ()
    """By points."""
    earlier_places: Sequence[int] = ()
    playoff: Knockout = Knockout()
    """It is drawn after the last throw. Someone who is alone at the top has a bye."""

    @property
    def players(self) -> Collection[int]:
        return self.records

    @property
    def left(self) -> int:
        return len(self.records) if self.throws_left else self.playoff.left

    @property
    def champion(self) -> int | None:
        return self.playoff.champion

    @property
    def takes_latecomers(self) -> bool:
        return self.throws_left > (self.paired is not None)

    @property
    def bracket(self) -> Knockout | None:
        return self.playoff if len(self.playoff.players) > 1 else None

    def pairing(self, entered: Iterable[int], entropy: Random) -> list[Progress]:
        if self.paired is not None or not self.throws_left:
            return []
        records = {player: self.records.get(player, _NEW) for player in entered}
        order = sorted(player for player, record in records.items() if record.missed < MISSES)
        entropy.shuffle(order)
        order.sort(key=lambda player: -records[player].points)
        sitter = NOBODY
        if len(order) % 2:
            # The lowest of those who have sat out least, but not someone who has only just come.
            sitter = min(order[::-1], key=lambda n: (records[n].sat_out, records[n] is _NEW))
            order.remove(sitter)
        return [ev.Paired(_pairs(order, records), sitter)]

    def settling(self, best_of: int, entered: Iterable[int], entropy: Random) -> list[Progress]:
        if self.throws_left or self.playoff.crowds:
            return self.playoff.settling(best_of, entered, entropy)
        placed = {n: each.points for n, each in self.records.items() if not each.is_unplaced}
        leaders = {player for player, points in placed.items() if self.places[points] == 1}
        # Points that were won stand, but a playoff is for those who are there to play it.
        entropy.shuffle(
            drawn := sorted(leaders.intersection(entered) if len(leaders) > 1 else leaders)
        )
        return [ev.Drawn(slots_for(drawn))]

    def after(self, event: Progress, round: int) -> Self:
        if isinstance(event, ev.Paired):
            matches = [Match(pair, round) for pair in event.pairs]
            paired: dict[int, Match | None] = {n: each for each in matches for n in each.players}
            paired |= {event.sitter: None} if event.sitter else {}
            records = self.records.update({n: _NEW for n in paired if n not in self.records})
            return replace(self, paired=paired, records=records)
        if isinstance(event, ev.Woke):
            return self._with_record(event.player, replace(self.records[event.player], missed=0))
        return replace(self, playoff=self.playoff.after(event, round))

    def thrown(self, picks: Picks, round: int) -> Self:
        if self.paired is None:
            return replace(self, playoff=self.playoff.thrown(picks, round))
        matches = [_decided(match.thrown(picks, round)) for match in self.live()]
        by_player = {player: match for match in matches for player in match.players}
        records = {
            player: _after_a_match(record, player, by_player[player])
            if player in by_player
            else _without_a_match(record, has_sat_out=player in self.paired)
            for player, record in self.records.items()
        }
        played = (*self.played, *matches)
        places = _places(records.values())
        return type(self)(
            self.throws_left - 1, HashTrieMap(records), None, played, places, self.places
        )

    def withdrawn(self, player: int, round: int, is_unplaced: bool) -> Self:
        """Their opponent still throws, against the pick that they sealed or a missing one."""
        playoff = self.playoff.withdrawn(player, round, is_unplaced)
        everyone = self if playoff is self.playoff else replace(self, playoff=playoff)
        if not (is_unplaced and player in self.records):
            return everyone
        everyone = everyone._with_record(player, replace(self.records[player], is_unplaced=True))
        return replace(everyone, places=self.places and _places(everyone.records.values()))

    def live(self) -> Iterable[Match]:
        if self.paired is None:
            return self.playoff.live()
        return (match for n, match in self.paired.items() if match and match.players[0] == n)

    def finished(self) -> list[Match]:
        return [*self.played, *(replace(each, playoff=True) for each in self.playoff.finished())]

    def match_of(self, player: int) -> Match | None:
        return self.playoff.match_of(player) if self.paired is None else self.paired.get(player)

    def standing(self, player: int) -> Standing:
        record, contenders = self.records[player], self.playoff.players
        place = moved = 0
        if self.places and not record.is_unplaced:
            place = self.places[record.points]
            if self.earlier_places:
                moved = self.earlier_places[record.points - (record.gained or 0)] - place
        status: Status = "away" if record.missed >= MISSES else "waiting"
        if player in contenders:
            in_playoff = self.playoff.standing(player)
            place = place and (in_playoff.place or 1)
            status = "finished" if in_playoff.status == "out" else in_playoff.status
        elif not self.throws_left:
            status, place = "finished", place and max(place, len(contenders) + 1)
        elif self.paired and player in self.paired:
            status = "playing" if self.paired[player] else "sitting_out"
        return Standing(status, place or None, record.points, moved, record.gained)

    def favourite(self, player: int) -> Favourite | None:
        return self.playoff.favourite(self._contender_for(player)) if self.bracket else None

    def last_throw(self, player: int) -> Side | None:
        if self.bracket and (side := self.playoff.last_throw(self._contender_for(player))):
            return side
        match = self.records[player].last
        return Side(match, match.players.index(player)) if match else None

    def _contender_for(self, player: int) -> int:
        """The rest are shared out among the playoff's players, to cheer."""
        if player in (playoff := self.playoff).players:
            return player
        first = len(playoff.crowds) // 2
        slot = first + player % first
        return playoff.holders[slot] or playoff.holders[slot ^ 1] or playoff.holders[first]

    def _with_record(self, player: int, record: Record) -> Self:
        return replace(self, records=self.records.insert(player, record))


def _pairs(order: Sequence[int], records: Mapping[int, Record]) -> list[Pair]:
    """Each takes the next below them whom they have not met, which is never more than 15 away."""
    waiting, pairs, unpaired = deque(order), [], []
    while waiting:
        met = records[player := waiting.popleft()].met
        if other := next((each for each in waiting if each not in met), None):
            waiting.remove(other)
            pairs.append((player, other))
        else:
            unpaired.append(player)
    again = []
    while unpaired:
        if found := _with_swaps(player := unpaired.pop(), unpaired, pairs, records, _SWAPS):
            pairs, partner = found
            unpaired.remove(partner)
        else:
            again.append(player)
    return pairs + list(zip(again[::2], again[1::2], strict=True))


def _with_swaps(
    player: int, unpaired: list[int], pairs: list[Pair], records: Mapping[int, Record], swaps: int
) -> tuple[list[Pair], int] | None:
    """Pairs that also hold this player and one of the unpaired, and which one that is."""
    met = records[player].met
    for other in unpaired:
        if other not in met:
            return [*pairs, (player, other)], other
    for index in reversed(range(len(pairs) if swaps and unpaired else 0)):
        for taken, freed in (pairs[index], pairs[index][::-1]):
            if taken not in met:
                rest = pairs[:index] + pairs[index + 1 :]
                if found := _with_swaps(freed, unpaired, rest, records, swaps - 1):
                    return [*found[0], (player, taken)], found[1]
    return None


def _decided(match: Match) -> Match:
    return replace(match, winner=match.players[match.scores[1]] if any(match.scores) else NOBODY)


def _after_a_match(record: Record, player: int, match: Match) -> Record:
    side = match.players.index(player)
    has_picked = match.throws[0].picks[side] is not None
    gained = WIN if match.winner == player else TIE if has_picked and not match.winner else 0
    return replace(
        record,
        points=record.points + gained,
        met=(*record.met, match.players[1 - side]),
        missed=0 if has_picked else record.missed + 1,
        gained=gained,
        last=match,
    )


def _without_a_match(record: Record, has_sat_out: bool) -> Record:
    if not has_sat_out:
        return replace(record, gained=None, last=None)
    points, sat_out = record.points + SITTING_OUT, record.sat_out + 1
    return replace(record, points=points, sat_out=sat_out, gained=SITTING_OUT, last=None)


def _places(records: Iterable[Record]) -> list[int]:
    """For each number of points, one more than the players who have more."""
    counts = Counter(record.points for record in records if not record.is_unplaced)
    from_the_top = (counts[points] for points in range(max(counts, default=0), 0, -1))
    return [*accumulate(from_the_top, initial=1)][::-1]
