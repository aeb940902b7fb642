"""A person's phone: a browser context of its own, used by the names that people see."""

import base64
import contextlib
import json
import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.translator import Translator

INSECURE_HOST = "game.test"
"""It leads to loopback, but the browser treats it as it does any plain-http LAN address."""

SMALL, TALL, SIDEWAYS, TV = (320, 568), (390, 844), (844, 390), (1920, 1080)
DOUBLED_TV = (960, 540)

FONTS = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}
"""The environment in which a browser has the tests' fonts, and none of the machine's others."""

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_PATIENCE_MS = 30_000


def launch(browser_type, whole=False, **options):
    """The headless shell takes half the CPU, but has no notifications or back-forward cache."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser"][whole:]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "chromium is not installed: run `make test`"
    hosts = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={hosts}", "--no-proxy-server", "--disable-gpu"]
    env = os.environ | FONTS
    return browser_type.launch(executable_path=program, args=flags, env=env, **options)


@contextlib.contextmanager
def chromium():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser


def score(one, other):
    return f"{one}\N{WORD JOINER}\N{EN DASH}\N{WORD JOINER}{other}"


class Phone:
    """Unless `lively`, it asks for reduced motion and counts fast, to keep the tests short."""

    def __init__(
        self, browser, name=None, size=TALL, lively=False, settings=None, language=None, **options
    ):
        self.translator = language and language != "en" and Translator(language)
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if lively else "reduce",
            # The installed app would answer requests that a test means to route.
            **{"service_workers": "block"} | ({"locale": language} if language else {}) | options,
        )
        self.context.set_default_timeout(_PATIENCE_MS)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._on_console)
        if not lively:
            self.set_beat(40)
        if chosen := ({"name": name} if name else {}) | (settings or {}):
            self.before_load(f"localStorage['roshambo:settings'] ??= {json.dumps(chosen)!r}")
        self.page = self.context.new_page()

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def before_load(self, script):
        self.context.add_init_script(f"if (location.protocol.startsWith('http')) {{ {script} }}")

    def set_beat(self, milliseconds):
        self.before_load(
            "const tempo = new CSSStyleSheet();"
            f"tempo.replaceSync(':root {{ --beat: {milliseconds}ms }}');"
            "document.adoptedStyleSheets.push(tempo)"
        )

    def open(self, url):
        self.page.goto(url)
        return self

    def enter(self, server, code, path=""):
        """Open a room, and wait until it has been drawn."""
        self.open(f"{server.url}/r/{code}{path}").in_phase(".+")
        return self

    @property
    def code(self):
        self.page.wait_for_url("**/r/*")
        return re.search(r"/r/(\w+)", self.page.url)[1]

    @property
    def token(self):
        return self.page.evaluate(f"JSON.parse(localStorage['roshambo:token:{self.code}'])")

    def add_share_sheet(self):
        """Desktop Chromium has none. What is shared lands in `window.shared`."""
        self.before_load("navigator.share = async (message) => { window.shared = message }")
        return self

    def shared(self):
        return self.page.wait_for_function("() => window.shared").json_value()

    def set_hidden(self, hidden):
        """Headless pages are always visible, so this plays the part of the lock screen."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def record(self, selector):
        """Keep the text of each matching element that appears, for `recorded`."""
        self.before_load(
            f"""window.recorded = [];
            const seen = new WeakSet();
            new MutationObserver(() => {{
                for (const each of document.querySelectorAll({selector!r})) {{
                    if (!seen.has(each)) recorded.push([each.textContent, Date.now()]);
                    seen.add(each);
                }}
            }}).observe(document, {{childList: true, subtree: true}})"""
        )
        return self

    def recorded(self):
        return [words for words, _ in self.page.evaluate("recorded")]

    def button(self, name):
        is_whole = isinstance(name, str)
        return self.page.get_by_role("button", name=self._own(name, is_whole), exact=is_whole)

    def field(self, label):
        return self.page.get_by_label(self._own(label)).and_(self.page.locator("input"))

    def _own(self, english, whole=False):
        return self.translator.pattern(english, whole) if self.translator else english

    def with_large_text(self):
        """As the browser's own setting of 200% makes it."""
        sizes = {"fontSizes": {"standard": 32, "fixed": 26}}
        self._devtools = self.context.new_cdp_session(self.page)
        self._devtools.send("Page.enable")
        self._devtools.send("Page.setFontSizes", sizes)
        return self

    def use_font(self, file):
        """As on a device whose own font this is."""
        self.page.evaluate(
            """async (encoded) => {
                const bytes = Uint8Array.from(atob(encoded), (each) => each.charCodeAt(0));
                document.fonts.add(await new FontFace("Own", bytes, {weight: "100 900"}).load());
                document.documentElement.style.setProperty("--font", "Own");
            }""",
            base64.b64encode(file.read_bytes()).decode(),
        )

    def settle(self):
        """Boards are laid out by their measured sizes, which takes a frame or two."""
        self.page.evaluate(
            "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
        )

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def text(self, words):
        return self.page.get_by_text(self._own(words)).filter(visible=True)

    def sees(self, *texts):
        for words in texts:
            expect(self.text(words).first).to_be_visible()

    def offers(self, *names):
        for name in names:
            expect(self.button(name)).to_be_enabled()

    def offers_no(self, *names):
        for name in names:
            expect(self.button(name)).to_have_count(0)

    def sees_no(self, words):
        expect(self.text(words)).to_have_count(0)

    def in_phase(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", re.compile(phase))

    def seat(self, number):
        return self.page.locator(f"[data-seat='{number}']")

    def sees_score(self, *scores):
        for seat, score in enumerate(scores):
            expect(self.seat(seat).locator(".score b")).to_have_text(str(score))

    def sees_hands(self, *gestures):
        for seat, gesture in enumerate(gestures):
            expect(self.seat(seat).locator(".arm")).to_have_attribute("data-gesture", gesture)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.settle()

    def violations(self):
        """What axe finds wrong with the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]


def sheet(phone, name, *taps):
    """A step of a tour: open a sheet, pause there, and close it."""
    phone.tap(*taps)
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.sees_no("Loading…")
    yield name
    phone.page.keyboard.press("Escape")
