"""Everything that a tournament knows, secrets included. It is immutable, like a room."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from rpds import HashTrieMap

from ..game import Chain, SealedPick
from ..seals import seal
from .bracket import Bracket, Match
from .events import MadeUpNames
from .options import Options

Phase = Literal["lobby", "playing", "paused", "over"]

EVERYONE = 0
"""In `concerns`, for an event that changes every screen."""


class Entrant(Struct, frozen=True, gc=False):
    label: str
    id: str
    """The hash of the token."""
    status: Literal["entered", "left", "removed"] = "entered"
    changes: int = 0
    """How often they have left or changed their name."""


class Game(Struct, frozen=True, gc=False):
    """One draw, with its players as they were when it ended."""

    number: int
    bracket: Bracket
    entrants: "HashTrieMap[int, Entrant]"
    made_up_names: bool


class Tournament(Struct, frozen=True, gc=False):
    code: str
    host: str = ""
    options: Options = Options()
    language: str = "en"
    names: MadeUpNames = MadeUpNames()
    phase: Phase = "lobby"
    locked: bool = False

    entrants: "HashTrieMap[int, Entrant]" = HashTrieMap()
    """Everyone who has ever joined, by a number that stays theirs."""
    numbers: "HashTrieMap[str, int]" = HashTrieMap()
    looks: "HashTrieMap[str, int]" = HashTrieMap()
    """Who has the label that looks like each of these."""
    entered: int = 0
    latecomers: int = 0
    """Those of the entered who came after the draw."""

    finished: tuple[Game, ...] = ()
    bracket: Bracket = Bracket()
    """In the lobby it is the last game's."""
    round: int = 1
    expected: int = 0
    """The picks that the open throw needs, or 0 between throws."""
    picks: "HashTrieMap[int, SealedPick]" = HashTrieMap()
    opens: int | None = None
    deadline: int | None = None
    overtime: bool = False
    paused_by: Literal["host", "silence"] | None = None
    was_silent: bool = False
    """Whether this throw has paused for missing picks. It does so only once."""
    rewound: bool = False
    """Whether this throw replaces one whose picks were dropped."""
    revealed_at: int | None = None

    picks_made: int = 0
    places_drawn: int = 0
    host_commands: int = 0
    concerns: "Chain[int]" = None
    """The players whose screens the latest events changed, back to the last that changed all."""

    @property
    def is_under_way(self) -> bool:
        return self.phase in ("playing", "paused")

    @property
    def number(self) -> int:
        """Of the game that is on show, or that the lobby is for."""
        return len(self.finished) + (self.phase != "over")

    @property
    def lacks_too_many_picks(self) -> bool:
        """So many that the network is more likely at fault than the players."""
        missing = self.expected - len(self.picks)
        return 2 * missing > self.expected or (missing >= 3 and 3 * missing >= self.expected)

    def game(self, number: int | None = None) -> Game | None:
        """By default, the latest that has started."""
        started = len(self.finished) + self.is_under_way
        number = started if number is None else number
        if not 1 <= number <= started:
            return None
        if number <= len(self.finished):
            return self.finished[number - 1]
        return Game(number, self.bracket, self.entrants, self.options.made_up_names)

    def missing(self) -> Iterator[int]:
        """The players for whose picks it has paused."""
        for position in sorted(self.bracket.live) if self.paused_by == "silence" else ():
            if self.is_throwing(match := self.bracket.matches[position]):
                yield from (player for player in match.players if player not in self.picks)

    def match_of(self, player: int) -> Match | None:
        """The unfinished match that this player is in."""
        bracket = self.bracket
        if not self.is_under_way or player not in bracket.starts:
            return None
        match = bracket.matches.get(bracket.reach(player) // 2)
        return match if match and player in match.players else None

    def is_throwing(self, match: Match | None) -> bool:
        """A match that began in the middle of a throw waits for the next."""
        return bool(self.expected and match and match.first_round <= self.round)

    def seal_of(self, player: int) -> str | None:
        pick = self.picks.get(player)
        return seal(self.code, self.round, player, pick.gesture, pick.nonce) if pick else None
