"""A walk through every screen, pausing at each. `python -m tests.browser.tour DIR` draws them."""

import contextlib
import itertools
import re
import secrets
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import tour_of_settling, tour_of_tournaments
from tests.browser.phones import DOUBLED_TV, SIDEWAYS, SMALL, TALL, TV, Phone, chromium, sheet
from tests.core.test_catalogues import TAGS
from tests.support.players import StandIn, throw
from tests.support.processes import Server

LONG_NAME = "Wolfgang Maximilian Wumm"
LONG_STAKE = "the loser buys lunch for the whole table, and does the washing-up until next May"
FRIENDS = ["Ana", "Kofi", "Mei", LONG_NAME, "Priya", "Omar", "Lena"]


def home(phone, server, connect):
    phone.open(server.url).sees("Rock, paper, scissors?")
    yield "home"
    yield from sheet(phone, "levels", "Computer")
    yield from sheet(phone, "question", "Settle it")
    yield from sheet(phone, "friend", "Friend")
    yield from sheet(phone, "join", "Join")
    yield from sheet(phone, "languages", "Language")
    phone.tap(re.compile("Options"))
    phone.text("More options").click()
    phone.field("Five").check()
    yield "options"
    phone.tap("Done", "Spock")
    phone.sees("Your pick is sealed")
    yield "sealed"
    yield from sheet(phone, "invite", re.compile("QR code"))
    first = phone.code
    connect(server, first, LONG_NAME).pick("rock")
    phone.open(server.url).tap("Computer", re.compile("Expert"), "Rock")
    phone.sees("Round")
    phone.open(server.url).tap("Paper")
    phone.sees("Your pick is sealed")
    phone.open(server.url).sees("Your move", "Computer, Expert")
    yield "home-again"
    phone.open(f"{server.url}/r/CCCCCC").sees("No game here")
    yield "missing"
    phone.open(f"{server.url}/r/{first}/s/7").sees("No result here")
    yield "no-result"


def duel(phone, server, connect):
    code = server.new_room(stake="loser buys lunch")
    ana = connect(server, code, "Ana")
    ana.pick("scissors")
    phone.enter(server, code).sees("Ana has picked")
    yield "guest"
    phone.tap("Rock")
    phone.sees("Rock crushes scissors")
    yield "reveal"
    yield from sheet(phone, "receipt", "Menu", "Details", "Seals match")
    ana.pick("rock", round=2)
    phone.sees("Ana has picked again")
    yield "picked-again"
    ana.do("undo", round=2)
    phone.sees("Ana asks to undo")
    yield "undo"
    phone.tap("No thanks", "Paper")
    phone.sees("You win!")
    yield "ending"
    yield from sheet(phone, "results", "Details")
    yield from sheet(phone, "menu", "Menu")
    yield from sheet(phone, "settings", "Menu", "Settings")
    yield from sheet(phone, "embed", "Menu", "Invite", "Show it in a stream or a page")
    yield from sheet(phone, "transfer", "Menu", "Settings", "Continue on another device")
    phone.tap("Rematch", "Rock")
    phone.sees("Waiting for Ana")
    yield "rematch-offered"
    ana.until(lambda room: room["offer"] and "seal" in room["offer"])
    ana.do("rematch", gesture="paper")
    phone.tap("Paper")
    phone.sees("Your pick is sealed")
    yield "waiting"
    phone.tap("React")
    yield "reacting"
    phone.tap("Close the reactions")
    ana.pick("scissors")
    phone.sees("Ana wins!")
    yield "lost"
    yield from sheet(phone, "rivalry", "Details")
    ana.do("rematch", gesture="paper")
    phone.sees("Ana has picked for a rematch")
    yield "rematch-opened"
    ana.do("leave")
    phone.sees("Ana left")
    yield "left"


