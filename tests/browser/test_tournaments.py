"""Real phones, a host and a projector, among a simulated crowd."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from roshambo.server.rooms.presence import LONG_GONE_AFTER
from tests.browser.phones import DOUBLED_TV, TV
from tests.support.halls import Hall
from tests.support.processes import wait_until

WIDEST = "W" * 22
TALL_FONT = files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"
CUT = """() => {
    const arena = document.querySelector(".arena").getBoundingClientRect();
    const isInside = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
        && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
    const page = new DOMRect(0, 0, innerWidth, innerHeight);
    return [...document.querySelectorAll("bdi")].filter((name) => {
        if (!name.checkVisibility()) return false;
        const letters = new Range();
        letters.selectNodeContents(name);
        const holder = name.closest(".fixture, .corner, .arrivals, li, footer, header");
        const limits = [holder.getBoundingClientRect(), name.closest(".arena") ? arena : page];
        return !limits.every((each) => isInside(letters.getBoundingClientRect(), each));
    }).map((name) => [name.textContent, name.parentElement.className]);
}"""


def test_two_phones_scan_and_play_while_the_hosts_tab_is_closed(phone, workers):
    host = phone("Host").open(workers[0].url)
    host.tap("Group", re.compile("Tournament"), "Open the doors")
    code = host.code
    projector = phone(size=TV).record(".reason").enter(workers[1], code, "/watch")
    sam = phone("Sam").open(f"{workers[1].url}/{code.lower()}")
    ana = phone("Ana").open(workers[2].url)
    ana.tap("Join")
    ana.page.get_by_label("Room code").fill(code)
    ana.page.keyboard.press("Enter")
    ana.page.wait_for_url(f"**/r/{code}")
    for each in (sam, ana):
        each.tap("Join")
        each.sees("You’re in!")
    projector.sees("Sam", "Ana")
    host.tap("Start")
    host.offers("Pause")
    host.open("about:blank")

    sam.tap("Paper")
    sam.sees("Your pick is sealed")
    sam.page.reload()
    sam.sees("Your pick is sealed")
    expect(ana.seat(1).locator(".seal")).to_be_visible()
    ana.tap("Rock")
    sam.sees("You’re the champion!")
    ana.sees("Sam is the champion!", "Your place: 2 of 2")
    projector.sees("Sam is the champion!")
    assert "Paper covers rock" in projector.recorded()
    ana.tap("Seals match")
    expect(ana.page.locator(".check.kept")).to_have_count(1)

    host.open(workers[0].url).text("Sam won").click()
    host.tap("Results")
    with host.page.expect_download() as download:
        host.text("Spreadsheet").click()
    assert download.value.suggested_filename == f"roshambo-{code}.xlsx"
    host.tap("Close", "Play again")
    sam.sees("You’re in!")


def test_a_host_finds_and_removes_a_player_hides_names_and_locks_the_doors(phone, server, connect):
    hall = Hall(connect, [server], [f"Guest {n}" for n in range(40)])
    rude = phone("Rüde").enter(server, hall.code)
    rude.tap("Join")
    host = phone()
    host.before_load(f"localStorage['roshambo:token:{hall.code}'] = '\"{hall.host.token}\"'")
    host.enter(server, hall.code).tap("Players")
    host.sees("11 more")
    host.page.get_by_label("Search by name").fill("rude")
    expect(host.page.locator(".roster li")).to_have_count(1)
    host.tap("Remove Rüde", "Yes, do it")
    rude.sees("The host removed you")
    rude.offers_no("Join")
    rude.open(server.url).sees("You’re out")

    host.sees("10 more")
    host.tap("Close", "Menu", "Use made-up names only")
    hall.players[0].until(lambda _: hall.players[0].me["label"] != "Guest 0")
    host.tap("Menu", "Lock the doors")
    host.sees("The doors are locked")
    phone().enter(server, hall.code).sees("The doors are locked")


@pytest.mark.sweep
@pytest.mark.parametrize("sockets", ["pass", "refuse"])
def test_a_phone_that_loses_cheers_and_a_latecomer_is_in_the_next(
    phone, server, network, connect, sockets
):
    hall, line = Hall(connect, [server], ["Ana", "Ben", "Cho"]), network(server)
    line.sockets = sockets
    sam = phone("Sam").enter(line, hall.code)
    sam.tap("Join")
    sam.sees("You’re in!")
    hall.host.do("start")
    sam.tap("Scissors")
    hall.pick_all(against="Sam")
    sam.sees("Cheer for", "Your place: 3 of 4")
    sam.tap("Fire")
    [hero] = [each for each in hall.players if sam.text(f"Cheer for {each.me['label']}").count()]
    assert hero.next("reaction")["reaction"] == "fire"

    late = phone("Late").enter(server, hall.code)
    late.sees("This one has started")
    late.tap("Join")
    late.sees("You’re in the next one")
    watcher = phone("Watcher").enter(line, hall.code)
    watcher.tap("Join")
    watcher.sees("You’re in the next one")
    watcher.tap("Just watch")
    watcher.sees("Pick now!")
    hall.play_out()
    for each in (late, watcher):
        each.sees("is the champion")
    sam.tap("Results")
    sam.sees("Lost to")
    assert hall.host.do("rematch")["players"] == 6
    for each in (late, watcher):
        each.sees("You’re in!")


@pytest.mark.slow
def test_a_finished_games_link_shows_its_table_after_the_next_has_begun(phone, server, connect):
    hall = Hall(connect, [server], ["<b>Ana</b>"])
    sam = phone("Sam").add_share_sheet().enter(server, hall.code)
    sam.tap("Join")
    sam.sees("You’re in!")
    hall.host.do("start")
    sam.tap("Scissors")
    hall.pick_all(against="Sam")
    sam.tap("Results", "Share")
    link = sam.shared()["url"]
    hall.host.do("rematch")
    hall.host.do("start")
    sam.tap("Paper")  # The sheet has made way for the hands.

    sam.open(link).sees("<b>Ana</b> is the champion!")
    expect(sam.page.locator("tbody tr")).to_have_text(
        ["1<b>Ana</b>1", "2SamyouLost to <b>Ana</b>0"]
    )
    sam.page.get_by_label("Which game").select_option("Game 2")
    sam.sees("2 of 2 left")
    assert sam.page.goto(link.removesuffix("1") + "3").status == 404
    sam.sees("This game has not started")


@pytest.mark.slow
def test_a_silent_hall_is_told_who_is_missing_and_who_can_go_on(phone, clocked, clock, connect):
    hall = Hall(connect, [clocked], ["Ana", "Ben", "Cho"])
    projector, sam = phone(size=TV).enter(clocked, hall.code, "/watch"), phone("Sam")
    sam.enter(clocked, hall.code).tap("Join")
    sam.sees("You’re in!")
    clock.skip_to(first := hall.host.do("start")["deadline"])
    sam.sees("Extra time")
    clock.skip_to(hall.host.until(lambda view: view["deadline"] != first)["deadline"])
    sam.sees("You can still pick")
    sam.tap("Rock")
    for each in (sam, projector):
        each.sees(re.compile(r"Waiting for (Ana|Ben|Cho), \w+, and \w+$"), "for five minutes")
    assert "The tournament is paused." in clocked.get(f"/r/{hall.code}").text
    sam.offers_no("Go on without them")
    hall.host.close()
    wait_until(lambda: clock.skip(LONG_GONE_AFTER) or hall.view["players_may_resume"], "the host")
    projector.sees("any player can go on without them")
    sam.tap("Go on without them", "Yes, do it")
    projector.sees("Pick now!")


def test_a_player_resumes_when_the_host_has_gone(phone, hasty, connect):
    hall = Hall(connect, hasty, ["Ana"])
    sam = phone("Sam").enter(hasty[1], hall.code)
    sam.tap("Join")
    sam.sees("You’re in!")
    hall.host.do("start")
    hall.host.do("pause")
    hall.host.close()
    sam.tap("Resume", "Rock")
    sam.sees("Your pick is sealed")


@pytest.mark.slow
@pytest.mark.parametrize("font", [None, TALL_FONT], ids=["wide", "tall"])
def test_the_projector_cuts_no_name_at_any_stage_or_size(phone, server, connect, font):
    hall = Hall(
        connect, [server], [f"{WIDEST}{n:02}" for n in range(16)], title="W" * 48, best_of=3
    )
    projector = phone().enter(server, hall.code, "/watch")
    if font:
        projector.use_font(font)

    def check():
        for size in (TV, (1280, 720), DOUBLED_TV):
            projector.resize(size)
            assert projector.page.evaluate(CUT) == [], size

    projector.sees(WIDEST + "15")
    check()
    hall.host.do("start")
    for left in (16, 8, 4, 2):
        projector.sees(f"{left} of 16 left", "Pick now!")
        check()
        for _ in range(2):
            hall.pick_all()
        check()
    projector.sees("is the champion")
    check()
    expect(projector.page.locator(".ceremony .ranking li")).to_have_count(10)
    check()
