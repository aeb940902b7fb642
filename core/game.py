"""What every game provides, so that one server can run any of them.

A game is a log of events. `decide` turns a command into events, `evolve` folds them into a state,
and `view` and `own_part` say what of that state may be seen.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta, Struct, json

from .rules import Gesture

S = TypeVar("S")
"""A game's state: all that it knows, secrets included. It is immutable."""
E = TypeVar("E")
"""A game's events."""
T = TypeVar("T")

FORMAT = 4
"""The stamp on each stored entry. Every earlier one can be read too."""
NONCE_BYTES = 16
NO_EFFECT = "no_effect"
"""The objection to a command that has nothing left to do. It is acknowledged, and not refused."""

Use = Literal["move", "arrival", "rename", "departure"]
"""Which of the server's storage budgets a command draws on."""
Chain: TypeAlias = "tuple[T, Chain[T]] | None"
"""An immutable stack, newest first, so that remembering round 5,000 costs no more than round 1."""


def newest_first(chain: "Chain[T]") -> Iterator[T]:
    while chain is not None:
        item, chain = chain
        yield item


def player_id(code: str, token: str) -> str:
    # With the code in the hash, the store can't link one token's rooms to each other.
    return sha256(f"{code}:{token}".encode()).hexdigest()[:32]


class BaseEvent(Struct, frozen=True, omit_defaults=True, gc=False, tag=str.lower):
    """A stored fact. Its tag is its class's name."""


class _Entry(Struct, Generic[E], omit_defaults=True, kw_only=True):
    kind: str = "room"
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    events: list[E]


class Sender(Struct, frozen=True):
    player: str
    """The hash of the token."""
    name: str | None = None


class SealedPick(Struct, frozen=True, gc=False):
    gesture: Gesture
    nonce: str


class Presence(Struct, frozen=True, gc=False):
    """Who is there now. It is not in the log, so the server passes it in."""

    online: frozenset[str] = frozenset()
    gone: frozenset[str] = frozenset()
    spectators: int = 0
    looking: frozenset[str] = frozenset()
    """Those of the online who have a page in view."""
    long_gone: frozenset[str] = frozenset()
    """Those of the gone who have been away for five minutes."""
    absent: frozenset[int] = frozenset()
    """The numbers of those on the game's `roll` whom no worker has seen lately."""


class PickClock(NamedTuple):
    """One run of it. Whoever has not picked by the deadline is late."""

    deadline: int
    seconds: int

    @property
    def began(self) -> int:
        return self.deadline - 1000 * self.seconds


class Audience(NamedTuple):
    """Whom a change concerns."""

    players: Set[str] | None = frozenset()
    """They are told first, and at once. None stands for the members."""
    others: Literal["now", "soon", "only watchers", "nobody"] = "now"
    """A change to nothing but a count can wait, or go to just those who have no part."""


class Decision(Generic[S, E]):
    """The events decided so far, and the state as they leave it.

    Nothing is real until the store has the events, so a refusal midway leaves no trace.
    """

    __slots__ = ("_evolve", "entropy", "events", "now", "postponed", "presence", "state")

    def __init__(
        self, evolve: Callable[[S, E], S], state: S, now: int, entropy: Random, presence: Presence
    ) -> None:
        self._evolve = evolve
        self.state = state
        self.now = now
        self.entropy = entropy
        self.presence = presence
        self.events: list[E] = []
        self.postponed: object = None
        """A command that must be decided again, once the computer has sealed."""

    def record(self, event: E) -> None:
        self.state = self._evolve(self.state, event)
        self.events.append(event)

    def record_all(self, events: Iterable[E]) -> None:
        for event in events:
            self.record(event)

    def sealed(self, gesture: Gesture) -> SealedPick:
        return SealedPick(gesture, self.entropy.randbytes(NONCE_BYTES).hex())


