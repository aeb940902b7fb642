"""How soon a guest can tap a hand, and what a page costs a server: `make bench-first-tap`."""

import contextlib
import re
import sys
import tempfile
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.network import Network
from tests.browser.phones import Phone, launch
from tests.browser.sites import wait_until_kept
from tests.support.players import Player
from tests.support.processes import Server

VISITS, LOADS = 5, 200
ROUND_TRIP, BYTES_A_SECOND = 0.15, 1_600_000 / 8
WHEN_READY = """window.ready = new Promise(function look(resolve) {
  const hand = document.querySelector(".gesture:not([aria-disabled]) use");
  if (hand?.getBBox().width) resolve(performance.now());
  else requestAnimationFrame(() => look(resolve));
})"""
"""A hand has a size only once its picture has come."""


class SlowLine(Network):
    """Every connection shares its bandwidth. Opening one is not delayed."""

    def __init__(self, server):
        super().__init__(server, ROUND_TRIP / 2, ROUND_TRIP / 2)
        self.paths, self._free_at = [], 0

    def _upward(self, data, line):
        self.paths += re.findall(r"^GET (\S+)", data.decode("latin-1"))
        return data

    async def _carry(self, reader, writer, line, treat, delay):
        if writer is not line:
            await super()._carry(reader, writer, line, treat, delay)
            return
        while data := await reader.read(1460):
            self._free_at = max(self._free_at, self._loop.time()) + len(data) / BYTES_A_SECOND
            self._loop.call_at(self._free_at + delay, writer.write, treat(data, line))
        self._loop.call_at(max(self._free_at, self._loop.time()) + delay, writer.close)


def visit(phone, server, line):
    """Open a challenge. Gives the milliseconds, paths and bytes up to the first tap."""
    code = server.new_room()
    with contextlib.closing(Player(server, code, "Ana")) as ana:
        ana.pick("rock")
        line.paths, line.downloaded = [], 0
        phone.page.goto(f"{line.url}/r/{code}", wait_until="commit")
        found = phone.page.evaluate("ready"), list(line.paths), line.downloaded
        phone.tap("Paper")
        wait_until_kept(phone, line.url)
    return found


def cpu_for(server, paths):
    """The server's milliseconds for one load of a page and its files."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    with server.client() as client:
        for path in [path for path in paths if not path.startswith("/ws/")] * LOADS:
            client.get(path).raise_for_status()
    return (sum(process.cpu_times()[:2]) - before) * 1000 / LOADS


def main(language="en"):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        contextlib.closing(SlowLine(server)) as line,
        sync_playwright() as playwright,
        launch(playwright.chromium, whole=True) as browser,
    ):
        if "/built/" not in server.get("/").text:
            sys.exit("web/built/ is out of date: run `make pages`.")
        pairs = []
        for _ in range(VISITS):
            phone = Phone(browser, lively=True, language=language, service_workers="allow")
            phone.before_load(WHEN_READY)
            pairs.append([visit(phone, server, line), visit(phone, server, line)])
            phone.context.close()
        print(f"At 150 ms and 1.6 Mbit/s, the median of {VISITS} visits.")
        print("Visit   First tap, ms  Requests     KB  Server's CPU, ms")
        for name, visits in zip(("First", "Return"), zip(*pairs, strict=True), strict=True):
            times, paths, sizes = zip(*visits, strict=True)
            row = f"{name:6}{median(times):15.0f}{median(map(len, paths)):10}"
            print(f"{row}{median(sizes) / 1000:7.1f}{cpu_for(server, paths[0]):18.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
