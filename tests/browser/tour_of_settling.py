"""The tour's walks through Settle it."""

import re

from tests.browser.phones import sheet

QUESTION = "Who does the dishes?"
LONG_QUESTION = "Who buys lunch for the whole table, and does the washing-up until the end of May"
GESTURES = {"r": "rock", "p": "paper", "s": "scissors", "l": "lizard", "k": "spock"}


def send(player, letters):
    return player.do("picks", gestures=[GESTURES[letter] for letter in letters])


def choose(phone, letters):
    phone.tap(*(GESTURES[letter].title() for letter in letters))


def hold_the_show(phone):
    """The show waits while its page is hidden, so this hides it at each stage that is wanted."""
    phone.before_load(
        """Object.defineProperty(document, "hidden", {get: () => !!window.isHeld});
        window.hold = (isHeld) => {
            window.isHeld = isHeld;
            document.dispatchEvent(new Event("visibilitychange"));
        };
        window.stops = [];
        new MutationObserver(() => {
            if (window.isHeld || !document.querySelector(`main[data-phase=${stops[0]}]`)) return;
            stops.shift();
            hold(true);
        }).observe(document, {attributeFilter: ["data-phase"], subtree: true})"""
    )


def show(phone, name, begin, *stages):
    phone.page.evaluate("(stages) => { window.stops = stages }", stages)
    begin()
    for number, stage in enumerate(stages):
        phone.page.wait_for_function("() => window.isHeld")
        yield f"{name}-{number}-{stage}"
        phone.page.evaluate("hold(false)")
    phone.in_phase("over")
    yield f"{name}-answer"


def settling(phone, server, connect):
    hold_the_show(phone)
    phone.before_load("Object.defineProperty(Notification, 'permission', {value: 'default'})")
    code = server.new_room(mode="settle", players=5, stake=QUESTION)
    phone.enter(server, code).sees("Tap five hands")
    yield "settle-blank"
    choose(phone, "rps")
    yield "settle-half"
    choose(phone, "sr")
    phone.sees("Ready to send")
    yield "settle-ready"
    phone.tap("Send my hands")
    phone.offers("Send the link")
    yield "settle-sealed"
    for name, letters in {"Ana": "prrrr", "Ben": "rrrrr", "Mei": "rppsr"}.items():
        send(connect(server, code, name), letters)
    phone.offers("Send a reminder")
    yield "settle-waiting"
    yield from sheet(phone, "settle-now", "Settle now")
    yield from sheet(phone, "settle-menu", "Menu")
    yield from sheet(phone, "settle-settings", "Menu", "Settings")
    kofi = connect(server, code, "Kofi")
    stages = "level", "counting", "landed", "moved", "landed"
    yield from show(phone, "settle", lambda: send(kofi, "prrrr"), *stages)
    yield from sheet(phone, "settle-receipt", "Menu", "Receipt")
    phone.tap("Again")
    phone.sees("Tap five hands")
    send(kofi, "rrrrr")
    phone.sees("Kofi")
    yield "settle-again"


def settling_eight(phone, server, connect):
    hold_the_show(phone)
    rules = {"players": 8, "finds": "order", "gestures": "five", "stake": LONG_QUESTION}
    code = server.new_room(mode="settle", **rules)
    names = ["Ana", "Kofi", "Mei", "Wolfgang Maximilian Wumm", "محمد", "Omar", "Lena"]
    for name, letters in zip(
        names, ["rrrrr", "rrrrr", "prlsk", "psrrr", "kkkpl", "lrpsk", "sslrp"], strict=True
    ):
        send(connect(server, code, name), letters)
    phone.enter(server, code)
    choose(phone, "rrrrp")
    yield "eight-ready"
    yield from show(phone, "eight", lambda: phone.tap("Send my hands"), "landed", "moved", "lot")


def settling_watched(phone, server, connect):
    hold_the_show(phone)
    code = server.new_room(mode="settle", players=3, finds="winner", stake="The last slice")
    send(connect(server, code, "Ana"), "rpsrp")
    phone.enter(server, code, "/watch").sees("1 of 3 is in")
    yield "watched-waiting"
    send(connect(server, code, "Ben"), "rrrrr")
    mei = connect(server, code, "Mei")
    yield from show(phone, "watched", lambda: send(mei, "srrrr"), "landed")
    phone.enter(server, code, "/s/1").offers("Replay", re.compile("New game"))
    yield "settled-for-good"


WALKS = [settling, settling_eight, settling_watched]
