"""Who plays whom. Each change costs the same, however large the field is.

Positions are numbered as in a heap. The final is 1, the two that feed match `p` are `2p` and
`2p + 1`, and the players start at the deepest level.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap, HashTrieSet

from ..rules import Gesture

NOBODY = 0
"""Players are numbered from 1."""
FINAL = 1


class Throw(Struct, frozen=True, gc=False):
    round: int
    picks: tuple[Gesture | None, Gesture | None]
    nonces: tuple[str | None, str | None]


class Match(Struct, frozen=True, gc=False):
    players: tuple[int, int]
    first_round: int
    throws: tuple[Throw, ...] = ()
    scores: tuple[int, int] = (0, 0)
    winner: int | None = None
    """None until it is finished."""


class Bracket(Struct, frozen=True, gc=False):
    starts: Mapping[int, int] = {}
    """Each player's first position."""
    crowds: Sequence[int] = ()
    """For each position, the number of players who started under it."""
    holders: "HashTrieMap[int, int]" = HashTrieMap()
    """Who came through each position that is decided."""
    matches: "HashTrieMap[int, Match]" = HashTrieMap()
    live: "HashTrieSet[int]" = HashTrieSet()
    finished: "HashTrieMap[int, int]" = HashTrieMap()
    """The positions of the finished matches, numbered from 0 in the order that they finished."""
    left: int = 0
    unplaced: "HashTrieSet[int]" = HashTrieSet()
    """Those whom the host removed while they were still in."""

    @property
    def is_over(self) -> bool:
        return FINAL in self.holders

    def reach(self, player: int) -> int:
        """The highest decided position above this player. They are still in if they hold it."""
        position, holders = self.starts[player], self.holders
        while position // 2 in holders:
            position //= 2
        return position

    def is_in(self, player: int) -> bool:
        return player in self.starts and self.holders[self.reach(player)] == player

    def path(self, player: int) -> Iterator[int]:
        """The positions above a player's start, up to the final."""
        position = self.starts[player]
        while position := position // 2:
            yield position

    def exit_of(self, player: int) -> int | None:
        """The match that a player lost, or would have played had they stayed."""
        for position in self.path(player):
            if self.holders.get(position, player) != player:
                match = self.matches.get(position)
                # One who left while waiting gave up a position that they had already won.
                return position if match and match.winner != player else position // 2
        return None

    def place_of(self, player: int) -> int | None:
        """Shared by all who went out at one stage: 1, 2, 3, 5, 9 and so on. None while still in."""
        if player in self.unplaced:
            return None
        if position := self.exit_of(player):
            return stage_of(position) // 2 + 1
        return 1 if self.is_over else None


def stage_of(position: int) -> int:
    """The number of players for whom this match's stage has room: 2 for the final."""
    return 1 << position.bit_length()


def slots_for(players: Sequence[int]) -> list[int]:
    """The first stage for these players, in their order, with the byes spread evenly."""
    matches = (1 << (len(players) - 1).bit_length()) // 2
    byes, waiting, slots = 2 * matches - len(players), iter(players), []
    for match in range(matches):
        is_a_bye = (match + 1) * byes // matches > match * byes // matches
        slots += [next(waiting), NOBODY if is_a_bye else next(waiting)]
    return slots


def drawn(slots: Sequence[int], round: int) -> Bracket:
    size = len(slots)
    crowds = [0] * size + [int(player != NOBODY) for player in slots]
    for position in reversed(range(FINAL, size)):
        crowds[position] = crowds[2 * position] + crowds[2 * position + 1]
    starts = {player: position for position, player in enumerate(slots, size) if player}
    bracket = Bracket(starts, crowds, HashTrieMap(dict(enumerate(slots, size))), left=len(starts))
    for position in range(size // 2, size):
        bracket = _meet(bracket, position, round)
    return bracket


def settled(bracket: Bracket, position: int, winner: int, round: int) -> Bracket:
    """Finish a match. Any that can then begin first throws in `round`."""
    bracket = replace(
        bracket,
        matches=bracket.matches.insert(position, replace(bracket.matches[position], winner=winner)),
        live=bracket.live.remove(position),
        finished=bracket.finished.insert(len(bracket.finished), position),
        left=bracket.left - (1 if winner else 2),
    )
    return _advance(bracket, position, winner, round)


def withdrawn(bracket: Bracket, player: int, round: int) -> Bracket:
    """Put out a player who is still in."""
    position = bracket.reach(player)
    if position // 2 in bracket.live:
        return settled(bracket, position // 2, bracket.holders[position ^ 1], round)
    return replace(bracket, holders=bracket.holders.insert(position, NOBODY), left=bracket.left - 1)


def _advance(bracket: Bracket, position: int, player: int, round: int) -> Bracket:
    bracket = replace(bracket, holders=bracket.holders.insert(position, player))
    is_ready = position != FINAL and position ^ 1 in bracket.holders
    return _meet(bracket, position // 2, round) if is_ready else bracket


def _meet(bracket: Bracket, position: int, round: int) -> Bracket:
    one, other = bracket.holders[2 * position], bracket.holders[2 * position + 1]
    if not (one and other):
        return _advance(bracket, position, one or other, round)
    matches = bracket.matches.insert(position, Match((one, other), round))
    return replace(bracket, matches=matches, live=bracket.live.insert(position))
