"""The tour's walks through a tournament's three screens."""

import re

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
    phone.tap("Players")
    phone.sees("Priya")
    yield "host-players"
    phone.tap("Close", "Start", "Pause")
    phone.sees("Paused")
    yield "host-paused"
    for player in players[1:]:
        player.do("leave")
    phone.sees("is the champion")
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
    phone.sees("is the champion")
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
        phone.page.locator(".shout").wait_for(state="detached")
        yield f"hall-last-{stage}"
    while hall.view["left"] > 2:
        hall.pick_all()
    phone.sees("fans", "2 of 20 left")
    yield "hall-final"
    hall.play_out()
    phone.sees("is the champion")
    yield "hall-champion"


WALKS = [hosting, entrant, projector]
