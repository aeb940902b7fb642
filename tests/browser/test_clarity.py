"""Screens that are calm, and that mislead nobody."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phones import SMALL, TV, score
from tests.support.players import throw


def names_in(phone, selector):
    buttons = phone.page.locator(selector).locator("a, button")
    return buttons.evaluate_all("(all) => all.map((each) => each.ariaLabel ?? each.textContent)")


def test_the_end_and_the_menu_are_calm_and_back_closes_a_sheet(phone, server, challenge):
    code, _ = challenge(best_of=1, stake="lunch")
    sam = phone("Sam").open(f"{server.url}/how").enter(server, code)
    sam.tap("Scissors")
    sam.offers("Rematch")
    assert names_in(sam, ".side, .dock") == ["Details", "React", "Rematch", "Share"]
    sam.tap("Menu")
    sam.offers("Settings")
    items = ["Invite", "Details", "How to play", "Settings", "Leave your seat"]
    assert names_in(sam, ".sheet-body") == items
    sam.page.get_by_role("dialog").get_by_role("button", name="Details").click()
    sam.offers("Seals match", "Undo the last round")

    sam.page.evaluate("window.isSamePage = true; history.back()")
    expect(sam.page.get_by_role("dialog")).to_have_count(0)
    assert sam.page.evaluate("isSamePage")
    sam.tap("Menu", "Close")
    sam.page.evaluate("history.back()")
    sam.page.wait_for_url("**/how")


@pytest.mark.slow
def test_five_gestures_have_labels_of_one_size_before_and_after_a_pick(phone, server, challenge):
    code, _ = challenge(gestures="five")
    sam = phone("Sam").enter(server, code)
    sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    sam.settle()
    before = sam.page.locator(".gesture span").evaluate_all(sizes)
    sam.tap("Paper")
    sam.offers("Undo")
    assert before == sam.page.locator(".gesture span").evaluate_all(sizes)
    assert min(before) >= 11


@pytest.mark.slow
def test_a_win_stays_in_colour_and_a_waiting_fist_is_no_rock(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    expect(sam.seat(1).locator(".undecided")).to_be_visible()
    sam.tap("Paper")
    ana.pick("rock", round=2)
    sam.sees("Previous round")
    expect(sam.seat(1).locator(".arm.won")).to_have_css("filter", "none")
    expect(sam.page.locator(".undecided")).to_have_count(0)

    sam.enter(server, server.new_room(mode="computer", level="easy")).tap("Rock")
    sam.offers("Undo")
    expect(sam.seat(1)).to_contain_text("Picked")
    expect(sam.page.locator(".past")).to_have_count(0)


@pytest.mark.slow
def test_end_asks_first_and_whoever_returns_sees_the_last_hands(phone, server, connect):
    code = server.new_room(best_of=None)
    sam = phone("Sam", SMALL).record(".shout").enter(server, code)
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    ana = connect(server, code, "Ana")
    ana.do("join")
    expect(sam.button("End").locator("span")).to_be_visible()
    sam.tap("End")
    sam.sees("End the game?")
    sam.tap("Close")
    sam.set_hidden(True)
    ana.pick("paper")
    ana.do("end")
    expect(sam.page).to_have_title(re.compile("The hands are in"))
    sam.page.evaluate("document.documentElement.style.setProperty('--beat', '900ms')")
    sam.set_hidden(False)
    expect(sam.page.locator("[data-gesture=paper] .limb")).to_be_visible()
    sam.sees("Ana ended the game")


@pytest.mark.slow
@pytest.mark.parametrize("gestures", ["classic", "five"])
def test_with_large_text_the_gestures_keep_still_and_the_result_is_in_view(
    phone, server, challenge, gestures
):
    code, ana = challenge(gestures=gestures)
    sam = phone("Sam", SMALL).with_large_text().enter(server, code)
    sam.settle()
    place = sam.button("Paper").bounding_box()
    sam.tap("Paper")
    sam.offers("Undo", "Paper")
    assert sam.button("Paper").bounding_box() == pytest.approx(place, abs=1)
    expect(sam.text("You take it!")).to_be_in_viewport(ratio=0.9)
    ana.pick("rock", round=2)
    sam.tap("Paper")
    expect(sam.text("You win!")).to_be_in_viewport(ratio=0.9)
    sam.tap("Details", "Your habits")
    expect(sam.page.locator(".podium")).to_be_visible()
    edges = sam.page.locator(".podium .art").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect()).flatMap((b) => [b.left, b.right])"
    )
    assert edges == sorted(edges)


@pytest.mark.slow
def test_in_arabic_the_tally_runs_the_same_way_as_the_score(phone, server, challenge, connect):
    code, ana = challenge(best_of=1)
    kofi = connect(server, code, "Kofi")
    kofi.pick("scissors")
    ana.do("rematch", round=2)
    kofi.do("rematch")
    throw((ana, "rock"), (kofi, "scissors"))
    reader = phone(language="ar").enter(server, code, "/watch")
    tally = reader.page.locator(".banner small bdi")
    expect(tally).to_have_text(score(2, 0))
    expect(tally).to_have_css("direction", "ltr")


def test_no_arabic_sentence_joins_a_preposition_to_a_name():
    """It would merge with a name's article, as that of the computer."""
    catalogue = json.loads((Path(__file__).parents[2] / "web/locales/ar.json").read_bytes())
    joined = r"\b[لبك]\N{ARABIC TATWEEL}?\{\{(?:name|winner|loser|other)\}\}"
    assert re.findall(joined, json.dumps(catalogue, ensure_ascii=False)) == []