def lull(phone, server, connect):
    """What is suggested to someone with a made-up name, who is waiting."""
    code = server.new_room(best_of=None)
    phone.enter(server, code).tap(re.compile("Change name"))
    phone.field("Your name").fill(
        phone.translator.made_up_name() if phone.translator else "Sly Fox"
    )
    yield "rename"
    phone.tap("Save", "Rock")
    phone.sees("Add your name")
    yield "hints"
    ana = connect(server, code, "Ana")
    ana.pick("scissors")
    phone.tap("Paper")
    phone.sees("Waiting for Ana")
    ana.close()
    phone.sees("who is away")
    yield "nudge"
    again = connect(server, code)
    again.do("claim", seat=1)
    phone.sees("wants the seat")
    yield "claimed"
    phone.tap("Hand it back")
    again.until(lambda room: room["notice"])
    again.do("end")
    phone.sees("Ana ended the game")
    yield "ended"


def full(phone, server, connect):
    code = server.new_room()
    ana, other = connect(server, code, "Ana"), connect(server, code, "ana")
    throw((ana, "rock"), (other, "paper"))
    other.close()
    phone.enter(server, code).sees("This game is full", "offline")
    yield "full"
    yield from sheet(phone, "way-back", re.compile("my seat"))
    phone.open(f"{server.url}/r/{code}#seat={ana.token}").sees("Play as Ana here?")
    yield "seat-link"


def crowded(phone, server, connect):
    """The longest of everything."""
    rules = {"best_of": 7, "clock": 30, "winner_stays": True, "stake": LONG_STAKE}
    code = server.new_room(gestures="five", **rules)
    rival = connect(server, code, LONG_NAME)
    rival.do("join")
    phone.enter(server, code).tap("Lizard")
    me = connect(server, code, token=phone.token)
    me.until(lambda room: len(room["seats"]) == 2)
    connect(server, code, "Kofi").do("queue")
    for mine, theirs in [("lizard", "lizard"), ("rock", "rock"), ("paper", "spock")] * 3:
        throw((me, mine), (rival, theirs))
    throw((me, "lizard"), (rival, "scissors"))
    rival.pick("rock")
    phone.sees("Scissors decapitate lizard", "s to pick")
    yield "crowded"


def habits(phone, server, connect):
    code = server.new_room(mode="local", best_of=None)
    phone.enter(server, code)
    both = connect(server, code, "Sam", token=phone.token)
    both.do("join")
    both.do("rename", seat=1, name="Ana")
    phone.sees("Sam, your pick")
    yield "one-phone"
    phone.tap("Rock")
    phone.sees("Pass to Ana")
    yield "pass"
    for turn, gesture in enumerate(["scissors", "paper", "rock", "scissors"] * 5):
        both.pick("paper" if turn % 7 == 6 else "rock", seat=0)
        both.pick(gesture, seat=1)
    both.do("undo")
    both.do("end")
    phone.in_phase("over")
    yield from sheet(phone, "habits", "Details", "Your habits")
    phone.open(f"{server.url}/r/{code}/s/1").offers("Details")
    yield "result"
    yield from sheet(phone, "result-habits", "Details", "Habits")


def watching(phone, server, connect):
    code = server.new_room(gestures="five", best_of=5)
    ana, kofi = (connect(server, code, name) for name in FRIENDS[:2])
    throw((ana, "rock"), (kofi, "paper"))
    throw((ana, "lizard"), (kofi, "spock"))
    phone.enter(server, code, "/watch").sees("Lizard poisons Spock")
    yield "watching"


def group(phone, server, connect):
    code = server.new_room(mode="group", gestures="five")
    phone.enter(server, code).tap("Join the game")
    phone.sees("host")
    yield "lobby"
    friends = [connect(server, code, name) for name in FRIENDS]
    for friend in friends:
        friend.do("join")
    phone.tap("Start")
    phone.in_phase("playing")
    gestures = ["paper", "spock", "scissors", "lizard", "rock", "paper", "scissors"]
    for friend, gesture in zip(friends[:4], gestures, strict=False):
        friend.pick(gesture)
    expect(phone.text("Picked")).to_have_count(4)
    yield "group-picking"
    phone.tap("Rock")
    throw(*zip(friends[4:], gestures[4:], strict=True))
    phone.sees("Every gesture is beaten")
    yield "group-tie"
    phone.tap("Scissors")
    throw(*zip(friends, itertools.cycle(["paper", "lizard"])))
    phone.sees("You win!")
    yield "group-won"
    phone.enter(server, code, "/watch").sees("Sam wins!")
    yield "group-watching"
    phone.open(f"{server.url}/r/{code}/s/1").sees("Sam wins!")
    yield "group-result"


