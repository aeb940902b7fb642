"""Keyboards, contrast modes, wrong clocks, wake locks and browsers that are too old."""

import re

import pytest
from playwright.sync_api import expect

PRESS = "(key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', key))"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("key", "code", "gesture"),
    [
        ("к", "KeyR", "rock"),
        ("ح", "KeyP", "paper"),
        ("Process", "KeyS", "scissors"),
        ("p", "KeyR", "paper"),
        ("é", "Digit2", "paper"),
    ],
    ids=["Russian", "Arabic", "an input method", "Dvorak", "French"],
)
def test_a_shortcut_works_on_any_layout(phone, server, challenge, key, code, gesture):
    room, ana = challenge()
    sam = phone("Sam").enter(server, room)
    sam.page.evaluate(PRESS, {"key": ";", "code": "KeyP", "bubbles": True})
    sam.page.evaluate(PRESS, {"key": key, "code": code, "bubbles": True})
    assert ana.until(lambda view: view["last"])["last"]["picks"][1] == gesture


def test_the_enter_that_confirms_an_input_methods_text_submits_nothing(phone, server):
    sam = phone("Sam").open(server.url)
    sam.tap("Change name: Sam")
    sam.page.get_by_label("Your name").fill("はな")
    # As Safari sends it: after the composition has ended, but with its key code.
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    sam.context.new_cdp_session(sam.page).send("Input.dispatchKeyEvent", enter)
    expect(sam.page.get_by_role("dialog")).to_be_visible()
    sam.page.keyboard.press("Enter")
    sam.offers("Change name: はな")


def test_in_forced_colours_the_score_and_each_choice_can_be_seen(phone, server, challenge):
    def colours(selector):
        return sam.page.locator(selector).evaluate_all(
            "(all) => all.map((each) => getComputedStyle(each).backgroundColor)"
        )

    sam = phone("Sam", forced_colors="active").enter(server, challenge()[0])
    sam.tap("Paper")
    sam.sees_score(0, 1)
    assert len(set(colours("[data-seat='1'] .pip"))) == 2
    sam.open(server.url).tap(re.compile("Options"))
    expect(sam.page.get_by_label("Classic")).to_be_checked()
    assert len(set(colours("[name=gestures] + span"))) == 2


@pytest.mark.sweep
@pytest.mark.parametrize("minutes", [10, -10])
def test_a_countdown_is_right_on_a_device_whose_clock_is_wrong(phone, server, connect, minutes):
    code = server.new_room(clock=30)
    ana, watcher = connect(server, code), phone()
    watcher.before_load(f"const now = Date.now; Date.now = () => now() + {minutes * 60_000}")
    ana.do("join")
    connect(server, code).do("join")
    ana.pick("rock")
    watcher.enter(server, code)
    timer = watcher.page.get_by_role("timer")
    expect(timer).to_be_visible()
    assert 0 < int(timer.inner_text().split()[0]) <= 30


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_the_next_tap(phone, server, challenge):
    sam = phone("Sam")
    sam.before_load(
        """navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            return (window.held = { release() {} });
        }"""
    )
    sam.enter(server, challenge()[0]).tap("Paper")
    sam.sees("Paper covers rock")
    assert not sam.page.evaluate("window.held")
    sam.tap("Mute")
    sam.page.wait_for_function("() => window.held")


def test_a_hidden_tab_whose_timers_have_stopped_recovers_when_it_is_shown(
    phone, server, network, challenge
):
    code, ana = challenge(best_of=None)
    line, sam = network(server), phone("Sam")
    sam.before_load(
        """const soon = setTimeout;
        window.setTimeout = (action, delay) => soon(action, document.hidden ? 60000 : delay)"""
    )
    sam.enter(line, code).tap("Paper", "Rock")
    sam.sees("Your pick is sealed")
    sam.set_hidden(True)
    line.stall()
    ana.pick("scissors", round=2)
    sam.set_hidden(False)
    sam.sees("Rock crushes scissors")


@pytest.mark.parametrize("lack", ["styles", "syntax"])
def test_a_browser_below_the_floor_says_so_in_its_own_language(phone, server, lack):
    old = phone(language="de")
    if lack == "styles":
        old.before_load("CSS.supports = () => false")
    else:
        unreadable = {"body": "class A { ##b() {} }", "content_type": "text/javascript"}
        old.page.route("**/words/page.js", lambda route: route.fulfill(**unreadable))
    old.open(server.url)
    expect(old.page.locator(".too-old")).to_have_text(old.translator.catalogue["links.tooOld"])
    expect(old.page.locator("body")).to_be_hidden()
    old.errors.clear()


def test_sheets_work_without_the_dialog_element(phone, server):
    sam = phone("Sam")
    sam.before_load(
        "for (const name of ['showModal', 'close']) delete HTMLDialogElement.prototype[name]"
    )
    sam.open(server.url).tap("Change name: Sam")
    sam.page.get_by_label("Your name").fill("Ana")
    sam.tap("Save")
    sam.offers("Change name: Ana")
    expect(sam.page.get_by_role("dialog")).to_have_count(0)
