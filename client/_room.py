"""One person in a room: a method for each command and each report."""

import contextlib
from collections.abc import AsyncIterator, Iterable, Mapping

from ..core.habits import HabitsPage, SeatHabits
from ..core.history import Page, PastRound
from ..core.messages import Join, Rekey
from ..core.refusals import Refusal
from ..core.room import messages as msg
from ..core.room.view import ResultsPage
from ..core.rules import Gesture
from ..core.text import clean_name
from ..core.view import Result, Reveal, View
from ._base import BaseClient, checked
from ._connection import Connection, hello_of, new_token
from ._http import fetch
from ._links import read_room_link
from ._seals import BrokenSeal, RoomSealCheck
from ._states import State

_ROUNDS_AT_ONCE = 500
_SERIES_AT_ONCE = 100


@contextlib.asynccontextmanager
async def connect(
    link: str,
    *,
    name: str | None = None,
    token: str | None = None,
    looking: bool = True,
    polling: bool = False,
) -> AsyncIterator["Client"]:
    """Follow the room at `link`. This takes no seat; with an earlier `token` it resumes one.

    `polling` plays over plain HTTP, for a network without WebSockets.
    """
    address = read_room_link(link)
    hello = hello_of(token or address.token, name, looking)
    async with Connection(address, hello, State, RoomSealCheck(), polling) as connection:
        if address.token and not token and connection.states.latest.seat is None:
            # Whoever wrote the link knows this token, so it must never take a seat.
            await connection.use_token(new_token())
        yield Client(connection)


