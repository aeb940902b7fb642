"""The link to Redis loses a reply, or is cut. It carries subscriptions as well as commands."""

import pytest

from tests.faults.crowd import PATIENCE
from tests.faults.logs import events_in, read_log
from tests.faults.proxy import Proxy
from tests.faults.scenes import insist, is_ready, seat_two
from tests.support.processes import Server, wait_until

A_PICK = b'"sealed"'


@pytest.fixture(scope="module")
def _remote(redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("remote")
    with Proxy(redis) as proxy, Server(folder, redis=proxy.url) as server:
        yield proxy, server


@pytest.fixture
def remote(_remote):
    """A proxy to Redis, and a worker that reaches Redis through it."""
    proxy, server = _remote
    proxy.blocked = False
    is_ready(server)
    yield _remote
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def duel(redis, remote, workers, connect):
    """Sam is on the remote worker. The last item gives the seats that have picked, in the log."""
    code, sam, ana = seat_two(connect, remote[1], workers[0])
    return sam, ana, lambda: [pick["seat"] for pick in events_in(read_log(redis, code), "sealed")]


def test_a_pick_whose_reply_is_lost_is_stored_once(remote, duel):
    (proxy, _), (sam, ana, stored) = remote, duel
    proxy.lose_reply_to(A_PICK)
    # The link is not even closed: the worker must notice the silence.
    seal = insist(sam, "rock")["room"]["seats"][0]["seal"]
    assert proxy.replies_to_lose == 0
    assert stored() == [0]
    assert ana.until(lambda room: room["seats"][0]["seal"])["seats"][0]["seal"] == seal


def test_a_pick_whose_reply_is_lost_is_acknowledged_though_another_worker_came_after(remote, duel):
    (proxy, _), (sam, ana, stored) = remote, duel
    proxy.lose_reply_to(A_PICK)
    sam.begin("pick", gesture="rock")
    wait_until(stored, "the pick to be stored")
    revealed = ana.pick("paper")["last"]
    proxy.cut()

    # `unavailable` is fair if the link was slow to mend. `stale_round` would deny a stored pick.
    assert sam.answer().get("code") in (None, "unavailable")
    assert sam.until(lambda room: room["last"])["last"] == revealed
    assert (revealed["picks"], stored()) == (["rock", "paper"], [0, 1])


def test_a_pick_that_got_unavailable_may_have_counted_and_cannot_be_changed(remote, duel):
    (proxy, _), (sam, _, stored) = remote, duel
    proxy.lose_reply_to(A_PICK)
    sam.begin("pick", gesture="rock")
    wait_until(stored, "the pick to be stored")
    proxy.blocked = True
    proxy.cut()
    assert sam.answer()["code"] == "unavailable"

    proxy.blocked = False
    assert insist(sam, "paper")["code"] == "already_picked"
    assert insist(sam, "rock")["type"] == "state"
    assert stored() == [0]


@pytest.mark.parametrize("silently", [False, True], ids=["closed", "silent"])
def test_an_idle_room_catches_up_on_what_it_missed_and_hears_again(remote, duel, silently):
    (proxy, _), (sam, ana, _) = remote, duel
    sam.pick("rock")
    proxy.blocked = True
    proxy.deafen() if silently else proxy.cut()
    ana.pick("paper")
    proxy.blocked = False
    while not sam.room["last"]:
        sam.receive(PATIENCE)

    ana.pick("rock")
    while not sam.room["seats"][1]["seal"]:
        sam.receive(PATIENCE)


def test_every_room_carries_on_through_lost_replies_and_cut_links(
    redis, remote, workers, play, form
):
    proxy, server = remote
    crowd = play([server, workers[0]], form.rooms)
    for _ in form.times(50, quick=2):
        proxy.lose_reply_to(A_PICK)
        wait_until(lambda: not proxy.replies_to_lose, "a reply to be lost")
        proxy.cut()
        form.seconds["cut to a whole new round"].append(crowd.carries_on())
    form.count(crowd.verify(redis))


@pytest.mark.parametrize(
    "unasked",
    [
        b">3\r\n$12\r\nsunsubscribe\r\n$4\r\nnews\r\n:0\r\n",
        b">2\r\n$10\r\ninvalidate\r\n_\r\n",
        b">1\r\n$7\r\nmessage\r\n",
        b">0\r\n",
        b"not RESP\r\n",
    ],
    ids=["sunsubscribe", "invalidate", "short message", "empty", "garbage"],
)
def test_whatever_redis_pushes_the_worker_reconnects_and_hears_again(remote, duel, unasked):
    (proxy, server), (sam, ana, _) = remote, duel
    outages = server.log.count("is unreachable")
    proxy.inject(unasked)
    wait_until(lambda: server.log.count("is unreachable") > outages, "it to be logged")
    ana.pick("paper")
    sam.until(lambda room: room["seats"][1]["seal"])
    assert insist(sam, "rock")["room"]["last"]["picks"] == ["rock", "paper"]