@pytest.mark.slow
def test_the_big_screen_rests_its_controls_and_cuts_no_letters(phone, server, challenge, connect):
    code, _ = challenge(best_of=1)
    connect(server, code, "Peggy").pick("paper")
    screen = phone(size=TV).enter(server, code, "/watch")
    name = screen.page.locator(".headline bdi")
    assert name.evaluate("(each) => each.scrollHeight <= each.clientHeight")
    for button in screen.page.locator(".button").all():
        expect(button).to_have_css("opacity", "0")
    screen.page.mouse.move(9, 9)
    expect(screen.button("Menu")).to_have_css("opacity", "1")


@pytest.mark.slow
def test_someone_in_the_queue_gets_one_note_and_can_change_name(phone, server, challenge, connect):
    code, ana = challenge(best_of=1, winner_stays=True)
    connect(server, code, "Kofi").pick("scissors")
    connect(server, code, "Mei").do("queue")
    sam = phone("Sam", SMALL).enter(server, code)
    sam.tap("Play next")
    sam.sees("in the queue")
    ana.ask("rematch")
    sam.sees("number 1 in the queue")
    expect(sam.page.locator(".notes .note")).to_have_count(1)
    sam.tap(re.compile("Change name"))
    sam.field("Your name").fill("Samira")
    sam.tap("Save")
    ana.until(lambda room: "Samira" in [each["name"] for each in room["queue"]])


@pytest.mark.slow
def test_a_group_asks_for_a_name_and_whoever_is_out_can_react_at_its_end(phone, server, connect):
    code = server.new_room(mode="group")
    ana, kofi = connect(server, code, "Ana"), connect(server, code, "Kofi")
    for each in (ana, kofi):
        each.do("join")
    sam = phone().enter(server, code)
    sam.tap("Join the game")
    sam.field("Your name").fill("Sam")
    sam.tap("Save")
    ana.until(lambda room: room["seats"][-1]["name"] == "Sam")
    ana.do("start")
    sam.tap("Rock")
    throw((ana, "paper"), (kofi, "rock"))
    sam.sees("Ana wins!")
    sam.tap("React", "Clap")
    assert ana.next("reaction")["reaction"] == "clap"
