"""One room or tournament in play on this worker: all that a route needs of it."""

import asyncio
import contextlib
import time
from collections.abc import Coroutine, Mapping
from typing import Any, Generic, NamedTuple

import msgspec

from ...core.game import Game, Presence, S
from ...core.messages import React
from ...core.refusals import Refusal
from ...core.room.decide import subscriber
from ...core.room.messages import Notify
from .. import metrics
from ..background import Background
from ..errors import NotFound
from ..limits.rates import Limits
from ..limits.storage import SUBSCRIPTION_BYTES
from ..push.notifier import Notifier
from ..push.sender import PushSender
from ..stores.store import ID_LENGTH, Attendance, Entry, Follower, Store
from . import frames, signals
from .broadcast import Broadcast
from .clock import Clock
from .computers import Computers
from .games import ROOM
from .log import Log
from .presence import PresenceTracker
from .reactions import Cheers, Reactions
from .visitor import Visitor, Visitors
from .writer import AnyDecision, Move, Writer


class Services(NamedTuple):
    """What a worker's rooms share."""

    store: Store
    clock: Clock
    limits: Limits
    computers: Computers
    push: PushSender
    background: Background


class LiveRoom(Follower, Generic[S]):
    def __init__(self, code: str, game: Game[S, Any], services: Services) -> None:
        store, clock, limits, computers, push, background = services
        self.code = code
        self.game = game
        self.closed = False
        self.visitors = Visitors()
        self._store, self._storage, self._background = store, limits.storage, background
        self._clock = clock
        self._log = Log(code, game, store, limits.retention, background.long_work)
        self._presence = PresenceTracker(
            self._log, self.visitors, store, clock, background, self._tell, self._presence_changed
        )
        self.broadcast = Broadcast(self._log, self._presence, self.visitors)
        self._answered: list[Visitor] = []
        self.writer: Writer = Writer(
            self._log,
            self._presence,
            clock,
            computers,
            background,
            self._tell,
            on_stored=self._note_stored,
            on_change=self._show_changes,
            on_missing=self.close,
        )
        self._reactions = (
            Cheers(self.broadcast, self.visitors, self._tell)
            if game.is_a_crowd
            else Reactions(self.broadcast, limits.room_reactions(), self._tell)
        )
        self._notifier = Notifier(
            code, store, push, lambda: self._presence.not_looking, background, self.check
        )
        store.follow(code, self)

    @property
    def state(self) -> S:
        return self._log.snapshot.state

    @property
    def presence(self) -> Presence:
        return self._presence.current

    @property
    def head(self) -> str:
        """It changes whenever `state` does."""
        return self._log.snapshot.head

    async def check(self) -> Any:
        """The state, as of a read that begins after this call. Raises a Refusal."""
        if refusal := await asyncio.shield(self.writer.check()):
            raise Refusal(refusal.code, refusal.message, refusal.reason)
        return self.state

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._presence.close()
            self.writer.close()
            self._store.unfollow(self.code)
            for visitor in self.visitors.everyone():
                visitor.dismiss(NotFound())

    # What visitors do

    def submit(self, visitor: Visitor, command: Any, site: str) -> None:
        """Raises a Refusal, or leaves the visitor pending until it has been answered.

        `site` is the address at which the visitor plays.
        """
        if type(command) is React:
            self._answer_after(self._react(visitor, command), visitor, command.id)
            return
        use = self.game.use_of(command, visitor.sender.player in self._presence.members)
        size, is_a_crowd = self._log.snapshot.size, self.game.is_a_crowd
        self._storage.check(use, visitor.address, self.code, size, is_a_crowd)
        if type(command) is Notify:
            self._answer_after(self._subscribe(visitor, command, site), visitor, command.id)
        else:
            self.writer.submit(visitor, command, use)

    def knows(self, player: str) -> bool:
        return self.game.knows(self.state, player)

    def admit(self, visitor: Visitor) -> None:
        self.visitors.add(visitor)
        self._presence.recount()
        self.broadcast.show([visitor])

    def release(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._presence.left(visitor.sender.player, visitor.silence())

    def look(self, visitor: Visitor, looking: bool) -> None:
        visitor.looking = looking
        self._presence.recount()

    def look_away(self, player: str) -> None:
        """Overrule this player's earlier polls, which linger here and on other workers."""
        self._stop_looking(player)
        self._tell(signals.LookedAway(player))

    def pong(self, visitor: Visitor) -> bytes:
        # In a crowd most entries go to few phones, and the pong's head would make them seem lost.
        self.broadcast.show([visitor])
        # The pong doesn't wait, since clients set their clocks by it. Any change will follow.
        if time.monotonic() > self.writer.checked_at + 1:
            self.writer.check()
        return frames.pong(self.head, self._clock.now(), self._store.is_available(self.code))

    async def _react(self, visitor: Visitor, react: React) -> None:
        if not self.game.is_a_crowd:
            await self.check()
        self._reactions.add(self.game.cheered_by(self.state, visitor.sender.player), react.reaction)

    async def _subscribe(self, visitor: Visitor, notify: Notify, site: str) -> None:
        player = subscriber(await self.check(), visitor.sender, self._presence.current)
        if notify.subscription:
            size = len(notify.subscription.endpoint) + SUBSCRIPTION_BYTES
            self._storage.charge("move", visitor.address, size)
        await self._notifier.subscribe(player, notify, site)

    def _answer_after(self, work: Coroutine[Any, Any, None], visitor: Visitor, id: int) -> None:
        """For the commands that add nothing to the log."""

        async def answer() -> None:
            try:
                await work
                visitor.acknowledge(id)
                self.broadcast.show([visitor])
            except Refusal as refusal:
                visitor.refuse(refusal, id)
            finally:
                visitor.end_command()

        visitor.is_pending = True
        self._background.spawn(answer())

    # What the writer has done

    def _note_stored(self, before: Any, decision: AnyDecision, move: Move | None) -> None:
        game, after = self.game, decision.state
        if move:
            self._answered.append(move.visitor)
        if not decision.events:
            return
        if move and self._storage.counts_addresses:
            size, code = ID_LENGTH + len(game.encode(decision.events)), self.code
            self._storage.charge(move.use, move.visitor.address, size, code, game.is_a_crowd)
        if game.reveals(after) > game.reveals(before):
            metrics.rounds.inc()
            if move:
                metrics.pick_to_reveal.observe(time.monotonic() - move.began)
        if game is ROOM and (self._presence.not_looking or after.seats is not before.seats):
            self._notifier.moved(before, after, move.visitor.sender.player if move else None)

    def _show_changes(self) -> None:
        self.broadcast.tell_of_changes()
        # Someone whom their own command doesn't concern would otherwise wait for the crowd.
        for visitor in self._answered:
            if visitor.awaits_answer:
                self.broadcast.show([visitor])
        self._answered.clear()

    # What other workers do

    def heard_entry(self, after: str, entry: Entry) -> None:
        self.writer.hear(after, entry)

    def heard_attendance(self, elsewhere: Mapping[bytes, Attendance], first: bool) -> None:
        self.writer.timekeeper.heard_visitors_on(elsewhere.keys())
        self._presence.hear([*elsewhere.values()], first)

    def heard_signal(self, worker: bytes, data: bytes) -> None:
        with contextlib.suppress(msgspec.DecodeError):  # It may be from a later release.
            match signals.SIGNAL.decode(data):
                case signals.AbsencesChanged():
                    self._presence.absences.sync_soon()
                case signals.LookedAway(player):
                    self._stop_looking(player)
                case signals.Present(numbers):
                    self._presence.roll_call.hear(numbers)
                case signals.Reacted() as reacted:
                    self._reactions.hear(reacted)
                case signals.Starving(is_starving):
                    self.writer.fairness.hear(worker, is_starving)
                case signals.TimeIsUp(deadline):
                    self.writer.timekeeper.heard_time_is_up(worker, deadline)
                    self.writer.changed()

    def missed_updates(self) -> None:
        self.writer.timekeeper.interrupt()
        self.writer.check()
        self._presence.absences.sync_soon()

    def _presence_changed(self) -> None:
        self.writer.changed()

    def _tell(self, signal: signals.Signal) -> None:
        self._store.publish(self.code, frames.encode(signal))

    def _stop_looking(self, player: str) -> None:
        for visitor in self.visitors.of([player]):
            if visitor.is_polling and visitor.looking:
                self.look(visitor, False)
