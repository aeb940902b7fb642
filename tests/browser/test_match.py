"""Two people, two phones, and whoever is watching."""

import re

from playwright.sync_api import expect

from tests.browser.phones import DOUBLED_TV, TV, score
from tests.support.players import throw


def test_a_best_of_three_crosses_three_workers_with_a_spectator(phone, workers):
    sam = phone("Sam", lively=True).add_share_sheet().open(workers[0].url)
    sam.tap("Rock", "Share")
    code = sam.code
    assert sam.shared()["url"] == sam.page.url == f"{workers[0].url}/r/{code}"

    screen = phone(size=DOUBLED_TV, lively=True).enter(workers[2], code, "/watch")
    expect(screen.seat(0)).to_contain_text("Picked")
    ana = phone("Ana", lively=True).enter(workers[1], code)
    ana.sees("Sam has picked", "Best of 3")
    ana.tap("Paper")
    for each in (sam, ana, screen):
        each.sees("Paper covers rock")
        each.sees_hands("rock", "paper")
        each.sees_score(0, 1)
    expect(sam.page.get_by_role("img", name="1 watching")).to_be_visible()

    for sams, anas in [("Scissors", "Paper"), ("Rock", "Scissors")]:
        sam.tap(sams)
        ana.tap(anas)
    sam.sees("You win!", score(2, 1))
    for each in (ana, screen):
        each.sees("Sam wins!", "Rock crushes scissors")

    sam.tap("Rematch")
    ana.sees("Sam wants a rematch")
    ana.tap("Rematch")
    screen.sees_score(0, 0)
    expect(screen.seat(0).get_by_role("img", name="1 win")).to_be_visible()


def test_a_sealed_pick_is_nowhere_on_its_own_page(phone, server):
    pages = []
    for gesture in ("Paper", "Scissors"):
        sam = phone("Sam").enter(server, server.new_room())
        sam.tap(gesture)
        sam.sees("Your pick is sealed")
        expect(sam.button("Share")).to_be_enabled()
        expect(sam.button(gesture)).to_be_disabled()
        parts = sam.page.locator(".arena, .caption, .dock")
        sam.settle()
        # Sorted, since the order of attributes depends on when each was first set.
        pages.append([sorted(re.split("[ <>]", part.inner_html())) for part in parts.all()])
    assert pages[0] == pages[1]


def test_a_host_may_invite_before_picking(phone, server):
    sam = phone("Sam").open(server.url)
    sam.tap("Friend", re.compile("Send a link"), re.compile("QR code"))
    expect(sam.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert [(seat["name"], seat["seal"]) for seat in server.view(sam.code)["seats"]] == [
        ("Sam", None)
    ]


def test_a_host_who_left_resumes_from_home_and_gets_the_whole_reveal(phone, server, connect):
    sam = phone("Sam").record(".call, .shout").open(server.url)
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    code = sam.code
    sam.page.go_back()
    resume = sam.page.get_by_role("link", name=f"Invitation {code}")
    expect(resume).to_be_visible()
    connect(server, code, "Ana").pick("scissors")

    resume.click()
    sam.sees("Rock crushes scissors")
    assert sam.recorded() == ["Ready?", "Rock", "Paper", "Scissors", "Shoot!"]
    sam.page.reload()
    sam.sees("Rock crushes scissors", "You take it!")
    assert sam.recorded() == []


def test_a_reveal_waits_for_a_hidden_page_to_be_looked_at(phone, server, connect):
    sam = phone("Sam").record(".shout").enter(server, server.new_room())
    sam.tap("Rock")
    sam.sees("Your pick is sealed")
    sam.set_hidden(True)
    ana = connect(server, sam.code, "Ana")
    ana.pick("paper")
    ana.do("rename", name="Anna")
    sam.sees("Anna")
    assert sam.recorded() == []
    sam.sees_score(0, 0)
    sam.set_hidden(False)
    sam.sees("Paper covers rock")


def test_the_reason_stays_until_your_own_next_pick(phone, server, challenge):
    code, ana = challenge(best_of=5)
    sam = phone().enter(server, code)
    sam.tap("Paper")
    ana.until(lambda room: room["last"])
    ana.pick("scissors")
    expect(sam.seat(0)).to_contain_text("Picked")
    sam.sees("Paper covers rock")
    sam.tap("Paper")
    sam.sees("Scissors cut paper")
    sam.tap("Paper")
    sam.sees("Your pick is sealed")
    sam.sees_no("Scissors cut paper")


def test_undo_needs_consent_and_the_result_says_that_it_was_used(phone, server, challenge):
    code, ana = challenge(best_of=1, stake="loser buys lunch")
    sam = phone("Sam").add_share_sheet().enter(server, code)
    sam.sees("Stake: loser buys lunch")
    sam.tap("Scissors", "Details", "Undo the last round")
    ana.until(lambda room: room["offer"])
    ana.do("decline")
    sam.sees("Ana said no to the undo")
    ana.do("undo")
    sam.tap("Allow undo")
    sam.sees("Taken back")
    sam.sees_score(0, 0)

    ana.pick("rock", round=3)
    sam.tap("Paper", "Details")
    expect(sam.page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        ["AnaRock crushes scissorsundone", "SamPaper covers rock"]
    )
    sam.tap("Share the result")
    assert sam.shared() == {
        "text": "Sam beat Ana 1\N{EN DASH}0. Stake: loser buys lunch. Undo was used",
        "url": f"{server.url}/r/{code}/s/1",
    }


def test_spectators_react_for_everyone_and_can_hide_the_qr_code(phone, server, challenge):
    code, _ = challenge()
    sam = phone().enter(server, code)
    screen = phone(size=TV).enter(server, code)
    screen.tap("Just watch", "Wow")
    for each in (sam, screen):
        expect(each.page.locator("[data-reaction=wow]")).to_be_attached()
    expect(screen.button("Rock")).to_have_count(0)

    picture = screen.page.get_by_role("img", name="QR code of the link")
    expect(picture).to_be_visible()
    screen.tap("Hide QR code")
    expect(picture).to_be_hidden()


def test_a_spectator_keeps_up_with_players_who_are_faster_than_the_count(phone, server, connect):
    code = server.new_room(best_of=7)
    screen = phone().enter(server, code, "/watch")
    ana, kofi = connect(server, code, "Ana"), connect(server, code, "Kofi")
    for _ in range(4):
        throw((ana, "paper"), (kofi, "rock"))
    screen.sees("Ana wins!")
    screen.sees_score(4, 0)
    expect(screen.page.get_by_role("list", name="Rounds so far").locator("li")).to_have_count(4)


def test_the_built_page_counts_four_beats_before_the_hands_land(server, phone, connect):
    code = server.new_room()
    ana = connect(server, code, "Ana")
    ana.pick("rock")
    sam = phone("Sam", lively=True).record(".shout").enter(server, code)
    sam.tap("Paper")
    sam.page.wait_for_function("() => recorded.length")
    revealed_at = server.get(f"/api/rooms/{code}").json()["last"]["at"]
    assert sam.page.evaluate("recorded[0][1]") - revealed_at > 1500
