"""Absence is one fact, whichever worker is asked and however."""

import secrets

from roshambo.server.rooms.presence import GONE_AFTER
from tests.faults.proxy import Proxy
from tests.support.processes import ClockedServer, HastyServer


def standing_of(room, seat):
    return room["seats"][seat]["online"], room["seats"][seat]["gone"]


def test_a_worker_that_never_had_the_room_knows_at_once_who_has_gone(hasty, connect):
    code = hasty[0].new_room()
    sam, ana = connect(hasty[0], code), connect(hasty[0], code)
    sam.do("join")
    ana.do("join")
    sam.close()
    ana.until(lambda room: room["seats"][0]["gone"])
    assert ana.state["may_release"] == [0]

    polled = hasty[1].post(f"/api/rooms/{code}/poll", json={"token": ana.token}).json()["frames"]
    assert (standing_of(polled[0]["room"], 0), polled[0]["may_release"]) == ((False, True), [0])
    assert standing_of(connect(hasty[1], code).room, 0) == (False, True)

    connect(hasty[1], code, token=sam.token)
    ana.until(lambda room: standing_of(room, 0) == (True, False))
    assert ana.ask("release", seat=0)["reason"] == "not_gone"


def test_a_poller_is_online_everywhere_and_then_gone_everywhere(hasty, connect):
    code = hasty[0].new_room()
    ana = connect(hasty[0], code)
    ana.do("join")
    order = {"token": secrets.token_hex(16), "command": {"type": "join", "id": 1}}
    hasty[1].post(f"/api/rooms/{code}/commands", json=order)
    ana.until(lambda room: len(room["seats"]) == 2 and room["seats"][1]["online"])
    ana.until(lambda room: room["seats"][1]["gone"])
    assert standing_of(hasty[1].view(code), 1) == (False, True)
    assert ana.do("release", seat=1)["seats"][1] is None


def test_an_absence_outlasts_a_restart(start, clock, connect):
    server = start(ClockedServer, clock)
    code = server.new_room()
    sam, ana = connect(server, code), connect(server, code)
    sam.do("join")
    ana.do("join")
    sam.close()
    assert standing_of(ana.until(lambda room: not room["seats"][0]["online"]), 0) == (False, False)
    ana.pick("rock")  # It is written after the absence.
    server.kill()
    clock.skip(GONE_AFTER)
    assert standing_of(connect(server.start(), code, token=ana.token).room, 0) == (False, True)


def test_a_phone_that_dies_is_gone_from_when_it_was_last_heard(start, connect):
    """Its socket is dropped after 3 s, so it has then been silent for long enough."""
    server = start(HastyServer, pings=(1, 2))
    code = server.new_room()
    with Proxy(server) as line:
        line.url = line.url.replace("redis", "http")
        sam, ana = connect(line, code), connect(server, code)
        sam.do("join")
        ana.do("join")
        line.deafen()
        room = ana.until(lambda room: not room["seats"][0]["online"])
    assert room["seats"][0]["gone"]
