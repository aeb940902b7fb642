"""The oldest browser that the game supports: Chromium 87, as Qt 5.15 still ships it."""

import base64
import contextlib
import itertools
import json

import httpx
import pytest
from websockets.sync.client import connect as open_socket

from tests.browser.phones import DOUBLED_TV, TALL
from tests.support.halls import Hall
from tests.support.processes import Process, free_port, wait_until

pytestmark = pytest.mark.floor

WINDOW = """
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication
application, view = QApplication(["floor"]), QWebEngineView()
view.setHtml("")
view.show()
application.exec()
"""


class OldChromium(Process):
    """Playwright can't drive it, so this speaks the DevTools protocol."""

    def __init__(self, folder):
        self.port, self._ids, self.errors = free_port(), itertools.count(1), []
        env = {
            "QT_QPA_PLATFORM": "offscreen",
            "QT_QUICK_BACKEND": "software",
            "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
            "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{self.port}",
        }
        super().__init__(["/usr/bin/python3", "-c", WINDOW], folder, env)

    def answers(self):
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self.port}/json", trust_env=False).json()

    def call(self, method, **params):
        self.socket.send(
            json.dumps({"id": (id := next(self._ids)), "method": method, "params": params})
        )
        while (message := json.loads(self.socket.recv(30))).get("id") != id:
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
        return message["result"]

    def run(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get(
            "value"
        )

    def open(self, url, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)
        self.call("Page.navigate", url=url)

    def sees(self, words):
        wait_until(lambda: words in (self.run("document.body?.innerText") or ""), words)

    def tap(self, name):
        script = f"""(() => {{
            const button = [...document.querySelectorAll("button:not([aria-disabled])")]
                .find((each) => (each.ariaLabel ?? each.innerText).includes({name!r}));
            return button && !document.querySelector(".settling") && (button.click(), true);
        }})()"""
        wait_until(lambda: self.run(script), name)

    def draws(self, selector, least, name):
        """A style that it doesn't understand would leave the thing with no size, or a huge one."""
        script = f"""[...document.querySelectorAll({selector!r})].some((each) => {{
            const box = each.getBoundingClientRect();
            return box.width >= {least} && box.width < innerWidth && box.bottom <= innerHeight;
        }})"""
        wait_until(lambda: self.run(script), selector)
        picture = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        (self.folder / f"{name}.png").write_bytes(picture)


@pytest.fixture
def old(start):
    browser = start(OldChromium)
    address = browser.answers()[0]["webSocketDebuggerUrl"]
    with open_socket(address, proxy=None, max_size=None, ping_interval=None) as browser.socket:
        browser.call("Runtime.enable")
        assert "Chrome/87." in browser.run("navigator.userAgent")
        yield browser
    assert browser.errors == []


def test_a_game_is_played(old, server, connect):
    old.open(server.url, TALL)
    old.draws(".arm", 150, "home")
    old.tap("Options")
    old.tap("Done")
    old.tap("Paper")
    old.sees("Your pick is sealed")
    ana = connect(server, old.run("location.pathname.split('/').pop()"), "Ana")
    ana.pick("rock")
    old.sees("Paper covers rock")
    old.tap("Paper")
    ana.pick("rock", round=2)
    old.sees("You win!")
    old.draws(".arm.won", 150, "won")
    old.open(f"{server.url}/how?lang=ar", TALL)
    old.draws(".crowd svg", 50, "how")


def test_the_projector_follows_a_tournament(old, server, connect):
    hall = Hall(connect, [server], [f"Guest {number}" for number in range(8)])
    old.open(f"{server.url}/r/{hall.code}/watch", DOUBLED_TV)
    old.sees("Guest 7")
    old.draws(".big-qr img", 250, "lobby")
    hall.host.do("start")
    old.sees("Quarter-final")
    old.draws(".pairing.live", 150, "bracket")
    hall.play_out()
    old.sees("is the champion")
    old.draws(".top-three .step", 100, "podium")