def notifications(phone, server, connect):
    phone.before_load("navigator.standalone = false")
    # The headless shell would say "denied".
    phone.before_load("Object.defineProperty(Notification, 'permission', {value: 'default'})")
    phone.open(server.url).tap("Rock")
    yield from sheet(phone, "home-screen", "Notify me")
    yield from sheet(phone, "leaving", "Menu", "Leave your seat")


def anyone(phone, server, connect):
    phone.enter(server, server.new_room()).tap("Rock")
    phone.offers("Play anyone")
    yield "vacant"
    phone.tap("Play anyone")
    phone.sees("Nobody is around yet")
    yield "nobody"
    phone.tap("Play the computer meanwhile")
    phone.sees("Still looking for a person")
    yield "meanwhile"
    stranger = ask_for_anyone(server, connect)
    phone.sees("is a real person")
    yield "paired"
    for _ in range(2):
        phone.tap("Rock")
        stranger.pick("scissors")
    phone.sees("You win!")
    phone.offers("Find another", "Rematch")
    yield "beat-a-stranger"
    stranger.do("leave")
    phone.offers_no("Rematch")
    yield "deserted"


def ask_for_anyone(server, connect):
    token = secrets.token_hex(16)
    code = server.post("/api/quick", json={"token": token}).json()["code"]
    stranger = connect(server, code, token=token)
    stranger.do("join")
    return stranger


def rotation(phone, server, connect):
    code = server.new_room(best_of=1, winner_stays=True, stake="loser buys lunch")
    ana, kofi, mei = (connect(server, code, name) for name in FRIENDS[:3])
    throw((ana, "rock"), (kofi, "scissors"))
    mei.do("queue")
    phone.enter(server, code).tap("Play next")
    phone.offers("Leave the queue")
    yield "queueing"
    ana.do("rematch")
    phone.enter(server, code, "/watch").sees("Mei")
    yield "rotated"


def how(phone, server, connect):
    phone.open(f"{server.url}/how").sees("Spock vaporizes rock")
    yield "how"


WALKS = [
    home,
    duel,
    lull,
    full,
    crowded,
    habits,
    watching,
    group,
    notifications,
    how,
    anyone,
    rotation,
    *tour_of_settling.WALKS,
    *tour_of_tournaments.WALKS,
]


def looks(phone):
    """Show the screen at each size, in light and in dark."""
    for size, scheme in itertools.product(
        [SMALL, TALL, SIDEWAYS, DOUBLED_TV, TV], ["light", "dark"]
    ):
        phone.resize(size)
        phone.page.emulate_media(color_scheme=scheme)
        yield size, scheme
    phone.resize(TALL)


def draw(folder, chosen):
    """`chosen` may name walks, a language, and "large" for text at 200%."""
    language = next((tag for tag in TAGS if tag in chosen), None)
    walks = [walk for walk in WALKS if walk.__name__ in chosen] or WALKS
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory())))
        browser = stack.enter_context(chromium())

        def connect(*args, **named):
            return stack.enter_context(contextlib.closing(StandIn(*args, **named)))

        for walk in walks:
            phone = Phone(browser, "Sam", has_touch=True, language=language)
            if "large" in chosen:
                phone.with_large_text()
            for name in walk(phone, server, connect):
                for (width, _), scheme in looks(phone):
                    phone.page.screenshot(path=folder / f"{width}-{scheme}-{name}.png")
            phone.context.close()
            assert not phone.errors, phone.errors


if __name__ == "__main__":
    draw(Path(sys.argv[1]), sys.argv[2:])
