"""Everyone plays, the podium, a second host, and what must stay true on a hall's screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import DOUBLED_TV, SMALL, TV
from tests.browser.tour_of_tournaments import CROWD, sees_the_podium
from tests.support.halls import Hall
from tests.support.processes import wait_until

HD = (1280, 720)
OVERLAPS = """([one, other]) => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
    if (!boxes(one).length || !boxes(other).length) throw new Error("nothing to compare");
    return boxes(one).some((a) => boxes(other).some((b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
}"""


def as_host(page, server, hall):
    page.before_load(f"localStorage['roshambo:token:{hall.code}'] ??= '\"{hall.host.token}\"'")
    return page.enter(server, hall.code)


def joined(page, server, hall):
    page.enter(server, hall.code).tap("Join")
    page.sees("You’re in!")
    return page


def step(page, place):
    return page.page.locator(f".ceremony [data-place='{place}'] .who")


def test_a_phone_climbs_the_table_to_the_podium_and_reads_it_only_at_the_end(
    phone, server, connect
):
    hall = Hall(connect, [server], ["Ana"], format="everyone", throws=3)
    sam, asked = phone("Sam", SMALL), []
    sam.page.on("request", lambda request: asked.append(request.url))
    joined(sam, server, hall)
    projector = phone(size=DOUBLED_TV).record(".caption p").enter(server, hall.code, "/watch")
    hall.host.do("start")
    sam.sees("You play Ana", "Throw 1 of 3", "Win 2 points, tie 1")
    leaders = projector.page.locator(".leaders li")

    sam.tap("Scissors")
    hall.pick_all(against="Sam")
    sam.sees("2nd", "0 points", "Throw 2 of 3")
    sam.tap("Paper")
    hall.pick_all(against="Sam")
    sam.sees("1st, up 1", "2 points", "Throw 3 of 3")
    expect(leaders.filter(has_text="Sam").locator("[data-move=up]")).to_have_text("1")
    assert not [url for url in asked if "/table?" in url]

    sam.tap("Paper")
    hall.pick_all(against="Sam")
    for each in (sam, projector):
        expect(step(each, 1)).to_have_text("Sam")
        expect(step(each, 1)).to_be_visible()
    sam.sees("You’re the champion!", "4 points")
    expect(projector.page.locator(".ceremony .ranking li")).to_have_text(["1Sam4", "2Ana2"])
    said = projector.recorded()
    assert said.index("And the winner is…") < said.index("Sam is the champion!")


@pytest.mark.slow
def test_a_phone_sits_out_is_away_comes_back_and_cheers_in_the_playoff(
    phone, clocked, clock, connect
):
    hall = Hall(connect, [clocked], ["Ana", "Ben", "Cho"], format="everyone", throws=4, clock=60)
    sam = joined(phone("Sam"), clocked, hall)
    hall.host.do("start")

    def all_throw_rock():
        for player in hall.due():
            player.pick("rock")

    for round in (1, 2):
        all_throw_rock()
        clock.skip_to(hall.view["deadline"])
        hall.host.until(lambda view, round=round: view["round"] > round)
    sam.sees("Still there?", "4th")
    sam.tap("I’m back")
    sam.sees("You play from the next throw")
    hall.admit("Dev")
    all_throw_rock()
    sam.sees("You sit this one out", "This is the last throw for points")
    for player in hall.due():  # Nobody beats anybody, so those who beat Sam stay level.
        player.pick("rock")
    sam.sees("Cheer for", "Playoff for the title", "1 point")
    sam.offers("Fire")
    hall.play_out()
    sees_the_podium(sam)
    sam.sees("Your place:")


@pytest.mark.slow
def test_the_podium_rises_from_third_to_first_and_names_those_who_share_a_step(
    phone, server, connect
):
    hall = Hall(connect, [server], CROWD[1:13])
    projector = phone(size=HD)
    projector.before_load(
        """window.risen = new Set();
        new MutationObserver(() => {
            for (const step of document.querySelectorAll(".ceremony [data-place]:not(.awaited)"))
                risen.add(step.dataset.place);
        }).observe(document, {subtree: true, attributes: true})"""
    )
    projector.enter(server, hall.code, "/watch")
    hall.host.do("start")
    hall.play_out()
    sees_the_podium(projector)
    assert projector.page.evaluate("[...risen]") == ["3", "2", "1"]
    expect(step(projector, 3)).to_have_count(2)
    for rows in (10, 2, 10):
        expect(projector.page.locator(".ceremony .ranking li")).to_have_count(rows)

    rude = step(projector, 2).text_content()
    hall.host.do("remove", player=CROWD.index(rude))
    expect(step(projector, 2)).to_contain_text("Removed")


@pytest.mark.slow
def test_a_crowded_step_says_how_many_more_share_it(phone, server, connect):
    hall = Hall(connect, [server], CROWD[1:9], format="everyone", throws=3)
    hall.host.do("start")
    for player in hall.due():
        player.pick("paper" if player is hall.players[0] else "rock")
    for _ in range(2):
        for player in hall.due():
            player.pick("rock")
    page = phone(size=SMALL).open(f"{server.url}/r/{hall.code}/s/1")
    page.sees("Ana is the champion!", "Points", "3 more")
    expect(page.page.locator(".top-three .step b")).to_have_text(["1", "2"])


@pytest.mark.slow
def test_the_controls_are_shared_once_taken_back_and_moved(phone, server, connect):
    hall = Hall(connect, [server], ["Ana"])
    host, second = as_host(phone(), server, hall), joined(phone("Sam"), server, hall)
    third, asked = phone(), []
    third.page.on("request", lambda request: asked.append(request.url))

    def link_from(item):
        host.tap("Menu", item)
        return host.field("Link").input_value()

    link = link_from("Add a second host")
    second.open(link).tap("Take the controls")
    second.offers("Start")
    second.sees("You’re playing as Sam")
    third.open(link).tap("Take the controls")
    third.sees("That code has been used")
    assert link.partition("=")[2] not in "".join([third.page.url, second.page.url, *asked])

    host.tap("Close", "Menu", "Take the controls back", "Yes, do it")
    second.sees("no longer has the controls", "You’re in!")
    third.open(link_from("Continue on another device")).sees_no("That code has been used")
    third.tap("Take the controls")
    host.sees("no longer has the controls")
    host.offers_no("Start")
    third.tap("Start")
    second.sees("You play Ana")


@pytest.mark.slow
def test_a_host_who_plays_is_named_marked_and_told_what_is_going_on(phone, server, connect):
    hall = Hall(connect, [server], ["Ana"])
    host = as_host(phone(size=SMALL), server, hall)
    host.tap("Play too")
    host.field("Your name").fill("Ms Roy")
    host.tap("Save")
    host.sees("You’re playing as Ms Roy")
    host.tap("Players")
    roster = host.page.locator(".roster li")
    expect(roster).to_have_text(["Ms Royyou", "AnaRemove"])
    hall.admit("Ben").do("rename", name="Benji")
    hall.players[0].do("leave")
    expect(roster).to_have_text(["BenjiRemove", "Ms Royyou"])

    host.tap("Close", "Start", "Pause")
    host.sees("Everyone is waiting for you to resume")
    host.tap("Menu")
    hall.host.do("lock", locked=True)
    host.offers("Unlock the doors")
    host.sees("The doors are locked")
    host.tap("Results")
    host.sees("still in")
    hall.players[1].do("leave")
    host.sees("Lost to Ms Roy")

    host.context.set_offline(True)
    host.tap("Spreadsheet")
    host.sees("Can’t reach the game")


@pytest.mark.slow
def test_a_fan_sees_a_rename_and_follows_someone_else_when_their_player_leaves(
    phone, server, connect
):
    hall = Hall(connect, [server], CROWD[1:8])
    sam = joined(phone("Sam"), server, hall)
    hall.host.do("start")
    sam.tap("Scissors")
    [hero] = [each for each in hall.due() if each.me["opponent"]["label"] == "Sam"]
    hall.pick_all(against="Sam")
    sam.sees(f"Cheer for {hero.me['label']}")
    hero.do("rename", name="Renamed")
    sam.sees("Cheer for Renamed")
    hero.do("leave")
    sam.sees(re.compile("Cheer for (?!Renamed)"))


@pytest.mark.slow
def test_the_lobby_names_a_whole_class_and_only_those_who_are_there(phone, clocked, clock, connect):
    hall = Hall(connect, [clocked], [f"Maximiliane Okafor {n}" for n in range(30)])
    projector = phone().enter(clocked, hall.code, "/watch")
    names = projector.page.locator(".arrivals li")
    for size in (HD, TV):
        projector.resize(size)
        expect(names).to_have_count(30)
    for player in hall.players[1:]:
        player.close()
    wait_until(lambda: clock.skip(2000) or hall.view["here"] == 1, "the roll call")
    expect(names).to_have_text(["Maximiliane Okafor 0"])
    expect(projector.page.locator(".lobby .still-in b")).to_have_text("1")


@pytest.mark.slow
def test_nothing_on_the_projector_covers_a_name_or_strikes_out_a_winner(phone, server, connect):
    hall = Hall(connect, [server], CROWD[1:9])
    projector = phone(size=HD).record(".shout").enter(server, hall.code, "/watch")
    hall.host.do("start")
    projector.sees("Quarter-final")
    for player in hall.players:
        player.do("react", reaction="fire")
    projector.page.locator(".floater").first.wait_for()
    assert not projector.page.evaluate(OVERLAPS, [".floater", ".arena, header, footer"])

    # One match keeps tying, so the first stage stays on show while the others go on.
    stuck = {1, hall.due()[0].me["opponent"]["player"]}
    for _ in range(2):
        for player in hall.due():
            number, rival = player.me["player"], player.me["opponent"]["player"]
            player.pick("paper" if number < rival and number not in stuck else "rock")
    projector.sees("4 of 8 left")
    expect(projector.page.locator(".slot.beaten")).to_have_count(4)
    assert projector.recorded() == []


@pytest.mark.slow
def test_a_walkovers_crown_leaves_the_fans_in_view(phone, server, connect):
    hall = Hall(connect, [server], ["Ana"])
    screens = [
        joined(phone("Sam", SMALL), server, hall),
        phone(size=HD).enter(server, hall.code, "/watch"),
    ]
    for each in screens:
        each.page.route("**/table?*", lambda route: route.abort())  # So that no podium follows.
    hall.host.do("start")
    hall.players[0].do("leave")
    for each in screens:
        each.sees("1 fan")
        each.settle()
        assert not each.page.evaluate(OVERLAPS, [".badge .crown", ".card .status, .card .name"])
