"""One room in play on this worker: it puts commands to the rules, and shows what is stored."""

import math
import time
from asyncio import Future
from functools import partial

from msgspec import Struct

from ...core.decision import Decision
from ...core.messages import (
    Command,
    Leave,
    Notify,
    React,
    Rekey,
    Rename,
    Unclaim,
    Unqueue,
    read_message,
)
from ...core.refusals import Refusal
from ...core.room import decide
from ...core.room.events import Event, Rewound, decode_events, encode_events
from ...core.room.evolve import evolve
from ...core.room.state import COMPUTER, Room
from .. import metrics
from ..background import Background
from ..limits.rates import ROOM_SOCKETS, Limits
from ..limits.storage import ROOM_BYTES, Use
from ..push.notifier import Notifier
from ..push.sender import PushSender
from ..stores.store import Store
from . import clock
from .broadcast import Broadcast
from .computers import Computers
from .entropy import ENTROPY
from .live import Live
from .log import Kind
from .made_up import made_up_names
from .visitor import Visitor

_DAY = 24 * 3600
_RENAMES, _WAYS_OUT = {Rename, Rekey}, {Leave, Unqueue, Unclaim}
_SUBSCRIPTION_BYTES = 500
"""Besides its endpoint."""


def _life(room: Room) -> float:
    """`Limits.retained` puts an end to it."""
    return math.inf if room.seats else _DAY


def _rewind(shown: Room, stored: Room) -> list[Event]:
    """The rounds that were shown are spent. If the store is past them, another worker saw to it."""
    return [] if stored.round > shown.round else [Rewound(shown.round + 1)]


ROOM: Kind[Room, Event] = Kind(Room, evolve, encode_events, decode_events, _life, _rewind)


class _Move(Struct, gc=False):
    visitor: Visitor
    command: Command
    use: Use
    """The budget that it draws on."""
    began: float
    throws: int = 0
    """How many the room had had when this was decided."""


