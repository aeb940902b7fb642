"""Knockout: lose a match and you are out. Each change costs the same, however large the field is.

Positions are numbered as in a heap. The final is 1, the two that feed match `p` are `2p` and
`2p + 1`, and the players start at the deepest level.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap, HashTrieSet

from .. import events as ev
from .format import NOBODY, Favourite, Match, Picks, Progress, Side, Standing, Status

FINAL = 1


class Knockout(Struct, frozen=True, gc=False):
    starts: Mapping[int, int] = {}
    """Each player's first position."""
    crowds: Sequence[int] = ()
    """For each position, the number of players who started under it."""
    holders: "HashTrieMap[int, int]" = HashTrieMap()
    """Who came through each position that is decided."""
    matches: "HashTrieMap[int, Match]" = HashTrieMap()
    undecided: "HashTrieSet[int]" = HashTrieSet()
    decided: "HashTrieMap[int, int]" = HashTrieMap()
    """The positions of the finished matches, numbered from 0 in the order that they finished."""
    left: int = 0
    unplaced: "HashTrieSet[int]" = HashTrieSet()
    """Those whom the host removed while they were still in."""
    throws_left = 0
    takes_latecomers = False

    @property
    def players(self) -> Collection[int]:
        return self.starts

    @property
    def champion(self) -> int | None:
        return self.holders.get(FINAL)

    @property
    def bracket(self) -> Self:
        return self

    def pairing(self, entered: Iterable[int], entropy: Random) -> list[Progress]:
        if self.crowds:
            return []
        entropy.shuffle(players := sorted(entered))
        return [ev.Drawn(slots_for(players))]

    def settling(self, best_of: int, entered: Iterable[int], entropy: Random) -> list[Progress]:
        results = ((each, _winner(self.matches[each], best_of)) for each in sorted(self.undecided))
        winners = [(position, winner) for position, winner in results if winner is not None]
        return [ev.Settled(winners)] if winners else []

    def after(self, event: Progress, round: int) -> Self:
        if isinstance(event, ev.Drawn):
            return self._drawn(event.slots, round)
        assert isinstance(event, ev.Settled)
        knockout = self
        for position, winner in event.winners:
            knockout = knockout._settled(position, winner, round)
        return knockout

    def thrown(self, picks: Picks, round: int) -> Self:
        matches = self.matches
        for position in self.undecided:
            if (match := matches[position]).first_round <= round:
                matches = matches.insert(position, match.thrown(picks, round))
        return replace(self, matches=matches)

    def withdrawn(self, player: int, round: int, is_unplaced: bool) -> Self:
        if player not in self.starts or self.holders[position := self._reach(player)] != player:
            return self
        knockout = replace(self, unplaced=self.unplaced.insert(player)) if is_unplaced else self
        if position // 2 in self.undecided:
            return knockout._settled(position // 2, self.holders[position ^ 1], round)
        return replace(knockout, holders=self.holders.insert(position, NOBODY), left=self.left - 1)

    def live(self) -> Iterator[Match]:
        return (self.matches[position] for position in sorted(self.undecided))

    def finished(self) -> list[Match]:
        return [self.matches[self.decided[index]] for index in range(len(self.decided))]

    def match_of(self, player: int) -> Match | None:
        match = self.matches.get(self._reach(player) // 2) if player in self.starts else None
        return match if match and player in match.players else None

    def standing(self, player: int) -> Standing:
        """A place is shared by all who went out at one stage: 1, 2, 3, 5, 9 and so on."""
        position, wins = self.starts[player], 0
        while self.holders.get(position) == player:
            wins += position in self.matches
            position //= 2
        if position not in self.holders:
            status: Status = "playing" if position in self.matches else "waiting"
            return Standing(status, None, wins) if position else Standing("champion", 1, wins)
        if player in self.unplaced:
            match = self.matches.get(position)
            return Standing("out", None, wins + bool(match and match.winner == player))
        if (match := self.matches.get(position)) and match.winner != player:
            return Standing(
                "out", _stage(position) // 2 + 1, wins, beaten_by=match.winner or NOBODY
            )
        # One who left while waiting gave up a position that they had already won.
        return Standing("out", _stage(position // 2) // 2 + 1, wins + bool(match))

    def favourite(self, player: int) -> Favourite | None:
        """Whoever holds a position is cheered by everyone who started under it."""
        if position := self._followed(player):
            return Favourite(
                self.holders[position], self.crowds[position] - 1, _stage(position // 2)
            )
        return None

    def last_throw(self, player: int) -> Side | None:
        start, reach = self.starts[player], self._reach(player)
        if not self.holders[reach] and (followed := self._followed(player)):
            # Their own side's last throw stays until the side that they now follow has a later one.
            sides = self._last_on(start, reach), self.last_throw(self.holders[followed])
            return max(filter(None, sides), key=lambda s: s.match.throws[-1].round, default=None)
        return self._last_on(start, reach)

    def _last_on(self, start: int, reach: int) -> Side | None:
        """From the match in play, back down the way that this side has come."""
        for depth in range(max(reach.bit_length() - 1, 1), start.bit_length()):
            below = start >> (start.bit_length() - depth - 1)
            if (match := self.matches.get(below // 2)) and match.throws:
                return Side(match, below % 2)
        return None

    def _reach(self, player: int) -> int:
        """The highest decided position above this player. They are still in if they hold it."""
        position, holders = self.starts[player], self.holders
        while position // 2 in holders:
            position //= 2
        return position

    def _followed(self, player: int) -> int:
        """Their reach or, if its holder has gone, the nearest position of someone still in."""
        position = self._reach(player)
        while position and not (held := self._held_under(position)):
            position //= 2
        return position and held

    def _held_under(self, position: int) -> int:
        if position in self.holders:
            return position if self.holders[position] else 0
        return self._held_under(2 * position) or self._held_under(2 * position + 1)

    def _drawn(self, slots: Sequence[int], round: int) -> Self:
        size = len(slots)
        crowds = [0] * size + [int(player != NOBODY) for player in slots]
        for position in reversed(range(FINAL, size)):
            crowds[position] = crowds[2 * position] + crowds[2 * position + 1]
        starts = {player: position for position, player in enumerate(slots, size) if player}
        holders = HashTrieMap(dict(enumerate(slots, size)))
        knockout = replace(self, starts=starts, crowds=crowds, holders=holders, left=len(starts))
        for position in range(size // 2, size):
            knockout = knockout._met(position, round)
        return knockout

    def _settled(self, position: int, winner: int, round: int) -> Self:
        return replace(
            self,
            matches=self.matches.insert(position, replace(self.matches[position], winner=winner)),
            undecided=self.undecided.remove(position),
            decided=self.decided.insert(len(self.decided), position),
            left=self.left - (1 if winner else 2),
        )._advanced(position, winner, round)

    def _advanced(self, position: int, player: int, round: int) -> Self:
        knockout = replace(self, holders=self.holders.insert(position, player))
        is_ready = position != FINAL and position ^ 1 in self.holders
        return knockout._met(position // 2, round) if is_ready else knockout

    def _met(self, position: int, round: int) -> Self:
        one, other = self.holders[2 * position], self.holders[2 * position + 1]
        if not (one and other):
            return self._advanced(position, one or other, round)
        matches = self.matches.insert(position, Match((one, other), round))
        return replace(self, matches=matches, undecided=self.undecided.insert(position))


def slots_for(players: Sequence[int]) -> list[int]:
    """The first stage for these players, in their order, with the byes spread evenly."""
    matches = max(1, (1 << (len(players) - 1).bit_length()) // 2)
    byes, waiting, slots = 2 * matches - len(players), iter(players), []
    for match in range(matches):
        is_a_bye = (match + 1) * byes // matches > match * byes // matches
        slots += [next(waiting, NOBODY), NOBODY if is_a_bye else next(waiting)]
    return slots


def _stage(position: int) -> int:
    """The number of players for whom this match's stage has room: 2 for the final."""
    return 1 << position.bit_length()


def _winner(match: Match, best_of: int) -> int | None:
    """None if the match goes on."""
    if match.throws and match.throws[-1].picks == (None, None):
        return NOBODY
    target = best_of // 2 + 1
    return match.players[match.scores.index(target)] if target in match.scores else None
