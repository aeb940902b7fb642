"""Link previews, and caching that stays right across an upgrade."""

import re
import shutil
from importlib.resources import files
from urllib.parse import urljoin

import pytest

from roshambo.server.routes import assets
from tests.support.players import throw
from tests.support.previews import picture, preview
from tests.support.processes import Server


def addresses_in(server, path):
    found = re.findall(r'(?:href|src)="([^"#]+)', server.get(path).text)
    return {urljoin(path, each) for each in found if "static/" in each}


def test_a_duels_preview_follows_its_state(server, connect):
    code = server.new_room(best_of=1, ties="count")
    link, sam, ana = f"/r/{code}", connect(server, code, "Sam"), connect(server, code, "Ana")
    assert preview(server, link) == "Rock paper scissors?"
    sam.do("join")
    assert preview(server, link) == "Sam challenges you."
    sam.pick("rock")
    assert preview(server, link) == "Sam has picked. Your move."
    assert preview(server, f"{link}/watch") == "Watch Sam play rock paper scissors."
    ana.do("join")
    assert preview(server, link) == "Ana’s move against Sam."
    ana.pick("rock")
    assert preview(server, link) == "Sam and Ana drew 0-0."
    for player in (sam, ana):
        player.do("rematch", round=2)
    sam.until(lambda room: room["phase"] == "playing")
    throw((sam, "rock"), (ana, "paper"))
    assert preview(server, link) == "Ana beat Sam 1-0."


def test_a_groups_preview_follows_its_state(server, connect):
    code = server.new_room(mode="group")
    players = [connect(server, code, name) for name in ("Sam", "Ana", "Mei")]
    for player in players:
        player.do("join")
    assert preview(server, f"/r/{code}") == "Sam invites you to Odd one out."
    players[0].do("start")
    assert preview(server, f"/r/{code}") == "3 players to move in Odd one out."
    throw(*zip(players, ("rock", "rock", "paper"), strict=True))
    assert preview(server, f"/r/{code}") == "Mei won Odd one out."
    players[2].do("rename", name="May")
    assert preview(server, f"/r/{code}") == "May won Odd one out."
    players[2].do("leave")
    assert preview(server, f"/r/{code}") == "Mei won Odd one out."


def test_a_preview_has_the_rules_the_stake_as_text_and_a_picture(server):
    stake = '"><b>$title & lunch'
    link = f"/r/{server.new_room(gestures='five', best_of=None, stake=stake)}"
    described = f"Rock paper scissors lizard Spock, Endless. At stake: {stake}"
    assert preview(server, link, "description") == described
    assert "<b>" not in server.get(link).text
    assert picture(server, link).startswith(b"\x89PNG")


@pytest.mark.parametrize("path", ["/", "/how", "/r/{}", "/r/{}/watch", "/r/CCCCCC"])
def test_a_page_is_always_checked_and_what_it_names_is_kept_for_ever(server, path):
    path = path.format(server.new_room())
    assert server.get(path).headers["cache-control"] == "no-cache"
    addresses = addresses_in(server, path)
    assert addresses
    for address in addresses:
        headers = server.get(address).raise_for_status().headers
        assert "immutable" in headers["cache-control"], address
        assert (headers.get("content-encoding") == "gzip") != address.endswith(".png"), address


def test_a_client_that_takes_no_compression_gets_the_same_file_plain(server):
    address = min(each for each in addresses_in(server, "/") if each.endswith(".js"))
    plain = server.get(address, headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers
    assert plain.headers["vary"] == "Accept-Encoding"
    assert plain.content == server.get(address).content


def test_a_file_asked_for_under_another_releases_name_is_not_this_releases(server):
    assert server.get("/static/0123456789/js/strings.js").status_code == 404


def test_a_change_to_any_file_gives_every_file_a_new_address(tmp_path, monkeypatch):
    before = assets.Assets().version
    copy = shutil.copytree(files("roshambo.web"), tmp_path / "web")
    monkeypatch.setattr(assets, "files", lambda _: copy)
    assert assets.Assets().version == before
    with (copy / "js/net/clock.js").open("a") as module:
        module.write("export const more = 1;\n")
    assert assets.Assets().version != before


@pytest.mark.parametrize("path", ["__init__.py", "room.html", "js", "%2e%2e/pyproject.toml"])
def test_only_the_pages_own_files_are_served(server, path):
    assert server.get(f"/static/0123456789/{path}").status_code == 404


def test_the_operators_contact_is_shown_as_text(server, start):
    own = start(Server, "--contact", "Sam <sam@example.org>")
    assert "Who runs this site: Sam &lt;sam@example.org&gt;" in own.get("/how").text
    assert "Who runs this site" not in server.get("/how").text


@pytest.mark.parametrize("path", ["/how/", "/How"])
def test_the_help_page_is_found_as_people_type_it(server, path):
    location = server.get(f"{path}?lang=de").headers["location"]
    assert urljoin(path, location) == "/how?lang=de"


def test_the_general_picture_stands_in_for_a_missing_result_and_is_not_kept(server):
    for code in (server.new_room(), "CCCCCC"):
        reply = server.get(f"/r/{code}/s/1/picture.png").raise_for_status()
        assert reply.content == (files("roshambo.web") / "art/preview.png").read_bytes()
        assert reply.headers["cache-control"] == "no-store"


def test_only_an_audience_and_a_hall_are_told_that_they_are_a_crowd(server):
    room, (hall, _) = server.new_room(), server.new_tournament()
    paths = "/", f"/r/{room}", f"/r/{room}/watch", f"/r/{hall}"
    told = ['name="crowd" content="yes"' in server.get(path).text for path in paths]
    assert told == [False, False, True, True]
