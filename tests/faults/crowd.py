"""Many rooms in play, of every kind, on a thread of their own while a test breaks things."""

import asyncio
import itertools
import threading
import time
from dataclasses import replace

from tests.faults.bot import Bot
from tests.faults.checker import check
from tests.faults.lines import Polling, Socket
from tests.faults.logs import read_log
from tests.support.processes import wait_until

PATIENCE = 14
"""Seconds until a room counts as stuck. After 15 a worker's audit could hide the fault."""

# The rules, and how each player connects. Every room also has a spectator on a socket.
KINDS = (
    ({"best_of": None, "clock": 10}, (Socket, Socket)),
    ({"mode": "computer", "level": "medium"}, (Socket,)),
    ({"mode": "group", "clock": 10}, (Socket, Socket, Socket)),
    ({"best_of": 3, "clock": 10}, (Socket, Polling)),
    ({"mode": "local", "best_of": 5}, (Socket,)),
    ({"best_of": 5, "ties": "count"}, (Socket, Socket)),
)


class Crowd:
    """The seed fixes tokens, gestures, pauses and routes. The timing is the machine's."""

    def __init__(self, servers, rooms, seed):
        ports = [server.port for server in servers]
        self.rooms = {}
        for number, (rules, lines) in zip(range(rooms), itertools.cycle(KINDS)):
            code = servers[number % len(servers)].new_room(**rules)
            self.rooms[code] = [
                Bot(
                    f"{seed} {number} {place}",
                    code,
                    line,
                    ports,
                    port=ports[(number + place) % len(ports)],
                    plays=place < len(lines),
                )
                for place, line in enumerate((*lines, Socket))
            ]
        self.bots = [bot for bots in self.rooms.values() for bot in bots]
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._tasks = self._call(self._begin())
        return self

    def __exit__(self, *_):
        outcomes = self._call(self._end())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    def on(self, server):
        return [bot for bot in self.bots if bot.port == server.port]

    def moves_on(self, bots, since):
        """Wait until these bots have connected again, and give the seconds that the last took."""

        def arrivals():
            times = [next((at for at in bot.arrivals if at > since), None) for bot in bots]
            return all(times) and times

        return max(wait_until(arrivals, "the players to connect again", PATIENCE)) - since

    def carries_on(self, patience=PATIENCE):
        """Wait until everyone has seen a whole new round, and give the seconds that it took."""
        began = time.monotonic()
        # The open round's last pick may be on its way already, so it doesn't count.
        goals = {code: max(map(_round, bots)) + 2 for code, bots in self.rooms.items()}

        def stuck():
            return {bot.code for bot in self.bots if _round(bot) < goals[bot.code]}

        while stuck() and time.monotonic() < began + patience:
            time.sleep(0.01)
        assert not stuck(), f"Stuck: {[self._describe(code) for code in stuck()]}"
        return time.monotonic() - began

    def is_told(self, error):
        """Wait until someone in each room gets this error, and give the seconds that it took."""
        began = time.monotonic()
        wait_until(
            lambda: all(any(error in bot.errors for bot in bots) for bots in self.rooms.values()),
            f"every room to be told {error}",
            PATIENCE,
        )
        return time.monotonic() - began

    def forget_errors(self):
        for bot in self.bots:
            bot.errors.clear()

    def rest(self, store):
        """Stop playing, and give the stored logs once everyone has been shown how they end."""
        for bot in self.bots:
            bot.resting = True
            bot.transcript.stopped_trying = min(bot.transcript.stopped_trying, time.time())
        logs = {}

        def has_settled(code):
            if any(bot.unanswered for bot in self.rooms[code]):
                return False
            logs[code] = log = read_log(store, code)
            return all(bot.view["head"] == log[-1].id for bot in self.rooms[code])

        wait_until(lambda: all(map(has_settled, self.rooms)), "all to see the end", PATIENCE)
        return logs

    def transcripts(self, code):
        return [bot.transcript for bot in self.rooms[code]]

    def verify(self, store, lossy=False):
        """Check that no room is stuck and that the promise was kept. Gives each room's tally."""
        self.carries_on()
        self.rest(store)
        return self.check(store, lossy)

    def check(self, store, lossy=False):
        # Taken before the logs are read, since the computer may still be sealing its pick.
        transcripts = {code: self._call(self._copy(code)) for code in self.rooms}
        return [check(code, transcripts[code], read_log(store, code), lossy) for code in self.rooms]

    def _describe(self, code):
        return code, [
            (bot.port, bot.unanswered, bot.transcript.told[-1:]) for bot in self.rooms[code]
        ]

    def _call(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _copy(self, code):
        return [replace(each, told=each.told[:]) for each in self.transcripts(code)]

    async def _begin(self):
        return [asyncio.create_task(bot.run()) for bot in self.bots]

    async def _end(self):
        for task in self._tasks:
            task.cancel()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.sleep(0)  # Transports close on the next turn.
        return outcomes


def _round(bot):
    return bot.view["round"] if bot.view else 0