class LiveRoom(Live[Room, Event]):
    capacity = ROOM_SOCKETS
    read = staticmethod(read_message)

    def __init__(
        self,
        code: str,
        store: Store,
        computers: Computers,
        push: PushSender,
        limits: Limits,
        background: Background,
    ) -> None:
        super().__init__(code, limits.retained(ROOM), store, background)
        self._storage = limits.storage
        self._computers = computers
        self._reactions = limits.room_reactions()
        self.broadcast = Broadcast(self._log, self.presence, self.visitors)
        self._notifier = Notifier(code, store, push, self.presence, background, self._current_room)
        self._seats = self._queue = object()
        """Whom presence was last told to follow."""
        self._actor: str | None = None
        """Whose command is being appended, if anyone's."""

    async def run(self, visitor: Visitor, message: Command | React) -> None:
        if isinstance(message, React):
            await self._react(message.reaction)
            visitor.acknowledge(message.id)
            self.broadcast.show(visitor)
            return
        await self._see_through(self._begin(visitor, message))

    def start(self, visitor: Visitor, command: Command) -> None:
        """Most commands find the room idle and are stored at the first try, which needs no task."""
        move = self._begin(visitor, command)
        if decision := self._decide_at_once(move):
            self._lock.is_held = True
            visitor.pending = offer = self._log.offer(decision.events, decision.room)
            offer.add_done_callback(partial(self._offer_answered, move, decision))
        else:
            self.carry_on(visitor, command.id, self._see_through(move))

    async def notify(self, visitor: Visitor, notify: Notify, site: str) -> None:
        """`run`, for the command that also needs the address at which the visitor plays."""
        player = decide.subscriber(
            await self._current_room(), visitor.sender, self.presence.current
        )
        if notify.subscription:
            size = len(notify.subscription.endpoint) + _SUBSCRIPTION_BYTES
            self._storage.charge(self._begin(visitor, notify).use, visitor.address, size)
        await self._notifier.subscribe(player, notify, site)
        visitor.acknowledge(notify.id)
        self.broadcast.show(visitor)

    def knows(self, player: str) -> bool:
        return player in self.presence.members

    def show(self, visitor: Visitor) -> None:
        self.broadcast.show(visitor)

    def heard_reaction(self, reaction: str) -> None:
        if self._reactions.take():
            self.broadcast.react(reaction)

    # The steps of a move

    def _begin(self, visitor: Visitor, command: Command) -> _Move:
        """Raises a Refusal if the budget that the command draws on is spent."""
        kind = type(command)
        use: Use = "move" if visitor.sender.player in self.presence.members else "arrival"
        if kind in _RENAMES:
            use = "rename"
        if kind not in _WAYS_OUT:
            self._storage.check(use, visitor.address, self.code, self._log.tip.size, ROOM_BYTES)
        return _Move(visitor, command, use, time.monotonic())

    def _decide(self, move: _Move, room: Room) -> Decision:
        sender, presence = move.visitor.sender, self.presence.current
        self._actor, move.throws = sender.player, room.throws
        names = made_up_names() if type(move.command) is Rename else ()
        return decide.decide(room, sender, move.command, clock.now(), ENTROPY, presence, names)

    async def _see_through(self, move: _Move) -> None:
        while (decision := await self._commit(partial(self._decide, move))).postponed:
            move.command = decision.postponed
        self._finish(move, decision)

    def _decide_at_once(self, move: _Move) -> Decision | None:
        if self._lock.is_held or (self._alarm and self._is_due()):
            return None
        try:
            decision = self._decide(move, self._log.tip.room)
        except Refusal:
            return None
        return decision if decision.events and not decision.postponed else None

    def _offer_answered(self, move: _Move, decision: Decision, offer: Future[bool]) -> None:
        if offer.exception() is None and offer.result():
            move.visitor.pending = None
            self._lock.release()
            self._log.accept()
            self._finish(move, decision)
        else:
            self.carry_on(move.visitor, move.command.id, self._try_again(move, decision, offer))

    async def _try_again(self, move: _Move, decision: Decision, offer: Future[bool]) -> None:
        if await self._recover(offer):
            self._finish(move, decision)
        else:
            await self._see_through(move)

    def _finish(self, move: _Move, decision: Decision) -> None:
        visitor = move.visitor
        if decision.events:
            self._storage.charge(move.use, visitor.address, self._log.written, self.code)
        visitor.acknowledge(move.command.id)
        self._changed()
        if visitor.awaits_answer:  # A spectator would otherwise wait its turn in the crowd.
            self.broadcast.show(visitor)
        if decision.room.throws > move.throws:
            metrics.pick_to_reveal.observe(time.monotonic() - move.began)

    # The game's side of a live log

    def _due_in(self) -> float | None:
        room = self._log.tip.room
        if room.deadline is not None:
            return (room.deadline - clock.now()) / 1000
        return 0 if decide.is_overdue(room, self.presence.current) else None

    async def _decide_due(self) -> Decision:
        self._actor = None
        if decide.awaits_computer(room := self.room):
            gesture = await self._computers.pick(room)
            return decide.decide_computer(room, gesture, clock.now(), ENTROPY)
        return decide.decide_overdue(room, clock.now(), ENTROPY, self.presence.current)

    def _pick_clock(self) -> clock.PickClock | None:
        room = self._log.tip.room
        if room.deadline is None or not room.rules.clock or room.series.phase != "playing":
            return None
        return clock.PickClock(room.deadline, room.rules.clock)

    def _decide_fresh_clock(self) -> Decision:
        self._actor = None
        return decide.decide_fresh_clock(self.room, clock.now(), ENTROPY, self.presence.current)

    def _moved(self, before: Room | None) -> None:
        room = self._log.tip.room
        if room.seats is not self._seats or room.queue is not self._queue:
            self._seats, self._queue = room.seats, room.queue
            seated = {player.id for player in room.seats if player} - {COMPUTER}
            self.presence.follow(seated | {player.id for player in room.queue}, seated)
        if before:
            if room.throws > before.throws:
                metrics.rounds.inc()
            self._notifier.moved(before, room, self._actor)

    def _show(self) -> None:
        self.broadcast.show_everyone()

    async def _current_room(self) -> Room:
        await self.check()
        return self.room

    async def _react(self, reaction: str) -> None:
        if not self._reactions.take():
            message = f"A room is limited to {self._reactions.rate:g} reactions a second."
            raise Refusal("rate_limited", message, "too_many_reactions")
        await self.check()
        self._store.react(self.code, reaction)
        self.broadcast.react(reaction)
