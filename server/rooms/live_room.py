"""One room in play on this worker: it puts commands to the rules, and shows what is stored."""

import time
from collections.abc import Sequence
from random import SystemRandom

from ...core import decide
from ...core.decision import Decision
from ...core.events import Event, Rewound, decode_events, encode_events
from ...core.evolve import evolve
from ...core.messages import Command, Notify, React
from ...core.refusals import Refusal
from ...core.room import Room
from .. import metrics
from ..background import Background
from ..stores.store import Attendance, Store
from . import clock, frames
from .absences import Absences
from .broadcast import Broadcast
from .computers import Computers
from .errors import NotFound
from .limits import Limits
from .live_log import LiveLog
from .log import Kind
from .presence import PresenceTracker
from .push.notifier import Notifier
from .push.sender import PushSender
from .visitor import Visitor, Visitors

_ENTROPY = SystemRandom()
_DAY = 24 * 3600


def _life(room: Room) -> int:
    return 30 * _DAY if room.ever_picked else _DAY


def _rewind(shown: Room, stored: Room) -> list[Event]:
    """The rounds that were shown are spent. If the store is past them, another worker saw to it."""
    return [] if stored.round > shown.round else [Rewound(shown.round + 1)]


ROOM: Kind[Room, Event] = Kind(Room, evolve, encode_events, decode_events, _life, _rewind)


class LiveRoom(LiveLog[Room, Event]):
    def __init__(
        self,
        code: str,
        store: Store,
        computers: Computers,
        push: PushSender,
        limits: Limits,
        background: Background,
    ) -> None:
        super().__init__(code, ROOM, store, background)
        self.visitors = Visitors()
        self._computers = computers
        self._reactions = limits.room_reactions()
        self._absences = Absences(code, store, background, lambda: _life(self.room))
        self.presence = PresenceTracker(code, store, self.visitors, self._absences, self._changed)
        self.broadcast = Broadcast(self._log, self.presence, self.visitors)
        self._notifier = Notifier(code, store, push, self.presence, background, self._current_room)
        self._actor: str | None = None
        """Whose command is being appended, if anyone's."""

    async def run(self, visitor: Visitor, message: Command | React) -> None:
        """Carry out a command and acknowledge it to the visitor, or raise a Refusal."""
        if isinstance(message, React):
            await self._react(message.reaction)
            visitor.acknowledge(message.id)
            self.broadcast.show(visitor)
            return
        began, command = time.monotonic(), message

        def decide_on(room: Room) -> Decision:
            presence, self._actor = self.presence.current, visitor.sender.player
            return decide.decide(room, visitor.sender, command, clock.now(), _ENTROPY, presence)

        while (decision := await self._commit(decide_on)).postponed:
            command = decision.postponed
        visitor.acknowledge(command.id)
        self._changed()
        if visitor.awaits_answer:  # A spectator would otherwise wait its turn in the crowd.
            self.broadcast.show(visitor)
        if decision.revealed:
            metrics.pick_to_reveal.observe(time.monotonic() - began)

    async def notify(self, visitor: Visitor, notify: Notify, site: str) -> None:
        """`run`, for the command that also needs the address at which the visitor plays."""
        player = decide.subscriber(
            await self._current_room(), visitor.sender, self.presence.current
        )
        await self._notifier.subscribe(player, notify, site)
        visitor.acknowledge(notify.id)
        self.broadcast.show(visitor)

    def look(self, visitor: Visitor, looking: bool) -> None:
        visitor.looking = looking
        self.presence.recount()

    def look_away(self, player: str) -> None:
        """Overrule this player's earlier polls, which linger here and on other workers."""
        self.heard_look_away(player)
        self._store.announce_look_away(self.code, player)

    def pong(self) -> bytes:
        # The pong doesn't wait, since clients set their clocks by it. Any news will follow.
        if time.monotonic() > self.checked_at + 1:
            self.check_soon()
        return frames.pong(self._log.tip.head, self._store.available)

    def admit(self, visitor: Visitor) -> None:
        self.visitors.add(visitor)
        self.presence.recount()
        self.broadcast.show(visitor)

    def release(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.presence.left(visitor.sender.player, visitor.last_heard())

    def close(self) -> None:
        if not self.closed:
            self.presence.close()
            super().close()
            for visitor in self.visitors.everyone():
                visitor.dismiss(NotFound())

    # What other workers did

    def heard_attendance(self, elsewhere: Sequence[Attendance], first: bool) -> None:
        self.presence.hear(elsewhere, first)

    def heard_absences(self) -> None:
        self._absences.sync_soon()

    def heard_look_away(self, player: str) -> None:
        for visitor in self.visitors.by_player.get(player, ()):
            if visitor.is_polling and visitor.looking:
                self.look(visitor, False)

    def heard_reaction(self, reaction: str) -> None:
        if self._reactions.take():
            self.broadcast.react(reaction)

    def missed_news(self) -> None:
        super().missed_news()
        self._absences.sync_soon()

    # The game's side of a live log

    def _due_in(self) -> float | None:
        room = self._log.tip.room
        if room.deadline is not None:
            return (room.deadline - clock.now()) / 1000
        is_due = decide.awaits_computer(room) or decide.owes_a_turn(room, self.presence.current)
        return 0 if is_due else None

    async def _decide_due(self) -> Decision:
        self._actor = None
        if decide.awaits_computer(room := self.room):
            gesture = await self._computers.pick(room)
            return decide.decide_computer(room, gesture, clock.now(), _ENTROPY)
        return decide.decide_overdue(room, clock.now(), _ENTROPY, self.presence.current)

    async def _read(self) -> None:
        if not self._log.tip.version:
            await self._absences.read()  # First, so that the first view says who has gone.
        await super()._read()

    def _moved(self) -> None:
        self.presence.follow(self._log.tip.room)

    def _appended(self, before: Room) -> None:
        after = self._log.tip.room
        if after.throws > before.throws:
            metrics.rounds.inc()
        self._notifier.moved(before, after, self._actor)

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
