"""Result links, the addresses of pictures, and what neither may give away."""

import io
import subprocess
import sys
from urllib.parse import urljoin

import pytest
from PIL import Image

from tests.support.players import throw
from tests.support.previews import picture, picture_address, preview


@pytest.fixture
def duel(server, connect):
    """Seat Sam and Ana in a new room."""

    def seat(**rules):
        code = server.new_room(**rules)
        sam, ana = connect(server, code, "Sam"), connect(server, code, "Ana")
        sam.do("join")
        ana.do("join")
        return code, sam, ana

    return seat


def agree(kind, first, second):
    round = first.do(kind)["round"]
    second.do(kind, round=round)
    first.until(lambda room: room["round"] > round)


def everything_at(server, link):
    return server.get(link).content, picture(server, link)


@pytest.mark.parametrize("moment", ["first round", "later round", "rematch offer", "group"])
def test_rooms_that_differ_only_in_a_sealed_pick_look_the_same(moment, server, connect, duel):
    seen = set()
    for gesture in ("rock", "paper", "scissors"):
        if moment == "first round":
            code = server.new_room()
            connect(server, code, "Sam").pick(gesture)
        elif moment == "group":
            code = server.new_room(mode="group")
            players = [connect(server, code, name) for name in ("Sam", "Ana", "Mei")]
            for player in players:
                player.do("join")
            players[0].do("start")
            players[0].pick(gesture)
        else:
            code, sam, ana = duel(best_of=3 if moment == "later round" else 1)
            throw((sam, "rock"), (ana, "paper"))
            sam.do("pick" if moment == "later round" else "rematch", gesture=gesture)
        found = [everything_at(server, f"/r/{code}{page}") for page in ("", "/watch", "/s/1")]
        seen.add(tuple((page.replace(code.encode(), b"CODE"), png) for page, png in found))
    assert len(seen) == 1


def test_a_result_outlasts_a_rename_a_rematch_and_its_players(server, duel):
    code, sam, ana = duel(best_of=1)
    link = f"/r/{code}/s/1"
    throw((sam, "rock"), (ana, "paper"))
    assert preview(server, link) == "Ana beat Sam 1-0."
    assert f'data-code="{code}" data-series="1"' in server.get(link).text
    before = everything_at(server, link)
    assert server.get(f"{link}/picture.png").content == before[1]

    ana.do("rename", name="Anna")
    assert everything_at(server, link) == before
    agree("rematch", sam, ana)
    assert everything_at(server, link) == before
    throw((sam, "rock"), (ana, "scissors"))
    for player in (sam, ana):
        player.do("leave", round=server.view(code)["round"])
        assert everything_at(server, link) == before
        assert preview(server, f"/r/{code}") == "Sam beat Anna 1-0."
    assert preview(server, f"/r/{code}/s/2") == "Sam beat Anna 1-0."


def test_a_result_is_missing_until_it_is_finished_and_withdrawn_once_undone(server, duel):
    code, sam, ana = duel(best_of=1)
    link = f"/r/{code}/s/1"

    general = server.get("/r/CCCCCC/s/1/picture.png").content

    def replies():
        found = [server.get(link), server.get(f"{link}/picture.png")]
        assert {each.headers["cache-control"] for each in found} <= {"no-cache", "no-store"}
        assert (found[1].content == general) == (found[0].status_code == 404)
        return {found[0].status_code}

    assert replies() == {404}
    throw((sam, "rock"), (ana, "paper"))
    assert replies() == {200}
    first = picture_address(server, link)
    won = server.get(first).content
    agree("undo", sam, ana)
    assert preview(server, link) == "This series was reopened"
    assert server.get(first).content != won
    throw((sam, "rock"), (ana, "scissors"))
    assert preview(server, link) == "Sam beat Ana 1-0. Undo was used."
    assert picture_address(server, link) != first


def test_a_result_link_survives_a_chat_and_a_wrong_number_is_named(server, duel):
    code, sam, ana = duel(best_of=1)
    throw((sam, "rock"), (ana, "paper"))
    for end in ("s/1.", "s/1).", "s/1/", "S/1", "s/1%20look", "s/1?utm=x", "s/1%E3%80%82"):
        link = f"/r/{code.lower()}/{end}"
        assert preview(server, link) == "Ana beat Sam 1-0.", end
        assert picture_address(server, link).startswith(f"/r/{code}/s/1/picture.png?lang=en&v=")
    for link in (f"/R/{code}/S/1", f"/{code}/s/1!"):
        assert urljoin(link, server.get(link).headers["location"]) == f"/r/{code}/s/1"
    for number in ("0", "2", "11", "-1", "", "one", "1" * 5000):
        assert server.get(f"/r/{code}/s/{number}").status_code == 404, number
        assert preview(server, f"/r/{code}/s/{number}") == "No such result"
    assert preview(server, "/r/CCCCCC/s/1") == "No such room"


def test_a_pictures_address_follows_it_and_a_stale_one_is_not_kept(server, duel):
    code, sam, _ = duel()
    link = f"/r/{code}"
    stale = picture_address(server, link)
    before = server.get(stale)
    assert before.headers["content-type"] == "image/png"
    assert "max-age" in before.headers["cache-control"]
    size = [int(preview(server, link, f"image:{side}")) for side in ("width", "height")]
    assert list(Image.open(io.BytesIO(before.content)).size) == size == [1200, 630]

    sam.pick("rock")
    assert preview(server, link, "image:alt") == "Ana’s move against Sam."
    assert picture_address(server, link) != stale
    after = server.get(stale)
    assert after.headers["cache-control"] == "no-store"
    assert before.content != after.content == picture(server, link)


def test_a_name_stays_text(server, connect):
    code, name = server.new_room(), '"><b>{name} $code'
    connect(server, code, name).do("join")
    assert preview(server, f"/r/{code}", "image:alt") == f"{name} challenges you."
    assert "<b>" not in server.get(f"/r/{code}").text
    assert picture(server, f"/r/{code}") != picture(server, "/")


def test_every_worker_draws_the_same_picture(workers, connect):
    code = workers[0].new_room()
    connect(workers[0], code, "Sam").pick("rock")
    address = picture_address(workers[0], f"/r/{code}")
    replies = [worker.get(address) for worker in workers]
    assert len({reply.content for reply in replies}) == 1
    assert all("max-age" in reply.headers["cache-control"] for reply in replies)


def test_a_worker_starts_without_the_drawing_libraries():
    check = "import sys, roshambo.server.app; assert not {'PIL', 'uharfbuzz'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_every_page_names_its_own_address(server, connect):
    code, (hall, _) = server.new_room(best_of=1), server.new_tournament()
    throw((connect(server, code), "rock"), (connect(server, code), "paper"))
    room = f"/r/{code}"
    own = ["/", "/how", room, f"{room}/watch", f"{room}/s/1", f"{room}/s/2", f"/r/{hall}"]
    untidy = {f"{room.lower()}/?utm_source=chat": room, "/r/CCCCCC": "/", "/no/such/page": "/"}
    for path, proper in (dict(zip(own, own, strict=True)) | untidy).items():
        assert preview(server, path, "url") == server.url + proper
