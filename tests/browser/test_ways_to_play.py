"""The home page's ways into a game, and what its list then says of each."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.phones import SMALL
from tests.browser.sites import wait_until_kept
from tests.browser.test_games_list import saved_earlier
from tests.core.test_catalogues import read
from tests.support.players import throw
from tests.support.processes import Server

OPTIONS = re.compile("Options")


def lines(sam, server):
    return sam.open(server.url).page.locator(".game")


def strangers(server, connect):
    """Two who have asked to play anyone, and have met."""
    players = []
    with server.client() as client:
        for token in (secrets.token_hex(16), secrets.token_hex(16)):
            code = client.post("/api/quick", json={"token": token}).json()["code"]
            players.append(connect(server, code, token=token))
            players[-1].do("join")
    return code, players


def test_a_question_is_asked_on_the_home_page_and_answered_in_its_list(phone, server, connect):
    sam = phone("Sam", SMALL).open(server.url)
    sam.tap("Settle it")
    sam.field("The question").fill(" Who does the <b>dishes</b>? ")
    sam.page.get_by_role("radio", name="3").check()
    sam.tap("Pick my hands")
    code = sam.code
    sam.sees("Tap five hands")
    rules = server.view(code)["rules"]
    assert (rules["mode"], rules["players"], rules["finds"]) == ("settle", 3, "loser")

    connect(server, code, "Sam", token=sam.token).do("picks", gestures=["paper"] * 5)
    ben = connect(server, code, "Ben")
    ben.do("join")
    question = "Who does the <b>dishes</b>?"
    expect(lines(sam, server)).to_have_text(f"{question}1 of 3 is inWaiting for Ben")
    ben.do("picks", gestures=["rock"] * 5)
    connect(server, code, "Ana").do("picks", gestures=["paper"] * 5)
    expect(lines(sam, server)).to_have_text(f"{question}Ben lost")


@pytest.mark.slow
@pytest.mark.parametrize(("finds", "answer"), [("winner", "You won"), ("order", "1. Sam 2. Ben")])
def test_the_list_gives_the_answer_that_was_asked_for(phone, server, connect, finds, answer):
    code = server.new_room(mode="settle", players=2, finds=finds)
    own = connect(server, code, "Sam")
    own.do("picks", gestures=["paper"] * 5)
    connect(server, code, "Ben").do("picks", gestures=["rock"] * 5)
    line = lines(saved_earlier(phone(), {code: own.token}), server)
    expect(line.locator("b, small")).to_have_text(["Settle it", answer])


def test_a_stake_is_for_one_game_and_says_who_could_look(phone, server):
    # An earlier release kept Winner stays on among the options.
    sam = phone(settings={"winner_stays": True}).open(server.url)
    sam.tap(OPTIONS)
    sam.sees("Whoever runs this server could look")
    sam.field("Stake").fill("lunch")
    sam.tap("Done", "Rock")
    assert server.view(sam.code)["rules"]["stake"] == "lunch"
    sam.open(server.url).tap("Rock")
    assert not server.view(sam.code)["rules"].keys() & {"stake", "winner_stays"}


@pytest.mark.slow
def test_winner_stays_on_is_a_way_to_play_in_a_group(phone, server):
    sam = phone().open(server.url)
    sam.tap("Group")
    sam.offers(re.compile("Odd one out Finds a winner"))
    sam.tap(re.compile("Winner stays on"))
    assert server.view(sam.code)["rules"]["winner_stays"]


@pytest.mark.slow
def test_everyone_plays_is_one_tap_and_is_listed_for_its_players_and_hosts(phone, server, connect):
    sam = phone().open(server.url)
    sam.tap("Group", re.compile("Tournament"))
    sam.field("Best of 3").check()
    sam.field("Everyone plays").check()
    sam.page.get_by_role("radio", name="3", exact=True).check()
    sam.tap("Open the doors")
    code, second = sam.code, secrets.token_hex(16)
    host = connect(server, code, token=sam.token)
    options = host.room
    assert (options["format"], options["throws"], options["best_of"]) == ("everyone", 3, 1)

    host.do("share_host", token=second)
    helper = saved_earlier(phone(), {code: second})
    expect(lines(helper, server)).to_have_text("Everyone playsNot started · You’re a host")
    ana, ben = connect(server, code, "Ana"), connect(server, code, "Ben")
    for each in (ana, ben):
        each.do("join")
    host.do("start")
    for each, gesture in ((ana, "paper"), (ben, "rock")):
        while not each.me["due"]:
            each.receive()
        each.pick(gesture)
    expect(lines(saved_earlier(phone(), {code: ben.token}), server)).to_contain_text("Place 2")


@pytest.mark.slow
def test_a_duel_between_strangers_can_be_watched_and_is_listed_as_one(phone, start, connect):
    server = start(Server)
    sam = phone()
    sam.page.clock.install()
    with sam.page.expect_response("**/api/live"):
        sam.open(server.url).offers("Play anyone")
    sam.sees_no("Watch live")
    code, (one, other) = strangers(server, connect)
    sam.page.clock.fast_forward(20_000)
    sam.page.get_by_role("link", name="Watch live").click()
    sam.page.wait_for_url(f"**/r/{code}/watch")

    for _ in range(2):
        throw((one, "paper"), (other, "rock"))
    name = other.room["seats"][1]["label"]
    line = lines(saved_earlier(phone(), {code: one.token}), server)
    expect(line).to_contain_text(f"{name}You wonPlay anyone")


@pytest.mark.slow
def test_a_server_without_quick_match_offers_no_stranger(phone, start):
    server = start(Server, "--quick-match", "off")
    sam = phone().open(server.url)
    sam.offers("Settle it")
    sam.offers_no("Play anyone")
    sam.open(f"{server.url}/how").sees("Everyone plays")
    sam.sees_no("Play anyone")


@pytest.mark.slow
def test_a_tap_that_waits_for_the_network_gives_way_to_the_computer(phone, server, network):
    line = network(server)
    sam = phone("Sam", service_workers="allow").open(line.url)
    wait_until_kept(sam, line.url)
    line.cut()
    sam.tap("Rock")
    sam.sees("Sending…", "You can still play the computer")
    for name in ("Settle it", "Group", "Play anyone", "Join"):
        expect(sam.button(name)).to_be_disabled()
    sam.tap("Computer")
    expect(sam.button(re.compile("Expert Needs a connection"))).to_be_disabled()
    sam.tap(re.compile("Easy"), "Paper")
    expect(sam.seat(0).locator(".arm")).to_have_attribute("data-gesture", "paper")


def test_a_made_up_name_shares_no_word_with_those_in_the_room(phone, server, connect):
    code = server.new_room(mode="group")
    for name in ("Bright Hare", "Jolly Finch"):
        connect(server, code, name).do("join")
    sam = phone("Bright Finch").enter(server, code)
    name = sam.page.evaluate("JSON.parse(localStorage['roshambo:settings']).name")
    mood, animal = name.split()
    assert mood in set(read("en")["page.madeUp.moods"]) - {"Bright", "Jolly"}
    assert animal in set(read("en")["page.madeUp.animals"]) - {"Hare", "Finch"}


@pytest.mark.slow
def test_an_empty_fields_hint_runs_the_way_of_the_page(phone, server):
    sam = phone(language="ar").open(server.url)
    sam.tap(OPTIONS)
    expect(sam.field("Stake")).to_have_css("direction", "rtl")
    sam.field("Stake").fill("lunch")
    expect(sam.field("Stake")).to_have_css("direction", "ltr")


@pytest.mark.slow
def test_zero_is_plural_in_portugal(phone, server):
    sam = phone(language="pt", locale="pt-PT").open(server.url)
    sam.tap("Group", re.compile("Tournament"), "Open the doors")
    expect(sam.page.get_by_text("0 participantes").first).to_be_visible()


@pytest.mark.slow
def test_play_anyone_is_one_tap_from_the_home_page(phone, start):
    server = start(Server)
    sam = phone().open(server.url)
    sam.tap("Play anyone")
    expect(sam.page.get_by_role("heading", name="Play anyone")).to_be_visible()
    assert server.view(sam.code)["rules"]["quick"]
