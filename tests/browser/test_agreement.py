"""An hour after Sam leaves, the screen, the list of games and the preview tell one story."""

import secrets
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from roshambo.server.rooms.presence import GONE_AFTER
from tests.browser.test_games_list import saved_earlier
from tests.support.previews import preview
from tests.support.processes import ClockedServer

ONE = {"best_of": 1}
STAYS, GROUP, TOURNAMENT = ONE | {"winner_stays": True}, {"mode": "group"}, None
LOST = "Sam rock, Ana paper"
THREE = "Ana join, Mei join, Sam join, Ana start, Ana paper, Mei paper"
FINAL = "Sam join, Ana join, Host start"

# The rules and the moves, and then what the screen, the list and the preview each say.
STORIES = [
    ({}, "Sam rock, Ana join", "Waiting for Ana", "Ana’s move", "Ana’s move against Sam"),
    ({}, f"{LOST}, Ana rock", "Your move", "Your move", "Sam’s move against Ana. Ana leads"),
    (ONE, f"{LOST}, Sam undo", "Waiting for Ana", "Ana’s move", "Sam asks Ana for an undo"),
    (ONE, f"{LOST}, Ana rename name=Anna", "Anna wins", "Anna won", "Anna beat Sam"),
    (
        {},
        "Sam rock, Ana join, Ana away, Eve claim seat=1",
        "they’re Ana",
        "Your move",
        "Sam’s move",
    ),
    ({}, "Ana join, Sam join, Sam away, Ana release seat=1", *["was opened"] * 2, "Ana challenges"),
    ({"mode": "computer"}, "Sam join", "Your move", "Your move", "Sam’s move against Computer"),
    ({"mode": "local"}, "Sam rock seat=0", "Pass to Player 2", *["Player 2’s move"] * 2),
    (GROUP, THREE, "Your move", "Your move", "Sam’s move"),
    (GROUP, f"{THREE}, Sam rock", "You’re out", "You’re out", "Ana and Mei to move"),
    (GROUP, f"{THREE}, Sam away, Ana release seat=2", *["were put out"] * 2, "Ana and Mei to"),
    (STAYS, f"{LOST}, Kofi queue, Ana rematch", *["went to the next"] * 2, "Kofi against Ana"),
    (STAYS, "Ana rock, Kofi join, Sam queue", *["number 1 in the queue"] * 2, "Kofi’s move"),
    (TOURNAMENT, f"{FINAL}, Host pause", "Paused", "Paused", "is paused"),
    (TOURNAMENT, f"{FINAL}, {LOST}", "Ana is the champion", "Ana won", "Ana is the champion"),
]


def play(server, clock, connect, rules, moves):
    """Gives the room's code and Sam's token."""
    tokens, people = defaultdict(lambda: secrets.token_hex(16)), {}
    if rules is TOURNAMENT:
        code, tokens["Host"] = server.new_tournament()
    else:
        code = server.new_room(**rules)
    for name, kind, *rest in map(str.split, moves.split(", ")):
        person = people[name] = people.get(name) or connect(server, code, name, tokens[name])
        fields = {k: int(v) if v.isdigit() else v for k, v in (each.split("=") for each in rest)}
        if kind == "away":
            person.close()
            continue
        if kind in ("rock", "paper"):
            kind, fields["gesture"] = "pick", kind
        if kind in ("claim", "release"):
            person.until(lambda room: not all(seat["online"] for seat in room["seats"]))
            clock.skip(GONE_AFTER)
            while kind not in person.state["may"]:
                person.receive()
        person.do(kind, **fields)
    return code, tokens["Sam"]


@pytest.mark.slow
def test_the_screen_the_list_and_the_preview_agree_in_every_way_to_play(
    phone, start, clock, connect
):
    server = start(ClockedServer, clock)
    tokens = dict(play(server, clock, connect, *story[:2]) for story in STORIES)
    server.terminate()
    clock.skip(3600_000)
    server.start()

    sam, told = saved_earlier(phone("Sam"), tokens), dict(zip(tokens, STORIES, strict=True))
    sam.open(server.url)
    for code, (*_, listed, previewed) in told.items():
        expect(sam.page.locator(f".game[href$='{code}']")).to_contain_text(listed)
        link = f"/r/{code}"
        assert previewed in preview(server, link) + preview(server, link, "description")
    for code, (_, _, shown, *_) in told.items():
        sam.enter(server, code).sees(shown)
