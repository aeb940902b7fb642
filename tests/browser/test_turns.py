"""A rivalry played from a chat, a move at a time."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import SMALL, score
from tests.support.players import throw


def test_the_tab_says_whose_move_it_is_and_a_nudge_shares_a_line(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").add_share_sheet().enter(server, code)
    icon = sam.page.locator("link[rel=icon]")
    sam.tap("Paper", "Rock", "Nudge")
    assert sam.shared() == {
        "text": "Your move, Ana! I’ve picked.",
        "url": f"{server.url}/r/{code}",
    }
    expect(sam.page).to_have_title("Ana’s move · Roshambo")
    expect(icon).to_have_attribute("href", re.compile("icon.svg"))
    sam.set_hidden(True)
    ana.pick("rock", round=2)
    expect(sam.page).to_have_title("● Your move · Roshambo")
    expect(icon).to_have_attribute("href", re.compile("icon-move.svg"))


def test_a_nudge_can_be_copied_where_there_is_no_share_sheet(phone, server, challenge):
    code, _ = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper", "Rock", "Nudge")
    expect(sam.page.get_by_role("textbox", name="Message")).to_have_value(
        re.compile(f"Your move, Ana.*/r/{code}$")
    )


def test_home_lists_games_from_one_request_with_yours_first(phone, workers, redis, connect):
    server, sam = workers[0], phone("Sam")

    def play(rival, *gestures, **rules):
        code = server.new_room(**rules)
        if rival:
            connect(server, code, rival).pick("rock")
        sam.enter(server, code).tap(*gestures)
        sam.sees(re.compile("take|win|Tie" if len(gestures) == 1 else "Waiting for"))
        return code

    play("Ana", "Paper")
    play(None, "Rock", mode="computer", level="hard", best_of=None)
    play("Kofi", "Scissors", "Rock")
    play("Mei", "Paper", best_of=1)
    expired = play("Omar", "Paper")
    redis.call("DEL", *redis.call("KEYS", f"*{expired}*"))

    asked, is_about_games = [], re.compile("/api/(?!live)").search
    sam.page.on(
        "request", lambda request: is_about_games(request.url) and asked.append(request.url)
    )
    games = sam.open(server.url).page.locator(".game")
    expect(games).to_have_text(
        [
            f"AnaYour move{score(1, 0)}",
            re.compile("Computer, HardYour move"),
            f"KofiKofi’s move{score(0, 1)}",
            f"MeiYou won{score(1, 0)}",
        ]
    )
    assert asked == [f"{server.url}/api/games"]
    games.first.click()
    sam.sees("You take it!")


@pytest.mark.slow
def test_a_rematch_with_its_first_pick_takes_no_extra_trip(phone, workers):
    code = workers[0].new_room(best_of=1)
    sam, ana = phone("Sam").enter(workers[0], code), phone("Ana")
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    ana.enter(workers[1], code).tap("Paper")
    sam.tap("Rematch", "Scissors")
    sam.sees("Waiting for Ana")
    sam.open("about:blank")
    ana.sees("Sam has picked for a rematch")
    ana.tap("Paper")
    ana.sees("Sam wins!", f"Series won: {score(1, 1)}")

    sam.enter(workers[0], code).tap("Details")
    sam.sees("Sam beat Ana", f"Series won: Sam {score(1, 1)} Ana")
    sam.text("Series 1").click()
    expect(sam.page.locator(".series li")).to_have_text(["AnaPaper covers rock"])


def test_a_results_page_stays_as_it_was_after_a_rematch(phone, server, connect):
    code = server.new_room(best_of=1)
    ana, kofi = connect(server, code, "Ana"), connect(server, code, "Kofi")
    throw((ana, "paper"), (kofi, "rock"))
    reader = phone().open(f"{server.url}/r/{code}/s/1")
    reader.sees("Ana wins!", "Paper covers rock", score(1, 0))
    before = reader.page.locator(".table, .caption").all_inner_texts()
    assert reader.violations() == []

    ana.do("rematch")
    kofi.do("rematch")
    throw((ana, "paper"), (kofi, "scissors"))
    ana.do("rename", name="Anna")
    kofi.do("leave")
    reader.page.reload()
    reader.sees("Ana wins!")
    assert reader.page.locator(".table, .caption").all_inner_texts() == before
    reader.tap("Details")
    picture = reader.page.get_by_role("img", name="A picture of the result")
    expect(picture).to_have_js_property("naturalWidth", 1200)
    with reader.page.expect_download() as download:
        reader.page.get_by_role("link", name="Picture").click()
    assert download.value.url.endswith(f"/r/{code}/s/1/picture.png")


def test_the_link_to_an_unfinished_series_leads_back_to_the_room(phone, server, challenge):
    code, _ = challenge()
    reader = phone().open(f"{server.url}/r/{code}/s/1")
    reader.sees("No result here")
    assert reader.violations() == []
    reader.page.get_by_role("link", name="Open the room").click()
    reader.offers("Rock")


def test_a_series_that_was_ended_alone_has_a_page_and_lets_a_guest_in(phone, server, challenge):
    code, ana = challenge(best_of=None)
    ana.do("end")
    phone().open(f"{server.url}/r/{code}/s/1").sees("Ana ended")
    sam = phone("Sam").enter(server, code)
    sam.tap("Join the game")
    sam.offers("Rematch")


@pytest.mark.slow
def test_share_and_rematch_are_in_reach_after_a_long_series(phone, server, challenge, connect):
    code, ana = challenge(best_of=None)
    sam = phone("Sam", SMALL).add_share_sheet().enter(server, code)
    sam.tap("Paper")
    stand_in = connect(server, code, token=sam.token)
    ana.until(lambda room: room["last"])
    for _ in range(40):
        throw((ana, "rock"), (stand_in, "paper"))
    ana.do("end")
    sam.sees(score(41, 0))
    for name in ("Rematch", "Share"):
        expect(sam.button(name)).to_be_in_viewport(ratio=1)
    sam.tap("Details")
    expect(sam.page.locator(".rounds li")).to_have_count(41)
    expect(sam.button("Share the result")).to_be_in_viewport(ratio=1)
    sam.tap("Close", "Share")
    assert sam.shared()["url"] == f"{server.url}/r/{code}/s/1"


def test_a_player_can_react(phone, server, challenge):
    code, ana = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper")
    sam.sees("Paper covers rock")
    sam.tap("React", "Fire")
    assert ana.next("reaction")["reaction"] == "fire"
    sam.tap("Rock")
    sam.sees("Your pick is sealed")


def test_a_name_is_asked_for_once_and_only_after_the_first_pick(phone, server):
    sam = phone().open(server.url)
    sam.offers("Rock")
    sam.offers_no("Add your name")
    sam.tap("Rock", "Add your name")
    sam.page.get_by_role("textbox", name="Your name").fill("Sam")
    sam.tap("Save")
    expect(sam.seat(0)).to_contain_text("Sam")

    ana = phone().enter(server, sam.code)
    ana.offers_no("Add your name")
    ana.tap("Paper")
    ana.offers("Add your name")
    ana.open(server.url).tap("Rock")
    ana.sees("Your pick is sealed")
    ana.offers_no("Add your name")
