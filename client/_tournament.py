"""One person in a tournament."""

import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import TypeVar

from ..core.messages import Join
from ..core.refusals import Refusal
from ..core.rules import Gesture
from ..core.text import clean_name
from ..core.tournament import messages as msg
from ..core.tournament.board import Board
from ..core.tournament.reports import Finished, MatchesPage, Row, Search, TablePage
from ..core.tournament.view import LastThrow, Me, TournamentView
from ._backend import TournamentState
from ._base import BaseClient
from ._connection import Connection, hello_of
from ._http import fetch
from ._links import read_room_link
from ._readers import TournamentReader

P = TypeVar("P", MatchesPage, TablePage)


@contextlib.asynccontextmanager
async def connect_tournament(
    link: str, *, name: str | None = None, token: str | None = None, polling: bool = False
) -> AsyncIterator["TournamentClient"]:
    """Follow the tournament at `link`. With the host's `token`, or a player's, you are them."""
    token = token or secrets.token_hex(16)
    address, hello = read_room_link(link), hello_of(token, name)
    connection = Connection(address, hello, TournamentReader(), polling)
    await connection.open()
    try:
        yield TournamentClient(connection, token)
    finally:
        await connection.close()


class TournamentClient(BaseClient[TournamentState]):
    """As made by `connect_tournament`. Its commands behave as a `Client`'s do."""

    @property
    def view(self) -> TournamentView:
        return self.state.view

    @property
    def me(self) -> Me:
        return self.state.me

    async def matches(self, *, after: int = 0, number: int | None = None) -> list[Finished]:
        """The finished matches in the order that they finished, less the first `after`.

        Here and below, `number` is the game's. The default is the latest that has started.
        """
        pages = self._pages("matches", MatchesPage, after, number)
        return [match async for page in pages for match in page.matches]

    async def table(self, *, number: int | None = None) -> list[Row]:
        """A row for each player, the best first."""
        pages = self._pages("table", TablePage, 0, number)
        return [row async for page in pages for row in page.rows]

    async def players(self, text: str = "") -> Search:
        """Up to 30 players whose names contain `text`, and how many do in all."""
        return await self._backend.report("players", Search, q=text)

    async def board(self) -> Board:
        """What the projector draws: the latest arrivals, and the last 16."""
        return await self._backend.report("board", Board)

    async def results_csv(self, *, number: int | None = None) -> str:
        """A row for each player: `place`, `name`, `matches_won` and `beaten_by`."""
        return (await self._file("results.csv", number)).decode("utf-8-sig")

    async def results_xlsx(self, *, number: int | None = None) -> bytes:
        """The same as a workbook, in which every name is text."""
        return await self._file("results.xlsx", number)

    async def join(self, name: str | None = None) -> int:
        """Enter, and return your number. After the start, you are in the next one."""
        await self._ask(Join(0, clean_name(name)))
        if (player := self.me.player) is None:
            raise Refusal("barred", "You were removed as you joined.", "removed")
        return player

    async def pick(self, gesture: Gesture | str) -> None:
        pick = msg.Pick(0, self.view.round, Gesture(gesture))

        def counted(state: TournamentState) -> object:
            last = state.me.last
            return last and (last.round, last.picks[0]) == (pick.round, pick.gesture)

        await self._ask(pick, counted)

    async def throw(self, gesture: Gesture | str) -> LastThrow | None:
        """Pick, and wait for the reveal. None if your match ended without one."""
        round = self.view.round
        state = await self._to_the_rounds_end(self.pick(gesture), lambda state: state.me.due)
        return last if (last := state.me.last) and last.round == round else None

    async def leave(self) -> None:
        """Withdraw. Closing the client does not."""
        await self._ask(msg.Leave(0))

    async def rename(self, name: str) -> None:
        await self._ask(msg.Rename(0, clean_name(name) or ""))

    async def start(self) -> None:
        await self._ask(msg.Start(0))

    async def pause(self) -> None:
        await self._ask(msg.Pause(0))

    async def resume(self) -> None:
        await self._ask(msg.Resume(0))

    async def remove(self, player: int) -> None:
        await self._ask(msg.Remove(0, player))

    async def lock(self, locked: bool = True) -> None:
        await self._ask(msg.Lock(0, locked))

    async def use_made_up_names(self, made_up: bool = True) -> None:
        await self._ask(msg.Names(0, made_up))

    async def rematch(self) -> None:
        """Return everyone to the lobby."""
        await self._ask(msg.Rematch(0))

    async def _pages(
        self, name: str, shape: type[P], after: int | None, number: int | None
    ) -> AsyncIterator[P]:
        while after is not None:
            page = await self._backend.report(name, shape, after=after, limit=500, number=number)
            yield page
            after = page.next

    async def _file(self, name: str, number: int | None) -> bytes:
        link = self._backend.link
        return await fetch(link, f"api/tournaments/{link.code}/{name}", query={"number": number})
