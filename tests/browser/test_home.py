"""Options, names, codes, one phone and the computer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import SMALL
from tests.support.players import throw

OPTIONS = re.compile("Options")
RENAME = re.compile("Change name")
ONE_PHONE = re.compile("One phone")
SHEETS = re.compile(r"/sheets(/index|-\w+)\.js")
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


def test_options_are_remembered_and_make_the_room(phone, server):
    sam = phone().open(server.url)
    sam.tap(OPTIONS)
    sam.page.get_by_text("More options").click()
    for label in ["Five", "5", "Use up a round", "30 s"]:
        sam.page.get_by_role("radio", name=label, exact=True).check()
    sam.page.get_by_label("Stake").fill("loser buys lunch")
    sam.page.reload()
    sam.tap("Spock")
    sam.sees("Your pick is sealed")
    view = server.view(sam.code)
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", view["seats"][0]["name"])
    assert view["rules"] == {
        "mode": "online",
        "gestures": "five",
        "best_of": 5,
        "ties": "count",
        "clock": 30,
        "stake": "loser buys lunch",
    }

    # The options that only two phones can use must not stop another mode from starting.
    sam.open(server.url).tap("Computer", re.compile("Easy"), "Lizard")
    expect(sam.seat(0).locator(".arm")).to_have_attribute("data-gesture", "lizard")


def test_a_name_is_counted_in_whole_emoji_and_can_be_changed_in_a_room(phone, server):
    sam = phone().open(server.url)
    sam.tap(RENAME)
    field = sam.page.get_by_label("Your name")
    field.fill("x" * 24 + FAMILY)
    sam.sees("the limit is 24 characters")
    field.fill("x" * 23 + FAMILY)
    sam.tap("Save", "Rock")
    sam.sees("Your pick is sealed")
    assert server.view(sam.code)["seats"][0]["name"] == "x" * 23 + FAMILY

    sam.tap("Menu", "Settings", "Change name")
    field.fill("Sam")
    field.press("Enter")
    expect(sam.seat(0).locator("bdi")).to_have_text("Sam")


def test_only_save_saves_a_name_and_only_one_that_can_be_seen(phone, server, challenge):
    code, _ = challenge()
    sam = phone("Sam").enter(server, code)
    field = sam.page.get_by_label("Your name")
    sam.tap(RENAME)
    field.fill("\u2800\u200b")
    sam.tap("Save")
    sam.sees("at least one visible character")
    field.fill("Samantha")
    field.fill("Samantha " * 5)
    sam.tap("Close", "Paper", "Menu", "Settings", "Change name")
    field.fill("Kofi")
    sam.tap("Close")
    sam.open(server.url).offers("Change name: Sam")
    assert server.view(code)["seats"][1]["name"] == "Sam"


@pytest.mark.slow
def test_an_older_game_offers_the_name_that_the_device_has_now(phone, server):
    sam = phone("Sam", settings={"partner": "Ana"}).open(server.url)
    sam.tap("Friend", ONE_PHONE, "Start")
    sam.sees("No peeking, Ana")
    older = sam.code
    sam.open(server.url).tap("Friend", ONE_PHONE)
    sam.field("Your name").fill("Kofi")
    sam.field("The other player").fill("Mei")
    sam.tap("Start")
    sam.sees("No peeking, Mei")

    sam.enter(server, older).tap("Menu", "Settings", "Change name", "Save")
    sam.sees("Kofi, your pick", "No peeking, Ana")
    sam.open(server.url).tap("Friend", ONE_PHONE, "Start")
    sam.sees("Kofi, your pick", "No peeking, Mei")


def test_a_tab_whose_sheets_are_gone_reloads_once_the_site_answers(phone, server, network):
    line, sam = network(server), phone()
    sam.page.route("**/healthz", lambda route: route.fulfill(status=404))
    sam.page.route(SHEETS, lambda route: route.fulfill(status=404))
    sam.open(line.url).offers("Join")
    line.cut()
    sam.tap("Join")
    sam.sees("reach the game")
    line.connected = True
    with sam.page.expect_event("load"):
        sam.tap("Join")
    sam.page.unroute(SHEETS)
    sam.tap("Join")
    expect(sam.field("Room code")).to_be_visible()


def test_the_manifest_is_fetched_with_the_cookie_of_a_login(phone, server):
    sam = phone()
    sam.context.add_cookies([{"name": "login", "value": "sam", "url": server.url}])
    devtools = sam.context.new_cdp_session(sam.open(server.url).page)
    with sam.page.expect_request("**/manifest.webmanifest") as asked:
        devtools.send("Page.getAppManifest")
    assert asked.value.header_value("cookie") == "login=sam"


def test_a_blank_name_that_was_saved_earlier_gives_way_to_a_made_up_one(phone, server):
    phone("\u2800").open(server.url).offers(re.compile(r"Change name: \w+ \w+"))


def test_a_stake_that_is_too_long_is_not_saved_cut(phone, server):
    sam = phone(settings={"stake": "tea"}).open(server.url)
    sam.tap(OPTIONS)
    for typed in ("x" * 80, "x" * 81):
        sam.page.get_by_label("Stake").fill(typed)
    sam.tap("Close")
    sam.sees("Stake: tea")


@pytest.mark.slow
def test_settings_are_current_in_a_second_tab_and_on_each_modes_sheet(phone, server):
    sam = phone().open(server.url)
    second = sam.context.new_page()
    second.goto(server.url)
    second.get_by_role("button", name=OPTIONS).click()
    second.get_by_role("radio", name="7", exact=True).check()
    for mode in ("Computer", "Friend"):
        sam.tap(mode)
        expect(sam.page.get_by_role("dialog")).to_contain_text("Best of 7")
        sam.tap("Close")


def test_settings_are_current_on_a_page_that_is_back_from_the_cache(phone, server):
    sam = phone("Sam").open(server.url)
    sam.offers("Change name: Sam")
    # A page in the back-forward cache hears no storage event.
    sam.page.evaluate(
        """localStorage["roshambo:settings"] = '{"name": "Kofi"}';
        dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}))"""
    )
    sam.offers("Change name: Kofi")


@pytest.mark.slow
def test_join_takes_a_link_in_any_form(phone, server, challenge):
    code, _ = challenge()
    sam = phone()
    for pasted in [
        f"Your move! {server.url}/r/{code}\N{RIGHT DOUBLE QUOTATION MARK}",
        f"{server.url}/R/{code}".upper(),
        f"game.example/{code}*",
    ]:
        sam.open(server.url).tap("Join")
        sam.page.get_by_label("Room code").fill(pasted)
        sam.page.keyboard.press("Enter")
        sam.sees("Ana has picked")
    sam.open(f"{server.url}/r/{code}\N{GRINNING FACE}").sees("Ana has picked")
    assert sam.page.url == f"{server.url}/r/{code}"


def test_one_phone_names_what_undo_takes_keeps_focus_and_fits_long_names(phone, server):
    names = {"partner": "Merry Moose"}
    both = phone("Lucky Llama", SMALL, settings=names).open(server.url)
    both.tap("Friend", ONE_PHONE, "Start")
    both.offers("Rock")
    both.page.keyboard.press("r")
    expect(both.page.locator(":focus")).to_contain_text("m Merry Moose")
    both.tap(re.compile("m Merry"), "Paper")
    both.sees("Merry Moose takes it")
    lines = "(each) => each.offsetHeight / parseFloat(getComputedStyle(each).fontSize)"
    assert both.page.locator(".headline").evaluate(lines) < 2
    both.tap("Next round", "Rock", "Undo the last round")
    both.sees("The last round was taken back")


def test_a_typed_code_is_read_loosely_and_a_wrong_one_is_explained(phone, server, challenge):
    code, _ = challenge()
    sam = phone().open(f"{server.url}/r/CCCCCC")
    sam.sees("No game here")
    sam.tap("Type a code")
    field = sam.page.get_by_label("Room code")
    for wrong in ["CCCCCC", "..", "what?#"]:
        field.fill(wrong)
        field.press("Enter")
        sam.sees("No room has that code")
    field.fill(f" {code[:3].lower()}-{code[3:]}. ")
    field.press("Enter")
    sam.sees("Ana has picked")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("call", "first", "after_a_tie"),
    [
        ("On “scissors”", ["Rock", "Paper", "Scissors!"], ["Rock", "Paper", "Scissors!"]),
        ("Janken", ["Jan", "Ken", "Pon!"], ["Aiko", "Desho!"]),
    ],
)
def test_each_device_has_its_own_call(phone, server, challenge, call, first, after_a_tie):
    code, ana = challenge()
    sam = phone().record(".call, .shout").enter(server, code)
    sam.tap("Menu", "Settings")
    sam.page.get_by_label(call).check()
    sam.tap("Close", "Rock")
    sam.sees("Tie")
    ana.pick("rock", round=2)
    sam.tap("Paper")
    sam.sees("Paper covers rock")
    assert sam.recorded() == ["Ready?", *first, "Ready?", *after_a_tie]


def test_two_people_pass_one_phone(phone, server):
    both = phone("Sam", settings={"best_of": 1}).open(server.url)
    both.tap("Friend", ONE_PHONE)
    both.page.get_by_label("The other player").fill("Ana")
    both.tap("Start")
    both.sees("Sam, your pick", "No peeking, Ana")
    both.tap("Paper")
    both.sees("Pass to Ana", "Sam has picked")
    expect(both.page.locator(".duel")).to_be_hidden()
    assert "paper" not in both.page.locator("main").inner_html().lower()

    both.page.reload()
    both.tap(re.compile("m Ana"), "Paper")
    both.sees("Tie")
    both.tap("Next round", "Rock", re.compile("m Ana"), "Paper")
    both.sees("Ana wins!", "Paper covers rock")
    both.tap("Details", "Undo the last round")
    both.sees_score(0, 0)
    both.tap("Next round", "Rock", re.compile("m Ana"), "Scissors")
    both.sees("Sam wins!")
    both.tap("Rematch")
    both.sees("Ana, your pick")


def test_a_one_phone_room_that_was_left_before_its_seats_were_taken_can_start(phone, server):
    both = phone("Sam", settings={"partner": "Ana"}).enter(server, server.new_room(mode="local"))
    both.tap("Start")
    both.sees("Sam, your pick", "No peeking, Ana")


@pytest.mark.sweep
@pytest.mark.parametrize("level", ["Easy", "Medium", "Hard", "Expert"])
def test_the_computer_seals_first_at_every_level(phone, server, level):
    sam = phone("Sam", settings={"best_of": None}).open(server.url)
    sam.tap("Computer", re.compile(level))
    expect(sam.seat(1)).to_contain_text("Picked")
    sam.tap("Rock")
    sam.offers("Undo")
    sam.tap("Menu", "Details", "Seals match")
    expect(sam.page.get_by_role("listitem").filter(has_text="Computer")).to_contain_text(
        "Matches the seal"
    )
    assert server.view(sam.code)["rules"]["level"] == level.lower()


def test_habits_say_when_it_is_too_soon_and_then_what_shows(phone, server, challenge, connect):
    code, ana = challenge(best_of=None)
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", "End", "Yes, do it", "Details", "Your habits")
    sam.sees("Too few rounds to tell: 1 so far", "9 more")
    sam.tap("Close", "Rematch")
    ana.until(lambda room: room["offer"])
    ana.do("rematch")

    stand_in = connect(server, code, token=sam.token)
    for _ in range(11):
        throw((ana, "rock"), (stand_in, "paper"))
    sam.sees_score(0, 11)
    sam.tap("End", "Yes, do it", "Details", "Your habits")
    sam.sees("Favourite: Paper", "After a win", "You throw the same again")
    sam.sees("Too few losses to tell: 4 more needed", "Too few ties to tell")
    sam.sees_no("No pattern")


def test_habits_are_found_in_play_and_from_a_result_and_say_what_they_count(phone, server, connect):
    code = server.new_room(best_of=None)
    sam = phone("Sam").enter(server, code)
    stand_in, ana = connect(server, code, "Sam", token=sam.token), connect(server, code, "Ana")

    def agree(command):
        stand_in.do(command, round=server.view(code)["round"])
        ana.until(lambda room: room["offer"])
        ana.do(command)
        stand_in.until(lambda room: room["round"] == server.view(code)["round"])

    for _ in range(2):
        throw((stand_in, "paper"), (ana, "rock"))
    agree("undo")
    sam.sees_score(1, 0)
    sam.tap("Menu", "Details", "Your habits")
    sam.sees("Rounds counted: 2, from every series", "Undone rounds among them: 1.")

    ana.do("end")
    agree("rematch")
    throw((stand_in, "paper"), (ana, "rock"))
    ana.do("leave")
    sam.open(f"{server.url}/r/{code}/s/1").tap("Details", "Habits")
    sections = sam.page.get_by_role("dialog").locator("section")
    expect(sections).to_contain_text(
        [re.compile(f"^{who}.*Rounds counted: 2,") for who in ("Sam", "Ana")]
    )
    sam.sees("to the end of series 1", "Undone rounds among them: 1.")
