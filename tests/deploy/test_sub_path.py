"""The pages in a real browser, behind nginx and under /play/."""

import pytest

from tests.deploy.proxies import NginxSubPath

pytestmark = [pytest.mark.deploy, pytest.mark.parametrize("site", [NginxSubPath], indirect=True)]


def test_two_phones_play_a_match_and_never_leave_the_sub_path(site, phone):
    sam, ana = (phone(name, ignore_https_errors=True) for name in ("Sam", "Ana"))
    replies, sockets = [], []
    for each in (sam, ana):
        each.page.on("response", lambda reply: replies.append((reply.url, reply.status)))
    sam.page.on("websocket", lambda socket: sockets.append(socket.url))
    ana.before_load("window.WebSocket = undefined")  # So she plays by long polls.

    sam.open(site.url).tap("Rock")
    sam.sees("Your pick is sealed")
    code = sam.code
    assert sam.page.url == f"{site.url}/r/{code}"
    ana.open(sam.page.url).tap("Scissors")
    for each in (sam, ana):
        each.sees("Rock crushes scissors")
    sam.tap("Paper")
    ana.tap("Rock")
    sam.sees("You win!")
    ana.sees("Sam wins!")

    assert set(sockets) == {f"{site.url.replace('https', 'wss')}/ws/{code}"}
    assert (f"{site.url}/api/rooms/{code}/poll?crowd", 200) in replies
    assert [url for url, status in replies if status >= 400 or not url.startswith(site.url)] == []