class Client(BaseClient[State]):
    """One person in one room, as made by `connect`.

    A command returns once the server has stored it, however many sockets that takes, and `state`
    then shows its effect. Otherwise it raises a Refusal. It is for the round that was open when
    it was called.
    """

    _routes = "api/rooms"

    @property
    def view(self) -> View:
        return self.state.view

    async def history(self, *, series: int | None = None, after: int = 0) -> list[PastRound]:
        """The revealed rounds, oldest first: of one series, or after one round, if you say so."""
        query = {"series": series, "after": after, "limit": _ROUNDS_AT_ONCE}
        pages = await self._pages("history", Page, "after", **query)
        return [round for page in pages for round in page.rounds]

    async def results(self, *, before: int | None = None) -> list[Result]:
        """The finished series, newest first: all, or those with a number below `before`."""
        query = {"before": before, "limit": _SERIES_AT_ONCE}
        pages = await self._pages("series", ResultsPage, "before", **query)
        return [result for page in pages for result in page.series]

    async def habits(self, *, series: int | None = None) -> list[SeatHabits | None]:
        """What each seat's picks give away: until now, or as that finished series left it."""
        return (await self._report("habits", HabitsPage, series=series)).seats

    def result_link(self, series: int) -> str:
        """The page of a finished series."""
        return f"{self.link}/s/{series}"

    async def picture(self, series: int | None = None) -> bytes:
        """The PNG of the link's preview, or of a finished series' result."""
        if series is None:
            return await super().picture()
        return await fetch(self._link, f"r/{self._link.code}/s/{series}/picture.png")

    async def join(self, name: str | None = None) -> int:
        """Take a free seat, or keep yours, and return its number."""
        await self._send(Join(0, clean_name(name)))
        if (seat := self.state.seat) is None:
            raise Refusal("not_seated", "Your seat was freed as you took it.", "not_seated")
        return seat

    async def pick(
        self, gesture: Gesture | str, *, seat: int | None = None, name: str | None = None
    ) -> None:
        """Seal a pick, taking a free seat if need be. `seat` is for one-phone rooms."""
        await self._send(msg.Pick(0, self.view.round, Gesture(gesture), seat, clean_name(name)))

    async def throw(self, gesture: Gesture | str) -> Reveal | None:
        """Pick, and wait for the reveal. None if the round ended without one, as by an undo."""
        return await self._throw(self.pick(gesture), _has_lost_its_pick, lambda s: s.view.last)

    async def picks(self, gestures: Iterable[Gesture | str], *, name: str | None = None) -> None:
        """Seal five hands in Settle it, taking a free seat if need be."""
        picks = msg.Picks(0, self.view.round, tuple(map(Gesture, gestures)), clean_name(name))
        await self._send(picks)

    async def settle(self, gestures: Iterable[Gesture | str]) -> Result | None:
        """Seal five hands, and wait for the answer. None if it will be settled without them."""
        round = self.view.round
        await self.picks(gestures)
        seat = self.state.seat
        state = await self.until(
            lambda s: s.view.settled or s.view.round != round or s.seat is None or s.can_pick
        )
        result = state.view.result
        if not (result and result.settled and result.settled.round == round):
            return None
        if state.seals == "broken":
            raise BrokenSeal(f"The result of round {round} doesn't follow from its seals.")
        return result if seat in result.settled.order else None

    async def undo(self) -> None:
        """Offer to take back the last round, or accept that offer."""
        before = self.view
        await self._send(msg.Undo(0, before.round), lambda state: was_undone(before, state.view))

    async def rematch(self, gesture: Gesture | str | None = None) -> None:
        """Offer a new series, or accept that offer. A group's host returns all to the lobby.

        A `gesture` is your sealed first pick of the new series.
        """
        before, opening = self.view, None if gesture is None else Gesture(gesture)
        await self._send(
            msg.Rematch(0, before.round, opening), lambda state: _restarted(before, state.view)
        )

    async def accept(self, gesture: Gesture | str | None = None) -> None:
        """Accept the other player's offer. If it has been withdrawn, this makes no new one.

        If it is a rematch, a `gesture` is your first pick of the new series.
        """
        before, opening = self.view, None if gesture is None else Gesture(gesture)
        is_undo = before.offer and before.offer.kind == "undo"
        await self._send(
            msg.Undo(0, before.round, accept=True)
            if is_undo
            else msg.Rematch(0, before.round, opening, accept=True),
            lambda state: was_undone(before, state.view) or _restarted(before, state.view),
        )

    async def decline(self) -> None:
        """Turn down the offer, or withdraw your own."""
        await self._send(msg.Decline(0, self.view.round), lambda state: not state.view.offer)

    async def end(self) -> None:
        """End an Endless series."""
        await self._send(msg.End(0, self.view.round), lambda state: state.view.series.ended)

    async def start(self) -> None:
        """As a group's host, open the game."""
        await self._send(msg.Start(0, self.view.round), lambda state: state.view.phase != "lobby")

    async def leave(self) -> None:
        """Give up your seat. Closing the client does not."""
        await self._send(msg.Leave(0, self.view.round), lambda state: state.seat is None)

    async def free(self, seat: int) -> None:
        """As the host, free a seat. During a group's game, put out a player who has gone."""

        def freed(state: State) -> bool:
            notice = state.view.notice
            return notice is not None and notice.kind in ("freed", "removed") and notice != earlier

        earlier = self.view.notice
        await self._send(msg.Free(0, self.view.round, seat), freed)

    async def release(self, seat: int) -> None:
        """Open the seat of a player who has gone. It bars nobody."""
        await self._send(
            msg.Release(0, self.view.round, seat), lambda state: seat not in state.may_release
        )

    async def rekey(self, token: str | None = None) -> str:
        """Pass your seat to a new token, which is returned. The old one stops holding it."""
        token = token or new_token()
        await self._send(Rekey(0, token), lambda state: state.seat is None)
        await self._connection.use_token(token)
        return token

    async def claim(self, seat: int) -> None:
        """Ask the others for an offline seat that is yours, or take back one that was handed on."""
        await self._send(msg.Claim(0, seat))

    async def unclaim(self) -> None:
        """Turn down the claim, or withdraw your own."""
        await self._send(msg.Unclaim(0))

    async def hand_back(self) -> None:
        """Give the claimed seat to whoever claimed it."""
        await self._send(msg.HandBack(0, self.view.round), lambda state: not state.view.claim)

    async def rename(self, name: str, *, seat: int | None = None) -> None:
        """Change your name. `seat` is for one-phone rooms."""
        await self._send(msg.Rename(0, clean_name(name) or "", seat))

    async def queue(self, name: str | None = None) -> None:
        """Join the queue to play next, or take a seat if one is free."""
        await self._send(msg.Queue(0, clean_name(name)))

    async def unqueue(self) -> None:
        await self._send(msg.Unqueue(0))

    async def notify(
        self, subscription: Mapping[str, object] | None, *, language: str | None = None
    ) -> None:
        """Have your turns sent to a browser's `PushSubscription`, given as JSON. None stops them.

        You count as looking while this client is open, so they begin once it has closed,
        or after `look(False)`.
        """
        await self._send(checked(msg.Notify, subscription=subscription, language=language))


def _has_lost_its_pick(state: State) -> bool:
    # On one phone, it is the other seat's pick that is then awaited.
    return state.can_pick and state.view.rules.mode != "local"


def _restarted(before: View, after: View) -> bool:
    return after.series.number > before.series.number


def was_undone(before: View, after: View) -> bool:
    """Whether a round or an End that stood in `before` has been taken back in `after`."""
    if after.series.number != before.series.number or not after.series.undo_used:
        return False
    if before.series.ended:
        return not after.series.ended
    return before.last is not None and (not after.last or after.last.round < before.last.round)
