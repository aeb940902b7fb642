"""The home page's list of games: what it keeps, and how it follows them."""

import json
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.players import throw
from tests.support.processes import Server


def saved_earlier(sam, tokens):
    """As release 0.1 left a browser that had played in these rooms, newest first."""
    saved = {"visited": list(tokens), "bookmarks": [{"code": code} for code in tokens]}
    saved |= {f"token:{code}": token for code, token in tokens.items()}
    items = {f"roshambo:{key}": json.dumps(value) for key, value in saved.items()}
    sam.before_load(
        f"if (!localStorage['roshambo:visited']) Object.assign(localStorage, {json.dumps(items)})"
    )
    return sam


def kept_codes(sam):
    keys = sam.page.evaluate("Object.keys(localStorage)")
    return {key.split(":")[2] for key in keys if key.startswith("roshambo:token:")}


@pytest.mark.slow
def test_a_missing_game_is_hidden_and_forgotten_only_when_it_must_have_expired(
    phone, server, start, challenge
):
    code, ana = challenge()
    sam = saved_earlier(phone(), {code: ana.token})
    wrong = start(Server, "--retention-days", "1")

    def visit(store, days_later):
        sam.page.clock.set_fixed_time(1e9 + days_later * 24 * 3600)
        sam.page.unroute_all()
        address = f"{store.url}/api/games"
        sam.page.route("**/games", lambda route: route.fulfill(response=route.fetch(url=address)))
        listed = f"Invitation {code}" if store is server else "aren’t here"
        expect(sam.open(server.url).page.locator(".games")).to_contain_text(listed)
        return kept_codes(sam)

    for store, days_later in [(server, 0), (wrong, 0), (server, 29), (wrong, 40), (wrong, 69)]:
        assert visit(store, days_later) == {code}
    assert visit(wrong, 71) == set()


@pytest.mark.slow
def test_a_live_seat_outlasts_any_number_of_finished_and_computer_games(phone, server, connect):
    token = secrets.token_hex(16)

    def play(client, **rules):
        code = client.post("/api/rooms", json=rules).json()["code"]
        order = {"token": token, "command": {"type": "join", "id": 1}}
        client.post(f"/api/rooms/{code}/commands", json=order).raise_for_status()
        return code

    with server.client() as client:
        live, finished = play(client), play(client, best_of=1)
        others = [play(client, mode="computer", level="easy") for _ in range(201)]
    connect(server, live, "Ana").pick("rock")
    throw((connect(server, finished, token=token), "rock"), (connect(server, finished), "paper"))

    sam = saved_earlier(phone(), dict.fromkeys([*others, finished, live], token))
    sam.enter(server, others[0]).open(server.url)
    games = sam.page.locator(".game")
    expect(games.first).to_contain_text("AnaYour move")
    expect(games).to_have_count(41)
    assert kept_codes(sam) == {live, *others[:200]}
    games.first.click()
    sam.tap("Paper")
    sam.sees("You take it!")


@pytest.mark.slow
def test_a_lost_seat_says_what_happened_and_the_way_back(phone, hasty, connect):
    server, tokens = hasty[0], {}
    for fate in ("moved", "released"):
        code = server.new_room()
        ana, away = connect(server, code, "Ana"), connect(server, code, "Sam")
        ana.do("join")
        away.do("join")
        tokens[code] = away.token
        if fate == "moved":
            away.do("rekey", token=secrets.token_hex(16))
        else:
            away.close()
            ana.until(lambda room: room["seats"][1:] and room["seats"][1]["gone"])
            ana.do("release", seat=1)
    sam = saved_earlier(phone(), tokens).open(server.url)
    expect(sam.page.locator(".game")).to_have_text(
        [
            "Ana and SamYour seat has moved to another device.It’s my seat",
            "AnaYou were away, so your seat was opened.Join the game",
        ]
    )


def test_the_list_follows_a_friends_moves_and_recovers_by_itself(
    phone, server, network, connect, challenge
):
    code, ana = challenge()
    line, sam = network(server), saved_earlier(phone(), {code: ana.token})
    kofi = connect(server, code, "Kofi")
    kofi.do("join")
    sam.page.clock.install()
    sam.open(line.url).sees("Kofi’s move")

    line.cut()
    sam.page.clock.fast_forward(20_000)
    sam.sees("reach the game")
    kofi.pick("paper")
    line.connected = True
    sam.page.clock.fast_forward(20_000)
    sam.sees("Your move")
