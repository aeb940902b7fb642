"""One person in a tournament."""

import contextlib
from collections.abc import AsyncIterator

from ..core.messages import Join, Rekey
from ..core.refusals import Refusal
from ..core.rules import Gesture
from ..core.text import clean_name
from ..core.tournament import messages as msg
from ..core.tournament.board import Board
from ..core.tournament.reports import Finished, MatchesPage, Row, Search, TablePage
from ..core.tournament.view import LastThrow, Me, TournamentView
from ._base import BaseClient
from ._connection import Connection, hello_of, new_token
from ._links import read_room_link
from ._seals import TournamentSealCheck
from ._states import TournamentState

_ROWS_AT_ONCE = 500


@contextlib.asynccontextmanager
async def connect_tournament(
    link: str, *, name: str | None = None, token: str | None = None, polling: bool = False
) -> AsyncIterator["TournamentClient"]:
    """Follow the tournament at `link`. With the host's `token`, or a player's, you are them."""
    address = read_room_link(link).on_any_worker()
    hello, seals = hello_of(token, name), TournamentSealCheck()
    async with Connection(address, hello, TournamentState, seals, polling) as connection:
        yield TournamentClient(connection)


class TournamentClient(BaseClient[TournamentState]):
    """As made by `connect_tournament`. Its commands behave as a `Client`'s do."""

    _routes = "api/tournaments"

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
        query = {"after": after, "number": number, "limit": _ROWS_AT_ONCE}
        pages = await self._pages("matches", MatchesPage, "after", **query)
        return [match for page in pages for match in page.matches]

    async def table(self, *, number: int | None = None) -> list[Row]:
        """A row for each player, the best first."""
        pages = await self._pages("table", TablePage, "after", number=number, limit=_ROWS_AT_ONCE)
        return [row for page in pages for row in page.rows]

    async def leaders(self, count: int = 10) -> list[Row]:
        """The top of the table, up to 500 rows of it."""
        return (await self._report("table", TablePage, limit=count)).rows

    async def players(self, text: str = "") -> Search:
        """Up to 30 players whose names contain `text`, and how many do in all."""
        return await self._report("players", Search, q=text)

    async def board(self) -> Board:
        """What the projector draws: the latest arrivals, and the last 16."""
        return await self._report("board", Board)

    async def results_csv(self, *, number: int | None = None) -> str:
        """A row for each player: `place`, `name`, `matches_won` and `beaten_by`."""
        return (await self._fetch("results.csv", number=number)).decode("utf-8-sig")

    async def results_xlsx(self, *, number: int | None = None) -> bytes:
        """The same as a workbook, in which every name is text."""
        return await self._fetch("results.xlsx", number=number)

    async def join(self, name: str | None = None) -> int:
        """Enter, or say that you are back, and return your number."""
        await self._send(Join(0, clean_name(name)))
        if (player := self.me.player) is None:
            raise Refusal("barred", "You were removed as you joined.", "removed")
        return player

    async def pick(self, gesture: Gesture | str) -> None:
        await self._send(msg.Pick(0, self.view.round, Gesture(gesture)))

    async def throw(self, gesture: Gesture | str) -> LastThrow | None:
        """Pick, and wait for the reveal. None if your match ended without one."""
        return await self._throw(self.pick(gesture), lambda s: s.me.due, lambda s: s.me.last)

    async def leave(self) -> None:
        """Withdraw. Closing the client does not."""
        await self._send(msg.Leave(0))

    async def rename(self, name: str) -> None:
        await self._send(msg.Rename(0, clean_name(name) or ""))

    async def start(self) -> None:
        await self._send(msg.Start(0))

    async def pause(self) -> None:
        await self._send(msg.Pause(0))

    async def resume(self) -> None:
        await self._send(msg.Resume(0))

    async def remove(self, player: int) -> None:
        await self._send(msg.Remove(0, player))

    async def lock(self, locked: bool = True) -> None:
        await self._send(msg.Lock(0, locked))

    async def use_made_up_names(self, made_up: bool = True) -> None:
        await self._send(msg.Names(0, made_up))

    async def rematch(self) -> None:
        """Return everyone to the lobby."""
        await self._send(msg.Rematch(0))

    async def share_host(self, token: str | None) -> None:
        """Let whoever holds this token give the host's commands too. None takes that back."""
        await self._send(msg.ShareHost(0, token))

    async def rekey(self, token: str | None = None) -> str:
        """Pass your part as a host to a new token, which is returned, and go on with it."""
        token = token or new_token()
        await self._send(Rekey(0, token), lambda state: not state.me.host)
        await self._connection.use_token(token)
        return token
