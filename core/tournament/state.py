"""Everything that a tournament knows, secrets included. It is immutable, like a room."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from rpds import HashTrieMap

from ..game import Chain, Presence, SealedPick
from ..rules import Gesture
from ..seals import seal
from .events import MadeUpNames
from .formats.format import Format, Match
from .formats.knockout import Knockout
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


class Edition(Struct, frozen=True, gc=False):
    """One game of a tournament, with its players as they were when it ended."""

    number: int
    draw: Format
    entrants: "HashTrieMap[int, Entrant]"
    made_up_names: bool


class Tournament(Struct, frozen=True, gc=False):
    code: str
    host: str = ""
    second_host: str | None = None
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
    removals: int = 0
    carried_over: int = 0
    """Players up to this number had joined before this lobby opened."""

    finished: tuple[Edition, ...] = ()
    draw: Format = Knockout()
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
    last_revealed: "HashTrieMap[int, tuple[int, Gesture]]" = HashTrieMap()
    """Each player's latest revealed pick, with its round, in case they send it again."""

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

    def game(self, number: int | None = None) -> Edition | None:
        """By default, the latest that has started."""
        started = len(self.finished) + self.is_under_way
        number = started if number is None else number
        if not 1 <= number <= started:
            return None
        if number <= len(self.finished):
            return self.finished[number - 1]
        return Edition(number, self.draw, self.entrants, self.options.made_up_names)

    def is_host(self, id: str) -> bool:
        return id in (self.host, self.second_host)

    def has_entered(self, player: int) -> bool:
        return self.entrants[player].status == "entered"

    def all_entered(self) -> Iterator[int]:
        return (player for player, each in self.entrants.items() if each.status == "entered")

    def gone_home(self, presence: Presence) -> list[int]:
        """They are not drawn. Someone who joined this lobby is, even if their phone has locked."""
        absent = presence.absent if self.carried_over and self.phase == "lobby" else ()
        return sorted(n for n in absent if n <= self.carried_over and self.has_entered(n))

    def owing_a_pick(self) -> Iterator[int]:
        """Once the throw is open."""
        for match in self.draw.live():
            if match.first_round <= self.round:
                yield from (n for n in match.players if n not in self.picks and self.has_entered(n))

    def missing(self) -> Iterator[int]:
        """The players for whose picks it has paused."""
        return self.owing_a_pick() if self.paused_by == "silence" else iter(())

    def match_of(self, player: int) -> Match | None:
        return self.draw.match_of(player) if self.is_under_way else None

    def is_throwing(self, match: Match | None) -> bool:
        """A match that began in the middle of a throw waits for the next."""
        return bool(self.expected and match and match.first_round <= self.round)

    def seal_of(self, player: int) -> str | None:
        pick = self.picks.get(player)
        return seal(self.code, self.round, player, pick.gesture, pick.nonce) if pick else None
