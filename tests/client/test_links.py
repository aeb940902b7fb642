import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roshambo.client import Refusal
from roshambo.client._links import read_link, read_room_link

ROOM = "https://example.org/r/K7M2QX"
TOKEN = "9c1f" * 8


@pytest.mark.parametrize(
    "text",
    [
        ROOM,
        f"  {ROOM}/\r\n",
        f"<{ROOM}>.",
        f"\u201c{ROOM}\u201d",
        f"{ROOM}/watch",
        f"{ROOM}?fbclid=a/r/CDFGHJ&utm_source=x",
        f"Play me: {ROOM} see you there",
        "HTTPS://EXAMPLE.ORG:443/R/k7m-2qx",
        "https://example.org/r/K7M%202QX",
        "https://example.org/r/\uff2b7M 2QX",
        "example.org/r/k7m2qx",
        "wss://example.org/ws/K7M2QX",
    ],
)
def test_an_untidy_link_names_the_same_room(text):
    link = read_link(text)
    assert (str(link), link.socket, link.token) == (ROOM, "wss://example.org/ws/K7M2QX", None)


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("example.org", "https://example.org"),
        ("example.org:443/games/", "https://example.org/games"),
        ("example.org:8000", "http://example.org:8000"),
        ("localhost", "http://localhost"),
        ("laptop.local", "http://laptop.local"),
        ("192.168.1.20:8000/", "http://192.168.1.20:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example/my games", "https://xn--bcher-kva.example/my%20games"),
    ],
)
def test_a_servers_address_gets_the_likely_scheme(text, server):
    link = read_link(text)
    assert (link.server, link.code) == (server, None)


def test_a_room_may_be_under_a_sub_path_that_looks_like_one():
    link = read_link("https://example.org/r/games/r/K7M2QX/watch")
    assert link.socket == "wss://example.org/r/games/ws/K7M2QX"


def test_a_seats_token_is_read_but_never_shown():
    link = read_link(f"{ROOM}#seat={TOKEN}.")
    assert (link.token, str(link)) == (TOKEN, ROOM)


@pytest.mark.parametrize(
    "text", ["", "http://", "ftp://example.org", "a b", "host:port", f"http://[x#seat={TOKEN}"]
)
def test_what_is_no_link_is_refused_without_being_quoted(text):
    with pytest.raises(ValueError, match=r"^That isn't a link") as error:
        read_link(text)
    assert TOKEN not in str(error.value)


def test_a_code_alone_a_wrong_code_and_a_missing_code_are_each_explained():
    with pytest.raises(ValueError, match="which server"):
        read_link("k7m2qx")
    with pytest.raises(Refusal, match="no such room"):
        read_link("example.org/r/K7M2")
    with pytest.raises(ValueError, match="a server's address"):
        read_room_link("example.org")


@given(st.lists(st.sampled_from(["http://", "/r/", "K7M2QX", "a.b", *":/#[]%@ ."]) | st.text()))
def test_any_text_is_refused_or_gives_a_printable_link(parts):
    with contextlib.suppress(ValueError, Refusal):
        link = str(read_link("".join(parts)))
        assert link.isascii()
        assert link.isprintable()
