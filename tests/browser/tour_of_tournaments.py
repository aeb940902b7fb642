"""The tour's walks through a tournament's three screens."""

import re

from playwright.sync_api import expect

from tests.browser.phones import sheet
from tests.support.halls import Hall

WIDEST_NAME = "Wolfgang Maximilian Wumm"
CROWD = [
    WIDEST_NAME,
    *[
        "Ana",
        "Kofi",
        "Mei",
        "Priya",
        "Omar",
        "Lena",
        "Yusuf",
        "Ines",
        "Tom",
        "Zoë",
        "Hiro",
        "Amara",
        "Björn",
        "Sofia",
    ],
    *("Grandma Jo", "Mr Okafor", "Анастасия", "محمد", "Luis"),
]


def sees_the_podium(phone):
    phone.sees("is the champion")
    expect(phone.page.locator(".ceremony [data-place='1'] .who")).to_be_visible()


def hosting(phone, server, connect):
    phone.open(server.url)
    yield from sheet(phone, "groups", "Group")
    phone.tap("Group", re.compile("Tournament"))
    phone.field("Title").fill("Class 4B Cup")
    yield "new-tournament"
    phone.tap("Open the doors")
    phone.sees("0 players")
    yield "host-empty"
    players = [connect(server, phone.code, name) for name in CROWD[:6]]
    for player in players:
        player.do("join")
    phone.sees("6 players")
    yield "host-lobby"
    yield from sheet(phone, "host-menu", "Menu")
    yield from sheet(phone, "host-projector", "Big screen")
    yield from sheet(phone, "second-host", "Menu", "Add a second host")
    phone.tap("Players")
    phone.sees("Priya")
    yield "host-players"
    phone.tap("Close", "Start", "Pause")
    phone.sees("Paused")
    yield "host-paused"
    for player in players[1:]:
        player.do("leave")
    sees_the_podium(phone)
    yield "host-over"


def entrant(phone, server, connect):
    hall = Hall(connect, [server], CROWD[:7], title="The Great Wedding Knockout of Zoë and Amara")
    phone.enter(server, hall.code).offers("Join")
    yield "scanned"
    phone.tap("Join")
    phone.sees("You’re in!")
    yield "entered"
    hall.host.do("start")
    phone.sees("You play")
    yield "your-match"
    phone.tap("Paper")
    phone.sees("Your pick is sealed")
    yield "match-sealed"
    hall.pick_all(against="Sam")
    phone.sees("Semi-final", "You play", "1 fan")
    yield "with-a-fan"
    phone.tap("Scissors")
    hall.pick_all(against="Sam")
    phone.sees("The final", "Cheer for", "Your place: 3 of 8")
    yield "cheering"
    hall.pick_all()
    sees_the_podium(phone)
    yield "your-place"
    phone.open(f"{server.url}/r/{hall.code}/s/1").sees("Lost to")
    yield "table"


def projector(phone, server, connect):
    hall = Hall(connect, [server], title="Class 4B Cup")
    phone.enter(server, hall.code, "/watch").sees("Who will be first?")
    yield "hall-empty"
    for name in CROWD:
        hall.admit(name)
    phone.sees("Luis")
    yield "hall-arrivals"
    hall.host.do("start")
    phone.sees("still in", "Pick now!")
    yield "hall-field"
    for stage, sign in (("16", "Last 16"), ("8", "Quarter-final"), ("4", "Semi-final")):
        while hall.view["left"] > int(stage):
            hall.pick_all()
        phone.sees(sign, "Pick now!")
        yield f"hall-last-{stage}"
    while hall.view["left"] > 2:
        hall.pick_all()
    phone.sees("fans", "2 of 20 left")
    yield "hall-final"
    hall.play_out()
    sees_the_podium(phone)
    expect(phone.page.locator(".ceremony .ranking li")).to_have_count(10)
    yield "hall-podium"


def for_points(phone, server, connect):
    hall = Hall(connect, [server], CROWD[:5], format="everyone", throws=3, clock=60)
    hall.host.do("start")
    phone.enter(server, hall.code).sees("Join now, and play from the next throw")
    phone.tap("Join")
    phone.sees("You play from the next throw")
    yield "points-late"
    hall.pick_all()
    phone.sees("You play", "Throw 2 of 3")
    phone.tap("Paper")
    hall.pick_all(against="Sam")
    phone.sees("Throw 3 of 3", "Your move")
    yield "points-standing"
    phone.tap("Scissors")
    hall.pick_all(against="Sam")
    hall.play_out()
    sees_the_podium(phone)
    yield "points-podium"
    yield from sheet(phone, "points-table", "Results")


def top_five(phone, server, connect):
    hall = Hall(connect, [server], CROWD, title="Class 4B Cup", format="everyone", throws=3)
    phone.enter(server, hall.code, "/watch")
    hall.host.do("start")
    hall.pick_all()
    hall.pick_all()
    phone.sees("Throw 3 of 3", "Pick now!")
    expect(phone.page.locator(".leaders .total").first).to_have_text("4")
    yield "hall-top-five"
    hall.pick_all()
    phone.sees("Playoff for the title", "Pick now!")
    yield "hall-playoff"
    hall.play_out()
    sees_the_podium(phone)
    expect(phone.page.locator(".ceremony .ranking li")).to_have_count(10)
    yield "hall-points-podium"


WALKS = [hosting, entrant, projector, for_points, top_five]