class Game(ABC, Generic[S, E]):
    name: ClassVar[str]
    """The key of its view in a state frame, and the kind of its entries."""
    events: ClassVar[object]
    """The union of its events' types."""
    is_a_crowd: ClassVar[bool] = False
    """Thousands may play from one address."""

    # The log

    @abstractmethod
    def empty(self, code: str, /) -> S: ...

    @abstractmethod
    def evolve(self, state: S, event: E, /) -> S: ...

    def encode(self, events: list[E]) -> bytes:
        return json.encode(_Entry(kind=self.name, format=FORMAT, events=events))

    def decode(self, data: bytes) -> list[E]:
        """Raises ValueError for a damaged entry, or one from a later release."""
        if (entry := self._decoder.decode(data)).kind != self.name:
            raise ValueError(f"the entry is a {entry.kind}'s")
        return entry.events

    @cached_property
    def _decoder(self) -> json.Decoder[_Entry[E]]:
        return json.Decoder(_Entry[self.events])  # type: ignore[name-defined]

    @abstractmethod
    def rewind(self, shown: S, stored: S, /) -> list[E]:
        """The events that drop the open picks, and pass every round that has been shown."""

    @abstractmethod
    def has_open_picks(self, state: S, /) -> bool: ...

    def is_worth_keeping(self, state: S, /) -> bool:
        """If not, it may be forgotten after a day."""
        return True

    # Commands

    @abstractmethod
    def read(self, text: str | bytes, /) -> Any:
        """One of its messages. Raises a Refusal."""

    @abstractmethod
    def use_of(self, command: Any, is_a_member: bool, /) -> Use: ...

    @abstractmethod
    def decide(self, decision: Decision[S, E], sender: Sender, command: Any, /) -> None:
        """Record the command's events, of which a repeat has none, or raise a Refusal."""

    # What falls due with nobody asking

    @abstractmethod
    def due_at(self, state: S, presence: Presence, /) -> int | None:
        """When `move_on` is next needed."""

    @abstractmethod
    def move_on(self, decision: Decision[S, E], /) -> None: ...

    @abstractmethod
    def pick_clock(self, state: S, /) -> PickClock | None:
        """The one that is running, if that is what falls due."""

    @abstractmethod
    def restart_clock(self, decision: Decision[S, E], /) -> None:
        """In place of `move_on`, if the server may have kept a pick from arriving."""

    def awaits_computer(self, state: S, /) -> bool:
        """If so, what is due is `seal_for_computer`."""
        return False

    def seal_for_computer(self, decision: Decision[S, E], gesture: Gesture, /) -> None:
        raise NotImplementedError

    # Who is told what

    @abstractmethod
    def view(self, state: S, presence: Presence, version: int, head: str, /) -> Struct:
        """What everyone may see."""

    @abstractmethod
    def own_part(self, state: S, presence: Presence, player: str, /) -> Struct:
        """The fields of a state frame that are about this visitor."""

    def permissions_key(self, state: S, presence: Presence, /) -> object:
        """While this stays the same, `own_part` depends only on `role_of`."""
        return object()

    def role_of(self, state: S, player: str, /) -> Hashable:
        """None for a stranger. All strangers get the same own part."""
        return player if self.knows(state, player) else None

    def poll_key(self, view: Any, /) -> object:
        """The part that is worth ending a player's poll for, or None for all of it."""
        return None

    @abstractmethod
    def audience(self, before: S, after: S, was: Presence, presence: Presence, /) -> Audience: ...

    def is_a_watcher(self, state: S, player: str, /) -> bool:
        return not self.knows(state, player)

    def cheered_by(self, state: S, player: str, /) -> str:
        """In a crowd, whom this player's reaction is for, or "" for nobody in particular."""
        return ""

    @abstractmethod
    def knows(self, state: S, player: str, /) -> bool:
        """Whether this token has a part here, and so must never be kept out by other people."""

    @abstractmethod
    def members(self, state: S, /) -> tuple[set[str], set[str]]:
        """Those whose presence matters to the rules, and those of them who are no spectators."""

    @abstractmethod
    def follow_key(self, state: S, /) -> object:
        """While this stays the same, so do the members and the pick clock."""

    def roll(self, state: S, /) -> Mapping[str, int]:
        """In a crowd, the numbers of those whose absence matters just now."""
        return {}

    @abstractmethod
    def reveals(self, state: S, /) -> int:
        """A number that rises at each reveal."""
