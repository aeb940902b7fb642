"""Fingers, keys, screen readers, batteries, and names in every script."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import score
from tests.support.processes import wait_until


def test_taps_and_keys_during_the_reveal_do_nothing(phone, server, challenge):
    code, ana = challenge()
    sam = phone()
    # Mash the controls at each change of the page, for as long as the reveal holds them.
    sam.before_load(
        """window.mashed = new Set();
        new MutationObserver(() => {
            const stage = document.querySelector(".call, .shout")?.className;
            if (!stage || mashed.has("shout")) return;
            mashed.add(stage);
            for (const button of document.querySelectorAll(".dock button, .side button")) {
                button.click();
            }
            dispatchEvent(new KeyboardEvent("keydown", {key: "r"}));
        }).observe(document, {childList: true, subtree: true})"""
    )
    sam.enter(server, code).tap("Paper")
    sam.sees("Paper covers rock")
    expect(sam.button("Rock")).to_be_enabled()
    assert sam.page.evaluate("[...mashed]") == ["call", "shout"]
    expect(sam.button("Rock")).to_have_css("touch-action", "manipulation")
    view = ana.pick("rock", round=2)
    assert (view["round"], view["offer"], view["seats"][1]["seal"]) == (2, None, None)


def test_a_prompt_that_appears_under_the_finger_ignores_the_tap(phone, server, challenge):
    code, ana = challenge()
    sam = phone().enter(server, code)
    sam.tap("Paper")
    expect(sam.button("Undo")).to_be_enabled()
    sam.page.evaluate(
        """() => new MutationObserver((_, observer) => {
            document.querySelector(".side .primary").click();
            observer.disconnect();
        }).observe(document.querySelector(".side"), {childList: true})"""
    )
    ana.do("undo", round=2)
    sam.tap("No thanks")
    expect(sam.button("Undo")).to_be_visible()
    assert not server.view(code)["series"]["undo_used"]


def patient(phone):
    """A phone whose beat never ends, from the moment that this is called."""
    phone.page.evaluate("document.documentElement.style.setProperty('--beat', '600000ms')")


def double_tap(phone, name, between):
    button = phone.button(name)
    button.click(trial=True)
    box = button.bounding_box()
    patient(phone)
    for wait in (between, lambda: None):
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        wait()


def test_a_double_tap_that_closes_a_sheet_does_not_pick(phone, server, challenge):
    code, _ = challenge()
    sam = phone().enter(server, code)
    sam.tap(re.compile("Change name"))
    double_tap(sam, "Save", expect(sam.page.get_by_role("dialog")).to_be_hidden)
    sam.sees("Ana has picked")
    sam.sees_no("Sending")
    assert len(server.view(code)["seats"]) == 1


def test_a_double_tap_that_opens_a_sheet_leaves_it_open(phone, server):
    sam = phone().open(server.url)
    double_tap(sam, "Join", expect(sam.page.get_by_role("dialog")).to_be_visible)
    sam.sees("Join a game")


def test_a_double_tap_on_undo_takes_back_one_round(phone, server, connect):
    code = server.new_room(mode="computer", best_of=None)
    sam = phone().enter(server, code)
    stand_in = connect(server, code, token=sam.token)
    for _ in range(3):
        stand_in.pick("rock")
    rounds = sam.page.locator(".trail li")
    expect(rounds).to_have_count(3)
    double_tap(sam, "Undo", lambda: expect(rounds).to_have_count(2))
    expect(sam.button("Undo")).to_be_disabled()
    assert len(server.view(code)["series"]["recent"]) == 2


def test_a_whole_match_is_played_by_keyboard(phone, server, connect):
    sam = phone("Sam").open(server.url)
    keys, focused = sam.page.keyboard, sam.page.locator(":focus")

    def press_when_ready(key, button):
        expect(sam.button(button)).to_be_enabled()
        keys.press(key)

    press_when_ready("r", "Rock")
    sam.sees("Your pick is sealed")
    ana = connect(server, sam.code, "Ana")
    ana.pick("scissors")
    sam.sees("You take it!")
    wait_until(lambda: keys.press("Tab") or focused.all_inner_texts() == ["Paper"], "focus")
    expect(focused).to_have_css("outline-style", "solid")
    press_when_ready("Enter", "Paper")
    ana.pick("scissors")
    sam.sees("Ana takes it")
    expect(focused).to_have_text("Paper")
    press_when_ready("3", "Scissors")
    ana.pick("paper")
    sam.sees("You win!")
    expect(focused).to_have_text("Rematch")
    press_when_ready("Space", "Rematch")
    assert ana.until(lambda room: room["offer"])["offer"] == {"kind": "rematch", "seat": 0}


def test_a_second_tie_is_announced_again(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").record("[aria-live] .headline").enter(server, code)
    sam.tap("Rock")
    sam.sees("Tie")
    ana.pick("rock", round=2)
    sam.tap("Rock")
    expect(sam.page.locator(".trail li")).to_have_count(2)
    assert sam.recorded().count("Tie") == 2
    expect(sam.page.locator("[aria-live]:has(.headline)")).to_contain_text("Ana: Rock. Sam: Rock.")


def test_the_screen_is_held_awake_only_while_a_match_is_live(phone, server, challenge):
    code, ana = challenge(best_of=1)
    sam = phone()
    sam.before_load(
        """window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, {release: async () => locks--})"""
    )

    def holds(locks):
        sam.page.wait_for_function("(wanted) => locks === wanted", arg=locks)

    sam.enter(server, code)
    holds(0)
    sam.tap("Rock")
    holds(1)
    sam.set_hidden(True)
    holds(0)
    sam.set_hidden(False)
    holds(1)
    sam.tap("Paper")
    ana.pick("rock", round=2)
    holds(0)


@pytest.mark.parametrize("muted", [False, True])
def test_sound_and_vibration_obey_the_mute(phone, server, challenge, muted):
    code, _ = challenge()
    sam = phone()
    sam.before_load(
        """window.noises = new Set();
        navigator.vibrate = () => noises.add("buzz");
        const {start} = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) {
            noises.add("tone");
            start.call(this, at);
        }"""
    )
    sam.enter(server, code).tap("Mute")
    sam.enter(server, code)
    expect(sam.button("Mute")).to_have_attribute("aria-pressed", "true")
    if not muted:
        sam.tap("Mute")
        sam.page.wait_for_function("() => new AudioContext().resume().then(() => true)")
    sam.tap("Paper")
    sam.sees("Paper covers rock")
    assert sam.page.evaluate("[...noises].sort()") == ([] if muted else ["buzz", "tone"])


def test_names_are_text_and_cannot_reorder_the_score(phone, server, connect):
    markup, arabic = "<img src=x> & $code", "سارة 7"
    code = server.new_room(best_of=1, stake=markup)
    connect(server, code, arabic).pick("rock")
    sam = phone(markup).enter(server, code)
    sam.tap("Scissors", "Details")
    summary = sam.page.locator(".summary p").first
    expect(summary.locator("bdi")).to_have_text([arabic, markup])
    expect(summary).to_have_text(f"{arabic} beat {markup} {score(1, 0)}")
    places = summary.locator("bdi").evaluate_all(
        "all => all.map((n) => [n.offsetTop, n.offsetLeft])"
    )
    assert places == sorted(places)
    expect(sam.page.locator("img:not(.picture)")).to_have_count(0)

    preview = sam.enter(server, code).page.locator("meta[property='og:title']")
    expect(preview).to_have_attribute("content", f"\u2068{arabic}\u2069 beat {markup} 1-0.")


def test_the_policy_forbids_inline_script(phone, server):
    sam = phone().open(server.url)
    with sam.page.expect_console_message(lambda said: "Content Security Policy" in said.text):
        sam.page.evaluate(
            """document.head.append(
                Object.assign(document.createElement("script"), {text: "window.ran = true"})
            )"""
        )
    assert sam.page.evaluate("window.ran") is None
    sam.errors.clear()
